package chaos

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
)

const frozenEarnsNothing = "frozen_player_earns_nothing"

// leastFreeze gives a frozen bot the time to try a spin, and the promoDriver to offer it something.
const leastFreeze = 4 * time.Second

// freeze is a time for which some bots were certainly frozen.
type freeze struct {
	bots     []*player
	from, to time.Time
}

// freezePlayers has one merchant's bots frozen for a while: the first's by their merchant, and the other's by the staff.
func freezePlayers(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	frozen := freeze{bots: slices.DeleteFunc(slices.Clone(r.players), func(p *player) bool { return p.merchant != m.Merchant })}
	frozen.bots = frozen.bots[:min(len(frozen.bots), 6)]
	order := func(verb string) {
		for _, p := range frozen.bots {
			p.wasFrozen.Store(true)
			r.retry(ctx, 1, func() (err error) {
				if f.which == 0 {
					_, err = ask[struct{}](ctx, r, m.Merchant, verb, fmt.Sprintf(`"merchant_uid": %q`, p.name))
				} else {
					_, err = r.operator.call(ctx, http.MethodPost, fmt.Sprint("/players/", p.uid, "/", verb), `{"reason": "chaos"}`)
				}
				return err
			})
		}
	}
	order("freeze")
	frozen.from = time.Now()
	// The promoDriver may be waiting on a call of its own, so each bot is also sent an event that would count.
	for _, p := range frozen.bots {
		for _, part := range r.promoDriver.features {
			part.tempt(ctx, p)
		}
	}
	sleep(ctx, leastFreeze+f.lasts)
	frozen.to = time.Now()
	order("unfreeze")
	r.freezes = append(r.freezes, frozen)
	return ctx.Err()
}

// checkFreezes looks for anything that a bot began, or was newly given, while it was frozen.
func (r *run) checkFreezes(ctx context.Context) error {
	var more string
	for _, part := range r.promoDriver.features {
		more += ` UNION ALL ` + part.earnings()
	}
	for _, f := range r.freezes {
		for _, p := range f.bots {
			earned, err := db.All(ctx, r.DB, db.Value[string], `
				SELECT what FROM (
					SELECT 'a round' AS what, uid, created_at FROM round
					UNION ALL SELECT 'a point in a tournament', uid, created_at FROM tournament_event
					UNION ALL SELECT 'an attempt at the boards', uid, started_at FROM board_attempt`+more+`) t
				WHERE uid = ? AND created_at BETWEEN ? AND ?`, p.uid, f.from, f.to)
			if err != nil {
				return err
			}
			for _, what := range earned {
				r.violate(frozenEarnsNothing, "%s got %s while it was frozen", p.name, what)
			}
			r.report.Checked["freezes"]++
		}
	}
	return nil
}
