package play_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func pool(t *testing.T, f *fixture.Fixture, game ids.Game) money.SubUnits {
	return testbed.Get[money.SubUnits](t, f.DB, `SELECT SUM(amount) FROM jackpot_pool WHERE game_id = ? AND currency = 'USD' AND owner = 0`, game)
}

func stepOf(t *testing.T, reply protocol.Payload) protocol.Step {
	t.Helper()
	step, ok := reply.(protocol.Step)
	require.True(t, ok, "%#v is not a step", reply)
	return step
}

func TestBatchIsDecidedInTurnAgainstTheRunningPool(t *testing.T) {
	f := open(t)
	lucky, saga := f.Game(testbed.Lucky), f.Game(testbed.Saga)
	small, poor, watcher, full := f.Admit(lucky, 1000), f.Admit(lucky, 20), f.Admit(lucky, 1), f.Admit(lucky, 1000)
	acking, stale, away := f.Admit(saga, 100), f.Admit(saga, 100), f.Launch(saga, 100)
	shown := acking.Spin(100)

	// One merchant's players draw from a style that never wins, and only contribute.
	files := testbed.Lucky.Files(t, lucky)
	files.Strips = []byte(`{"version": 2, "paytableVersion": 1, "tables": {
		"calm.mid": {"reels": [["A"], ["A"], ["A"]]}, "cold.mid": {"reels": [["A"], ["A"], ["B"]]}}}`)
	_, err := f.Catalog.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{})
	require.NoError(t, err)
	cold := fixture.New(t, f.DB)
	testbed.Exec(t, f.DB, `
		INSERT INTO game_config (game_id, merchant_id, bet_levels, style, rtp_mode, target_rtp, threshold_bets, reference_bet)
		VALUES (?, ?, '[500]', 'cold', 'fixed', 9700, 500, 100)`, lucky, cold.Merchant)
	feeder := cold.Admit(lucky, 500)

	spin := func(bet money.Amount) protocol.Spin { return protocol.Spin{ReqID: "r", Bet: bet} }
	replies, refusals := await(f.Dealer.Enqueue(t.Context(),
		small.Request(spin(100)), poor.Request(spin(1000)), acking.Request(ackOf(shown)), stale.Request(ackOf(shown)),
		feeder.Request(spin(500)), watcher.Request(protocol.Recover{}), away.Request(spin(100)), full.Request(spin(1000))))
	assert.Equal(t, []error{nil, nil, nil, protocol.ErrStaleStep, nil, nil, protocol.ErrSessionClosed, nil}, refusals)

	// 100,000 + 1.25; a tenth of the full bet wins 10,000 and seeds as much again.
	assert.EqualValues(t, 10_000, stepOf(t, replies[0]).JackpotWin)
	assert.Equal(t, protocol.Refusal{ReqID: "r", Reason: protocol.ReasonInsufficientBalance, Balance: 20}, replies[1])
	assert.Equal(t, 1, stepOf(t, replies[2]).Step)
	// + 6.25 from the round that missed.
	assert.Zero(t, stepOf(t, replies[4]).JackpotWin)
	assert.Equal(t, protocol.Recovered{Balance: 1, Jackpot: 100_007}, untimed(replies[5]))
	// + 12.5, and the full bet takes all of it.
	assert.EqualValues(t, 100_020, stepOf(t, replies[7]).JackpotWin)
	assert.Equal(t, money.Amount(100_000).SubUnits(), pool(t, f, lucky))

	assert.EqualValues(t, 1000+10_000, small.Finish(stepOf(t, replies[0])).Balance)
	assert.EqualValues(t, 1000+100_020, full.Finish(stepOf(t, replies[7])).Balance)
	assert.EqualValues(t, 100, acking.Balance())
	f.RequireCleanAudit()
}

func TestFractionsStayInThePoolUntilTheyMakeAUnit(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	for _, want := range []struct {
		win  money.Amount
		left money.SubUnits
	}{{100_012, 100_000_5000}, {100_013, 100_000_0000}} {
		step := p.Spin(1000)
		assert.Equal(t, want.win, step.JackpotWin)
		assert.Equal(t, want.win+1000, step.StepWin)
		assert.Equal(t, want.left, pool(t, f, p.Game), "the pool drops at the draw")
		assert.Equal(t, step.Balance, p.Balance(), "and is paid at the ack")
		p.Finish(step)
	}
}

func TestRacingHitsEachTakeWhatWasThere(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Lucky)
	var players []*fixture.Player
	for range 6 {
		players = append(players, f.Admit(game, 1000))
	}
	testbed.Race(len(players), func(i int) {
		_, err := players[i].Send(protocol.Spin{ReqID: "r", Bet: 1000})
		assert.NoError(t, err)
	})
	assert.Equal(t, []int{100_012, 100_012, 100_012, 100_013, 100_013, 100_013},
		testbed.Column[int](t, f.DB, `SELECT jackpot_win FROM round WHERE game_id = ? ORDER BY 1`, game))
	f.RequireCleanAudit()
}
