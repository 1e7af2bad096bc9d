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
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

const (
	// redisTimeout is how long a spin waits for Redis before going on without it.
	redisTimeout = 200 * time.Millisecond
	// redisPause is how long spins then do not ask.
	redisPause = time.Second
	// Freshness is how long a reading of a level serves spins.
	Freshness = 100 * time.Millisecond
)

// Key names a level. Live merchants who share a game's default settings share Owner 0.
type Key struct {
	Owner    ids.Merchant
	Game     ids.Game
	Currency string
}

// selectKeys lists the levels that a player could move, each with a 0.
const selectKeys = `
	SELECT 0, g.id, c.code, 0 FROM currency c STRAIGHT_JOIN game g
	UNION SELECT mc.merchant_id, c.game_id, mc.currency, 0 FROM game_config c STRAIGHT_JOIN merchant_currency mc ON mc.merchant_id = c.merchant_id
	UNION SELECT m.id, g.id, mc.currency, 0 FROM merchant m STRAIGHT_JOIN merchant_currency mc ON mc.merchant_id = m.id STRAIGHT_JOIN game g WHERE m.test`

func (k Key) inRedis() string {
	return fmt.Sprintf("slotd:water:%d:%s:%s", k.Owner, k.Game, k.Currency)
}

// Change is what one round adds to the level. A jackpot counts when it is paid
// in, not when it is won, or one hit would hold everyone on the low table for months.
func Change(bet money.Amount, target money.Rate, win money.Amount, contribution money.SubUnits) money.SubUnits {
	return bet.At(target) - win.SubUnits() - contribution
}

// ByKey has a level, or a change to it, for some keys.
type ByKey map[Key]money.SubUnits

// Levels is all of the water levels.
type Levels struct {
	db    *db.DB
	redis *redis.Client
	// failed is when Redis last kept a caller waiting in vain, in Unix nanoseconds.
	failed atomic.Int64

	mu       sync.Mutex
	readings map[Key]reading
}

// reading is what Redis last said of a level.
type reading struct {
	level money.SubUnits
	known bool
	at    time.Time
}

// New returns the levels kept in the given servers.
func New(database *db.DB, client *redis.Client) *Levels {
	return &Levels{db: database, redis: client, readings: map[Key]reading{}}
}

var errResting = errors.New("redis has just failed, and is left alone for a moment")

// ask calls Redis, unless it has just failed: commands queue behind one another, so each wait would be everyone's.
func (l *Levels) ask(ctx context.Context, call func(context.Context) error) error {
	if time.Since(time.Unix(0, l.failed.Load())) < redisPause {
		return errResting
	}
	ctx, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	err := call(ctx)
	if err != nil && ctx.Err() != nil {
		l.failed.Store(time.Now().UnixNano())
	}
	return err
}

// Read returns a level, if Redis has it.
func (l *Levels) Read(ctx context.Context, key Key) (level money.SubUnits, known bool) {
	err := l.ask(ctx, func(ctx context.Context) error {
		n, err := l.redis.Get(ctx, key.inRedis()).Int64()
		level = money.SubUnits(n)
		return err
	})
	return level, err == nil
}

// Recent is Read, but content with what Redis said within Freshness. While a
// game is being played that is Add's last answer, and a spin need not ask.
func (l *Levels) Recent(ctx context.Context, key Key) (level money.SubUnits, known bool) {
	l.mu.Lock()
	last := l.readings[key]
	l.mu.Unlock()
	if time.Since(last.at) < Freshness {
		return last.level, last.known
	}
	level, known = l.Read(ctx, key)
	l.remember(key, level, known)
	return level, known
}

func (l *Levels) remember(key Key, level money.SubUnits, known bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.readings[key] = reading{level: level, known: known, at: time.Now()}
}

// Creating a lost key here would restart its level from zero.
var addIfPresent = redis.NewScript(`
	for i, key in ipairs(KEYS) do
		if redis.call('EXISTS', key) == 1 then redis.call('INCRBY', key, ARGV[i]) end
	end
	return redis.call('MGET', unpack(KEYS))`)

// Add applies committed rounds' changes to the running copy.
func (l *Levels) Add(ctx context.Context, changes ByKey) error {
	var keys []Key
	var names []string
	var amounts, levels []any
	for key, change := range changes {
		keys, names, amounts = append(keys, key), append(names, key.inRedis()), append(amounts, int64(change))
	}
	err := l.ask(ctx, func(ctx context.Context) (err error) {
		levels, err = addIfPresent.Run(ctx, l.redis, names, amounts...).Slice()
		return err
	})
	if err != nil {
		return fmt.Errorf("move water levels: %w", err)
	}
	for i, key := range keys {
		text, _ := levels[i].(string) // Nil for a lost key.
		level, err := strconv.ParseInt(text, 10, 64)
		l.remember(key, money.SubUnits(level), err == nil)
	}
	return nil
}

// All returns every level that Redis has.
func (l *Levels) All(ctx context.Context) (ByKey, error) {
	all := ByKey{}
	if err := l.add(ctx, all, selectKeys); err != nil {
		return nil, err
	}
	for key := range all {
		var known bool
		if all[key], known = l.Read(ctx, key); !known {
			delete(all, key)
		}
	}
	return all, nil
}
