// Package history is what a player may read of their past: rounds, statement and replays.
//
// It is safe because every query is keyed by the player, and none selects a
// round's total, its seed, or a step past the revealed one.
package history

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/money"
	"github.com/slotd/slotd/internal/play"
)

// PageSize is how many items a page has.
const PageSize = 20

// History reads it.
type History struct {
	DB *db.DB
}

// Cursor is a place in a player's ledger. Zero is its newest end.
type Cursor int64

// Page is some items, newest first. Next leads to older ones, and is zero at the end.
type Page[T any] struct {
	Items []T    `json:"items"`
	Next  Cursor `json:"next,omitzero"`
}

// Round is a round in brief. Win is what has been paid so far.
type Round struct {
	ID     ids.Round    `json:"roundId"`
	Game   ids.Game     `json:"gameId"`
	At     time.Time    `json:"at"`
	Status play.Status  `json:"status"`
	Bet    money.Amount `json:"bet"`
	Win    money.Amount `json:"win"`
}

const roundColumns = `r.id, r.game_id, r.created_at, r.status, r.bet, r.paid_win`

func roundFields(r *Round) []any { return []any{&r.ID, &r.Game, &r.At, &r.Status, &r.Bet, &r.Win} }

// Rounds lists a player's rounds in every game. It goes by their bet entries, whose ids are in time order.
func (h History) Rounds(ctx context.Context, player ids.Player, before Cursor) (Page[Round], error) {
	return page(ctx, h.DB, roundFields, roundColumns, `JOIN round r ON r.id = l.cause_id AND l.subject_code = ?`, player, before, ledger.Bet)
}

// Entry is one line of a statement.
type Entry struct {
	At           time.Time    `json:"at"`
	Subject      string       `json:"subject"`
	Amount       money.Amount `json:"amount"`
	BalanceAfter money.Amount `json:"balanceAfter"`
	Round        ids.Round    `json:"roundId,omitzero"`
}

// Statement lists the changes to a player's balance.
func (h History) Statement(ctx context.Context, player ids.Player, before Cursor) (Page[Entry], error) {
	return page(ctx, h.DB, func(e *Entry) []any { return []any{&e.At, &e.Subject, &e.Amount, &e.BalanceAfter, &e.Round} },
		`l.created_at, s.name, l.amount, l.balance_after, IF(s.cause = 'round', l.cause_id, 0)`,
		`JOIN subject s ON s.code = l.subject_code AND s.show_player`, player, before)
}

// page walks back through a player's entries, and keeps those that the join matches.
func page[T any](ctx context.Context, r db.Reader, fields db.Fields[T], columns, join string, player ids.Player, before Cursor, joinArgs ...any) (p Page[T], err error) {
	type row struct {
		cursor Cursor
		item   T
	}
	if before == 0 {
		before = math.MaxInt64
	}
	rows, err := db.All(ctx, r, func(r *row) []any { return append(fields(&r.item), &r.cursor) }, `
		SELECT STRAIGHT_JOIN `+columns+`, l.id FROM wallet_log l FORCE INDEX (wallet_log_player) `+join+`
		WHERE l.uid = ? AND l.id < ? ORDER BY l.id DESC LIMIT ?`, append(joinArgs, player, before, PageSize+1)...)
	if err != nil {
		return p, fmt.Errorf("read the history of player %d: %w", player, err)
	}
	if len(rows) > PageSize {
		rows, p.Next = rows[:PageSize], rows[PageSize-1].cursor
	}
	for _, r := range rows {
		p.Items = append(p.Items, r.item)
	}
	return p, nil
}
