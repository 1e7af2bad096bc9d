package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// entry is a player's score. A higher one ranks first, then the one reached earlier, then the lower uid.
type entry struct {
	player    ids.Player
	score     int64
	reachedAt time.Time
	counted   int
	lastAt    time.Time
	version   int64
}

const selectEntry = `SELECT uid, score, reached_at, counted, last_at, version FROM tournament_entry `

func entryFields(e *entry) []any {
	return []any{&e.player, &e.score, &e.reachedAt, &e.counted, &e.lastAt, &e.version}
}

// entries returns one for each player, which is blank for those who have none yet.
func (t *row) entries(ctx context.Context, r db.Reader, players ...ids.Player) (map[ids.Player]entry, error) {
	entries := map[ids.Player]entry{}
	for _, player := range players {
		entries[player] = entry{player: player, reachedAt: t.window.From, lastAt: t.window.From}
	}
	list, args := db.List(players)
	err := db.Each(ctx, r, entryFields, func(e *entry) error { entries[e.player] = *e; return nil },
		selectEntry+`FORCE INDEX (PRIMARY) WHERE uid IN `+list+` AND tournament_id = ?`, append(args, t.id)...)
	if err != nil {
		return nil, fmt.Errorf("read entries: %w", err)
	}
	return entries, nil
}

// leaders returns the first n entries in rank order. A score of zero has no rank.
func (t *row) leaders(ctx context.Context, r db.Reader, n int) ([]entry, error) {
	leaders, err := db.All(ctx, r, entryFields, selectEntry+`FORCE INDEX (tournament_entry_rank)
		WHERE tournament_id = ? AND score > 0 ORDER BY score DESC, reached_at, uid LIMIT ?`, t.id, n)
	if err != nil {
		return nil, fmt.Errorf("rank entries: %w", err)
	}
	return leaders, nil
}

// replace queues an entry if it has changed. The caller then saves the tournament.
func (t *row) replace(tx *db.Tx, old, e entry) {
	if e == old {
		return
	}
	t.version++
	t.entrants += min(e.score, 1) - min(old.score, 1)
	tx.Upsert(`tournament_entry (tournament_id, uid, score, reached_at, counted, last_at, version)`,
		`score = new.score, reached_at = new.reached_at, counted = new.counted, last_at = new.last_at, version = new.version`,
		t.id, e.player, e.score, e.reachedAt, e.counted, e.lastAt, t.version)
}
