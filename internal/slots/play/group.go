package play

import (
	"context"
	"errors"
	"slices"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/wallet/group"
)

// serveGroup gives each command its outcome, but for those that it returns. Those
// would hold up the rest, or may be what failed them, and nothing of them is stored.
func (d *Dealer) serveGroup(commands []*command) (again []*command) {
	ctx, cancel := context.WithTimeout(context.Background(), db.TxTimeout)
	defer cancel()
	ready, how := d.prepare(ctx, commands), ledger.Wait
	if first := commands[0]; !first.Alone() {
		how = ledger.Skip
		ready, again = split(ready, func(t *command) bool { return !t.isLarge() })
	} else if first.isLarge() {
		defer d.backlog.add(first.backlogKey(), -first.backlogged)
	}
	if len(ready) == 0 {
		return again
	}
	metrics.GroupSize.Observe(float64(len(ready)))

	served, locked, err := d.commit(ctx, ready, how)
	switch {
	case err == nil:
		go d.publish(context.WithoutCancel(ctx), served)
		return append(again, locked...)
	case how == ledger.Skip && !errors.Is(err, db.ErrUncertain):
		d.Log.Warn("group failed, so its commands run one by one", zap.Int("commands", len(ready)), zap.Error(err))
		return append(again, ready...)
	}
	for _, t := range ready {
		t.outcome = outcome{err: err}
	}
	return again
}

// commit decides a group in one transaction. Unless it is to wait for them, it
// leaves out the commands whose wallets are locked elsewhere.
func (d *Dealer) commit(ctx context.Context, commands []*command, how ledger.Locking) (served, locked []*command, err error) {
	err = d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) (err error) {
		defer group.CatchPanic(&err)
		s, err := loadStates(ctx, tx, commands, how)
		if err != nil {
			return err
		}
		// A player who has no wallet at all has no session either, and is told so.
		served, locked = split(commands, func(t *command) bool { return s[t.Player].wallet != nil || how == ledger.Wait })
		if err := d.drawFairRounds(s, served); err != nil {
			return err
		}
		pools, err := loadPools(ctx, tx, s, withoutDemos(served))
		if err != nil {
			return err
		}
		for _, t := range served {
			t.outcome = decide(s[t.Player], s[t.Player].poolAmong(pools), t)
		}
		if err := write(ctx, tx, s, served); err != nil {
			return err
		}
		pools.Write(tx)
		return nil
	})
	return served, locked, err
}

// publish passes new rounds on to the water levels and, after a hit, to the other
// players. No reply waits for it, and both are set right from MySQL later if this fails.
func (d *Dealer) publish(ctx context.Context, commands []*command) {
	changes := water.ByKey{}
	for _, t := range commands {
		r := t.outcome.started
		if r == nil {
			continue
		}
		if key := t.draw.waterKey; key != nil {
			changes[*key] += r.waterChange
		}
		if t.draw.Jackpot && !t.Demo {
			go func() {
				if err := jackpot.Announce(ctx, d.Hub, t.settings.Pool, r.poolAfter); err != nil {
					d.Log.Warn("jackpot hit not announced", zap.Error(err))
				}
			}()
		}
	}
	if len(changes) == 0 {
		return
	}
	if err := d.Water.Add(ctx, changes); err != nil {
		d.Log.Warn("water level not moved", zap.Error(err))
	}
}

func split(commands []*command, keep func(*command) bool) (kept, others []*command) {
	kept = slices.Grow(kept, len(commands))
	for _, t := range commands {
		if keep(t) {
			kept = append(kept, t)
		} else {
			others = append(others, t)
		}
	}
	return kept, others
}
