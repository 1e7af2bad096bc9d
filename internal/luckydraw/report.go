package luckydraw

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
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
func (cs *Campaigns) Books(ctx context.Context, id ids.Campaign) (Books, error) {
	c, err := cs.plans.find(ctx, cs.DB, id, anyMerchant)
	if err != nil {
		return Books{}, err
	}
	awards, skus := shelf{}, shelf{}
	err = cmp.Or(awards.read(ctx, cs.DB, id, awardShelf), skus.read(ctx, cs.DB, id, skuShelf))
	b := Books{Summary: c.summary(), Version: c.version, Plan: c.Plan, AwardStock: awards.sorted(), SKUStock: skus.sorted()}
	for _, s := range awards {
		b.Draws, b.ExpectedCost, b.Cost = b.Draws+s.Used, b.ExpectedCost+s.expectedCost, b.Cost+s.Cost
	}
	return b, err
}

func (s shelf) sorted() []Stock {
	return slices.SortedFunc(maps.Values(s), func(a, b Stock) int { return cmp.Compare(a.Code, b.Code) })
}

// Page is a page of campaigns.
type Page = db.Page[Summary]

// List returns a page of all merchants' campaigns, newest first.
func (cs *Campaigns) List(ctx context.Context, before int64) (page Page, err error) {
	all, err := cs.plans.read(ctx, cs.DB, `WHERE id < ? ORDER BY id DESC LIMIT ?`, cmp.Or(before, math.MaxInt64), db.PageSize+1)
	if len(all) > db.PageSize {
		all, page.Next = all[:db.PageSize], int64(all[db.PageSize-1].id)
	}
	for _, c := range all {
		page.Items = append(page.Items, c.summary())
	}
	return page, err
}
