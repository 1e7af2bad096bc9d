// Package history is what a player may read of their past: rounds, statement and replays.
//
// It is safe because every query is keyed by the player, and none selects a
// round's total, its seed, or a step past the revealed one, but for the
// record of a revealed seed, all of whose rounds are over.
package history

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// PageSize is the most items that a page has.
	PageSize = 20
	// entriesPerPage is how far a page looks for its items. A player can come and go for years without a bet.
	entriesPerPage = 500
)

// History reads it.
type History struct {
	DB *db.DB
	// Catalog has the math from which dropped steps are drawn.
	Catalog *catalog.Catalog
	// Demo has it read the entries of demos, in place of the real ones.
	Demo bool
}

// Cursor is a place in a player's ledger. Zero is its newest end. In a list of rounds it can also be a free round's.
type Cursor int64

// Page is some items, newest first. Next leads to older ones, and is zero at the end.
// A page can be short, or empty, and still have a Next.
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
	Cost   money.Amount `json:"cost"`
	Win    money.Amount `json:"win"`
	protocol.BetMode
	// Grant is set in a free round.
	Grant ids.FreeGrant `json:"grantId,omitzero"`
	// Counter is set in a provably fair one.
	Counter int64 `json:"counter,omitzero"`
	// Seamless says that such a wallet paid for it. Its replay then has 0 for every balance.
	Seamless bool `json:"seamless,omitzero"`
}

const roundColumns = `r.id, r.game_id, r.created_at, r.status, r.bet, ` + play.CostColumn + `, r.paid_win, IFNULL(r.grant_id, 0), r.bet_call IS NOT NULL,
	IFNULL(r.fair_counter, 0), ` + play.ModeColumns

func roundFields(r *Round) []any {
	return []any{&r.ID, &r.Game, &r.At, &r.Status, &r.Bet, &r.Cost, &r.Win, &r.Grant, &r.Seamless, &r.Counter, &r.Mode, &r.BaseBet}
}

// Entry is one line of a statement.
type Entry struct {
	At           time.Time    `json:"at"`
	Subject      string       `json:"subject"`
	Amount       money.Amount `json:"amount"`
	BalanceAfter money.Amount `json:"balanceAfter"`
	Round        ids.Round    `json:"roundId,omitzero"`
	// Seamless says that the player's money was with their merchant, so that BalanceAfter is not theirs.
	Seamless bool `json:"seamless,omitzero"`
	// Payment is the row that caused it, if it is a gift, an adjustment or a prize.
	Payment int64 `json:"-"`
}

// Statement lists the changes to a player's balance.
func (h History) Statement(ctx context.Context, player ids.Player, before Cursor) (Page[Entry], error) {
	return page(ctx, h, func(e *Entry) []any {
		return []any{&e.At, &e.Subject, &e.Amount, &e.BalanceAfter, &e.Round, &e.Payment, &e.Seamless}
	},
		`l.created_at, s.name, l.amount, l.balance_after, IF(s.cause = 'round', l.cause_id, 0), IF(s.cause = 'payment', l.cause_id, 0),
			v.seamless IS TRUE OR r.bet_call IS NOT NULL`,
		`JOIN subject s FORCE INDEX (PRIMARY) ON s.code = l.subject_code AND s.show_player
			LEFT JOIN session v FORCE INDEX (PRIMARY) ON v.id = l.session_id LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id AND s.cause = 'round'`, player, before)
}

// page walks back through a player's entries, and keeps those that the join matches.
func page[T any](ctx context.Context, h History, fields db.Fields[T], columns, join string, player ids.Player, before Cursor, joinArgs ...any) (p Page[T], err error) {
	type row struct {
		cursor Cursor
		item   T
	}
	if before == 0 {
		before = math.MaxInt64
	}
	if p.Next, err = h.reach(ctx, player, before); err != nil {
		return p, err
	}
	rows, err := db.All(ctx, h.DB, func(r *row) []any { return append(fields(&r.item), &r.cursor) }, `
		SELECT STRAIGHT_JOIN `+columns+`, l.id FROM `+ledger.LogTable(h.Demo)+` l FORCE INDEX (wallet_log_player) `+join+`
		WHERE l.uid = ? AND l.id >= ? AND l.id < ? ORDER BY l.id DESC LIMIT ?`, append(joinArgs, player, p.Next, before, PageSize+1)...)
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

// reach returns the oldest entry that a page may look at, or zero if it may look at all that are left.
func (h History) reach(ctx context.Context, player ids.Player, before Cursor) (Cursor, error) {
	oldest, err := db.One(ctx, h.DB, db.Value[Cursor], `
		SELECT id FROM `+ledger.LogTable(h.Demo)+` FORCE INDEX (wallet_log_player)
		WHERE uid = ? AND id < ? ORDER BY id DESC LIMIT 1 OFFSET ?`, player, before, entriesPerPage-1)
	if err != nil && !db.IsMissing(err) {
		return 0, fmt.Errorf("read the history of player %d: %w", player, err)
	}
	return oldest, nil
}
