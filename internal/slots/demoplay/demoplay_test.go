package demoplay_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// checksums has one for every table but those that are named.
func checksums(t *testing.T, f *fixture.Fixture, but ...string) map[string]int64 {
	sums := map[string]int64{}
	for _, table := range testbed.Column[string](t, f.DB, `SHOW TABLES`) {
		sum, err := db.One(t.Context(), f.DB, func(sum *int64) []any { return []any{new(string), sum} }, `CHECKSUM TABLE `+table)
		require.NoError(t, err)
		sums[table] = sum
	}
	for _, table := range append(but, "deployment") { // That has the next round's id.
		delete(sums, table)
	}
	return sums
}

var demoTables = []string{"player", "wallet", "demo", "demo_log", "round", "round_step", "open_round"}

func storedRows(t *testing.T, f *fixture.Fixture) (rows int) {
	for _, table := range demoTables {
		rows += testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM `+table)
	}
	return rows
}

func age(t *testing.T, f *fixture.Fixture, p *fixture.Player, by time.Duration) {
	testbed.Exec(t, f.DB, `UPDATE demo SET active_at = active_at - INTERVAL ? MICROSECOND WHERE uid = ?`, by.Microseconds(), p.ID)
}

func TestDemoTouchesNothingRealAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	saga, lucky, watered := f.Game(testbed.Saga), f.Game(testbed.Lucky), f.StatedGame()
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 125}} })
	live := f.Admit(saga, 1000)
	live.Finish(live.Spin(100))
	before, realBefore, calls := checksums(t, f), checksums(t, f, demoTables...), len(f.Wallet.Calls())
	f.Dealer.Water = nil // A spin that asked for a level would fail.

	demos := []*fixture.Player{f.AdmitDemo("", saga), f.AdmitDemo("", lucky), f.AdmitDemo("", watered)}
	start, pool := demos[0].Balance(), fixture.Reply[protocol.Recovered](demos[1], protocol.Recover{}).Jackpot
	require.Positive(t, pool)
	assert.Equal(t, start+1000, demos[0].Finish(demos[0].Spin(100)).Balance)
	hit := demos[1].Spin(1000)
	assert.GreaterOrEqual(t, hit.JackpotWin, pool)
	demos[1].Finish(hit)
	assert.Equal(t, pool, fixture.Reply[protocol.Recovered](demos[1], protocol.Recover{}).Jackpot)
	demos[2].Finish(demos[2].Spin(100))
	assert.Equal(t, "calm.mid", testbed.Get[string](t, f.DB, `SELECT table_id FROM round WHERE uid = ?`, demos[2].ID))

	abandoned := demos[0].AgePastTimeout(demos[0].Spin(100).Round)
	due, err := f.Dealer.DueRounds(t.Context(), 100)
	require.NoError(t, err)
	assert.Empty(t, due, "no workflow settles a demo's round")
	session, err := f.Dealer.SettleRound(t.Context(), abandoned)
	require.NoError(t, err)
	assert.Nil(t, session)

	assert.Equal(t, realBefore, checksums(t, f, demoTables...))
	assert.Len(t, f.Wallet.Calls(), calls)
	f.RequireCleanAudit()

	for _, p := range demos {
		age(t, f, p, demoplay.Life)
	}
	require.NoError(t, f.Demos().Tidy(t.Context()))
	assert.Equal(t, before, checksums(t, f))
	_, err = demos[0].Send(protocol.Recover{})
	require.ErrorIs(t, err, protocol.ErrSessionClosed)
	admitted, err := f.Demos().Admit(t.Context(), demos[0].ID, "late")
	require.NoError(t, err)
	assert.False(t, admitted)
}

func TestStorageStopsGrowingUnderSteadyLoad(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Lucky)
	stayer := f.AdmitDemo("", game)
	var stored []int
	var visitor *fixture.Player
	for range 4 {
		if visitor != nil {
			age(t, f, visitor, demoplay.Life)
		}
		visitor = f.AdmitDemo("", game)
		visitor.Spin(100)
		for range 2 * demoplay.KeptRounds {
			stayer.Finish(stayer.Spin(100))
		}
		require.NoError(t, f.Demos().Tidy(t.Context()))
		stored = append(stored, storedRows(t, f))
		f.RequireCleanAudit()
	}
	assert.Equal(t, []int{stored[0], stored[0], stored[0], stored[0]}, stored)

	past := history.History{DB: f.DB, Demo: true}
	page, err := past.Rounds(t.Context(), stayer.ID, 0)
	require.NoError(t, err)
	require.Len(t, page.Items, demoplay.KeptRounds)
	_, err = past.Replay(t.Context(), stayer.ID, page.Items[demoplay.KeptRounds-1].ID)
	require.NoError(t, err)
}

func TestDemoThatNothingTrimsStopsSpinning(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	p := f.AdmitDemo("", f.Game(testbed.Saga))
	testbed.Exec(t, f.DB, `UPDATE demo SET rounds = ? WHERE uid = ?`, play.MaxDemoRounds-1, p.ID)
	p.Finish(p.Spin(100))
	_, err := p.Send(protocol.Spin{ReqID: "one more", Bet: 100})
	require.ErrorIs(t, err, protocol.ErrBusy)
}

func TestAuditIsCleanWhileDemosAreTrimmedAndRemovedUnderPlay(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Lucky)
	players := []*fixture.Player{f.Admit(game, 1000), f.AdmitDemo("", game), f.AdmitDemo("", game)}
	testbed.Race(len(players)+2, func(i int) {
		switch {
		case i < len(players):
			for range 3 * demoplay.KeptRounds {
				players[i].Finish(players[i].Spin(100))
			}
		case i == len(players):
			for range 10 {
				visitor := f.AdmitDemo("", game)
				visitor.Spin(100)
				age(t, f, visitor, demoplay.Life)
				assert.NoError(t, f.Demos().Tidy(t.Context()))
			}
		default:
			for range 3 {
				f.RequireCleanAudit()
			}
		}
	})
	f.RequireCleanAudit()
}

func TestFullMerchantReplacesOnlyAnIdleDemo(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	game, demos := f.Game(testbed.Blank), f.Demos()
	demos.PerMerchant = 3
	settings, err := f.Catalog.Settings(t.Context(), f.Merchant, "", game)
	require.NoError(t, err)
	idle := f.AdmitDemo("", game)
	rush := func() (started int) {
		errs := make([]error, 6)
		testbed.Race(len(errs), func(i int) { _, errs[i] = demos.Start(t.Context(), f.Merchant, settings, "", "") })
		for _, err := range errs {
			if err == nil {
				started++
			} else {
				require.ErrorIs(t, err, demoplay.ErrFull)
			}
		}
		return started
	}
	assert.Equal(t, 2, rush())
	age(t, f, idle, demoplay.GivesWayAfter)
	assert.Equal(t, 1, rush())
	_, err = f.Catalog.DemoPlayer(t.Context(), idle.ID)
	require.ErrorIs(t, err, catalog.ErrNotFound)

	other := fixture.New(t, f.DB)
	_, err = demos.Start(t.Context(), other.Merchant, settings, "", "")
	require.NoError(t, err)
}

func TestMarketProfileHoldsInADemo(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	f.EditTerms(func(terms *catalog.Terms) {
		terms.Market = catalog.Market{MaxBet: 100, DailyLossLimit: 200, NoAutoplay: true, RealityCheckMinutes: 60}
	})
	p := f.AdmitDemo("", f.Game(testbed.Blank))
	assert.Equal(t, money.Amount(100*100), p.Balance())
	refusal := func(spin protocol.Spin) protocol.Refusal {
		spin.ReqID = testbed.Name()
		return fixture.Reply[protocol.Refusal](p, spin)
	}
	assert.Equal(t, protocol.ReasonInvalidBet, refusal(protocol.Spin{Bet: 1000}).Reason)
	assert.Equal(t, protocol.ReasonAutoplayOff, refusal(protocol.Spin{Bet: 100, Auto: true}).Reason)
	testbed.Exec(t, f.DB, `UPDATE demo SET checked_at = checked_at - INTERVAL 1 HOUR WHERE uid = ?`, p.ID)
	assert.Equal(t, protocol.ReasonRealityCheck, refusal(protocol.Spin{Bet: 100}).Reason)
	p.Finish(fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: "checked", Bet: 100, RealityChecked: true}))
	p.Finish(p.Spin(100))
	assert.Equal(t, protocol.LimitDailyLoss, refusal(protocol.Spin{Bet: 100}).Limit)
}

func TestDemoEndsWhenItsMerchantGivesUpTheCurrency(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.GiveCurrencies("JPY")
	p := f.AdmitDemo("JPY", f.Game(testbed.Blank))
	f.EditTerms(func(terms *catalog.Terms) { terms.OtherCurrencies = nil })
	_, err := p.Send(protocol.Spin{ReqID: "late", Bet: 100})
	assert.Equal(t, protocol.ErrSessionClosed, err)
	f.RequireCleanAudit()
}

func TestFreezeOfItsVisitorStopsAnOpenDemo(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	game := f.Game(testbed.Blank)
	visitor, theirs, anonymous := f.Launch(game, 0), f.AdmitDemo("", game), f.AdmitDemo("", game)
	testbed.Exec(t, f.DB, `UPDATE demo SET visitor = ? WHERE uid = ?`, visitor.Record().MerchantUID, theirs.ID)
	theirs.Finish(theirs.Spin(100))
	_, err := f.Catalog.ChangeFreeze(t.Context(), testbed.Author, visitor.ID, func(freeze *catalog.Freeze) { freeze.ByMerchant = true })
	require.NoError(t, err)
	assert.Equal(t, protocol.ReasonFrozen, fixture.Reply[protocol.Refusal](theirs, protocol.Spin{ReqID: "late", Bet: 100}).Reason)
	anonymous.Spin(100)
}

func TestLatestConnectionPlaysTheDemo(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	first := f.AdmitDemo("", f.Game(testbed.Saga))
	open, second := first.Spin(100), *first
	second.Client = "second"
	_, err := f.Demos().Admit(t.Context(), second.ID, second.Client)
	require.NoError(t, err)
	_, err = first.Send(protocol.Recover{})
	require.ErrorIs(t, err, protocol.ErrForbidden)
	assert.Equal(t, open.Round, fixture.Reply[protocol.Recovered](&second, protocol.Recover{}).Round.Round)
}

func TestNothingRealCanReachADemoOrPassForOne(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	game := f.Game(testbed.Blank)
	demo, live := f.AdmitDemo("", game), f.Admit(game, 1000)
	round := demo.Spin(100).Round

	_, err := f.Office().Adjust(t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: demo.ID, Subject: "gift", Amount: 50})
	require.ErrorIs(t, err, catalog.ErrNotFound)
	_, err = f.Catalog.PlayerNamed(t.Context(), f.Merchant, testbed.Get[string](t, f.DB, `SELECT merchant_uid FROM player WHERE uid = ?`, demo.ID))
	require.ErrorIs(t, err, catalog.ErrNotFound)
	_, _, err = history.History{DB: f.DB}.ReplayClaims(t.Context(), round)
	require.ErrorIs(t, err, history.ErrNoRound)
	require.ErrorIs(t, f.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, demo.ID)
		require.NoError(t, err)
		return wallet.Post(1, ledger.Entry{Subject: ledger.Cashout, Cause: 1, Amount: -1})
	}), ledger.ErrPlayMoney)

	open := live.Spin(100)
	require.NoError(t, f.DB.Tx(t.Context(), func(_ context.Context, tx *db.Tx) error {
		play.RemoveDemoRounds(tx, live.ID, []ids.Round{open.Round})
		ledger.RemoveDemo(tx, live.ID)
		catalog.RemoveDemoPlayer(tx, live.ID)
		return nil
	}))
	live.Finish(open)
	live.Demo = true
	_, err = live.Send(protocol.Spin{ReqID: "as a demo", Bet: 100})
	require.ErrorContains(t, err, "the spin was drawn for")
	assert.Equal(t, money.Amount(900), live.Balance())
}
