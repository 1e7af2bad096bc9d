package luckydraw

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
)

// Books is a campaign as staff see it: its plan, its stock, and what it has cost.
type Books struct {
	Summary
	Version int   `json:"version"`
	Plan    Plan  `json:"plan"`
	Draws   int64 `json:"draws"`
	// ExpectedCost adds up what each of those draws was worth by its own odds: its player's wheel, locks, and the stock then.
	ExpectedCost float64      `json:"expectedCost"`
	Cost         money.Amount `json:"cost"`
	// The stock has the codes of earlier versions too.
	AwardStock []Stock `json:"awardStock"`
	SKUStock   []Stock `json:"skuStock"`
}

// Books returns those of any campaign.
func (cs *Campaigns) Books(ctx context.Context, id CampaignID) (Books, error) {
	c, err := cs.plans.find(ctx, cs.DB, id, anyMerchant)
	if err != nil {
		return Books{}, err
	}
	awards, skus := stockLevels{}, stockLevels{}
	err = cmp.Or(awards.read(ctx, cs.DB, id, awardShelf), skus.read(ctx, cs.DB, id, skuShelf))
	b := Books{Summary: c.summary(), Version: c.version, Plan: c.Plan, AwardStock: awards.sorted(), SKUStock: skus.sorted()}
	for _, s := range awards {
		b.Draws, b.ExpectedCost, b.Cost = b.Draws+s.Used, b.ExpectedCost+s.expectedCost, b.Cost+s.Cost
	}
	return b, err
}

func (s stockLevels) sorted() []Stock {
	return slices.SortedFunc(maps.Values(s), func(a, b Stock) int { return cmp.Compare(a.Code, b.Code) })
}

// Page is a page of campaigns.
type Page = db.Page[Summary]

// List returns a page of all merchants' campaigns, newest first.
func (cs *Campaigns) List(ctx context.Context, before int64) (page Page, err error) {
	rows, err := db.PageBefore(ctx, cs.DB, before, func(c campaign) int64 { return int64(c.id) }, campaignFields,
		selectCampaign+`WHERE id < ? ORDER BY id DESC LIMIT ?`)
	if err != nil {
		return page, fmt.Errorf("list campaigns: %w", err)
	}
	page.Next = rows.Next
	for _, c := range rows.Items {
		if err := cs.plans.attach(ctx, cs.DB, &c); err != nil {
			return Page{}, fmt.Errorf("read the plan of campaign %d: %w", c.id, err)
		}
		page.Items = append(page.Items, c.summary())
	}
	return page, nil
}
