package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (a *Admin) freeRoundRoutes() []Route {
	return []Route{
		{get, "/players/:id/free_rounds", staff.Viewer, noBody(ofPlayer(a, a.FreeRounds.Of))},
		{get, "/players/:id/bet_levels", staff.Viewer, noBody(a.playerBetLevels)},
		{post, "/players/:id/free_rounds", staff.Operator, withBody(a.grantFreeRounds)},
		{post, "/free_rounds/:id/cancel", staff.Operator, withBody(a.cancelFreeRounds)},
	}
}

func (a *Admin) playerBetLevels(ctx context.Context, c call) ([]catalog.GameLevels, error) {
	player, err := a.Catalog.Player(ctx, id[ids.Player](c))
	if err != nil {
		return nil, err
	}
	bets, err := a.FreeRounds.Bets(ctx, player.Merchant, player.Currency)
	return bets.Listed(), err
}

type freeRoundsRequest struct {
	withKey
	freeround.Offer
	Days int `json:"days"`
}

func (a *Admin) grantFreeRounds(ctx context.Context, c call, r freeRoundsRequest) (office.Request, error) {
	return a.Office.GrantFreeRounds(ctx, c.author(r.withReason), r.Key, id[ids.Player](c), r.Offer, r.Days)
}

func (a *Admin) cancelFreeRounds(ctx context.Context, c call, r withReason) (freeround.Grant, error) {
	return a.Office.CancelFreeRounds(ctx, c.author(r), id[ids.FreeGrant](c))
}
