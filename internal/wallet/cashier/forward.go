package cashier

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
)

// maxForwards is how many one session makes. Any further money waits for its cash-out.
const maxForwards = 30_000

// Forward makes a cash-out of whatever has reached the wallet of a seamless session, where it cannot be
// played: a prize, a gift, or the wins of a round that began under the other kind. It returns those transfers.
func (c *Cashier) Forward(ctx context.Context, limit int) (made []Transfer, _ error) {
	players, err := db.All(ctx, c.DB, db.Value[ids.Player], `
		SELECT s.uid FROM session s FORCE INDEX (session_status) STRAIGHT_JOIN wallet w FORCE INDEX (PRIMARY) ON w.uid = s.uid
		WHERE s.status = ? AND s.seamless AND w.balance > 0 LIMIT ?`, SessionCredited, limit)
	for _, player := range players {
		var t *Transfer
		failure := c.withWallet(ctx, player, func(ctx context.Context, l locked) (err error) {
			t, err = l.forward(ctx)
			return err
		})
		if err = errors.Join(err, failure); failure == nil && t != nil {
			made = append(made, *t)
		}
	}
	if err != nil {
		return made, fmt.Errorf("forward money to seamless wallets: %w", err)
	}
	return made, nil
}

func (l locked) forward(ctx context.Context) (*Transfer, error) {
	s, amount := l.open, l.Balance()
	if !s.isSeamless() || amount == 0 {
		return nil, nil
	}
	number, err := db.One(ctx, l.tx, db.Value[int], `
		SELECT IFNULL(MAX(forward), 0) + 1 FROM transfer FORCE INDEX (transfer_one_of_a_kind) WHERE session_id = ? AND kind = ? AND top_up = 0`, s.ID, Cashout)
	if err != nil || number > maxForwards {
		return nil, err
	}
	if err := l.Post(s.ID, ledger.Entry{Subject: ledger.Cashout, Cause: int64(s.ID), Step: number, Amount: -amount}); err != nil {
		return nil, err
	}
	id := ids.Transfer(uuid.NewSHA1(s.UUID, fmt.Appendf(nil, "forward %d", number)).String())
	return l.insertTransfer(Transfer{ID: id, Kind: Cashout, Forward: number, Session: s.ID, Game: s.game, Amount: amount}), nil
}
