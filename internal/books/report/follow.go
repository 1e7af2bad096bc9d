package report

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/outbox"
)

// followFor ends a turn while its loop still holds the lease.
const followFor = 1500 * time.Millisecond

// Follow takes what waits in the outbox into the rollups and the feeds.
func (r Reports) Follow(ctx context.Context) error {
	for start := time.Now(); ; {
		if more, err := outbox.Take(ctx, r.DB, follow); err != nil || !more || time.Since(start) > followFor {
			return err
		}
	}
}

// Behind returns the age of the oldest event that has not been followed.
func (r Reports) Behind(ctx context.Context) (time.Duration, error) {
	age, err := db.One(ctx, r.DB, db.Value[time.Duration],
		`SELECT 1000 * TIMESTAMPDIFF(MICROSECOND, created_at, NOW(6)) FROM outbox FORCE INDEX (PRIMARY) ORDER BY id LIMIT 1`)
	if err != nil && !db.IsMissing(err) {
		return 0, fmt.Errorf("look into the outbox: %w", err)
	}
	return max(age, 0), nil
}

func follow(ctx context.Context, tx *db.Tx, batch []int64) error {
	list, args := db.List(batch)
	inBatch := `o.id IN ` + list
	for _, sum := range rollups {
		if err := sum.add(ctx, tx, inBatch, args); err != nil {
			return fmt.Errorf("add to %s: %w", sum.table, err)
		}
	}
	for topic, query := range finishedItems {
		items, err := db.All(ctx, tx, func(i *finished) []any { return []any{&i.merchant, &i.topic, &i.id, &i.began, &i.ended} },
			query+` WHERE `+inBatch+` ORDER BY o.id, e.n`, args...)
		if err == nil {
			err = appendToFeeds(ctx, tx, items)
		}
		if err != nil {
			return fmt.Errorf("add %s to the feeds: %w", topic, err)
		}
	}
	return nil
}

// A rollup is a table of sums, and the query that selects its keys and then its sums from events.
type rollup struct {
	table      string
	keys, sums []string
	// query has a %s for the condition that picks the batch.
	query string
}

var rollups = []rollup{
	freeRoundsFinished, freeRoundWins,
	{
		table: "ledger_day", keys: []string{"merchant_id", "currency", "day", "subject_code"}, sums: []string{"amount"},
		query: `SELECT p.merchant_id, p.currency, CONCAT(e.day), e.subject, SUM(e.amount)
			FROM` + outbox.EntryEvents + `STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = e.uid
			WHERE %s GROUP BY 1, 2, 3, 4`,
	},
	{
		table: "game_day", keys: []string{"merchant_id", "currency", "day", "game_id", "subject_code"}, sums: []string{"amount"},
		query: `SELECT r.merchant_id, r.currency, CONCAT(e.day), r.game_id, e.subject, SUM(e.amount)
			FROM` + outbox.EntryEvents + `STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = e.subject AND s.cause = 'round'
				STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause
			WHERE %s GROUP BY 1, 2, 3, 4, 5`,
	},
	{
		table: "jackpot_day", keys: []string{"merchant_id", "currency", "day"}, sums: []string{"contribution", "drawn", "reseed"},
		query: `SELECT r.merchant_id, r.currency, CONCAT(DATE(r.created_at)), SUM(r.jackpot_contribution), SUM(r.jackpot_win), SUM(r.jackpot_reseed)
			FROM` + outbox.EntryEvents + `STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause
			WHERE %s AND e.subject = ` + fmt.Sprint(ledger.Bet) + ` AND r.jackpot_contribution + r.jackpot_win + r.jackpot_reseed > 0 GROUP BY 1, 2, 3`,
	},
	{
		table: "transfer_day", keys: []string{"merchant_id", "currency", "day", "kind"}, sums: []string{"transfers", "amount"},
		query: `SELECT t.merchant_id, t.currency, CONCAT(DATE(t.finished_at)), t.kind, COUNT(*), SUM(t.amount)
			FROM` + outbox.TransferEvents + `STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = e.id
			WHERE %s AND t.status = 'done' GROUP BY 1, 2, 3, 4`,
	},
	{
		table: "figure_day", keys: []string{"merchant_id", "currency", "day", "field"}, sums: []string{"amount"},
		query: `SELECT e.merchant, ` + outbox.FigureCurrency + `, CONCAT(e.day), e.field, SUM(e.amount)
			FROM` + outbox.FigureEvents + `WHERE %s GROUP BY 1, 2, 3, 4`,
	},
	{
		table: "play_hour", keys: []string{"game_id", "hour", "merchant_id", "currency", "math_id", "table_id"},
		sums: []string{"rounds", "bet", "win", "contribution", "rebate", "bet_squares", "win_squares"},
		query: `SELECT r.game_id, CONCAT(DATE(r.created_at), ' ', HOUR(r.created_at), ':00:00'), r.merchant_id, r.currency, r.math_id, r.table_id,
				COUNT(*), SUM(r.bet), SUM(r.total_win - r.jackpot_win), SUM(r.jackpot_contribution), SUM(r.bet * r.rebate_rate),
				SUM(POW(r.bet, 2)), SUM(POW(r.total_win - r.jackpot_win, 2))
			FROM` + outbox.EntryEvents + `STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause
			WHERE %s AND e.subject = ` + fmt.Sprint(ledger.Bet) + ` GROUP BY 1, 2, 3, 4, 5, 6`,
	},
}

