package bet_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestOneReqIDGetsOneAnswerForEver(t *testing.T) {
	b := newBook(t)
	p, other := b.admit(100), b.OpenMatch()
	slip := p.Slip(20, b.match.On(home), other.On(home))
	answers := make([]bet.ID, 8)
	testbed.Race(len(answers), func(i int) { answers[i] = p.Place(slip).Bet.ID })
	assert.Len(t, slices.Compact(answers), 1)
	assert.EqualValues(t, 80, p.Balance())

	b.Receive(b.match.Stop())
	refused := p.Slip(20, b.match.On(home))
	b.assertRefused(p, refused, bet.Closed)
	b.Receive(b.match.Odds("3.00", "3.50", "1.90"))
	b.assertRefused(p, refused, bet.Closed)

	p.CashOut()
	slip.Client, slip.Legs = "a later connection", []bet.SlipLeg{slip.Legs[1], slip.Legs[0]}
	assert.Equal(t, answers[0], p.Place(slip).Bet.ID)
	for _, earlier := range []bet.Slip{slip, refused} {
		earlier.Stake++
		_, err := b.Bets().Place(t.Context(), p.ID, "", earlier, "en")
		assert.ErrorContains(t, err, "this reqId belongs to a different slip")
	}
	b.RequireCleanAudit()
}

func TestOnlyTheConnectionThatHoldsTheSessionInTheBookMayBet(t *testing.T) {
	b := newBook(t)
	phone := b.admit(100)
	desktop := *phone
	require.Equal(t, cashier.Admitted, desktop.Connect())
	slip := phone.Slip(20, b.match.On(home))
	b.assertRefused(phone, slip, bet.NotConnected)

	desktop.Game = b.Game(testbed.Blank)
	require.Equal(t, cashier.Admitted, desktop.Connect())
	b.assertRefused(&desktop, desktop.Slip(20, b.match.On(home)), bet.NotConnected)

	require.Equal(t, cashier.Admitted, phone.Connect())
	slip.Client = phone.Client
	assert.NotNil(t, phone.Place(slip).Bet, "that refusal was not final")
	phone.Close()
	b.assertRefused(phone, phone.Slip(20, b.match.On(home)), bet.NotConnected)
}

func TestAPlayerWithNoMoneyMayEnterTheBookButNoGame(t *testing.T) {
	b := newBook(t)
	assert.Equal(t, cashier.Admitted, b.Launch(bet.Game, 0).Connect())
	assert.Equal(t, cashier.NoBalance, b.Launch(b.Game(testbed.Blank), 0).Connect())
}

func TestAPlayerGetsOnlyTheOddsThatTheyAccept(t *testing.T) {
	b := newBook(t)
	p := b.admit(1000)
	for _, c := range []struct {
		accepts bet.OddsChange
		saw     odds.Odds
		placed  bool
	}{
		{bet.NoChange, 30000, true},
		{bet.NoChange, 29999, false},
		{bet.NoChange, 30001, false},
		{bet.HigherOdds, 29999, true},
		{bet.HigherOdds, 30001, false},
		{bet.AnyOdds, 90000, true},
	} {
		slip := p.Slip(20, bet.SlipLeg{Outcome: b.match.Outcomes[home], Odds: c.saw})
		if slip.OddsChange = c.accepts; c.placed {
			placed := p.Place(slip).Bet
			assert.Equal(t, []odds.Odds{c.saw, 30000}, []odds.Odds{placed.Legs[0].AskedOdds, placed.Legs[0].Odds})
			assert.EqualValues(t, 60, placed.PossibleReturn)
		} else {
			assert.Equal(t, []bet.SlipLeg{b.match.On(home)}, b.assertRefused(p, slip, bet.OddsChanged).Legs)
		}
	}
}

