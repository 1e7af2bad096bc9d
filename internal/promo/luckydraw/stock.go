package luckydraw

import (
	"context"
	"fmt"
	"math"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
)

// The two shelves of a campaign.
const (
	skuShelf   = "sku"
	awardShelf = "award"
)

// Stock is how much there is of a SKU or an award, and how much has gone.
type Stock struct {
	Code  string `json:"code"`
	Total *int64 `json:"total,omitzero"` // Nil is no limit.
	Used  int64  `json:"used"`
	// Cost is that of the awards given.
	Cost         money.Amount `json:"cost"`
	expectedCost float64
}

func (s Stock) left() int64 {
	if s.Total == nil {
		return math.MaxInt64
	}
	return *s.Total - s.Used
}

// stockLevels is stock by code.
type stockLevels map[string]Stock

// read adds a campaign's rows to the levels: all of them as they stand, or the named ones under their locks.
func (s stockLevels) read(ctx context.Context, r db.Reader, campaign CampaignID, name string, lock ...string) error {
	query, args := `
		SELECT code, total, used, LEAST(cost, ?), expected_cost FROM campaign_stock FORCE INDEX (PRIMARY)
		WHERE campaign_id = ? AND shelf = ?`, []any{money.Max, campaign, name}
	if len(lock) > 0 {
		list, codes := db.List(lock)
		// In key order, so two transactions cannot deadlock.
		query, args = query+` AND code IN `+list+` ORDER BY code FOR UPDATE`, append(args, codes...)
	}
	err := db.Each(ctx, r, func(s *Stock) []any { return []any{&s.Code, &s.Total, &s.Used, &s.Cost, &s.expectedCost} },
		func(stock *Stock) error { s[stock.Code] = *stock; return nil }, query, args...)
	if err != nil {
		return fmt.Errorf("read the stock: %w", err)
	}
	return nil
}

// take queues the use of some units. MySQL refuses more than there are.
func (s stockLevels) take(tx *db.Tx, campaign CampaignID, name string, of Stock) {
	stock := s[of.Code]
	stock.Used += of.Used
	s[of.Code] = stock
	tx.Write(`UPDATE campaign_stock SET used = used + ?, cost = cost + ?, expected_cost = expected_cost + ? WHERE campaign_id = ? AND shelf = ? AND code = ?`,
		of.Used, of.Cost, of.expectedCost, campaign, name, of.Code)
}
