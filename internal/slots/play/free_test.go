package play_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func freeSpin(g freeround.Grant) protocol.Spin { return protocol.Spin{Bet: g.Bet, Grant: g.ID} }

func offered(p *fixture.Player) []protocol.FreeRounds {
	return fixture.Reply[protocol.Recovered](p, protocol.Recover{}).FreeRounds
}

func ledgerOf(t *testing.T, f *fixture.Fixture, p *fixture.Player) string {
	return testbed.Get[string](t, f.DB, `SELECT IFNULL(GROUP_CONCAT(subject_code, ':', amount ORDER BY id SEPARATOR ' '), '') FROM wallet_log WHERE uid = ?`, p.ID)
}

func TestFiftyParallelSpinsOnAGrantOfTenGiveTenFreeRounds(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	p.AutoSettle = true // Each round ends with its spin, so none stands in the way of the next.
	grant := p.GrantFreeRounds(10, 100)

	replies := make([]protocol.Payload, 50)
	var spinning sync.WaitGroup
	for i := range replies {
		// A server for each, so that only MySQL orders them.
		dealer := &play.Dealer{DB: f.DB, Catalog: f.Catalog, Hub: f.Dealer.Hub, Log: f.Dealer.Log}
		request := p.Request(protocol.Spin{ReqID: testbed.Name(), Bet: 100, Grant: grant.ID})
		spinning.Go(func() {
			err := error(protocol.ErrBusy)
			for errors.Is(err, protocol.ErrBusy) {
				replies[i], err = dealer.Serve(t.Context(), request)
			}
			assert.NoError(t, err)
		})
	}
	spinning.Wait()

	outcomes := map[protocol.Reason]int{}
	for _, reply := range replies {
		refused, _ := reply.(protocol.Refusal)
		outcomes[refused.Reason]++
	}
	assert.Equal(t, map[protocol.Reason]int{"": 10, protocol.ReasonNoFreeRound: 40}, outcomes)
	assert.Equal(t, "10 0", testbed.Get[string](t, f.DB, `SELECT CONCAT(COUNT(*), ' ', SUM(cost)) FROM round WHERE uid = ?`, p.ID))
	assert.Equal(t, "101:1000", ledgerOf(t, f, p))
	assert.Equal(t, freeround.Completed, f.Grant(grant.ID).Status)
}

func TestCancelOrExpiryInMidRoundLosesNoWin(t *testing.T) {
	for _, end := range []freeround.Status{freeround.Cancelled, freeround.Expired} {
		for _, by := range []string{"ack", "timeout"} {
			t.Run(string(end)+" and paid by "+by, func(t *testing.T) {
				f, at := inMarket(t, catalog.Market{})
				p := f.Admit(f.Game(testbed.Saga), 5)
				grant := p.GrantFreeRounds(3, 100)
				step := p.Next(p.SpinFree(grant))

				if end == freeround.Expired {
					at(23 * time.Hour)
				} else {
					_, err := f.Features().FreeRounds.Cancel(t.Context(), testbed.Author, grant)
					require.NoError(t, err)
				}
				ended := f.Grant(grant.ID)
				assert.Equal(t, []any{end, 0, 1}, []any{ended.Status, ended.Left, ended.OpenRounds})
				assert.Equal(t, []protocol.FreeRounds{{Grant: grant.ID, Status: string(end), Rounds: 3, Played: 1, Bet: 100, Win: 100, EndsAt: grant.EndsAt}}, offered(p))

				if by == "ack" {
					p.Finish(step)
					assert.Equal(t, protocol.ReasonNoFreeRound, refusal(p, freeSpin(grant)).Reason)
				} else {
					p.CashOut()
					session, err := f.Dealer.SettleRound(t.Context(), p.AgePastTimeout(step.Round))
					require.NoError(t, err)
					f.Attempt(*f.Drain(*session))
				}
				assert.EqualValues(t, 1105, p.Balance()+p.AtMerchant())
				ended = f.Grant(grant.ID)
				assert.Equal(t, []any{end, money.Amount(1100), 0}, []any{ended.Status, ended.Win, ended.OpenRounds})
			})
		}
	}
}