func TestASlipThatCannotBeABetSaysWhy(t *testing.T) {
	b := newBook(t)
	p := b.admit(100)
	b.assertRefused(p, p.Slip(20, b.match.On(home), b.match.On(away)), bet.SameEvent)
	b.assertRefused(p, p.Slip(20, b.match.On(home), b.match.On(home)), bet.SameEvent)
	b.assertRefused(p, p.Slip(20, bet.SlipLeg{Outcome: 1 << 50, Odds: 30000}), bet.Closed)
	assert.EqualValues(t, 100, *b.assertRefused(p, p.Slip(101, b.match.On(home)), bet.InsufficientBalance).MaxStake)
	b.assertRefused(p, p.Slip(money.Max, b.match.On(home)), bet.StakeTooHigh)

	for cause, spoil := range map[string]func(*bet.Slip){
		"stake must be 1 to":           func(s *bet.Slip) { s.Stake = -20 },
		"legs must have 1 to 20 items": func(s *bet.Slip) { s.Legs = slices.Repeat(s.Legs, 21) },
		"legs.0.odds must be":          func(s *bet.Slip) { s.Legs[0].Odds = 3 },
		"oddsChange must be":           func(s *bet.Slip) { s.OddsChange = "" },
		"reqId must have":              func(s *bet.Slip) { s.ReqID = "" },
		"client must have":             func(s *bet.Slip) { s.Client = "" },
	} {
		slip := p.Slip(20, b.match.On(home))
		spoil(&slip)
		_, err := b.Bets().Place(t.Context(), p.ID, "", slip, "en")
		assert.ErrorContains(t, err, cause)
	}
}

func TestAFreezeOrAClosedBookStopsNewBetsAndNotOldOnes(t *testing.T) {
	b := newBook(t)
	p := b.admit(100)
	p.Bet(20, b.match.On(home))
	b.SportsTerms(func(t *bet.Terms) { t.Enabled = false })
	b.assertRefused(p, p.Slip(20, b.match.On(home)), bet.Unavailable)
	b.freeze(p)
	b.assertRefused(p, p.Slip(20, b.match.On(home)), bet.Frozen)
	b.match.Settle(b.match.Result(home))
	assert.EqualValues(t, 140, p.Balance())
}

func (b *book) freeze(p *fixture.Player) {
	_, err := b.Catalog.ChangeFreeze(b.t.Context(), testbed.Author, p.ID, func(f *catalog.Freeze) { f.ByMerchant = true })
	require.NoError(b.t, err)
}

func TestTheLossLimitAndTheLargestBetCountSlotsAndSportsTogether(t *testing.T) {
	b := newBook(t)
	game := b.Game(testbed.Blank)
	b.EditTerms(func(t *catalog.Terms) { t.Market = catalog.Market{MaxBet: 150, DailyLossLimit: 250} })
	p := b.Admit(game, 1000)
	enter := func(next *fixture.Player) { require.Equal(t, cashier.Admitted, next.Connect()) }
	p.Finish(p.Spin(100))

	p.Game = bet.Game
	enter(p)
	assert.EqualValues(t, 150, *b.assertRefused(p, p.Slip(151, b.match.On(home)), bet.StakeTooHigh).MaxStake)
	p.Bet(100, b.match.On(home))
	assert.EqualValues(t, 50, *b.assertRefused(p, p.Slip(51, b.match.On(home)), bet.LossLimit).MaxStake)
	assert.EqualValues(t, -200, b.account(p).Session.Net)

	p.Game = game
	enter(p)
	spin := func() protocol.Spin { return protocol.Spin{ReqID: testbed.Name(), Bet: 100} }
	assert.Equal(t, protocol.LimitDailyLoss, fixture.Reply[protocol.Refusal](p, spin()).Limit)
	b.match.Settle(b.match.Cancel(""))
	fixture.Reply[protocol.Step](p, spin())
	b.RequireCleanAudit()
}

func TestARealityCheckMustBeAnsweredBeforeTheNextBet(t *testing.T) {
	b := newBook(t)
	b.EditTerms(func(t *catalog.Terms) { t.Market.RealityCheckMinutes = 30 })
	p := b.admit(100)
	p.Bet(1, b.match.On(home))
	testbed.Exec(t, b.DB, `UPDATE session SET spell_began_at = NOW(6) - INTERVAL 31 MINUTE WHERE open_uid = ?`, p.ID)
	b.assertRefused(p, p.Slip(1, b.match.On(home)), bet.RealityCheck)
	checked := p.Slip(1, b.match.On(home))
	checked.RealityChecked = true
	assert.NotNil(t, p.Place(checked).Bet)
	p.Bet(1, b.match.On(home))
}

