package bet

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// settle moves bets to where their markets' results now put them, and pays what they are owed as far as it can.
// It reads the results under the wallets' locks, so of two that settle one accumulator, the later has seen everything.
func (w *batch) settle(ctx context.Context, bets ...*bet) error {
	claims, err := readClaims(ctx, w.tx, bets)
	if err != nil {
		return err
	}
	var owed []owedBet
	for _, b := range bets {
		j := b.judge(claims)
		if j.moves(b) {
			reinstated, err := w.reinstatement(ctx, b)
			if err != nil {
				return err
			}
			w.follow(b, j, reinstated)
		}
		if b.owedSince != nil {
			owed = append(owed, owedBet{b, j.rulings})
		}
	}
	return w.pay(ctx, owed)
}

// follow reverses the settlement that stands, if one does, and makes the judgement's the one to pay.
// What that settlement reinstated never reached the player, so it is written off again.
func (w *batch) follow(b *bet, j judgement, reinstated Operation) {
	wallet := w.wallets[b.player]
	if b.Settlement == Applied {
		taken := min(b.Returned-reinstated.Amount, wallet.Balance())
		if w.where.Held(b.player) {
			taken = 0
		}
		w.record(b, Operation{Kind: Reverse, Amount: b.Returned, Wallet: -taken, Debt: b.Returned - taken, Result: b.Result, Reverses: b.settledBy}, Basis{Legs: j.rulings})
	}
	if kept := reinstated.Amount; kept > 0 {
		b.writtenOff += kept
		w.record(b, Operation{Kind: WriteOff, Amount: kept, Debt: -kept, Reverses: reinstated.Number}, Basis{})
	}
	b.Result, b.Returned, b.settledBy, b.owedSince = j.result, j.returned, 0, nil
	if j.result != "" {
		b.owedSince = &wallet.Now
	}
	switch {
	case b.settlements > 0:
		b.Settlement = CorrectionPending
	case j.result != "":
		b.Settlement = Ready
	default:
		b.Settlement = Awaiting
	}
}

// owedBet is one that is owed its stake or its return.
type owedBet struct {
	*bet
	rulings []offer.Ruling
}

func (b *bet) owed() money.Amount {
	if b.Placement == Rejected {
		return b.Stake
	}
	return b.Returned
}

// pay leaves owed what cannot be paid now, for PayWaiting to find.
func (w *batch) pay(ctx context.Context, owed []owedBet) error {
	owed, err := w.paySeamless(ctx, owed)
	if err != nil {
		return err
	}
	totals := map[ids.Player]money.Amount{}
	owed = slices.DeleteFunc(owed, func(b owedBet) bool {
		full := w.wallets[b.player].Balance()+totals[b.player] > money.Max-b.owed()
		if b.owed() > 0 && (full || w.where.InTransit(b.player)) {
			return true
		}
		totals[b.player] += b.owed()
		return false
	})
	payees := make([]cashier.Payee, len(owed))
	for i, b := range owed {
		payees[i] = b.payeeAfter(b.settlements)
		payees[i].Wallet = w.wallets[b.player]
	}
	prepaid, err := cashier.ReadPrepaid(ctx, w.tx, payees...)
	if err != nil {
		return err
	}
	var away []cashier.Payee
	for i, b := range owed {
		if totals[b.player] > 0 && b.owed() > 0 && w.where.Away(b.player) {
			away = append(away, prepaid.ForTheRest(payees[i]))
			delete(totals, b.player)
		}
	}
	if err := w.where.OpenToPay(ctx, w.tx, Game, away...); err != nil {
		return err
	}
	payouts := map[ids.Player]money.Amount{}
	for i, b := range owed {
		before := payees[i].Wallet.Balance()
		payout := w.payOne(b)
		taken, err := prepaid.Take(ctx, w.tx, payees[i], w.where.Session(b.player), payees[i].Wallet.Balance()-before)
		if err != nil {
			return err
		}
		prepaid.PassOn(w.tx, payees[i], b.paymentKey()) // It may be about to be corrected, as it was in a time that a restore lost.
		payouts[b.player] += max(payout-taken, 0)
	}
	return w.recoverFrom(ctx, payouts)
}

// paymentKey is that of its next payment. The ticket and the count of settlements are the same after a restore.
func (b *bet) paymentKey() []byte { return b.keyAfter(b.settlements) }

func (b *bet) keyAfter(settlements int) []byte {
	return fmt.Appendf(nil, "bet:%s:%d", b.ticketID, settlements)
}

// payeeAfter returns the keys of the payment that follows so many settlements, and of the next four corrections. A longer chain is not looked for.
func (b *bet) payeeAfter(settlements int) cashier.Payee {
	const corrections = 4
	return cashier.Payee{Key: b.keyAfter(settlements), LaterKeys: func() (keys [][]byte) {
		for i := range corrections {
			keys = append(keys, b.keyAfter(settlements+1+i))
		}
		return keys
	}}
}

// payOne puts what a bet is owed in the wallet, which moves its paymentKey on, and returns how much of that may go towards other bets' debts.
func (w *batch) payOne(b owedBet) (payout money.Amount) {
	if b.owedSince = nil; b.Placement == Rejected {
		b.Funds = Released
		w.record(b.bet, Operation{Kind: Release, Amount: b.Stake, Wallet: b.Stake}, Basis{})
		return 0
	}
	w.record(b.bet, Operation{Kind: Settle, Amount: b.Returned, Wallet: b.Returned, Result: b.Result}, Basis{Legs: b.rulings})
	b.Settlement, b.settledBy, b.settlements = Applied, b.Version, b.settlements+1
	return b.Returned - w.offset(b.bet)
}