func TestOnlyASpinThatNamesAGrantUsesItAndThatSpinIsNeverCharged(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	grant := p.GrantFreeRounds(1, 100)
	paid := p.Spin(100)
	assert.Equal(t, protocol.ReasonConflict, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: paid.ReqID, Bet: 100, Grant: grant.ID}).Reason)
	p.Finish(paid)
	assert.Equal(t, 1, f.Grant(grant.ID).Left)

	spin := protocol.Spin{ReqID: "free", Bet: 100, Grant: grant.ID}
	first := fixture.Reply[protocol.Step](p, spin)
	assert.Equal(t, grant.ID, first.Grant)
	assert.Equal(t, first, fixture.Reply[protocol.Step](p, spin), "a lost answer is given again, though no round is left")
	assert.Equal(t, protocol.ReasonConflict, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "free", Bet: 100}).Reason)
	assert.Equal(t, freeround.Active, f.Grant(grant.ID).Status, "it is not completed while its win can grow")
	p.Finish(first)
	assert.Equal(t, protocol.ReasonSettled, fixture.Reply[protocol.Refusal](p, spin).Reason)
	assert.Equal(t, protocol.ReasonNoFreeRound, refusal(p, spin).Reason)
	assert.Equal(t, "101:1000 -201:-100 201:100 201:600 201:200 201:200 203:100 203:600 203:200 203:200", ledgerOf(t, f, p))
}

func TestGrantServesOnlyItsPlayerInItsGamesAtItsBetAndInItsWindow(t *testing.T) {
	f, at := inMarket(t, catalog.Market{})
	p := f.Admit(f.Game(testbed.Blank), 1000)
	order := p.FreeRoundsOrder(5, 100)
	order.StartsAt = &midnight
	grant, err := f.OrderFreeRounds(order)
	require.NoError(t, err)
	assert.Equal(t, []protocol.FreeRounds{{Grant: grant.ID, Status: "scheduled", Rounds: 5, Left: 5, Bet: 100, EndsAt: order.EndsAt, ChangesInMs: 3_600_001}}, offered(p))
	assert.Equal(t, protocol.ReasonNoFreeRound, refusal(p, freeSpin(grant)).Reason)

	at(0)
	assert.Equal(t, protocol.ReasonNoFreeRound, refusal(f.Admit(p.Game, 1000), freeSpin(grant)).Reason)
	for _, bet := range []money.Amount{0, 20, 200} {
		assert.Equal(t, protocol.ReasonInvalidBet, refusal(p, protocol.Spin{Bet: bet, Grant: grant.ID}).Reason)
	}
	p.Finish(p.SpinFree(grant))

	p.Game = f.Game(testbed.Blank)
	require.Equal(t, cashier.Admitted, p.Connect())
	assert.Empty(t, offered(p))
	assert.Equal(t, protocol.ReasonNoFreeRound, refusal(p, freeSpin(grant)).Reason)
	assert.Equal(t, "101:1000", ledgerOf(t, f, p))
}

func TestFreeRoundHasNoPartInTheJackpotTheRebateOrTheLossLimit(t *testing.T) {
	f, _ := inMarket(t, catalog.Market{DailyLossLimit: 100})
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 100}} })
	lucky := f.Game(testbed.Lucky)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	p.Finish(p.Spin(100))
	p.Game = lucky
	require.Equal(t, cashier.Admitted, p.Connect())
	const state = `SELECT CONCAT_WS(' ', play_net, rebate_owed, (SELECT SUM(amount) FROM jackpot_pool WHERE game_id = ? AND currency = 'USD' AND owner = 0)) FROM wallet WHERE uid = ?`
	before := testbed.Get[string](t, f.DB, state, lucky, p.ID)

	step := p.SpinFree(p.GrantFreeRounds(1, 200))
	assert.Zero(t, step.JackpotWin)
	assert.EqualValues(t, 1100, p.Finish(step).Balance)
	assert.Equal(t, before, testbed.Get[string](t, f.DB, state, lucky, p.ID))
	assert.Equal(t, protocol.LimitDailyLoss, refusal(p, protocol.Spin{Bet: 100}).Limit, "its win makes no room under the limit")
}

func TestFreeRoundPlaysMidAndMovesNoWaterLevel(t *testing.T) {
	f := open(t)
	p := f.Admit(f.StatedGame(), 1000)
	f.Dealer.Water = nil // Any use of it would fail.
	step := p.SpinFree(p.GrantFreeRounds(1, 100))
	assert.Equal(t, "calm.mid 0", testbed.Get[string](t, f.DB, `SELECT CONCAT_WS(' ', table_id, water_owner, water_change) FROM round WHERE id = ?`, step.Round))
}

