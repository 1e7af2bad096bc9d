// Package report answers questions about the past: a merchant's statement, revenue
// and feeds, and how a game's tables have paid.
//
// It reads rollups, and never all of round or wallet_log. They are exact, since
// each event of the outbox is added to them in the transaction that deletes it.
package report

import (
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Reports keeps the rollups and reads them.
type Reports struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	// Lines are what the features add to a statement.
	Lines []Line
}
