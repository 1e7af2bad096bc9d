package chaos

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// providerDelay outlasts slotd's patience and a ticket's deadline, so a cancel that comes after the fault overtakes its ticket.
const providerDelay = merchant.Timeout + time.Second

// On a busy machine, slotd may reach no ticket before its deadline, and no wrong result before its rollback.
// So a fault that has waited for overdueAfter gives it longer: a later deadline, or rollbacks that wait until the winners have been cashed out.
const (
	overdueAfter       = 20 * time.Second
	longTicketDeadline = 15 * time.Second
	timeToCashOut      = 5 * time.Second
)

var ticketKinds = []kind{
	{"provider_slow", "tickets", failTickets(provider.Faults{Delay: providerDelay}, func(c ticketCall) bool { return c.took >= providerDelay })},
	{"provider_silent", "tickets", failTickets(provider.Faults{Silent: true}, func(c ticketCall) bool { return c.dropped })},
	{"provider_loses_replies", "tickets", failTickets(provider.Faults{LoseReplies: true}, func(c ticketCall) bool { return c.dropped })},
	{"provider_undecided", "tickets", failTickets(provider.Faults{Undecided: true}, func(c ticketCall) bool { return c.answer.Status == provider.Pending })},
	// slotd cancels an accepted ticket only if it has not heard that it is, so this one needs a lie too.
	// The lie must spoil only acceptances, or the bots would wait for ever on tickets that were never accepted.
	{"provider_refuses_cancels", "tickets", failTickets(provider.Faults{RefuseCancels: true, Lie: provider.WrongStake}, func(c ticketCall) bool {
		return c.asked.Action == "cancel" && c.answer.Status == provider.Accepted
	})},
	{"provider_html", "tickets", failTickets(provider.Faults{Lie: provider.HTML}, func(c ticketCall) bool { return !c.dropped && !c.answerIsJSON })},
	{"provider_wrong_stake", "tickets", failTickets(provider.Faults{Lie: provider.WrongStake}, func(c ticketCall) bool {
		return c.answer.Status == provider.Accepted && c.answer.Stake != c.asked.Stake
	})},
	{"provider_wrong_ticket_id", "tickets", failTickets(provider.Faults{Lie: provider.WrongTicketID}, func(c ticketCall) bool {
		return c.answerIsJSON && c.answer.ID != c.asked.ID
	})},
}

var feedKinds = []kind{
	{"provider_wrong_results", "feed", giveWrongResults},
	{"provider_repeats_messages", "feed", repeatMessages},
}

// failTickets makes a fault that counts its time from the first call that it has spoiled.
func failTickets(faults provider.Faults, spoiled func(ticketCall) bool) func(context.Context, *run, fault) error {
	return func(ctx context.Context, r *run, f fault) error {
		set := func(to provider.Faults) {
			r.provider.switchFaults(func(now *provider.Faults) {
				to.WrongResults, to.RepeatMessages = now.WrongResults, now.RepeatMessages
				*now = to
			})
		}
		var fired atomic.Bool
		var start sync.Once
		r.provider.watcher.Store(&callWatcher{
			// Not before a call comes: silence closes the markets, and then none would.
			came:  func() { start.Do(func() { set(faults) }) },
			ended: func(c ticketCall) { fired.CompareAndSwap(false, spoiled(c)) },
		})
		defer func() {
			r.provider.watcher.Store(nil)
			start.Do(func() {}) // So that a call which is just coming cannot switch it on after this.
			set(provider.Faults{})
		}()
		began, lengthened := time.Now(), false
		err := r.lastFrom(ctx, f, func() bool {
			if !lengthened && !fired.Load() && time.Since(began) > overdueAfter {
				lengthened = r.setTicketDeadline(ctx, longTicketDeadline)
			}
			return fired.Load()
		})
		if lengthened {
			r.setTicketDeadline(ctx, ticketDeadline)
		}
		return err
	}
}

// setTicketDeadline reports whether staff have.
func (r *run) setTicketDeadline(ctx context.Context, d time.Duration) bool {
	return r.retry(ctx, 1, func() error {
		_, err := r.operator.call(ctx, http.MethodPatch, "/sports", fmt.Sprintf(`{"reason": "chaos", "set": {"ticketDeadlineSeconds": %d}}`, d/time.Second))
		return err
	})
}

// giveWrongResults has fired only once slotd has paid a wrong result, and taken it back from a player who no longer had the money.
func giveWrongResults(ctx context.Context, r *run, f fault) error {
	began := time.Now()
	r.provider.switchFaults(func(now *provider.Faults) { now.WrongResults = true })
	defer r.provider.switchFaults(func(now *provider.Faults) { now.WrongResults = false })
	defer r.provider.holdRollbacks.Store(false)
	sleep(ctx, time.Until(r.began.Add(f.at+matchLength))) // So that it spoils several matches, and several legs of an accumulator.

	type state struct{ inDebt, settling bool }
	var lastSettling time.Time
	return r.lastFrom(ctx, f, func() bool {
		now, err := db.One(ctx, r.DB, func(s *state) []any { return []any{&s.inDebt, &s.settling} }, `
			SELECT COUNT(*) > 0, EXISTS (SELECT 1 FROM sport_settlement WHERE due_at IS NOT NULL)
			FROM bet_operation o JOIN bet_operation wrong ON wrong.bet_id = o.bet_id AND wrong.number = o.reverses
			WHERE o.debt > 0 AND wrong.created_at > ?`, began)
		if err != nil {
			return false // MySQL may be down.
		}
		if now.settling {
			lastSettling = time.Now()
		}
		r.provider.holdRollbacks.Store(!now.inDebt && time.Since(began) > overdueAfter && time.Since(lastSettling) < timeToCashOut)
		return now.inDebt
	})
}

func repeatMessages(ctx context.Context, r *run, f fault) error {
	before := r.provider.repeats.Load()
	r.provider.switchFaults(func(now *provider.Faults) { now.RepeatMessages = true })
	defer r.provider.switchFaults(func(now *provider.Faults) { now.RepeatMessages = false })
	return r.lastFrom(ctx, f, func() bool { return r.provider.repeats.Load() > before })
}

// lastFrom returns when a fault has fired, and has then had its time.
// Its limit counts from the end of the other faults, since those keep bettors out, as does the breaker that they leave open.
func (r *run) lastFrom(ctx context.Context, f fault, fired func() bool) error {
	for r.otherFaults.Load() > 0 && !fired() {
		if !sleep(ctx, 100*time.Millisecond) {
			return ctx.Err()
		}
	}
	if err := awaitFiring(ctx, fired); err != nil {
		return err
	}
	sleep(ctx, f.lasts)
	return ctx.Err()
}