func TestFiveHundredParallelBetsAcceptExactlyWhatFitsOneLimit(t *testing.T) {
	b := newBook(t)
	require.NoError(t, b.Offer().SetLimit(t.Context(), testbed.Author, b.match.Market, new(money.Amount(137*40+39))))
	players, leg := make([]*fixture.Player, 100), b.match.On(home)
	for i := range players {
		players[i] = b.admit(100)
	}
	var accepted, refused atomic.Int64
	testbed.Race(500, func(i int) {
		p := players[i%len(players)]
		if answer := p.Place(p.Slip(20, leg)); answer.Bet != nil {
			accepted.Add(1)
		} else if assert.Equal(t, bet.Refusal{Reason: bet.LiabilityLimit, MaxStake: new(money.Amount(19))}, *answer.Refusal) {
			refused.Add(1)
		}
	})
	assert.Equal(t, []int64{137, 363}, []int64{accepted.Load(), refused.Load()})
	b.admit(20).Bet(20, b.match.On(draw))
	b.RequireCleanAudit()
}

func TestAPendingBetHoldsItsLiabilityUntilItIsRejected(t *testing.T) {
	b := newBook(t)
	provider, p, other := b.UseProvider(), b.admit(100), b.OpenMatch()
	require.NoError(t, b.Offer().SetLimit(t.Context(), testbed.Author, b.match.Market, new(money.Amount(80))))
	provider.Treat(p.ID, testbed.Rejecting)
	accumulator := p.Bet(10, other.On(home), b.match.On(home))
	assert.Zero(t, *b.assertRefused(p, p.Slip(1, b.match.On(home)), bet.LiabilityLimit).MaxStake)
	b.Decide(accumulator)
	p.Bet(40, b.match.On(home))
	b.RequireCleanAudit()
}

func TestNothingIsAcceptedOnASuspendedMarketOrASilentFeed(t *testing.T) {
	b := newBook(t)
	p := b.admit(1000)
	reopen := func(m *fixture.Match) { b.Receive(m.Odds("3.00", "3.50", "1.90")) }
	recoverFeed := func(m *fixture.Match) {
		assert.True(t, b.Receive(m.Alive()).Recover)
		reopen(m)
		b.assertRefused(p, p.Slip(1, m.On(home)), bet.Closed)
		assert.False(t, b.Receive(m.Recovered()).Recover)
	}
	hold := func(held bool) func(*fixture.Match) {
		return func(m *fixture.Match) {
			require.NoError(t, b.Offer().Trade(t.Context(), testbed.Author, m.Market, offer.Trade{Held: &held}))
			reopen(m)
		}
	}
	status := func(n string) func(*fixture.Match) {
		return func(m *fixture.Match) {
			b.Receive(m.Message("odds_change", "", `<odds><market id="1" status="`+n+`"/></odds>`))
		}
	}
	for name, c := range map[string]struct{ shut, open func(*fixture.Match) }{
		"bet stop":       {func(m *fixture.Match) { b.Receive(m.Stop()) }, reopen},
		"inactive":       {status("0"), reopen},
		"suspended":      {status("-1"), reopen},
		"handed over":    {status("-2"), reopen},
		"settled":        {status("-3"), reopen},
		"cancelled":      {status("-4"), reopen},
		"silent":         {func(m *fixture.Match) { m.Silence(t, b.DB) }, recoverFeed},
		"not subscribed": {func(m *fixture.Match) { b.Receive(m.Message("alive", `subscribed="0"`, "")) }, recoverFeed},
		"held by staff":  {hold(true), hold(false)},
		"odds after a live result": {
			func(m *fixture.Match) { b.Receive(m.Settlement(1, home, `result="1"`)); reopen(m) },
			func(m *fixture.Match) { b.Receive(m.Rollback()); reopen(m) },
		},
	} {
		t.Log(name)
		m := b.OpenMatch()
		c.shut(m)
		b.assertRefused(p, p.Slip(1, m.On(home)), bet.Closed)
		c.open(m)
		p.Bet(1, m.On(home))
	}
}

