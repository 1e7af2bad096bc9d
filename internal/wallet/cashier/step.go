package cashier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/group"
)

var errTooManySteps = errors.New("too many steps are waiting for MySQL")

// step is one change under a player's lock. Steps that arrive together share a
// transaction, and each runs again if that fails, so it must keep nothing from an earlier run.
type step struct {
	group.Ticket
	player   ids.Player
	transfer *Transfer // If set, it is read along with the player's other facts.
	run      func(context.Context, locked) error
	err      error
}

// withWallet runs one step under a player's lock, and commits it with the entries that it posted.
func (c *Cashier) withWallet(ctx context.Context, player ids.Player, run func(context.Context, locked) error) error {
	return c.runStep(ctx, &step{player: player, run: run})
}

// withTransfer runs one step on a transfer as it stands under its player's lock, and returns the result.
func (c *Cashier) withTransfer(ctx context.Context, t Transfer, run func(context.Context, locked, *Transfer) error) (now Transfer, err error) {
	err = c.runStep(ctx, &step{player: t.Player, transfer: &t, run: func(ctx context.Context, l locked) error {
		if l.transfer == nil {
			return fmt.Errorf("read transfer %s: %w", t.ID, db.ErrMissing)
		}
		now = *l.transfer
		return run(ctx, l, &now)
	}})
	return now, err
}

// withEach is withTransfer for several at once. It returns those whose steps were committed.
func (c *Cashier) withEach(ctx context.Context, transfers []Transfer, run func(context.Context, locked, *Transfer) error) (now []Transfer, _ error) {
	after, errs := make([]Transfer, len(transfers)), make([]error, len(transfers))
	var taking sync.WaitGroup
	for i, t := range transfers {
		taking.Go(func() { after[i], errs[i] = c.withTransfer(ctx, t, run) })
	}
	taking.Wait()
	for i, t := range after {
		if errs[i] == nil {
			now = append(now, t)
		}
	}
	return now, cmp.Or(errs...)
}

// runStep returns when the step is committed or has failed. Only one that is still waiting heeds ctx.
func (c *Cashier) runStep(ctx context.Context, s *step) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.Ticket = group.NewTicket(s.player); !c.steps.Join(c.serveSteps, s) {
		return errTooManySteps
	}
	select {
	case <-s.Done():
	case <-ctx.Done():
		if c.steps.Leave(s) {
			return ctx.Err()
		}
		<-s.Done()
	}
	return s.err
}

// serveSteps gives back the steps whose wallets or transfers are in use, and all of them if one fails.
func (c *Cashier) serveSteps(steps []*step) (again []*step) {
	ctx, cancel := context.WithTimeout(context.Background(), db.TxTimeout)
	defer cancel()
	how := ledger.Skip
	if steps[0].Alone() {
		how = ledger.Wait
	}
	err := c.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) (err error) {
		again, err = c.runSteps(ctx, tx, steps, how)
		return err
	})
	if err == nil {
		return again
	}
	if len(steps) > 1 && !errors.Is(err, db.ErrUncertain) {
		c.Log.Warn("group failed, so its steps run one by one", zap.Int("steps", len(steps)), zap.Error(err))
		return steps
	}
	for _, s := range steps {
		if !slices.Contains(again, s) {
			s.err = err
		}
	}
	return again
}

func (c *Cashier) runSteps(ctx context.Context, tx *db.Tx, steps []*step, how ledger.Locking) (skipped []*step, err error) {
	defer group.CatchPanic(&err)
	players, err := c.lockPlayers(ctx, tx, steps, how)
	if err != nil {
		return nil, err
	}
	var wallets []*ledger.Wallet
	for _, s := range steps {
		switch l := players[s.player]; {
		case how == ledger.Skip && (l.Wallet == nil || (s.transfer != nil && l.transfer == nil)):
			skipped = append(skipped, s)
		case l.Wallet != nil:
			if err := s.run(ctx, *l); err != nil {
				return nil, err
			}
			wallets = append(wallets, l.Wallet)
		default:
			return nil, fmt.Errorf("player %d has no wallet", s.player)
		}
	}
	ledger.Write(tx, wallets...)
	return skipped, nil
}
