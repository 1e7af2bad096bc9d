package audit

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// CheckRule runs one rule.
func CheckRule(ctx context.Context, database *db.DB, features []Rule, name string) ([]string, error) {
	return Books{database, catalog.New(database)}.check(ctx, withCore(features), name)
}

// FollowBalancesIn is the rule balance_after_follows, in so many passes.
var FollowBalancesIn = followBalancesIn