func TestASuspensionWaitsForABetThatIsBeingDecided(t *testing.T) {
	b := newBook(t)
	stopped := make(chan struct{})
	require.NoError(t, b.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		_, err := offer.LockQuotes(ctx, tx, []offer.OutcomeID{b.match.Outcomes[home]}, money.Unscaled)
		go func() {
			defer close(stopped)
			b.Receive(b.match.Stop())
		}()
		require.Eventually(t, func() bool {
			return testbed.Get[int](t, b.DB, `SELECT COUNT(*) FROM performance_schema.data_locks WHERE object_name = 'sport_event' AND lock_status = 'WAITING'`) > 0
		}, 4*time.Second, 5*time.Millisecond)
		return err
	}))
	<-stopped
}

func TestALiveBetIsCheckedAgainAfterItsDelay(t *testing.T) {
	b := newBook(t)
	odds := func(home string) func(*fixture.Match, *fixture.Player, bet.ID) {
		return func(m *fixture.Match, _ *fixture.Player, _ bet.ID) { b.Receive(m.LiveOdds(home, "3.50", "1.90")) }
	}
	for name, c := range map[string]struct {
		meanwhile func(*fixture.Match, *fixture.Player, bet.ID)
		why       bet.Reason
		possible  money.Amount
	}{
		"the same odds":    {odds("3.00"), "", 60},
		"higher odds":      {odds("3.50"), "", 70},
		"beyond the limit": {odds("9.00"), bet.LiabilityLimit, 60},
		"lower odds":       {odds("2.00"), bet.OddsChanged, 60},
		"a goal":           {func(m *fixture.Match, _ *fixture.Player, _ bet.ID) { b.Receive(m.Stop()) }, bet.Closed, 60},
		"the result":       {func(m *fixture.Match, _ *fixture.Player, _ bet.ID) { m.Settle(m.Result(home)) }, bet.Closed, 60},
		"silence":          {func(m *fixture.Match, _ *fixture.Player, _ bet.ID) { m.Silence(t, b.DB) }, bet.Closed, 60},
		"a freeze":         {func(_ *fixture.Match, p *fixture.Player, _ bet.ID) { b.freeze(p) }, bet.Frozen, 60},
		"no worker": {func(_ *fixture.Match, _ *fixture.Player, id bet.ID) {
			testbed.Exec(t, b.DB, `UPDATE bet SET deadline = NOW(6) - INTERVAL 61 SECOND WHERE id = ?`, id)
		}, bet.TimedOut, 60},
	} {
		m, p := b.OpenMatch(), b.admit(100)
		b.Receive(m.LiveOdds("3.00", "3.50", "1.90"))
		require.NoError(t, b.Offer().SetLimit(t.Context(), testbed.Author, m.Market, new(money.Amount(100))))
		slip := p.Slip(20, m.On(home))
		slip.OddsChange = bet.HigherOdds
		id := p.Place(slip).Bet.ID
		assert.Equal(t, "pending reserved awaiting", b.state(id), name)
		c.meanwhile(m, p, id)
		b.Decide(id)

		d, balance := b.Dossier(id), map[bool]money.Amount{true: 80, false: 100}[c.why == ""]
		assert.Equal(t, []any{c.why, c.possible, balance}, []any{d.RejectedFor, d.PossibleReturn, p.Balance()}, name)
		assert.NotEqual(t, bet.Pending, d.Placement, name)
	}
	b.RequireCleanAudit()
}

func TestNobodyCanCutALiveDelayShort(t *testing.T) {
	dsn := testbed.SharedDSN(t)
	b := bookOn(t, testbed.Open(t, dsn))
	p := b.admit(100)
	b.At(dsn, time.Now().Add(2*time.Hour)) // The match should have started, though the feed has not said so.
	id := p.Bet(20, b.match.On(home))
	require.NoError(t, b.Bets().Retry(t.Context(), testbed.Author, id))
	progress, err := b.Bets().Decide(t.Context(), id, true)
	require.NoError(t, err)
	assert.Equal(t, []any{bet.Pending, int64(5000)}, []any{progress.Placement, progress.WaitMs})
	assert.Equal(t, bet.Accepted, b.Decide(id).Placement)
}
