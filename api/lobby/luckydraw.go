package lobby

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// mountLuckyDraw adds its routes: the merchant's, and then the player's.
func (l *Lobby) mountLuckyDraw(public gin.IRoutes) {
	merchantAPI(l, public, "campaigns", l.merchantCampaigns)
	merchantAPI(l, public, "campaign_event", l.campaignEvent)

	public.GET("/campaigns", forLiveToken(l, l.playerCampaigns))
	public.POST("/check_in", forAction(l, l.checkIn))
	public.POST("/buy", forAction(l, l.buy))
	public.POST("/draw", forAction(l, l.draw))
}

type campaignsResponse[T any] struct {
	Campaigns []T `json:"campaigns"`
}

func (l *Lobby) merchantCampaigns(ctx context.Context, caller catalog.Merchant, _ struct{}) (r campaignsResponse[luckydraw.Summary], err error) {
	r.Campaigns, err = l.Campaigns.Summaries(ctx, caller.ID)
	return r, err
}

func (l *Lobby) playerCampaigns(ctx context.Context, call playerCall) (r campaignsResponse[luckydraw.View], err error) {
	if !call.frozen() {
		r.Campaigns, err = l.Campaigns.Views(ctx, call.player)
	}
	return r, err
}

type campaignEventRequest struct {
	Campaign luckydraw.CampaignID `json:"campaignId"`
	eventRequest
}

func (l *Lobby) campaignEvent(ctx context.Context, caller catalog.Merchant, r campaignEventRequest) (luckydraw.Receipt, error) {
	player, err := l.playerOf(ctx, caller, r.MerchantUID)
	if err != nil {
		return luckydraw.Receipt{}, err
	}
	return l.Campaigns.Report(ctx, r.Campaign, player, string(r.EventID), r.Kind)
}

// drawRequest has the fields of all three of a player's actions.
type drawRequest struct {
	Campaign luckydraw.CampaignID `json:"campaignId"`
	ReqID    string               `json:"reqId"`
	SKU      string               `json:"sku"`
}

func (l *Lobby) checkIn(ctx context.Context, player catalog.Player, r drawRequest) (luckydraw.Receipt, error) {
	return l.Campaigns.CheckIn(ctx, r.Campaign, player)
}

func (l *Lobby) buy(ctx context.Context, player catalog.Player, r drawRequest) (luckydraw.Receipt, error) {
	return l.Campaigns.Buy(ctx, r.Campaign, player, r.ReqID, r.SKU)
}

func (l *Lobby) draw(ctx context.Context, player catalog.Player, r drawRequest) (luckydraw.Award, error) {
	return l.Campaigns.Draw(ctx, r.Campaign, player, r.ReqID)
}
