package play_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

var midnight = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

// inMarket returns a fixture whose clock stands an hour before midnight, and a way to set it.
func inMarket(t *testing.T, market catalog.Market) (f *fixture.Fixture, at func(afterMidnight time.Duration)) {
	f = open(t)
	f.EditTerms(func(terms *catalog.Terms) { terms.Market = market })
	at = func(afterMidnight time.Duration) { f.At(testbed.SharedDSN(t), midnight.Add(afterMidnight)) }
	at(-time.Hour)
	return f, at
}

func refusal(p *fixture.Player, spin protocol.Spin) protocol.Refusal {
	spin.ReqID = testbed.Name()
	r := fixture.Reply[protocol.Refusal](p, spin)
	r.ReqID, r.Balance = "", 0
	return r
}

func TestLeastTimeBetweenSpinsHoldsAcrossSessionsAndGames(t *testing.T) {
	f, at := inMarket(t, catalog.Market{MinSpinMs: 2500})
	p := f.Admit(f.Game(testbed.Blank), 1000)
	first := p.Spin(100)
	assert.Equal(t, first, fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: first.ReqID, Bet: 100}), "a repeat is no new spin")
	p.Finish(first)
	assert.Equal(t, protocol.Refusal{Reason: protocol.ReasonTooFast, RetryAfterMs: 2500}, refusal(p, protocol.Spin{Bet: 100}))

	p.CashOut()
	p.Game = f.Game(testbed.Saga)
	at(-time.Hour + 2499500*time.Microsecond)
	require.Equal(t, cashier.Admitted, p.Connect())
	assert.Equal(t, protocol.Refusal{Reason: protocol.ReasonTooFast, RetryAfterMs: 1}, refusal(p, protocol.Spin{Bet: 100}))
	at(-time.Hour + 2500*time.Millisecond)
	assert.EqualValues(t, 800, p.Spin(100).Balance)
}

func TestDailyLossLimitCountsStakesAndPaidWinsUntilMidnight(t *testing.T) {
	f, at := inMarket(t, catalog.Market{DailyLossLimit: 220})
	blank, saga := f.Game(testbed.Blank), f.Game(testbed.Saga)
	reached := func(left money.Amount) protocol.Refusal {
		return protocol.Refusal{Reason: protocol.ReasonLimitReached, Limit: protocol.LimitDailyLoss, DailyLoss: protocol.DailyLoss{Limit: 220, Left: left}}
	}
	p := f.Admit(saga, 1000)
	unpaid := p.Spin(100)
	p.CashOut()

	p.Game = blank
	p.Connect()
	p.Finish(p.Spin(100))
	assert.Equal(t, reached(20), refusal(p, protocol.Spin{Bet: 100}), "the open round's wins are not counted before they are paid")
	p.Finish(p.Spin(20))
	_, err := f.Office().Adjust(t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: p.ID, Subject: "gift", Amount: 500})
	require.NoError(t, err)
	at(-time.Microsecond)
	assert.Equal(t, reached(0), refusal(p, protocol.Spin{Bet: 20}), "a gift is no win")

	at(0)
	p.Finish(p.Spin(200))
	assert.Equal(t, reached(20), refusal(p, protocol.Spin{Bet: 100}))
	p.Game = saga
	p.Connect()
	p.Next(unpaid) // It pays 100.
	p.Game = blank
	p.Connect()
	p.Finish(p.Spin(100))
	assert.Equal(t, reached(20), refusal(p, protocol.Spin{Bet: 100}))
	f.RequireCleanAudit()
}

func TestRealityCheckStopsPlayUntilItIsAnswered(t *testing.T) {
	f, at := inMarket(t, catalog.Market{RealityCheckMinutes: 20})
	p := f.Admit(f.Game(testbed.Blank), 1000)
	checked := func() {
		p.Finish(fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: testbed.Name(), Bet: 100, RealityChecked: true}))
	}
	at(-41 * time.Minute)
	checked() // An answer before the question does not put it off.

	at(-40 * time.Minute)
	p.Connect()
	due := protocol.Refusal{Reason: protocol.ReasonRealityCheck, Session: &protocol.Session{Seconds: 1200, Net: -100}}
	assert.Equal(t, due, refusal(p, protocol.Spin{Bet: 100}))
	assert.Equal(t, due, refusal(p, protocol.Spin{Bet: 100}))
	checked()
	at(-21 * time.Minute)
	p.Finish(p.Spin(100))
	at(-20 * time.Minute)
	assert.Equal(t, &protocol.Session{Seconds: 2400, Net: -300}, refusal(p, protocol.Spin{Bet: 100}).Session)

	p.CashOut()
	at(10 * time.Minute)
	p.Connect()
	assert.Zero(t, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Session, "a new spell starts from nothing")
}

func TestMarketBoundsTheBetTheModeAndAutoplay(t *testing.T) {
	f, _ := inMarket(t, catalog.Market{MaxBet: 200, FixedRTP: true, NoAutoplay: true})
	p := f.Admit(f.StatedGame(), 1000)
	require.NoError(t, f.Redis.Set(t.Context(), "slotd:water:0:"+string(p.Game)+":USD", int64(money.Max), 0).Err())
	assert.Equal(t, protocol.ReasonInvalidBet, refusal(p, protocol.Spin{Bet: 500}).Reason)
	assert.Equal(t, protocol.ReasonAutoplayOff, refusal(p, protocol.Spin{Bet: 200, Auto: true}).Reason)
	assert.Equal(t, "calm.mid 1 0", testbed.Get[string](t, f.DB,
		`SELECT CONCAT_WS(' ', table_id, water_owner IS NULL, rebate_rate) FROM round WHERE id = ?`, p.Spin(200).Round))
}

func TestNewSettingsReachTheNextSpinAndNotTheOpenRound(t *testing.T) {
	f := open(t)
	p := f.Admit(f.StatedGame(), 1000)
	before := p.Spin(100)
	f.Configure(p.Game, func(c *catalog.Config) { c.Target, c.BetLevels = 9550, []money.Amount{40} })
	p.Finish(before)
	assert.Equal(t, protocol.ReasonInvalidBet, refusal(p, protocol.Spin{Bet: 100}).Reason)
	p.Finish(p.Spin(40))

	f.Configure(p.Game, func(c *catalog.Config) { c.Target = 9950 })
	p.Finish(p.Spin(40))
	assert.Equal(t, []string{"9700 0 970000 shared", "9550 0 382000 own", "9800 150 392000 own"}, testbed.Column[string](t, f.DB,
		`SELECT CONCAT_WS(' ', target_rtp, rebate_rate, water_change, IF(water_owner = 0, 'shared', 'own')) FROM round WHERE uid = ? ORDER BY id`, p.ID),
		"the level aims no higher than the tables reach, and the rest is a rebate")
}
