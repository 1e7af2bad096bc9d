package ledger_test

import (
	"context"
	"flag"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger"
)

func TestMain(m *testing.M) {
	// The same cases every run, unless -rapid.seed asks for others.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	testbed.Main(m)
}

// post writes the wallet even after a refusal, to show that the refusal left nothing to write.
func post(ctx context.Context, database *db.DB, player ids.Player, entries ...ledger.Entry) error {
	var refusal error
	if err := database.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, player)
		if err == nil {
			refusal = wallet.Post(1, entries...)
			ledger.Write(tx, wallet)
			ledger.Write(tx, wallet) // Nothing is left for a second time.
		}
		return err
	}); err != nil {
		return err
	}
	return refusal
}

func balance(t *testing.T, database *db.DB, player ids.Player) money.Amount {
	return testbed.Get[money.Amount](t, database, `SELECT balance FROM wallet WHERE uid = ?`, player)
}

func TestPostNamesItsRefusal(t *testing.T) {
	t.Parallel()
	database := testbed.SharedDB(t)
	player := testbed.NewPlayer(t, database)
	for bad, want := range map[ledger.Entry]error{
		{Subject: ledger.Bet, Amount: -101}:           ledger.ErrOverdrawn,
		{Subject: ledger.Win, Amount: money.Max - 99}: ledger.ErrTooLarge,
		{Subject: ledger.Win, Amount: math.MaxInt64}:  ledger.ErrTooLarge,
		{Subject: ledger.Bet, Amount: 1}:              ledger.ErrWrongSign,
		{Subject: ledger.Win, Amount: -1}:             ledger.ErrWrongSign,
	} {
		assert.ErrorIs(t, post(t.Context(), database, player, ledger.Entry{Subject: ledger.Deposit, Amount: 100}, bad), want)
	}
	assert.Zero(t, balance(t, database, player))
	assert.ErrorContains(t, post(t.Context(), database, 1<<40), "has no wallet")
}

func TestRacingBetsNeverOverdraw(t *testing.T) {
	t.Parallel()
	database := testbed.SharedDB(t)
	player := testbed.NewPlayer(t, database)
	cause := int64(player) << 32
	require.NoError(t, post(t.Context(), database, player, ledger.Entry{Subject: ledger.Deposit, Cause: cause, Amount: 55}))
	testbed.Race(12, func(i int) {
		if err := post(t.Context(), database, player, ledger.Entry{Subject: ledger.Bet, Cause: cause + int64(i), Amount: -10}); err != nil {
			assert.ErrorIs(t, err, ledger.ErrOverdrawn)
		}
	})
	assert.Equal(t, []int{55, 45, 35, 25, 15, 5},
		testbed.Column[int](t, database, `SELECT balance_after FROM wallet_log WHERE uid = ? ORDER BY id`, player))
}

func TestOneCauseIsPaidOnce(t *testing.T) {
	t.Parallel()
	database := testbed.SharedDB(t)
	player := testbed.NewPlayer(t, database)
	win := ledger.Entry{Subject: ledger.Win, Cause: int64(player) << 32, Step: 3, Amount: 10}
	require.NoError(t, post(t.Context(), database, player, win))
	assert.True(t, db.IsDuplicate(post(t.Context(), database, player, win)))
	assert.EqualValues(t, 10, balance(t, database, player))
}

func TestLockFreeLeavesOutAWalletInUse(t *testing.T) {
	t.Parallel()
	database := testbed.SharedDB(t)
	busy, free := testbed.NewPlayer(t, database), testbed.NewPlayer(t, database)
	require.NoError(t, database.Tx(t.Context(), func(ctx context.Context, holder *db.Tx) error {
		_, err := ledger.Lock(ctx, holder, busy)
		require.NoError(t, err)
		return database.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
			wallets, err := ledger.LockFree(ctx, tx, []ids.Player{busy, free})
			assert.Len(t, wallets, 1)
			assert.Contains(t, wallets, free)
			return err
		})
	}))
}

// history is the model: each balance that a wallet has had, in arithmetic that cannot overflow.
type history []int64

func (h history) post(entries []ledger.Entry) (_ history, ok bool) {
	next := h
	for _, e := range entries {
		if e.Amount == 0 {
			continue
		}
		after := big.NewInt(int64(e.Amount))
		sameSign := after.Sign() == big.NewInt(int64(e.Subject)).Sign()
		if after.Add(after, big.NewInt(next[len(next)-1])); !sameSign || after.Sign() < 0 || after.BitLen() > 53 {
			return h, false
		}
		next = append(next, after.Int64())
	}
	return next, true
}

func TestStoredEntriesAlwaysExplainTheBalance(t *testing.T) {
	t.Parallel()
	database := testbed.SharedDB(t)
	amounts := rapid.OneOf(rapid.Int64Range(0, 9), rapid.Int64Range(-9, 0),
		rapid.SampledFrom([]int64{int64(money.Max), int64(money.Max) - 1, -int64(money.Max), math.MaxInt64, math.MinInt64}))
	rapid.Check(t, func(r *rapid.T) {
		player := testbed.NewPlayer(t, database)
		cause, want := int64(player)<<32, history{0}
		for _, group := range rapid.SliceOfN(rapid.SliceOfN(amounts, 1, 3), 1, 5).Draw(r, "posts") {
			var entries []ledger.Entry
			for _, amount := range group {
				cause++
				e := ledger.Entry{Subject: ledger.Win, Cause: cause, Amount: money.Amount(amount)}
				if wrongSign := rapid.IntRange(0, 9).Draw(r, "sign") == 5; (amount < 0) != wrongSign {
					e.Subject = ledger.Bet
				}
				entries = append(entries, e)
			}
			var ok bool
			want, ok = want.post(entries)
			err := post(t.Context(), database, player, entries...)
			require.Equal(r, ok, err == nil, err)
		}
		stored := testbed.Column[int64](t, database, `SELECT balance_after FROM wallet_log WHERE uid = ? ORDER BY id`, player)
		require.Equal(r, want, append(history{0}, stored...))
		require.EqualValues(r, want[len(want)-1], balance(t, database, player))
		require.Equal(r, want[len(want)-1], testbed.Get[int64](t, database, `SELECT COALESCE(SUM(amount), 0) FROM wallet_log WHERE uid = ?`, player))
	})
}
