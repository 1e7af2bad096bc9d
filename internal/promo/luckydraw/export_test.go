package luckydraw

import (
	"context"
	"math/rand/v2"

	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Take is the first half of Draw, as if the server then died.
func (cs *Campaigns) Take(ctx context.Context, id CampaignID, player catalog.Player, reqID string) error {
	return cs.take(ctx, id, player, reqID)
}

// Spinner returns what draws a player's awards from a plan, with the named award out of stock.
func Spinner(p Plan, merchantUID string, lifetimePoints, drawsToday int64, soldOut string) func(*rand.Rand) (code string, amount int64) {
	m := compilePlan(p)
	c := chance{m, m.wheelFor(merchantUID, lifetimePoints), drawsToday, drawsToday, stockLevels{soldOut: {Total: new(int64)}}}
	return func(dice *rand.Rand) (string, int64) {
		given, _ := c.outcome(c.wheel.pick(dice))
		return given.Code, given.amount(dice)
	}
}

// AliasAreas returns how much of an alias table belongs to each item.
func AliasAreas(weights []int64) []int64 {
	a, areas := newAlias(weights), make([]int64, len(weights))
	for column, own := range a.own {
		areas[column] += own
		areas[a.other[column]] += a.height - own
	}
	return areas
}
