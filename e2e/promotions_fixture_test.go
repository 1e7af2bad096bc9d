package e2e

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// playerActions are the routes to which a player posts.
var playerActions = []string{"/board_attempt", "/check_in", "/buy", "/draw"}

// post is one of those calls, and fetch a read.
func (c *casino) post(token, path string, fields object) apitest.Reply {
	c.t.Helper()
	return apitest.Send(c.t, http.MethodPost, c.world.URL+path, http.Header{"Authorization": {"Bearer " + token}}, apitest.JSON(c.t, fields))
}

func (c *casino) fetch(token, path string) apitest.Reply {
	c.t.Helper()
	return apitest.Send(c.t, http.MethodGet, c.world.URL+path, http.Header{"Authorization": {"Bearer " + token}}, "")
}

// These set promotions up without the back office, which not every world has.

func (c *casino) addTournament(plan tournament.Plan) (id tournament.ID) {
	c.t.Helper()
	plan.Merchant, plan.Name, plan.EndsAt = c.ID, "Cup", time.Now().Add(time.Hour)
	require.NoError(c.t, c.world.DB.Tx(c.t.Context(), func(ctx context.Context, tx *db.Tx) (err error) {
		id, err = tournament.Create(ctx, tx, testbed.Author, plan)
		return err
	}))
	return id
}

// killCount counts events of the kind "kill". First place wins 500, and so many more places 100.
func killCount(runnersUp int) tournament.Plan {
	return tournament.Plan{Scoring: tournament.Events, EventKind: "kill", Prizes: []tournament.Band{{Places: 1, Amount: 500}, {Places: runnersUp, Amount: 100}}}
}

func (p *player) kill(id tournament.ID, eventID string) apitest.Reply {
	p.t.Helper()
	return p.merchantAPI("tournament_event", object{"tournamentId": id, "eventId": eventID, "merchant_uid": p.name, "kind": "kill"})
}

func (c *casino) addBoards(game ids.Game) {
	c.t.Helper()
	require.NoError(c.t, c.world.DB.Tx(c.t.Context(), func(ctx context.Context, tx *db.Tx) error {
		return board.Setup{Merchant: c.ID, Rules: fixture.BoardRules(game)}.Execute(ctx, tx, testbed.Author)
	}))
}

// addCampaign takes the fields that differ from fixture.CampaignPlan's.
func (c *casino) addCampaign(fields string) (id luckydraw.CampaignID) {
	c.t.Helper()
	draft := luckydraw.Draft{Merchant: c.ID, Plan: fixture.CampaignPlan(c.t, time.Now(), fields)}
	require.NoError(c.t, c.world.DB.Tx(c.t.Context(), func(ctx context.Context, tx *db.Tx) (err error) {
		id, err = luckydraw.Save(ctx, tx, testbed.Author, draft)
		return err
	}))
	return id
}

// always has every draw win 7 of a kind.
func always(kind luckydraw.Kind) string {
	return fmt.Sprintf(`"awards": [{"code": "coin", "name": "Prize", "kind": %q, "amount": 7, "weight": 1}]`, kind)
}
