package audit

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Check runs one rule.
func Check(ctx context.Context, database *db.DB, name string) ([]string, error) {
	return allRules[slices.IndexFunc(allRules, func(r rule) bool { return r.name == name })].check(ctx, auditor{database, catalog.New(database)})
}

// FollowBalancesIn is the rule balance_after_follows, in so many passes.
var FollowBalancesIn = followBalancesIn
