package jackpot_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger/jackpot"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// pool is a game's pool, changed one transaction at a time.
type pool struct {
	t    *testing.T
	db   *db.DB
	game ids.Game
}

func (p pool) key() jackpot.Key { return jackpot.Key{Game: p.game, Currency: testbed.Currency} }

// newPool makes a pool that holds 1000.
func newPool(t *testing.T) pool {
	p := pool{t, testbed.SharedDB(t), ids.Game(testbed.Name())}
	p.create(1000)
	return p
}

func (p pool) create(seed money.Amount) {
	require.NoError(p.t, p.db.Tx(p.t.Context(), func(_ context.Context, tx *db.Tx) error {
		jackpot.Create(tx, p.key(), seed)
		return nil
	}))
}

func (p pool) contribute(share money.SubUnits) {
	assert.NoError(p.t, p.db.Tx(p.t.Context(), func(_ context.Context, tx *db.Tx) error {
		pools := jackpot.Pools{}
		pools.Of(p.key()).Contribute(share)
		pools.Write(tx)
		return nil
	}))
}

func (p pool) hit(fullBet int64, seed, bet money.Amount) (win, reseed money.Amount) {
	assert.NoError(p.t, p.db.Tx(p.t.Context(), func(ctx context.Context, tx *db.Tx) error {
		pools, err := jackpot.Lock(ctx, tx, []jackpot.Key{p.key()})
		if err == nil {
			win, reseed = pools.Of(p.key()).Hit(engine.Jackpot{FullBet: fullBet}, seed, bet)
			pools.Write(tx)
		}
		return err
	}))
	return win, reseed
}

func (p pool) holds() money.SubUnits {
	return testbed.Get[money.SubUnits](p.t, p.db, `SELECT SUM(amount) FROM jackpot_pool WHERE game_id = ?`, p.game)
}

func TestHitTakesItsShareRoundedDownAndLeavesTheFraction(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		fullBet          int64
		bet, win, reseed money.Amount
	}{
		{0, 1, 1999, 1000},
		{300, 300, 1999, 1000},
		{300, 900, 1999, 1000},
		{300, 100, 666, 333},
		{1_000_000, 1, 0, 0},
	} {
		p := newPool(t)
		p.contribute(999_9999)
		win, reseed := p.hit(c.fullBet, 1000, c.bet)
		assert.Equal(t, []money.Amount{c.win, c.reseed}, []money.Amount{win, reseed}, c)
		assert.Equal(t, 1999_9999+(c.reseed-c.win).SubUnits(), p.holds(), c)
	}
}

func TestHitsAmongContributionsLoseNothing(t *testing.T) {
	t.Parallel()
	p, neighbour := newPool(t), newPool(t)
	taken := make([]money.SubUnits, 8)
	testbed.Race(len(taken), func(i int) {
		for range 10 {
			p.contribute(1_2345)
			if i%2 == 0 {
				win, reseed := p.hit(0, 1000, 1)
				taken[i] += (win - reseed).SubUnits()
			}
		}
	})
	total := p.holds()
	for _, amount := range taken {
		total += amount
	}
	assert.EqualValues(t, 1000_0000+80*1_2345, total)
	assert.EqualValues(t, 1000_0000, neighbour.holds())
}

func TestCreatingAPoolAgainAddsNoSeed(t *testing.T) {
	t.Parallel()
	p := newPool(t)
	p.contribute(5)
	p.create(7000)
	assert.EqualValues(t, 1000_0005, p.holds())
}

func TestPoolThatWasOnlyReadCannotBeHit(t *testing.T) {
	t.Parallel()
	p := newPool(t)
	pools, err := jackpot.Read(t.Context(), p.db, []jackpot.Key{p.key()})
	require.NoError(t, err)
	assert.EqualValues(t, 1000, pools.Of(p.key()).Amount())
	assert.Panics(t, func() { pools.Of(p.key()).Hit(engine.Jackpot{}, 1000, 1) })
}

func TestLockHoldsEveryRowOfItsGameAndNoOther(t *testing.T) {
	t.Parallel()
	p, neighbour := newPool(t), newPool(t)
	free := func(game ids.Game) []int {
		return testbed.Column[int](t, p.db, `SELECT shard FROM jackpot_pool WHERE game_id = ? FOR UPDATE SKIP LOCKED`, game)
	}
	all := free(neighbour.game)
	require.NoError(t, p.db.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		_, err := jackpot.Lock(ctx, tx, []jackpot.Key{p.key()})
		assert.Empty(t, free(p.game))
		assert.Equal(t, all, free(neighbour.game))
		return err
	}))
}
