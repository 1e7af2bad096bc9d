package admin

import (
	"cmp"
	"context"

	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/workflows"
)

// maxPlanBytes has room for a full blacklist and whitelist.
const maxPlanBytes = 256 << 10

func (a *Admin) luckyDrawRoutes() []Route {
	return []Route{
		{get, "/campaigns", staff.Viewer, noBody(a.campaigns)},
		{post, "/campaigns", staff.Operator, withBodyUpTo(maxPlanBytes, a.saveCampaign)},
		{get, "/campaigns/:id", staff.Viewer, noBody(a.campaign)},
		{post, "/campaigns/:id/status", staff.Operator, withBody(a.setCampaignStatus)},
		{get, "/campaigns/:id/awards", staff.Viewer, noBody(a.awards)},
		{get, "/awards", staff.Viewer, noBody(a.stuckAwards)},
		{post, "/awards/:id/retry", staff.Operator, withBody(a.retryAward)},
		{post, "/awards/:id/resolve", staff.Operator, withBody(a.resolveAward)},
		{get, "/players/:id/draws", staff.Viewer, noBody(ofPlayer(a, a.Campaigns.Ledger))},
	}
}

func (a *Admin) campaigns(ctx context.Context, c call) (page luckydraw.Page, err error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Campaigns.List(ctx, start)
}

func (a *Admin) campaign(ctx context.Context, c call) (luckydraw.Books, error) {
	return a.Campaigns.Books(ctx, id[luckydraw.CampaignID](c))
}

type campaignRequest struct {
	withKey
	luckydraw.Draft
}

func (a *Admin) saveCampaign(ctx context.Context, c call, r campaignRequest) (office.Request, error) {
	currency, err := a.Campaigns.CurrencyOf(ctx, r.Draft)
	if err != nil && !isRefusal(err) {
		return office.Request{}, err
	}
	r.Currency = cmp.Or(currency, r.Currency)
	w, err := a.Campaigns.Warnings(ctx, r.Draft)
	if err != nil {
		return office.Request{}, err
	}
	return a.ask(ctx, c, r.withKey, r.Draft, w)
}

type statusRequest struct {
	withReason
	Status luckydraw.Status `json:"status"`
}

func (a *Admin) setCampaignStatus(ctx context.Context, c call, r statusRequest) (done, error) {
	return done{}, a.Campaigns.SetStatus(ctx, c.author(r.withReason), id[luckydraw.CampaignID](c), r.Status)
}

func (a *Admin) awards(ctx context.Context, c call) (page luckydraw.Deliveries, err error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Campaigns.Awards(ctx, id[luckydraw.CampaignID](c), start)
}

type stuckAward struct {
	luckydraw.Delivery
	WorkflowURL string `json:"workflowUrl,omitzero"`
}

func (a *Admin) stuckAwards(ctx context.Context, _ call) (described []stuckAward, _ error) {
	stuck, err := a.Campaigns.Stuck(ctx)
	for _, d := range stuck {
		described = append(described, stuckAward{d, a.WorkflowURL(workflows.DeliverAwardID(d.ID))})
	}
	return described, err
}

func (a *Admin) retryAward(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Campaigns.Retry(ctx, c.author(r), id[luckydraw.AwardID](c))
}

func (a *Admin) resolveAward(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Campaigns.Resolve(ctx, c.author(r), id[luckydraw.AwardID](c))
}
