package chaos

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// lateBy is how long after timing out a late merchant applies a call: long enough for a query to find nothing.
const lateBy = 8 * time.Second

// faultyMerchant is a merchant, and the calls that it is still sitting on.
type faultyMerchant struct {
	*cluster.Merchant
	currencies []string
	callsHeld  atomic.Int64
	overtaken  atomic.Int64       // The bets that it applied after their rollbacks.
	addresses  []*cluster.Address // All that it has had, oldest first.
}

// failWallet makes a fault that has the given actions mishandled, counting its time from the first.
func failWallet(mishandle cluster.Fault, actions ...merchant.Action) func(context.Context, *run, fault) error {
	return func(ctx context.Context, r *run, f fault) error {
		return r.merchants[f.which].failWhile(ctx, mishandle, actions, func() error { sleep(ctx, f.lasts); return nil })
	}
}

// failWhile has the actions mishandled until the first has come, and meanwhile has returned.
func (m *faultyMerchant) failWhile(ctx context.Context, mishandle cluster.Fault, actions []merchant.Action, meanwhile func() error) error {
	fired := make(chan struct{})
	fire := sync.OnceFunc(func() { close(fired) })
	m.SetFault(func(c cluster.Call) {
		if !slices.Contains(actions, c.Action) {
			cluster.Honest(c)
			return
		}
		fire()
		mishandle(c)
	})
	defer m.SetFault(nil)
	select {
	case <-fired:
		return errors.Join(meanwhile(), ctx.Err())
	case <-time.After(fireLimit):
		return errNeverFired
	case <-ctx.Done():
		return ctx.Err()
	}
}

func applyLate(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	return failWallet(func(c cluster.Call) {
		m.callsHeld.Add(1)
		defer m.callsHeld.Add(-1)
		// Not c.GivenUp, which never comes if the connection has died without a word.
		time.Sleep(merchant.Timeout + lateBy)
		c.Apply()
	}, merchant.Debit, merchant.Credit)(ctx, r, f)
}
