package history

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
)

// freeCursors is added to the id of a row of free_round to make its Cursor. No ledger is that long, and the sum is exact in JSON.
const freeCursors Cursor = 1 << 52

// place orders a player's rounds. One that was paid for is at its bet's entry, and free ones follow the entry that was the latest.
type place struct {
	entry Cursor
	free  Cursor // The id of a row of free_round, or 0.
}

func (p place) cursor() Cursor {
	if p.free != 0 {
		return freeCursors + p.free
	}
	return p.entry
}

type placedRound struct {
	Round
	place
}

func placedRoundFields(r *placedRound) []any { return append(roundFields(&r.Round), &r.entry, &r.free) }

// Rounds lists a player's rounds in every game.
func (h History) Rounds(ctx context.Context, player ids.Player, before Cursor) (p Page[Round], err error) {
	from, err := h.placeOf(ctx, player, before)
	if db.IsMissing(err) {
		return p, nil
	}
	if err != nil {
		return p, fmt.Errorf("read the history of player %d: %w", player, err)
	}
	entriesBefore := from.entry
	if from.free != 0 {
		entriesBefore++
	}
	paid, err := page(ctx, h, placedRoundFields, roundColumns+`, l.id, 0`,
		`JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id AND l.subject_code = ?`, player, entriesBefore, ledger.Bet)
	if err != nil {
		return p, err
	}
	free, err := db.All(ctx, h.DB, placedRoundFields, `
		SELECT `+roundColumns+`, f.after_entry, f.id
		FROM free_round f FORCE INDEX (free_round_player) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = f.round_id
		WHERE f.uid = ? AND f.after_entry >= ? AND (f.after_entry < ? OR (f.after_entry = ? AND f.id < ?))
		ORDER BY f.after_entry DESC, f.id DESC LIMIT ?`, player, paid.Next, from.entry, from.entry, from.free, PageSize+1)
	if err != nil {
		return p, fmt.Errorf("read the free rounds of player %d: %w", player, err)
	}
	rounds := slices.Concat(paid.Items, free)
	slices.SortFunc(rounds, func(a, b placedRound) int { return cmp.Or(cmp.Compare(b.entry, a.entry), cmp.Compare(b.free, a.free)) })
	if p.Next = paid.Next; len(rounds) > PageSize {
		rounds, p.Next = rounds[:PageSize], rounds[PageSize-1].cursor()
	}
	for _, r := range rounds {
		p.Items = append(p.Items, r.Round)
	}
	return p, nil
}

func (h History) placeOf(ctx context.Context, player ids.Player, c Cursor) (place, error) {
	if c <= freeCursors || c >= 2*freeCursors {
		return place{entry: cmp.Or(c, math.MaxInt64)}, nil
	}
	return db.One(ctx, h.DB, func(p *place) []any { return []any{&p.entry, &p.free} },
		`SELECT after_entry, id FROM free_round FORCE INDEX (PRIMARY) WHERE id = ? AND uid = ?`, c-freeCursors, player)
}
