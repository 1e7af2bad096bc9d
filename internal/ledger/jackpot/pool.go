// Package jackpot keeps each game's pool, which all merchants' players share.
//
// A pool is spread over several rows, and a contribution locks one of them. A
// hit locks them all, so it takes exactly what was there. These locks come
// after the wallets', in (game, shard) order.
package jackpot

import (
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

// Create makes a game's pool, with the house's seed in it, unless it has one.
func Create(tx *db.Tx, game ids.Game, seed money.Amount) {
	for shard := range shards {
		tx.Write(`INSERT INTO jackpot_pool (game_id, shard, amount, first_seed) VALUES (?, ?, ?, ?)
			ON DUPLICATE KEY UPDATE shard = shard`, game, shard, seed.SubUnits(), seed)
		seed = 0
	}
}

// Pool is one game's jackpot as a transaction sees and changes it.
type Pool struct {
	read, added money.SubUnits
	locked, hit bool
}

// Pools is the pools that one transaction touches.
type Pools map[ids.Game]*Pool

// Read returns the pools as they are now, without locking them.
func Read(ctx context.Context, r db.Reader, games []ids.Game) (Pools, error) {
	return read(ctx, r, games, false)
}

// Lock returns the pools with all of their rows locked, ready for a hit.
func Lock(ctx context.Context, tx *db.Tx, games []ids.Game) (Pools, error) {
	return read(ctx, tx, games, true)
}

func read(ctx context.Context, r db.Reader, games []ids.Game, lock bool) (Pools, error) {
	type shard struct {
		game   ids.Game
		amount money.SubUnits
	}
	list, args := db.List(games)
	query := `SELECT game_id, amount FROM jackpot_pool WHERE game_id IN ` + list + ` ORDER BY game_id, shard`
	if lock {
		query += ` FOR UPDATE`
	}
	rows, err := db.All(ctx, r, func(s *shard) []any { return []any{&s.game, &s.amount} }, query, args...)
	if err != nil {
		return nil, fmt.Errorf("read jackpot pools: %w", err)
	}
	pools := Pools{}
	for _, row := range rows {
		pool := pools.Of(row.game)
		pool.read += row.amount
		pool.locked = lock
	}
	return pools, nil
}

// Of returns a game's pool. One that was not read can still take contributions.
func (p Pools) Of(game ids.Game) *Pool {
	if p[game] == nil {
		p[game] = &Pool{}
	}
	return p[game]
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
	for _, game := range slices.Sorted(maps.Keys(p)) {
		switch pool := p[game]; {
		case pool.hit:
			tx.Write(`UPDATE jackpot_pool SET amount = IF(shard = 0, ?, 0) WHERE game_id = ?`, pool.read+pool.added, game)
		case pool.added != 0:
			tx.Write(`UPDATE jackpot_pool SET amount = amount + ? WHERE game_id = ? AND shard = ?`, pool.added, game, rand.IntN(shards))
		}
	}
}
