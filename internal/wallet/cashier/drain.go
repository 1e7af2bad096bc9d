package cashier

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Drained is what a session sends to the merchant: its cash-out and its rebate, or either, or neither.
// In workflow histories the cash-out's fields stand at the top.
type Drained struct {
	*Transfer
	Rebate *Transfer `json:"rebate,omitempty"`
}

// Transfers returns those that there are, the player's own money first.
func (d Drained) Transfers() (all []Transfer) {
	for _, t := range []*Transfer{d.Transfer, d.Rebate} {
		if t != nil {
			all = append(all, *t)
		}
	}
	return all
}

// Drain empties the wallet of a session that is cashing out into a transfer, and
// makes another of the rebate that is owed. With an empty wallet it ends the session.
// It does nothing while the outcome of a top-up is unknown, or a restore has yet to learn the true balance; OverdueCashouts finds the session afterwards.
func (c *Cashier) Drain(ctx context.Context, ref SessionRef) (d Drained, err error) {
	err = c.withWallet(ctx, ref.Player, func(ctx context.Context, l locked) error {
		d = Drained{}
		s, err := l.session(ctx, ref)
		if err != nil || s.status != SessionCashingOut {
			return err // Any money in the wallet is a later session's.
		}
		if l.account.awaited == catalog.Books {
			return nil
		}
		if waits, err := l.awaitsTopUp(ctx, s); waits {
			return err
		}
		if d.Transfer, err = l.drainBalance(ctx, s); err != nil {
			return err
		}
		d.Rebate = l.drainRebate(s)
		return nil
	})
	if err != nil {
		return Drained{}, fmt.Errorf("drain session %d: %w", ref.ID, err)
	}
	return d, nil
}

func (l locked) drainBalance(ctx context.Context, s *session) (*Transfer, error) {
	if earlier, err := findTransfer(ctx, l.tx, transferID(s.SessionRef, Cashout)); !db.IsMissing(err) {
		return &earlier, err
	}
	amount := l.Balance()
	if amount == 0 {
		s.status = SessionCashedOut
		l.saveSession(s)
		return nil, nil
	}
	if err := l.Post(s.ID, ledger.Entry{Subject: ledger.Cashout, Cause: int64(s.ID), Amount: -amount}); err != nil {
		return nil, err
	}
	return l.newTransfer(s, Cashout, amount, ""), nil
}

// drainRebate finds nothing the second time, since a closed session takes no bets. The sweeper then sends the first one's.
func (l locked) drainRebate(s *session) *Transfer {
	amount := l.TakeRebate()
	if amount == 0 {
		return nil
	}
	return l.newTransfer(s, Rebate, amount, "")
}
