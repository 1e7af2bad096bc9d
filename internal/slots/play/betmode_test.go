package play_test

import (
	"bytes"
	"fmt"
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

var boughtAt100 = protocol.BetMode{Mode: "buy", BaseBet: 100}

func TestBoughtRoundCostsItsPriceAndWinsByItsBaseBet(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Shop), 1000)
	first := p.SpinIn("buy", 800)
	assert.Equal(t, boughtAt100, first.BetMode)
	assert.Equal(t, []money.Amount{800, 200}, []money.Amount{first.Bet, first.Balance})
	assert.JSONEq(t, `{"cash": [{"cell": [0, 0], "value": 300}, {"cell": [0, 1], "value": 300}], "respins": 3}`, string(first.Extras))
	assert.Equal(t, &first, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round)

	respin := p.Next(first)
	assert.Equal(t, boughtAt100, respin.BetMode)
	assert.Contains(t, string(respin.Extras), `"held":[[0,0],[0,1]]`)
	assert.Contains(t, string(respin.Wins), `"win":900,"kind":"cash"`)
	assert.Equal(t, &respin, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round)
	assert.EqualValues(t, 1200, p.Finish(respin).Balance)

	plain := p.Spin(100)
	assert.Zero(t, plain.BetMode)
	assert.Nil(t, plain.Extras)
}

func TestReqIDWithAnotherModeIsAConflictEvenAtTheSamePrice(t *testing.T) {
	f := open(t)
	p := f.Admit(f.GameWith(testbed.Shop, catalog.GameOptions{Mode: catalog.Fixed, BetLevels: []money.Amount{100, 640, 800}}), 1000)
	spin := protocol.Spin{ReqID: "a", Bet: 800, Mode: "buy", BaseBet: 100}
	others := func() {
		for _, mode := range []string{"", "ante", "unknown"} {
			assert.Equal(t, protocol.ReasonConflict, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "a", Bet: 800, Mode: mode}).Reason, mode)
		}
	}
	step := fixture.Reply[protocol.Step](p, spin)
	others()
	assert.Equal(t, step, fixture.Reply[protocol.Step](p, spin))
	p.Finish(step)
	others()
	assert.Equal(t, protocol.ReasonSettled, fixture.Reply[protocol.Refusal](p, spin).Reason)
	assert.EqualValues(t, 1200, p.Balance())
}

func TestModeIsRefusedByItsMarketAndByItsPrice(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Shop), 1000)
	grant := p.GrantFreeRounds(1, 500)
	buy, ante := protocol.Spin{Mode: "buy", Bet: 800}, protocol.Spin{Mode: "ante", Bet: 125}
	for _, c := range []struct {
		market catalog.Market
		spin   protocol.Spin
		want   protocol.Reason
	}{
		{spin: protocol.Spin{Mode: "super", Bet: 100}, want: protocol.ReasonModeOff},
		{spin: protocol.Spin{Mode: "ante", Bet: 500, Grant: grant.ID}, want: protocol.ReasonModeOff},
		{spin: protocol.Spin{Mode: "buy", Bet: 100}, want: protocol.ReasonInvalidBet},
		{spin: protocol.Spin{Mode: "buy", Bet: 320}, want: protocol.ReasonInvalidBet},               // Whole wins, but 40 is no level.
		{spin: protocol.Spin{Mode: "buy", Bet: 800, BaseBet: 200}, want: protocol.ReasonInvalidBet}, // As when it cost half as much.
		{spin: protocol.Spin{Bet: 125}, want: protocol.ReasonInvalidBet},
		{spin: protocol.Spin{Mode: "buy", Bet: 1600}, want: protocol.ReasonInsufficientBalance},
		{catalog.Market{NoFeatureBuy: true}, buy, protocol.ReasonModeOff},
		{catalog.Market{NoAnte: true}, ante, protocol.ReasonModeOff},
		{catalog.Market{MaxBet: 799}, buy, protocol.ReasonInvalidBet},
		{catalog.Market{DailyLossLimit: 799}, buy, protocol.ReasonLimitReached},
	} {
		f.EditTerms(func(terms *catalog.Terms) { terms.Market = c.market })
		assert.Equal(t, c.want, refusal(p, c.spin).Reason, "%+v", c)
	}
	assert.EqualValues(t, 1000, p.Balance())

	f.EditTerms(func(terms *catalog.Terms) {
		terms.Market = catalog.Market{NoAnte: true, MaxBet: 800, DailyLossLimit: 800}
	})
	p.Finish(p.SpinIn("buy", 800))
	f.EditTerms(func(terms *catalog.Terms) { terms.Market = catalog.Market{NoFeatureBuy: true} })
	p.SpinIn("ante", 125)
}

func TestFrozenPlayerIsRefusedInEveryModeUntilTheFreezeEnds(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Shop), 1000)
	freeze := func(to catalog.Freeze) {
		_, err := f.Catalog.ChangeFreeze(t.Context(), testbed.Author, p.ID, func(freeze *catalog.Freeze) { *freeze = to })
		require.NoError(t, err)
	}
	for _, by := range []catalog.Freeze{{ByMerchant: true}, {ByStaff: true}} {
		freeze(by)
		for _, spin := range []protocol.Spin{{Mode: "buy", Bet: 800}, {Mode: "ante", Bet: 125}} {
			assert.Equal(t, protocol.ReasonFrozen, refusal(p, spin).Reason, "%+v, %s", by, spin.Mode)
		}
	}
	assert.EqualValues(t, 1000, p.Balance())

	freeze(catalog.Freeze{})
	assert.Equal(t, boughtAt100, p.SpinIn("buy", 800).BetMode)
}

