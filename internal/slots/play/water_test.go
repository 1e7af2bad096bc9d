package play_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// awaitLevel waits, as a reply does not, for a round to reach the level.
func awaitLevel(t *testing.T, f *fixture.Fixture, p *fixture.Player, want money.SubUnits) {
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		level, _ := f.Dealer.Water.Read(t.Context(), water.Key{Game: p.Game, Currency: p.Currency})
		assert.Equal(c, want, level)
	}, 10*time.Second, time.Millisecond)
}

func TestWaterLevelChoosesTheTableUnlessTheModeIsFixed(t *testing.T) {
	f := open(t)
	client := testbed.Redis(t)
	f.Dealer.Water = water.New(f.DB, client)
	steered, fixed := f.Admit(f.GameWith(testbed.Blank, catalog.GameOptions{}), 1000), f.Admit(f.Game(testbed.Blank), 1000)
	// The last symbol tells the table: A is low, B mid and C high.
	draw := func(p *fixture.Player) string {
		step := p.Spin(100)
		p.Finish(step)
		return string(step.Grid)
	}
	require.JSONEq(t, `[["A","B","B"]]`, draw(steered), "while the level is unknown")

	threshold := money.Amount(500 * 100).SubUnits()
	for level, last := range map[money.SubUnits]string{-threshold - 1: "A", -threshold: "B", threshold: "B", threshold + 1: "C"} {
		for p, want := range map[*fixture.Player]struct {
			last  string
			moved money.SubUnits
		}{steered: {last, 97_0000}, fixed: {"B", 0}} {
			require.NoError(t, client.Set(t.Context(), "slotd:water:0:"+string(p.Game)+":USD", int64(level), 0).Err())
			time.Sleep(water.Freshness)
			assert.JSONEq(t, `[["A","B","`+want.last+`"]]`, draw(p), level)
			awaitLevel(t, f, p, level+want.moved)
		}
	}
	assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT COUNT(water_owner) FROM round WHERE uid = ?`, fixed.ID))

	require.NoError(t, client.ClientPause(t.Context(), time.Second).Err())
	time.Sleep(water.Freshness)
	assert.JSONEq(t, `[["A","B","B"]]`, draw(steered), "while Redis does not answer")
}

func TestWaterLevelCountsARoundOnceAndLeavesOutItsJackpot(t *testing.T) {
	f := open(t)
	f.Dealer.Water = water.New(f.DB, testbed.Redis(t))
	p := f.Admit(f.GameWith(testbed.Lucky, catalog.GameOptions{}), 1000)
	require.NoError(t, f.Dealer.Water.Maintain(t.Context()))
	for _, reqID := range []string{"first", "first", "refused"} {
		_, err := p.Send(protocol.Spin{ReqID: reqID, Bet: 100})
		require.NoError(t, err)
	}
	const want money.SubUnits = 97_0000 - 100_0000 - 1_2500
	awaitLevel(t, f, p, want)
	assert.Equal(t, want, testbed.Get[money.SubUnits](t, f.DB, `SELECT water_change FROM round WHERE uid = ?`, p.ID))
}
