package cashier

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/outbox"
)

// Transfers that a restore lost get sessions that are closed from the start, and whose entries sum to nothing.
// So they can be added whatever the player is doing now.

// add stores a transfer as finished now, and as done unless it has a status.
func (a *Adoption) add(b Booked, t Transfer) {
	l := a.l
	if t.Status == "" {
		t.Status = TransferDone
	}
	// The merchant's clock may be off, and no day before the backup may change.
	created := b.At
	if created.Before(a.backupAt) {
		created = a.backupAt
	} else if created.After(l.Now) {
		created = l.Now
	}
	l.tx.Insert(`transfer (id, session_id, kind, top_up, status, uid, merchant_id, merchant_uid, game_id, currency, round_id, bet_id, amount, restore_id, created_at, finished_at)`,
		b.ID, t.Session, t.Kind, t.TopUp, t.Status, l.Player, l.account.merchant, l.account.merchantUID, t.Game, l.account.currency, t.Round, t.Bet, b.Amount,
		a.restore, created.UTC(), l.Now)
	a.added = append(a.added, b.ID)
}

// Write stores the wallet, and word of the transfers that were added.
func (a *Adoption) Write() {
	ledger.Write(a.l.tx, a.l.Wallet)
	outbox.AddTransfers(a.l.tx, a.added...)
}

// lostSession returns the session and the game for some lost transfers.
func (a *Adoption) lostSession(ctx context.Context, seamless bool) (t Transfer, err error) {
	if t.Game, err = a.l.lastGame(ctx); err != nil {
		return t, err
	}
	id, err := a.l.tx.InsertForID(ctx, `
		INSERT INTO session (uuid, uid, game_id, status, reason, seamless, opening_net, created_at, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		uuid.Must(uuid.NewV7()), a.l.Player, t.Game, SessionCashedOut, ReasonAdopted, seamless, a.l.PlayNet(), a.l.Now, a.l.Now)
	if err != nil {
		return t, fmt.Errorf("add a lost session: %w", err)
	}
	t.Session = ids.Session(id)
	return t, nil
}

// AddStay adds one that ended, with a correction for what was won or lost in it. Its deposit or its cash-out may be the zero one.
func (a *Adoption) AddStay(ctx context.Context, deposit, cashout Booked) error {
	t, err := a.lostSession(ctx, false)
	if err != nil {
		return err
	}
	basis := deposit.ID
	if t.Kind = Deposit; deposit.ID != "" {
		a.add(deposit, t)
	}
	if cashout.Amount > 0 { // It may be the payout of something that we will come to pay.
		basis = cashout.ID
		a.prepay(cashout.ID, string(cashout.ID), cashout.Amount)
	}
	if err := a.l.Post(t.Session, ledger.Entry{Subject: ledger.Deposit, Cause: int64(t.Session), Amount: deposit.Amount}); err != nil {
		return err
	}
	if err := a.Correct(ctx, t.Session, string(basis), cashout.Amount-deposit.Amount); err != nil {
		return err
	}
	return a.cashOut(t.Session, t.Game, cashout)
}

// AddStranded adds a deposit whose stay never ended, and owes it back. It enters the ledger with that payment.
func (a *Adoption) AddStranded(ctx context.Context, deposit Booked) error {
	t, err := a.lostSession(ctx, false)
	if err == nil {
		t.Kind = Deposit
		a.add(deposit, t)
		a.refund(deposit)
	}
	return err
}

func refundKey(debit ids.Transfer) string { return "refund:" + string(debit) }

// RefundID returns the id of the cash-out that takes a stranded debit back to a player who is away.
func RefundID(debit ids.Transfer) ids.Transfer { return PayoutID([]byte(refundKey(debit))) }

func (a *Adoption) refund(b Booked) {
	if b.Amount > 0 {
		Owe(a.l.tx, a.l.Player, Grant{Key: refundKey(b.ID), Subject: ledger.StrandedRefund, Amount: b.Amount})
	}
}

// AddRebate adds one, which has paid whatever rebate was owed. The rest of it was earned by play that is lost.
func (a *Adoption) AddRebate(ctx context.Context, b Booked) error {
	t, err := a.lostSession(ctx, false)
	if err != nil || b.Amount == 0 {
		return err
	}
	t.Kind = Rebate
	a.add(b, t)
	return correction{restore: a.restore, basis: string(b.ID), rebate: b.Amount - a.l.TakeRebate()}.book(ctx, a.l.tx, a.l.Wallet, t.Session)
}

// LostRound is a seamless wallet's bet and the call that ended it. A bet without an End is owed back.
type LostRound struct {
	// Bet is the zero one if the merchant's books lack it, or if it is Undecided with us.
	Bet, End  Booked
	Undecided *Transfer
	// RolledBack says that End is not a win.
	RolledBack bool
}

// AddRounds adds some, with one correction for all that they won or lost, which it returns.
func (a *Adoption) AddRounds(ctx context.Context, basis ids.Transfer, rounds []LostRound) (gained money.Amount, _ error) {
	lost, err := a.lostSession(ctx, true)
	if err != nil {
		return 0, err
	}
	var bets, wins []ledger.Entry
	for _, r := range rounds {
		t := lost
		if t.Round, err = a.l.cashier.roundIDs.Next(ctx, a.l.cashier.DB); err != nil {
			return 0, err
		}
		if bet := a.addRound(t, r); !r.RolledBack && r.End.ID != "" {
			bets = append(bets, ledger.Entry{Subject: ledger.BetCall, Cause: int64(bet.Round), Amount: bet.Amount})
			wins = append(wins, ledger.Entry{Subject: ledger.WinCall, Cause: int64(bet.Round), Amount: -r.End.Amount})
			gained += r.End.Amount - bet.Amount
		}
	}
	// In this order the balance stays above zero.
	if err := a.l.Post(lost.Session, bets...); err != nil {
		return 0, err
	}
	if err := a.Correct(ctx, lost.Session, string(basis), gained); err != nil {
		return 0, err
	}
	return gained, a.l.Post(lost.Session, wins...)
}

// addRound stores a round's calls with the session, game and round of t, unless its bet has its own. It returns that bet.
func (a *Adoption) addRound(t Transfer, r LostRound) (bet Transfer) {
	t.ID, t.Kind, t.Amount = r.Bet.ID, Bet, r.Bet.Amount
	if r.RolledBack {
		t.Status = TransferRolledBack
	}
	if r.Undecided != nil {
		t = *r.Undecided
		t.Status = TransferDone
		a.l.saveTransfer(&t)
		a.l.tx.Write(`UPDATE transfer SET restore_id = ? WHERE id = ?`, a.restore, t.ID)
	} else if t.ID != "" {
		a.add(r.Bet, t)
	}
	end := Transfer{Kind: Win, Session: t.Session, Game: t.Game, Round: t.Round, Bet: t.ID}
	if r.RolledBack {
		end.Kind = Rollback
	}
	if r.End.ID == "" {
		a.refund(r.Bet)
	} else {
		a.add(r.End, end)
	}
	return t
}