// add passes each row back as it came, so that no sum has to fit a Go integer.
func (r rollup) add(ctx context.Context, tx *db.Tx, inBatch string, args []any) error {
	rows, err := db.All(ctx, tx, func(row *[]string) (fields []any) {
		*row = make([]string, len(r.keys)+len(r.sums))
		for i := range *row {
			fields = append(fields, &(*row)[i])
		}
		return fields
	}, fmt.Sprintf(r.query, inBatch), args...)

	var assignments []string
	for _, sum := range r.sums {
		// A quoted number would be added as a float, but new's columns have the table's types.
		assignments = append(assignments, fmt.Sprintf("%[2]s = %[1]s.%[2]s + new.%[2]s", r.table, sum))
	}
	into := fmt.Sprintf("%s (%s, %s)", r.table, strings.Join(r.keys, ", "), strings.Join(r.sums, ", "))
	for _, row := range rows {
		_, values := db.List(row)
		tx.Upsert(into, strings.Join(assignments, ", "), values...)
	}
	return err
}

// feedKey names one merchant's feed of one topic.
type feedKey struct {
	merchant ids.Merchant
	topic    outbox.Topic
}

// finished is an item of a feed, with its first and last days.
type finished struct {
	feedKey
	id           string
	began, ended time.Time
}

var finishedItems = map[outbox.Topic]string{
	outbox.Rounds: `SELECT r.merchant_id, o.topic, r.id, DATE(r.created_at), DATE(r.settled_at)
		FROM` + outbox.RoundEvents + `STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.id`,
	outbox.Transfers: `SELECT t.merchant_id, o.topic, t.id, DATE(t.created_at), DATE(t.finished_at)
		FROM` + outbox.TransferEvents + `STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = e.id`,
	outbox.Items: `SELECT e.merchant, e.feed, e.id, DATE(o.created_at), DATE(o.created_at) FROM` + outbox.ItemEvents,
}

// appendToFeeds numbers items in the order that they were seen, which a late commit cannot get behind.
func appendToFeeds(ctx context.Context, tx *db.Tx, items []finished) error {
	ends := map[feedKey]int64{}
	for _, item := range items {
		if _, known := ends[item.feedKey]; !known {
			last, floor, err := lastPosition(ctx, tx, item.merchant, item.topic, math.MaxInt64)
			if err != nil {
				return err
			}
			ends[item.feedKey] = max(last, floor)
		}
	}
	for _, item := range items {
		ends[item.feedKey]++
		tx.Insert(`feed (merchant_id, topic, position, item_id)`, item.merchant, item.topic, ends[item.feedKey], item.id)
	}
	for _, item := range items {
		if item.ended.After(item.began) {
			tx.Insert(`overnight (merchant_id, topic, finished_on, item_id)`, item.merchant, item.topic, item.ended, item.id)
		}
	}
	return nil
}
