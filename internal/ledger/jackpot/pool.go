// Package jackpot keeps each game's pools. All live play in a currency shares one.
//
// A pool is spread over several rows, and a contribution locks one of them. A
// hit locks them all, so it takes exactly what was there. These locks come
// after the wallets', in (Key, shard) order.
package jackpot

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

const (
	shards = 8
	// MaxSeed keeps a pool far inside the range of money.SubUnits.
	MaxSeed money.Amount = 1_000_000_000_000
)

// Key names a pool.
type Key struct {
	Game     ids.Game
	Currency string
	// Owner is a test merchant, or 0 for live play.
	Owner ids.Merchant
}

func (k Key) compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Game, other.Game), cmp.Compare(k.Currency, other.Currency), cmp.Compare(k.Owner, other.Owner))
}

// Create makes a pool, with the house's seed in it, unless it exists.
func Create(tx *db.Tx, key Key, seed money.Amount) {
	for shard := range shards {
		tx.Upsert(`jackpot_pool (game_id, currency, owner, shard, amount, first_seed)`, `shard = new.shard`,
			key.Game, key.Currency, key.Owner, shard, seed.SubUnits(), seed)
		seed = 0
	}
}

// Pool is one jackpot as a transaction sees and changes it.
type Pool struct {
	read, added money.SubUnits
	locked, hit bool
}

// Pools is the pools that one transaction touches.
type Pools map[Key]*Pool

// Read returns the pools as they are now, without locking them.
func Read(ctx context.Context, r db.Reader, keys []Key) (Pools, error) {
	return read(ctx, r, keys, false)
}

// Lock returns the pools with all of their rows locked, ready for a hit.
func Lock(ctx context.Context, tx *db.Tx, keys []Key) (Pools, error) {
	return read(ctx, tx, keys, true)
}

func read(ctx context.Context, r db.Reader, keys []Key, lock bool) (Pools, error) {
	if len(keys) == 0 {
		return Pools{}, nil
	}
	var tuples [][]any
	for _, key := range keys {
		tuples = append(tuples, []any{key.Game, key.Currency, key.Owner})
	}
	list, args := db.Tuples(tuples)
	condition := `WHERE (game_id, currency, owner) IN ` + list + ` ORDER BY game_id, currency, owner, shard`
	if lock {
		condition += ` FOR UPDATE`
	}
	return readWhere(ctx, r, lock, condition, args...)
}

func readWhere(ctx context.Context, r db.Reader, locked bool, condition string, args ...any) (Pools, error) {
	type shard struct {
		Key
		amount money.SubUnits
	}
	pools := Pools{}
	err := db.Each(ctx, r, func(s *shard) []any { return []any{&s.Game, &s.Currency, &s.Owner, &s.amount} }, func(s *shard) error {
		pool := pools.Of(s.Key)
		pool.read, pool.locked = pool.read+s.amount, locked
		return nil
	}, `SELECT game_id, currency, owner, amount FROM jackpot_pool FORCE INDEX (PRIMARY) `+condition, args...)
	if err != nil {
		return nil, fmt.Errorf("read jackpot pools: %w", err)
	}
	return pools, nil
}

// Of returns a pool. One that was not read can still take contributions.
func (p Pools) Of(key Key) *Pool {
	if p[key] == nil {
		p[key] = &Pool{}
	}
	return p[key]
}

// Amount is what players are shown: the whole units.
func (p *Pool) Amount() money.Amount { return (p.read + p.added).Amount() }

// Contribute adds a bet's share.
func (p *Pool) Contribute(share money.SubUnits) { p.added += share }

// Hit takes out what the bet wins, and puts in as large a part of the house's
// seed. Fractions of a unit stay in the pool.
func (p *Pool) Hit(rule engine.Jackpot, seed, bet money.Amount) (win, reseed money.Amount) {
	if !p.locked {
		panic("jackpot: hit on a pool that is not locked")
	}
	win = money.Amount(rule.Share(int64(p.Amount()), int64(bet)))
	reseed = money.Amount(rule.Share(int64(seed), int64(bet)))
	p.added += reseed.SubUnits() - win.SubUnits()
	p.hit = true
	return win, reseed
}

// Write stores the changes. It comes last in a transaction, to hold these busy rows briefly.
func (p Pools) Write(tx *db.Tx) {
	const ofPool = ` WHERE game_id = ? AND currency = ? AND owner = ?`
	for _, k := range slices.SortedFunc(maps.Keys(p), Key.compare) {
		switch pool := p[k]; {
		case pool.hit:
			tx.Write(`UPDATE jackpot_pool SET amount = IF(shard = 0, ?, 0)`+ofPool, pool.read+pool.added, k.Game, k.Currency, k.Owner)
		case pool.added != 0:
			tx.Write(`UPDATE jackpot_pool SET amount = amount + ?`+ofPool+` AND shard = ?`, pool.added, k.Game, k.Currency, k.Owner, rand.IntN(shards))
		}
	}
}
