package lobby

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// mountFreeRounds adds the merchant's routes. A player learns of their grants from a recover.
func (l *Lobby) mountFreeRounds(public gin.IRoutes) {
	merchantAPI(l, public, "grant_free_rounds", l.FreeRounds.Order)
	merchantAPI(l, public, "cancel_free_rounds", l.cancelFreeRounds)
	merchantAPI(l, public, "free_round_grant", l.freeRoundGrant)
	merchantAPI(l, public, "free_round_grants", l.freeRoundGrants)
}

type cancelFreeRoundsRequest struct {
	freeround.Ref
	Reason string `json:"reason"`
}

func (l *Lobby) cancelFreeRounds(ctx context.Context, caller catalog.Merchant, r cancelFreeRoundsRequest) (freeround.Grant, error) {
	grant, err := l.freeRoundGrant(ctx, caller, r.Ref)
	if err != nil {
		return grant, err
	}
	return l.FreeRounds.Cancel(ctx, byMerchant(caller, r.Reason), grant)
}

func (l *Lobby) freeRoundGrant(ctx context.Context, caller catalog.Merchant, r freeround.Ref) (freeround.Grant, error) {
	return l.FreeRounds.Find(ctx, caller.ID, r)
}

type freeRoundGrantsRequest struct {
	MerchantUID wire.ID `json:"merchant_uid"`
	Before      int64   `json:"before"`
}

func (l *Lobby) freeRoundGrants(ctx context.Context, caller catalog.Merchant, r freeRoundGrantsRequest) (freeround.Page, error) {
	if r.Before < 0 {
		return freeround.Page{}, refusal.Invalid.Errorf("before must be a positive integer, or left out")
	}
	player, err := l.playerOf(ctx, caller, r.MerchantUID)
	if err != nil {
		return freeround.Page{}, err
	}
	return l.FreeRounds.Of(ctx, player.ID, r.Before)
}