func TestBoughtRoundFinishesAfterItsModeHasGone(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Shop)
	present, away := f.Admit(game, 1000), f.Admit(game, 1000)
	step, left := present.SpinIn("buy", 800), away.SpinIn("buy", 800)

	files := testbed.Miser.Files(t, game)
	second := func(file []byte) []byte { return bytes.ReplaceAll(file, []byte(`ersion": 1`), []byte(`ersion": 2`)) }
	_, err := f.Catalog.AddGame(t.Context(), testbed.Author, catalog.Files{Paytable: second(files.Paytable), Strips: second(files.Strips)}, catalog.GameOptions{})
	require.NoError(t, err)
	f.EditTerms(func(terms *catalog.Terms) { terms.Market.NoFeatureBuy = true })

	assert.Equal(t, step, fixture.Reply[protocol.Step](present, protocol.Spin{ReqID: step.ReqID, Bet: 800, Mode: "buy"}))
	assert.EqualValues(t, 1200, present.Finish(step).Balance)
	assert.Equal(t, protocol.ReasonModeOff, refusal(present, protocol.Spin{Mode: "buy", Bet: 800}).Reason)

	away.CashOut()
	session, err := f.Dealer.SettleRound(t.Context(), away.AgePastTimeout(left.Round))
	require.NoError(t, err)
	f.Attempt(*f.Drain(*session))
	assert.EqualValues(t, 1200, away.AtMerchant())
}

func TestJackpotAndRebateGoByThePrice(t *testing.T) {
	f := open(t)
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 200}} })
	p := f.Admit(f.Game(testbed.Shop), 1000)
	step := p.SpinIn("ante", 250)
	// The pool is the seed and 1% of 250, and 250 is a quarter of the full bet.
	assert.Equal(t, []money.Amount{25_000, 25_400}, []money.Amount{step.JackpotWin, step.StepWin})
	assert.EqualValues(t, 2_5000, testbed.Get[money.SubUnits](t, f.DB, `SELECT jackpot_contribution FROM round WHERE id = ?`, step.Round))
	p.Finish(step)
	p.CashOut()
	assert.EqualValues(t, 1000-250+25_400+5, p.AtMerchant())
}

func TestModeFollowsTheWaterLevelAndAimsWithinItsOwnReach(t *testing.T) {
	f := open(t)
	p := f.Admit(f.StatedShop(), 100_000)
	threshold := money.Amount(500 * 100).SubUnits()
	for _, c := range []struct {
		level, moved money.SubUnits
		mode         string
		price        money.Amount
		stored       string
	}{
		{0, 97_0000 - 100_0000 - 1_0000, "", 100, "calm.mid 9700"},
		{threshold + 1, 768_0000 - 1000_0000 - 8_0000, "buy", 800, "calm.high.buy 9600"},
		{-threshold - 1, 121_8750 - 200_0000 - 1_2500, "ante", 125, "calm.low.ante 9750"},
	} {
		require.NoError(t, f.Redis.Set(t.Context(), fmt.Sprint("slotd:water:0:", p.Game, ":USD"), int64(c.level), 0).Err())
		time.Sleep(water.Freshness)
		step := p.SpinIn(c.mode, c.price)
		p.Finish(step)
		assert.Equal(t, c.stored, testbed.Get[string](t, f.DB, `SELECT CONCAT_WS(' ', table_id, target_rtp) FROM round WHERE id = ?`, step.Round))
		awaitLevel(t, f, p, c.level+c.moved)
	}
}

func TestDemoBuysFromTheMiddleTable(t *testing.T) {
	f := open(t)
	p := f.AdmitDemo("", f.StatedShop())
	step := p.SpinIn("buy", 800)
	assert.Equal(t, boughtAt100, step.BetMode)
	assert.Equal(t, step.Balance+1000, p.Finish(step).Balance)
	assert.Equal(t, "calm.mid.buy", testbed.Get[string](t, f.DB, `SELECT CONCAT_WS(' ', table_id, water_owner) FROM round WHERE id = ?`, step.Round))

	f.EditTerms(func(terms *catalog.Terms) { terms.Market.NoFeatureBuy = true })
	assert.Equal(t, protocol.ReasonModeOff, refusal(p, protocol.Spin{Mode: "buy", Bet: 800}).Reason)
}

func TestSeamlessWalletIsAskedForThePriceAndNotForAForbiddenMode(t *testing.T) {
	f := fixture.NewSeamless(t, testbed.SharedDB(t))
	f.EditTerms(func(terms *catalog.Terms) { terms.Market.NoAnte = true })
	p := f.Admit(f.Game(testbed.Shop), 1000)
	assert.Equal(t, protocol.ReasonModeOff, refusal(p, protocol.Spin{Mode: "ante", Bet: 125}).Reason)
	p.Finish(p.SpinIn("buy", 800))
	p.AwaitTransfers("bet done 800", "win done 1000")
	assert.EqualValues(t, 1200, p.AtMerchant())
}
