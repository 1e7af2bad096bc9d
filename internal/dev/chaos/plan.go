package chaos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// FaultEvery is the mean time between faults, not counting the provider's. They overlap.
	FaultEvery = 2500 * time.Millisecond
	// The provider's are further apart, since each waits for a bet or a result to spoil.
	ticketFaultEvery, feedFaultEvery = 7500 * time.Millisecond, 13 * time.Second
	// So are the seamless wallets', which come one at a time.
	seamlessFaultEvery = 6 * time.Second
	// fireLimit is how long a fault may wait for something to spoil.
	fireLimit = 2 * time.Minute
)

// fault is one planned misfortune.
type fault struct {
	kind
	at, lasts time.Duration
	which     int // Which of two lobbies, merchants and so on.
}

// plan deals the provider's faults, and the seamless wallet's, beside the others, so that they need no longer a run and make the others no rarer.
func plan(seed uint64, length time.Duration) []fault {
	dice := func(deck uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, deck<<33)) }
	return slices.Concat(
		deal(dice(0), kinds, FaultEvery, length),
		deal(dice(1), ticketKinds, ticketFaultEvery, length),
		deal(dice(2), feedKinds, feedFaultEvery, length),
		deal(dice(3), seamlessKinds, seamlessFaultEvery, length))
}

// deal deals the kinds like cards, so a run that is long enough has every one, and about equally often.
func deal(dice *rand.Rand, kinds []kind, every, length time.Duration) []fault {
	faults := make([]fault, max(1, length/every))
	var deck []int
	for i := range faults {
		if len(deck) == 0 {
			deck = dice.Perm(len(kinds))
		}
		faults[i] = fault{
			kind:  kinds[deck[0]],
			at:    time.Duration(i)*every + time.Duration(dice.Int64N(int64(every))),
			lasts: 200*time.Millisecond + time.Duration(dice.Int64N(int64(3*time.Second))),
			which: dice.IntN(2),
		}
		deck = deck[1:]
	}
	return faults
}

// errNeverFired is the error of a fault that found nothing to spoil.
var errNeverFired = errors.New("it never fired")

// awaitFiring asks fired until it says yes.
func awaitFiring(ctx context.Context, fired func() bool) error {
	for giveUp := time.Now().Add(fireLimit); !fired(); {
		if time.Now().After(giveUp) {
			return errNeverFired
		}
		if !sleep(ctx, 100*time.Millisecond) {
			break
		}
	}
	return ctx.Err()
}

// inflict returns when every fault is over, and all that they broke is running again.
func (r *run) inflict(ctx context.Context, faults []fault) error {
	busy := map[string]*sync.Mutex{} // A victim suffers one fault at a time.
	all, ctx := errgroup.WithContext(ctx)
	for _, f := range faults {
		victim := cmp.Or(busy[f.victimName()], new(sync.Mutex))
		busy[f.victimName()] = victim
		var other int64
		if f.victim != "tickets" && f.victim != "feed" {
			other = 1
		}
		r.otherFaults.Add(other)
		all.Go(func() error {
			defer r.otherFaults.Add(-other)
			if !sleep(ctx, f.at) {
				return ctx.Err()
			}
			victim.Lock()
			defer victim.Unlock()
			return r.inflictOne(ctx, f)
		})
	}
	return all.Wait()
}

func (f fault) victimName() string {
	if slices.Contains([]string{"lobby", "game", "worker", "merchant"}, f.victim) {
		return fmt.Sprint(f.victim, " ", f.which)
	}
	return f.victim
}

func (r *run) inflictOne(ctx context.Context, f fault) error {
	r.say("%s (%s)", f.name, f.victimName())
	switch err := f.do(ctx, r, f); {
	case errors.Is(err, errNeverFired):
		r.violate("planned_fault_fires", "%s at %s never fired", f.name, f.at.Round(time.Millisecond))
	case err != nil:
		return fmt.Errorf("%s: %w", f.name, err)
	default:
		r.mu.Lock()
		defer r.mu.Unlock()
		r.report.Faults[f.name]++
	}
	return nil
}
