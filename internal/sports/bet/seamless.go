package bet

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// To a seamless wallet a bet is a round: its stake is a /bet, its first settlement the /win, and its
// rejection a /rollback. That round is then over, so a correction is paid or owed as in any wallet.

var walletRefusals = map[string]Reason{
	merchant.InsufficientFunds: InsufficientBalance, merchant.LimitReached: MerchantLimit,
	merchant.PlayerBlocked: Blocked, cashier.WalletUnavailable: WalletUnavailable,
}

// funds is where a slip's stake comes from: the wallet, or through it a seamless session.
type funds struct {
	wallet  *ledger.Wallet
	funding *cashier.Funding
	session *cashier.Seamless // Nil without a funding, or if the session has ended.
}

func readFunds(ctx context.Context, w *batch, player ids.Player, funding *cashier.Funding) (funds, error) {
	f := funds{wallet: w.wallets[player], funding: funding}
	if funding == nil {
		return f, nil
	}
	if err := db.Together(ctx, w.tx, cashier.ReadSeamless([]ids.Player{player}, func(_ ids.Player, s *cashier.Seamless) { f.session = s })...); err != nil {
		return f, fmt.Errorf("read the seamless session: %w", err)
	}
	return f, nil
}

func (f funds) refusal() *Refusal {
	if f.session == nil || f.session.Refusal(f.funding) == "" {
		return nil
	}
	return &Refusal{Reason: walletRefusals[f.session.Refusal(f.funding)]}
}

// take reports whether the bet's stake is in the wallet.
func (f funds) take(b *bet) (bool, error) {
	if f.session == nil {
		return true, nil
	}
	call, err := f.session.Take(f.funding, f.wallet)
	if call != nil {
		b.betCall = call.ID
	}
	return call != nil, err
}

// write gives up the stake of a slip that was refused, or had been answered already.
func (f funds) write(tx *db.Tx, r reply) {
	if f.session == nil {
		return
	}
	if r.refusal != nil || r.hash != nil {
		f.session.Drop(f.funding, f.wallet.Now)
	}
	cashier.WriteSeamless(tx, f.wallet.Now, f.session)
}

// paySeamless ends the rounds of those bets that have one, wherever their players are, and returns the others.
func (w *batch) paySeamless(ctx context.Context, owed []owedBet) (others []owedBet, _ error) {
	var ending []owedBet
	var which []ids.Transfer
	for _, b := range owed {
		if b.betCall == "" || b.settlements > 0 {
			others = append(others, b)
		} else if w.wallets[b.player].Balance() <= money.Max-b.owed() {
			ending, which = append(ending, b), append(which, b.betCall)
		}
	}
	bets, err := cashier.ReadBets(ctx, w.tx, which)
	if err != nil {
		return nil, err
	}
	calls := make([]cashier.Transfer, len(ending))
	for i, b := range ending {
		if calls[i], err = w.endRound(ctx, b, bets[b.betCall]); err != nil {
			return nil, err
		}
	}
	cashier.AddTransfers(w.tx, calls...)
	return others, nil
}

// endRound pays a bet, and takes that out of the wallet again as the call that it returns. A win is what any debts have left of it.
func (w *batch) endRound(ctx context.Context, b owedBet, stake *cashier.Transfer) (cashier.Transfer, error) {
	now := w.wallets[b.player].Now
	w.passing[b.player] = stake.Session
	left := map[ids.Player]money.Amount{b.player: w.payOne(b)}
	if b.Placement == Rejected {
		w.post(b.bet, ledger.Entry{Subject: ledger.RefundCall, Cause: int64(stake.Round), Amount: -b.Stake})
		return stake.Refund(now), nil
	}
	err := w.recoverFrom(ctx, left)
	w.post(b.bet, ledger.Entry{Subject: ledger.WinCall, Cause: int64(stake.Round), Amount: -left[b.player]})
	return stake.Win(left[b.player], 0, now), err
}
