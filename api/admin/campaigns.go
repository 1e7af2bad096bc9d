package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/workflows"
)

// maxPlanBytes has room for a full blacklist and whitelist.
const maxPlanBytes = 256 << 10

func (a *Admin) campaigns(ctx context.Context, c call) (page luckydraw.Page, err error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Campaigns.List(ctx, start)
}

func (a *Admin) campaign(ctx context.Context, c call) (luckydraw.Books, error) {
	return a.Campaigns.Books(ctx, id[ids.Campaign](c))
}

type campaignRequest struct {
	withKey
	luckydraw.Draft
}

func (a *Admin) saveCampaign(ctx context.Context, c call, r campaignRequest) (office.Request, error) {
	return a.Office.SaveCampaign(ctx, c.author(r.withReason), r.Key, r.Draft)
}

type statusRequest struct {
	withReason
	Status luckydraw.Status `json:"status"`
}

func (a *Admin) setCampaignStatus(ctx context.Context, c call, r statusRequest) (done, error) {
	return done{}, a.Campaigns.SetStatus(ctx, c.author(r.withReason), id[ids.Campaign](c), r.Status)
}

func (a *Admin) awards(ctx context.Context, c call) (page luckydraw.Deliveries, err error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Campaigns.Awards(ctx, id[ids.Campaign](c), start)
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
	return done{}, a.Campaigns.Retry(ctx, c.author(r), id[ids.Award](c))
}

func (a *Admin) resolveAward(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Campaigns.Resolve(ctx, c.author(r), id[ids.Award](c))
}
