package chaos

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const grantIsKept = "grant_is_kept"

// grant is what a merchant has been told of some free rounds.
type grant struct {
	ID     ids.FreeGrant `json:"grantId"`
	Rounds int           `json:"rounds"`
	Bet    money.Amount  `json:"bet"`
	Played int           `json:"played"`
}

// freeRounds has the merchants grant some, and cancel some. The bots play them in their visits.
type freeRounds struct {
	*promoDriver
	// most is how many rounds each grant can have had: its own, or as many as its cancel found.
	most map[ids.FreeGrant]int
}

func newFreeRounds(p *promoDriver) *freeRounds { return &freeRounds{p, map[ids.FreeGrant]int{}} }

func (*freeRounds) offer(context.Context, *faultyMerchant) error { return nil }
func (*freeRounds) finish(context.Context) error                 { return nil }
func (*freeRounds) calls() (merchant.Action, string)             { return "", "" }

func (*freeRounds) earnings() string { return `SELECT 'free rounds', uid, created_at FROM free_grant` }

func (f *freeRounds) tempt(ctx context.Context, bot *player) {
	if g, err := f.grant(ctx, bot, fmt.Sprint("tempt-", time.Now().UnixNano()), time.Now().Add(time.Minute)); err == nil {
		f.violate(frozenEarnsNothing, "%s got grant %d while it was frozen", bot.name, g.ID)
	}
}

func (f *freeRounds) grant(ctx context.Context, bot *player, key string, ends time.Time) (grant, error) {
	g, err := ask[grant](ctx, f.run, bot.merchant, "grant_free_rounds", fmt.Sprintf(
		`"grantKey": %q, "merchant_uid": %q, "gameIds": [%q, %q, %q, %q], "rounds": 5, "bet": %d, "endsAt": %q`,
		key, bot.name, games[0], games[1], games[2], games[3], 100*scales[bot.currency], ends.Format(time.RFC3339)))
	if statusOf(err) == http.StatusForbidden || statusOf(err) == http.StatusBadRequest { // Frozen, or a fault has outlasted the grant.
		err = errRefused
	}
	return g, err
}

// act gives a bot that plays the slots a grant, some of which expire within the run, or cancels its latest.
func (f *freeRounds) act(ctx context.Context, bot *player, n int) {
	if bot.bookShare == 100 {
		return
	}
	var g grant
	if latest := bot.grant.Load(); latest != nil && f.dice.IntN(3) == 0 {
		if f.retry(ctx, 1+f.dice.IntN(2), func() (err error) {
			g, err = ask[grant](ctx, f.run, bot.merchant, "cancel_free_rounds", fmt.Sprint(`"grantId": `, latest.ID))
			return err
		}) {
			f.most[g.ID] = g.Played
		}
		return
	}
	ends := time.Now().Add([]time.Duration{8 * time.Second, time.Hour}[f.dice.IntN(2)])
	if f.retry(ctx, 1+f.dice.IntN(2), func() (err error) { g, err = f.grant(ctx, bot, fmt.Sprint("grant-", n), ends); return err }) {
		f.most[g.ID] = g.Rounds
		bot.grant.Store(&g)
	}
}

// check counts each grant's rounds. That none was charged, and that each win arrived, shows in the bots' balances.
func (f *freeRounds) check(ctx context.Context) error {
	type tally struct {
		grant
		late int
	}
	return db.Each(ctx, f.DB, func(t *tally) []any { return []any{&t.ID, &t.Played, &t.late} }, func(t *tally) error {
		if t.Played > f.most[t.ID] || t.late > 0 {
			f.violate(grantIsKept, "grant %d had %d rounds, %d of them after its end, and could have had %d", t.ID, t.Played, t.late, f.most[t.ID])
		}
		f.report.Checked["freeRounds"] += t.Played
		return nil
	}, `SELECT g.id, COUNT(*), SUM(r.created_at >= g.ends_at) FROM round r JOIN free_grant g ON g.id = r.grant_id GROUP BY g.id`)
}
