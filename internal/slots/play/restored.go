package play

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
)

// Unfinished is a round that a restored database has as open, and that its player may have played on since.
type Unfinished struct {
	ID      ids.Round
	Game    ids.Game
	Session ids.Session
	BetCall ids.Transfer
	// Key is that of the cashier.Payment which its timeout would make.
	Key []byte
	// Wins has what each unpaid step wins.
	Wins []money.Amount

	round round
}

// ReadUnfinished returns the open rounds of a player whose wallet is locked.
func ReadUnfinished(ctx context.Context, tx *db.Tx, player ids.Player) ([]Unfinished, error) {
	all, err := db.All(ctx, tx, func(u *Unfinished) []any { return append(roundFields(&u.round), &u.Key) }, `
		SELECT `+roundColumns+`, r.seed FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r ON r.id = o.round_id WHERE o.uid = ?`, player)
	if err != nil {
		return nil, fmt.Errorf("read the open rounds of player %d: %w", player, err)
	}
	for i := range all {
		u, r := &all[i], &all[i].round
		if err := r.readUnpaid(ctx, tx); err != nil {
			return nil, fmt.Errorf("read round %d: %w", r.id, err)
		}
		u.ID, u.Game, u.Session, u.BetCall = r.id, r.game, r.session, r.betCall
		for _, s := range r.ahead {
			u.Wins = append(u.Wins, s.Win+s.JackpotWin)
		}
	}
	return all, nil
}

// Pay books so many of its steps as played, and returns what they won. The player has had that already, so the caller
// takes it out of the wallet again. A seamless round must be paid whole: that takes it out, and stores its win.
func (u *Unfinished) Pay(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, steps int) (won money.Amount, err error) {
	p := u.round.pay(steps, byAck)
	if u.BetCall != "" {
		err = settleSeamless(ctx, tx, wallet, p)
	} else {
		err = wallet.Post(u.Session, p.entries...)
	}
	if err != nil {
		return 0, fmt.Errorf("pay round %d: %w", u.ID, err)
	}
	countFinished(tx, writePayments(tx, []*payment{p}, wallet.Now), wallet.Now)
	return p.win, nil
}
