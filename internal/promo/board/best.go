package board

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// best is a player's result on one board. Boards are in the order of (cost, finishedAt, entryNo).
type best struct {
	board      Kind
	player     ids.Player
	cost       int
	finishedAt time.Time
	entryNo    int64
	attempts   []AttemptID
	// gain and placeBefore tell how it compares with the best that it replaced.
	gain, placeBefore int
}

func (b best) beats(other best) bool {
	return cmp.Or(cmp.Compare(b.cost, other.cost), b.finishedAt.Compare(other.finishedAt)) < 0
}

// bestsOf works out one player's results from their attempts. Overall is missing unless they have all three tiers.
func bestsOf(attempts []attempt) map[Kind]best {
	bests := map[Kind]best{}
	for _, a := range attempts {
		if a.Status != Verified {
			continue
		}
		result := best{board: a.Tier, player: a.player, cost: a.Cost, finishedAt: *a.finishedAt, entryNo: a.entryNo, attempts: []AttemptID{a.ID}}
		if old, has := bests[a.Tier]; !has || result.beats(old) {
			bests[a.Tier] = result
		}
	}
	if len(bests) < len(tiers) {
		return bests
	}
	overall := best{board: Overall, player: bests[Easy].player, entryNo: bests[Easy].entryNo}
	for _, tier := range tiers {
		overall.cost, overall.attempts = overall.cost+bests[tier].cost, append(overall.attempts, bests[tier].attempts...)
		if bests[tier].finishedAt.After(overall.finishedAt) {
			overall.finishedAt = bests[tier].finishedAt
		}
	}
	bests[Overall] = overall
	return bests
}

const selectBest = `SELECT board, uid, cost, finished_at, entry_no, attempts, gain, place_before FROM board_best `

func bestFields(b *best) []any {
	return []any{&b.board, &b.player, &b.cost, &b.finishedAt, &b.entryNo, db.JSON(&b.attempts), &b.gain, &b.placeBefore}
}

func (d *day) storedBests(ctx context.Context, r db.Reader, player ids.Player) (map[Kind]best, error) {
	bests := map[Kind]best{}
	err := db.Each(ctx, r, bestFields, func(b *best) error { bests[b.board] = *b; return nil },
		selectBest+`FORCE INDEX (PRIMARY) WHERE day_id = ? AND uid = ?`, d.id, player)
	if err != nil {
		return nil, fmt.Errorf("read a player's bests: %w", err)
	}
	return bests, nil
}

// placeOf counts the results ahead of one.
func (d *day) placeOf(ctx context.Context, r db.Reader, b best) (int, error) {
	place, err := db.One(ctx, r, db.Value[int], `
		SELECT 1 + COUNT(*) FROM board_best FORCE INDEX (board_best_rank)
		WHERE day_id = ? AND board = ? AND cost <= ? AND (cost, finished_at, entry_no) < (?, ?, ?)`, d.id, b.board, b.cost, b.cost, b.finishedAt, b.entryNo)
	if err != nil {
		return 0, fmt.Errorf("find a place: %w", err)
	}
	return place, nil
}

// keepBests makes a player's stored results those of their attempts. The caller then publishes.
func (c *change) keepBests(ctx context.Context, player ids.Player, attempts []attempt) error {
	stored, err := c.storedBests(ctx, c.tx, player)
	if err != nil {
		return err
	}
	bests := bestsOf(attempts)
	for _, kind := range kinds {
		old, had := stored[kind]
		b, has := bests[kind]
		if slices.Equal(old.attempts, b.attempts) {
			continue
		}
		if had && has && b.beats(old) {
			b.gain = old.cost - b.cost
			if b.placeBefore, err = c.placeOf(ctx, c.tx, old); err != nil {
				return err
			}
		}
		if had {
			c.tx.Write(`DELETE FROM board_best WHERE day_id = ? AND uid = ? AND board = ?`, c.id, player, kind)
		}
		if has {
			c.tx.Insert(`board_best (day_id, uid, board, cost, finished_at, entry_no, attempts, gain, place_before)`,
				c.id, player, kind, b.cost, b.finishedAt, b.entryNo, db.JSON(&b.attempts), b.gain, b.placeBefore)
		}
	}
	return nil
}