func TestMarketsRulesAFreezeAndMaintenanceHoldForFreeRounds(t *testing.T) {
	f, at := inMarket(t, catalog.Market{MinSpinMs: 2500, NoAutoplay: true, RealityCheckMinutes: 10})
	p := f.Admit(f.Game(testbed.Blank), 1000)
	grant := p.GrantFreeRounds(5, 100)
	p.Finish(p.SpinFree(grant))
	assert.Equal(t, protocol.ReasonTooFast, refusal(p, freeSpin(grant)).Reason)
	assert.Equal(t, protocol.ReasonTooFast, refusal(p, protocol.Spin{Bet: 100}).Reason)

	at(-50 * time.Minute)
	assert.Equal(t, protocol.ReasonAutoplayOff, refusal(p, protocol.Spin{Bet: 100, Grant: grant.ID, Auto: true}).Reason)
	assert.Equal(t, protocol.ReasonRealityCheck, refusal(p, freeSpin(grant)).Reason)
	f.Configure(p.Game, func(c *catalog.Config) { c.Maintenance = true })
	assert.Equal(t, protocol.ReasonMaintenance, refusal(p, freeSpin(grant)).Reason)
	_, err := f.Catalog.ChangeFreeze(t.Context(), testbed.Author, p.ID, func(freeze *catalog.Freeze) { freeze.ByMerchant = true })
	require.NoError(t, err)
	assert.Equal(t, protocol.ReasonFrozen, refusal(p, freeSpin(grant)).Reason)
	assert.Equal(t, 4, f.Grant(grant.ID).Left)
}

func TestGrantsBetOutlivesItsLevelAndFallsToWhatIsAllowed(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	grant := p.GrantFreeRounds(5, 200)
	f.Configure(p.Game, func(c *catalog.Config) { c.BetLevels = []money.Amount{20, 400} })
	p.Finish(p.SpinFree(grant))

	f.EditTerms(func(terms *catalog.Terms) { terms.Market.MaxBet = 150 })
	assert.Equal(t, protocol.ReasonInvalidBet, refusal(p, freeSpin(grant)).Reason)
	grant.Bet = offered(p)[0].Bet
	assert.EqualValues(t, 150, p.SpinFree(grant).Bet)
}

func TestPlayerWithFreeRoundsInTheGameIsAdmittedWithNoMoney(t *testing.T) {
	f, at := inMarket(t, catalog.Market{})
	game, other := f.Game(testbed.Saga), f.Game(testbed.Saga)
	p := f.Launch(game, 0)
	order := p.FreeRoundsOrder(1, 100)
	order.StartsAt = &midnight
	grant, err := f.OrderFreeRounds(order)
	require.NoError(t, err)

	connect := func(game ids.Game) cashier.Verdict { p.Game = game; return p.Connect() }
	assert.Equal(t, cashier.NoBalance, connect(game), "they have not started")
	at(0)
	assert.Equal(t, cashier.NoBalance, connect(other))
	require.Equal(t, cashier.Admitted, connect(game))
	p.Finish(p.SpinFree(grant))
	p.CashOut()
	assert.EqualValues(t, 1100, p.AtMerchant())

	p.TopUp(-1100)
	assert.Equal(t, cashier.NoBalance, connect(game))
}

func TestCancelAmongSpinsTakesExactlyTheRoundsThatHadNotStarted(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	p.AutoSettle = true
	grant := p.GrantFreeRounds(freeround.MaxRounds, 100)
	p.SpinFree(grant)

	var cancelled freeround.Grant
	var cancelling sync.WaitGroup
	cancelling.Go(func() {
		var err error
		cancelled, err = f.Features().FreeRounds.Cancel(t.Context(), testbed.Author, grant)
		assert.NoError(t, err)
	})
	var replies []protocol.Payload
	for !slices.ContainsFunc(replies, func(reply protocol.Payload) bool { _, refused := reply.(protocol.Refusal); return refused }) {
		reply, err := p.Send(protocol.Spin{ReqID: testbed.Name(), Bet: 100, Grant: grant.ID})
		require.NoError(t, err)
		replies = append(replies, reply)
	}
	cancelling.Wait()
	assert.Len(t, replies, cancelled.Played, "the first round is not among them, and the refusal is")
}
