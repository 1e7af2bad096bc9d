package tournament

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// The live ranking is a sorted set. Its scores are negated and its members begin
// with the time at which the score was reached, so that Redis's own order is the rank.
// It catches up with MySQL by version, and a rebuild is just catching up from zero.

const (
	entriesPerCopy = 800
	// copiesPerTurn lets other tournaments have their turn during a large rebuild.
	copiesPerTurn = 100
	liveLifetime  = time.Hour
	livePatience  = 200 * time.Millisecond
	// copyPatience keeps a Redis that hangs from using up the turn in which other tournaments are scored.
	copyPatience = time.Second
)

var (
	//go:embed apply.lua
	applySource string
	//go:embed read.lua
	readSource string

	applyScript, readScript = redis.NewScript(applySource), redis.NewScript(readSource)
)

func (t *row) liveKeys() []string {
	prefix := "slotd:tournament:{" + t.uuid + "}:"
	return []string{prefix + "ranking", prefix + "members"}
}

// mirror brings the live ranking up to the tournament's version, or some way towards it.
func (ts *Tournaments) mirror(ctx context.Context, t *row) error {
	at, err := ts.apply(ctx, t, t.version, nil)
	if err == nil && at > t.version {
		// Another server has been quicker, or else MySQL was restored.
		if now, err := find(ctx, ts.DB, t.id, ""); err != nil || now.version >= at {
			return err
		}
		at, err = 0, ts.Redis.Del(ctx, t.liveKeys()...).Err()
	}
	for turn := 0; err == nil && at < t.version && turn < copiesPerTurn; turn++ {
		var changed []entry
		changed, err = db.All(ctx, ts.DB, entryFields, selectEntry+`FORCE INDEX (tournament_entry_version)
			WHERE tournament_id = ? AND version > ? ORDER BY version LIMIT ?`, t.id, at, entriesPerCopy)
		if err == nil {
			at, err = ts.apply(ctx, t, at, changed)
		}
	}
	if err != nil {
		return fmt.Errorf("copy the ranking to Redis: %w", err)
	}
	return nil
}

// apply changes a ranking only if it is at the expected version. Either way it returns the version that it is then at.
func (ts *Tournaments) apply(ctx context.Context, t *row, expected int64, changed []entry) (int64, error) {
	version, entries := expected, make([]any, 0, 3*len(changed))
	for _, e := range changed {
		version, entries = e.version, append(entries, int64(e.player), -e.score, fmt.Sprintf("%019d %019d", e.reachedAt.UnixMicro(), e.player))
	}
	ctx, cancel := context.WithTimeout(ctx, copyPatience)
	defer cancel()
	return applyScript.Run(ctx, ts.Redis, t.liveKeys(), append([]any{expected, version, version >= t.version, int(liveLifetime.Seconds())}, entries...)...).Int64()
}

// live reads the first n of the live ranking, and a player's place in it. It is not ok while Redis is down, or being filled.
func (ts *Tournaments) live(ctx context.Context, t *row, player ids.Player, n int) (leaders []entry, place int, ok bool) {
	ctx, cancel := context.WithTimeout(ctx, livePatience)
	defer cancel()
	reply, err := readScript.Run(ctx, ts.Redis, t.liveKeys(), int64(player), n).StringSlice()
	if err != nil {
		return nil, 0, false
	}
	for i := 1; i+1 < len(reply); i += 2 {
		uid, _ := ids.Parse[ids.Player](reply[i][len(reply[i])-19:])
		score, _ := strconv.ParseFloat(reply[i+1], 64)
		leaders = append(leaders, entry{player: uid, score: -int64(score)})
	}
	place, err = strconv.Atoi(reply[0])
	return leaders, place, err == nil
}
