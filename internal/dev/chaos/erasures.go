package chaos

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/office/erasure"
)

const erasureHolds = "erasure_holds"

// leaver is a player whom their merchant has had erased.
type leaver struct {
	name, alias string
	frozen      bool
}

// eraseLeavers has the first merchant launch one player after another, and erase each while they connect. It freezes every other one first.
// They have no money, so the merchant's books are those of its bots.
func (r *run) eraseLeavers(ctx, shift context.Context) (erased []leaver) {
	m := r.merchants[0].Merchant
	for n := 0; sleep(shift, 2*time.Second); n++ {
		l := leaver{name: fmt.Sprint("leaver-", n), frozen: n%2 == 0}
		launch, err := r.launchLeaver(shift, l)
		if err != nil {
			continue
		}
		who := fmt.Sprintf(`"merchant_uid": %q`, l.name)
		var connecting sync.WaitGroup
		connecting.Go(func() {
			if conn, err := bot.Dial(shift, launch.WSURL, launch.Token); err == nil {
				conn.Close()
			}
		})
		sleep(shift, time.Duration(n%4)*20*time.Millisecond)
		if l.frozen {
			r.retry(ctx, 1, func() error { _, err := ask[struct{}](ctx, r, m, "freeze", who); return err })
		}
		// It is refused while the connect's session is open.
		for first := true; l.alias == "" && (first || sleep(shift, 500*time.Millisecond)); first = false {
			r.retry(ctx, 2, func() error {
				reply, err := ask[erasure.Erasure](ctx, r, m, "erase", who)
				if err == nil && l.alias != "" && reply.Alias != l.alias {
					r.violate(erasureHolds, "%s was erased as %s, and again as %s", l.name, l.alias, reply.Alias)
				}
				if err == nil {
					l.alias = reply.Alias
				}
				return err
			})
		}
		if connecting.Wait(); l.alias != "" {
			erased = append(erased, l)
		}
	}
	return erased
}

func (r *run) launchLeaver(ctx context.Context, l leaver) (sandbox.Launch, error) {
	return ask[sandbox.Launch](ctx, r, r.merchants[0].Merchant, "launch",
		fmt.Sprintf(`"req_id": %[1]q, "merchant_uid": %[1]q, "nickname": %[1]q, "gameId": %q`, l.name, games[0]))
}

// checkErasures looks for what is left of each leaver, and launches them again.
func (r *run) checkErasures(ctx context.Context) error {
	for _, l := range r.leavers {
		left, err := db.One(ctx, r.DB, db.Value[int], `
			SELECT COUNT(*) FROM player p LEFT JOIN transfer t ON t.uid = p.uid
			WHERE p.merchant_uid = ? AND (p.nickname <> '' OR t.merchant_uid <> p.merchant_uid OR t.launch_req_id <> '' OR t.created_at > p.erased_at)`, l.alias)
		if err != nil {
			return err
		}
		if left > 0 {
			r.violate(erasureHolds, "%s was erased, and %d rows still name them or were made afterwards", l.name, left)
		}
		_, err = r.launchLeaver(ctx, l)
		if denied := statusOf(err) == http.StatusForbidden; denied != l.frozen || (err != nil && !denied) {
			r.violate(erasureHolds, "%s was erased with frozen %t, and their next launch got: %v", l.name, l.frozen, err)
		}
	}
	r.report.Checked["erasures"] = len(r.leavers)
	return nil
}
