// Package outbox is how a transaction leaves word of what it did, for reports
// and feeds to take up later.
//
// A reader that went by id or by time would pass over a row that commits late.
// These rows stay until they are taken, so none can be missed. A whole group of
// commands shares one row for each topic, which keeps the cost to play small.
package outbox

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// Topic says what a row's events are.
type Topic string

// The topics.
const (
	Entries   Topic = "entries"   // Entries of the ledger.
	Rounds    Topic = "rounds"    // Rounds that have finished.
	Transfers Topic = "transfers" // Transfers that have finished.
	Figures   Topic = "figures"   // What a feature adds to its lines of a statement.
	Items     Topic = "items"     // What a feature adds to its feed.
)

// knownTopics are those that Take takes. Any other is a later release's, and stays for a follower of that release.
var knownTopics = []Topic{Entries, Rounds, Transfers, Figures, Items}

// Entry is an entry of the ledger, whose own id is not known until it is written.
type Entry struct {
	Player  ids.Player   `json:"uid"`
	Day     string       `json:"day"`
	Subject int16        `json:"subject"`
	Cause   int64        `json:"cause"`
	Amount  money.Amount `json:"amount"`
}

// Figure is an amount for a statement's line that is not the sum of one subject.
type Figure struct {
	Merchant ids.Merchant `json:"merchant"`
	Currency string       `json:"currency"`
	Day      string       `json:"day"`
	Field    string       `json:"field"`
	Amount   money.Amount `json:"amount"`
}

// Item is the next of a merchant's feed. Its id has at most 36 characters.
type Item struct {
	Merchant ids.Merchant `json:"merchant"`
	Feed     Topic        `json:"feed"`
	ID       string       `json:"id"`
}

// AddFigures queues figures.
func AddFigures(tx *db.Tx, figures []Figure) { add(tx, Figures, figures) }

// AddItems queues items.
func AddItems(tx *db.Tx, items []Item) { add(tx, Items, items) }

// AddEntries queues word of new entries.
func AddEntries(tx *db.Tx, entries []Entry) { add(tx, Entries, entries) }

// AddRounds queues word of rounds that have finished.
func AddRounds(tx *db.Tx, rounds []ids.Round) { add(tx, Rounds, rounds) }

// AddTransfers queues word of transfers that have finished.
func AddTransfers(tx *db.Tx, transfers ...ids.Transfer) { add(tx, Transfers, transfers) }

func add[T any](tx *db.Tx, topic Topic, events []T) {
	if len(events) > 0 {
		tx.Insert(`outbox (topic, events)`, topic, db.JSON(&events))
	}
}

// Each of these begins a FROM clause with a row e for each event of its topic, in the outbox row o.
const (
	EntryEvents = ` outbox o JOIN JSON_TABLE(IF(o.topic = 'entries', o.events, NULL), '$[*]' COLUMNS (
		uid BIGINT PATH '$.uid', day DATE PATH '$.day', subject SMALLINT PATH '$.subject',
		cause BIGINT PATH '$.cause', amount BIGINT PATH '$.amount')) e `
	RoundEvents = ` outbox o JOIN JSON_TABLE(IF(o.topic = 'rounds', o.events, NULL), '$[*]' COLUMNS (
		n FOR ORDINALITY, id BIGINT PATH '$')) e `
	TransferEvents = ` outbox o JOIN JSON_TABLE(IF(o.topic = 'transfers', o.events, NULL), '$[*]' COLUMNS (
		n FOR ORDINALITY, id CHAR(36) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$')) e `
	FigureEvents = ` outbox o JOIN JSON_TABLE(IF(o.topic = 'figures', o.events, NULL), '$[*]' COLUMNS (
		merchant BIGINT PATH '$.merchant', day DATE PATH '$.day',
		currency VARCHAR(8) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.currency',
		field VARCHAR(32) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.field', amount BIGINT PATH '$.amount')) e `
	ItemEvents = ` outbox o JOIN JSON_TABLE(IF(o.topic = 'items', o.events, NULL), '$[*]' COLUMNS (
		n FOR ORDINALITY, merchant BIGINT PATH '$.merchant', feed VARCHAR(16) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.feed',
		id VARCHAR(36) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.id')) e `
)

// FigureCurrency selects the currency of such a figure e. One that waited through the upgrade to several currencies names none.
const FigureCurrency = `IFNULL(e.currency, (SELECT d.currency FROM deployment d))`

// These bound a batch, and so a follower's transaction. The row that passes maxEvents is the last.
const (
	maxRows   = 250
	maxEvents = 5000
)

// Take hands follow the ids of the oldest rows, and deletes them in the same
// transaction. Only one caller at a time gets that far. It reports whether more may be waiting.
func Take(ctx context.Context, database *db.DB, follow func(context.Context, *db.Tx, []int64) error) (more bool, err error) {
	err = database.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		var batch []int64
		if batch, more, err = lockBatch(ctx, tx); err != nil || len(batch) == 0 {
			return err
		}
		if err := follow(ctx, tx, batch); err != nil {
			return err
		}
		list, args := db.List(batch)
		tx.Write(`DELETE /*+ INDEX(outbox PRIMARY) */ FROM outbox WHERE id IN `+list, args...)
		return nil
	})
	if err != nil {
		return false, fmt.Errorf("follow the outbox: %w", err)
	}
	return more, nil
}

func lockBatch(ctx context.Context, tx *db.Tx) (batch []int64, more bool, err error) {
	if err := tx.LockNamed(ctx, "outbox"); err != nil {
		return nil, false, err
	}
	type row struct {
		id     int64
		events int
	}
	topics, args := db.List(knownTopics)
	rows, err := db.All(ctx, tx, func(r *row) []any { return []any{&r.id, &r.events} },
		`SELECT id, JSON_LENGTH(events) FROM outbox FORCE INDEX (PRIMARY) WHERE topic IN `+topics+` ORDER BY id LIMIT ?`, append(args, maxRows)...)
	events := 0
	for _, r := range rows {
		batch = append(batch, r.id)
		if events += r.events; events >= maxEvents {
			return batch, true, nil
		}
	}
	return batch, len(batch) == maxRows, err
}
