// Package water keeps the water level: what the target RTP should have paid,
// less what was won. It steers which table a game draws from.
//
// The level is a signal, not money. Redis holds a running copy that may lag or
// vanish; the rounds in MySQL are its record, and correct it.
package water

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
)

// patience is how long a spin waits for Redis before going on without it.
const patience = 200 * time.Millisecond

// Key names a level. Merchants who share a game's default settings share Owner 0.
type Key struct {
	Owner ids.Merchant
	Game  ids.Game
}

func (k Key) inRedis() string { return fmt.Sprintf("slotd:water:%d:%s", k.Owner, k.Game) }

// Change is what one round adds to the level. A jackpot counts when it is paid
// in, not when it is won, or one hit would hold everyone on the low table for months.
func Change(bet money.Amount, target money.Rate, win money.Amount, contribution money.Fine) money.Fine {
	return bet.At(target) - win.Fine() - contribution
}

// Levels is all of the water levels.
type Levels struct {
	db    *db.DB
	redis *redis.Client
}

// New returns the levels kept in the given servers.
func New(database *db.DB, cache *redis.Client) *Levels { return &Levels{database, cache} }

// Read returns a level, if Redis has it.
func (l *Levels) Read(ctx context.Context, key Key) (level money.Fine, known bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	n, err := l.redis.Get(ctx, key.inRedis()).Int64()
	return money.Fine(n), err == nil
}

// Creating a lost key here would restart its level from zero.
var addIfPresent = redis.NewScript(`
	if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('INCRBY', KEYS[1], ARGV[1]) end`)

// Add applies a committed round's change to the running copy.
func (l *Levels) Add(ctx context.Context, key Key, change money.Fine) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := addIfPresent.Run(ctx, l.redis, []string{key.inRedis()}, int64(change)).Err()
	if err != nil && !errors.Is(err, redis.Nil) {
		return fmt.Errorf("move the water level of %s: %w", key.Game, err)
	}
	return nil
}

// All returns every level that Redis has.
func (l *Levels) All(ctx context.Context) (map[Key]money.Fine, error) {
	keys, err := db.All(ctx, l.db, func(k *Key) []any { return []any{&k.Owner, &k.Game} }, `SELECT merchant_id, game_id FROM game_config`)
	if err != nil {
		return nil, fmt.Errorf("list water levels: %w", err)
	}
	all := map[Key]money.Fine{}
	for _, key := range keys {
		if level, known := l.Read(ctx, key); known {
			all[key] = level
		}
	}
	return all, nil
}
