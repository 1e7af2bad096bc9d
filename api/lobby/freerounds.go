package lobby

import (
	"cmp"
	"context"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// mountFreeRounds adds the merchant's routes. A player learns of their grants from a recover.
func (l *Lobby) mountFreeRounds(public gin.IRoutes) {
	merchantAPI(l, public, "grant_free_rounds", l.grantFreeRounds)
	merchantAPI(l, public, "cancel_free_rounds", l.cancelFreeRounds)
	merchantAPI(l, public, "free_round_grant", l.freeRoundGrant)
	merchantAPI(l, public, "free_round_grants", l.freeRoundGrants)
}

type grantFreeRoundsRequest struct {
	freeround.Order
	Others map[string]jsontext.Value `json:",embed"` //nolint:staticcheck // It knows only encoding/json's options.
}

// grantFreeRounds reads the currency however a launch may spell it. If that were ignored, the bet would be in other units than were meant.
func (l *Lobby) grantFreeRounds(ctx context.Context, caller catalog.Merchant, r grantFreeRoundsRequest) (freeround.Grant, error) {
	named, err := namedCurrency(r.Others, caller)
	if err != nil {
		return freeround.Grant{}, refusal.Invalid.Wrap(err)
	}
	r.Currency = cmp.Or(r.Currency, named)
	return l.FreeRounds.Order(ctx, caller, r.Order)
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
