package bet_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestAStakeOf20At3GoesFrom100To80To140AndBackTo80(t *testing.T) {
	b := newBook(t)
	provider, p := b.UseProvider(), b.admit(100)
	figures := func() [2]money.Amount { return [2]money.Amount{b.account(p).Available, b.account(p).Reserved} }

	provider.Treat(p.ID, testbed.Rejecting)
	rejected := p.Bet(20, b.match.On(home))
	assert.Equal(t, [2]money.Amount{80, 20}, figures())
	b.Decide(rejected)
	assert.Equal(t, [2]money.Amount{100, 0}, figures())
	assert.Equal(t, "rejected released awaiting", b.state(rejected))

	provider.Treat(p.ID, testbed.Sound)
	id := p.Bet(20, b.match.On(home))
	assert.Equal(t, [2]money.Amount{80, 20}, figures())
	assert.Equal(t, "pending reserved awaiting", b.state(id))
	b.Decide(id)
	assert.Equal(t, [2]money.Amount{80, 0}, figures())
	assert.Equal(t, "accepted captured awaiting", b.state(id))

	won, rollback := b.match.Result(home), b.match.Rollback()
	b.match.Settle(won)
	b.match.Settle(won)
	assert.Equal(t, [2]money.Amount{140, 0}, figures())
	assert.Equal(t, "accepted captured applied", b.state(id))

	b.match.Settle(rollback)
	b.match.Settle(rollback, won)
	assert.Equal(t, [2]money.Amount{80, 0}, figures())
	assert.Equal(t, "accepted captured correction_pending", b.state(id))

	b.match.Settle(b.match.Result(away))
	assert.Equal(t, [2]money.Amount{80, 0}, figures(), "the stake is not taken again")
	assert.Equal(t, "accepted captured applied", b.state(id))
	assert.Equal(t, "reserve:20 capture:20 settle:60 reverse:60 settle:0", b.operations(id))
	assert.Equal(t, 3, b.Dossier(id).Operations[3].Reverses)
	assert.Equal(t, "reserve:20 reject:0 release:20", b.operations(rejected))
	b.RequireCleanAudit()
}

func TestEachKindOfResultReturnsItsShare(t *testing.T) {
	b := newBook(t)
	for said, want := range map[string]string{
		`result="1"`:                        "won 1900",
		`result="1" void_factor="0.5"`:      "partial 1450",
		`result="0" void_factor="1"`:        "void 1000",
		`result="0" void_factor="0.5"`:      "partial 500",
		`result="1" dead_heat_factor="0.5"`: "partial 950",
		`result="0"`:                        "lost 0",
		`result="-1"`:                       " 0",
	} {
		m, p := b.OpenMatch(), b.admit(1000)
		id := p.Bet(1000, m.On(away))
		m.Settle(m.Settlement(2, away, said))
		assert.Equal(t, want, fmt.Sprint(b.Dossier(id).Result, " ", p.Balance()), said)
	}
	b.RequireCleanAudit()
}

func TestAnAccumulatorIsRoundedOnceAndLosesWithItsFirstLostLeg(t *testing.T) {
	b := newBook(t)
	p, second, third := b.admit(100), b.OpenMatch(), b.OpenMatch()
	wins, loses := p.Bet(7, b.match.On(away), second.On(away), third.On(away)), p.Bet(7, b.match.On(home), second.On(away))
	b.match.Settle(b.match.Result(away))
	assert.Equal(t, "accepted captured awaiting", b.state(wins))
	assert.Equal(t, bet.Lost, b.Dossier(loses).Result)

	second.Settle(second.Result(away))
	third.Settle(third.Result(away))
	assert.EqualValues(t, 86+48, p.Balance(), "7 × 1.9³ is 48.013, and leg by leg it would be 45")

	third.Settle(third.Cancel(""))
	assert.EqualValues(t, 86+25, p.Balance(), "a refunded leg counts as 1")
	b.match.Settle(b.match.Result(home))
	assert.EqualValues(t, 86+39, p.Balance(), "a new result needs no rollback, and may turn a loser into a winner")
	b.RequireCleanAudit()
}

func TestTwoEventsThatEndAtOnceSettleTheirAccumulatorsOnce(t *testing.T) {
	b := newBook(t)
	matches, players := []*fixture.Match{b.match, b.OpenMatch()}, make([]*fixture.Player, 20)
	for i := range players {
		players[i] = b.admit(10)
		players[i].Bet(10, matches[i%2].On(home), matches[1-i%2].On(home))
	}
	testbed.Race(4, func(i int) { matches[i%2].Settle(matches[i%2].Result(home)) })
	for _, p := range players {
		assert.EqualValues(t, 90, p.Balance())
	}
	b.RequireCleanAudit()
}

func TestABetKeepsTheCapAndTheNamesThatItWasPlacedWith(t *testing.T) {
	b := ownBook(t)
	b.configure(func(s *offer.Settings) { s.MaxReturn = 250 })
	p := b.admit(100)
	id := p.Bet(100, b.match.On(home))
	b.configure(func(s *offer.Settings) { s.MaxReturn = 110 })
	b.match.Settle(b.match.Fixture("en", "Renamed", "Quarry Town"), b.match.Odds("1.01", "9", "9"), b.match.Result(home))
	assert.EqualValues(t, 250, p.Balance())
	assert.Equal(t, offer.Names{Event: "Harbour Lights v Quarry Town", Market: "Winner", Outcome: "Harbour Lights"}, b.Dossier(id).Legs[0].Names)
	b.RequireCleanAudit()
}

func TestOnlyAConfirmedResultPaysUnlessLiveOnesDidWhenItCame(t *testing.T) {
	b := ownBook(t)
	p, other := b.admit(40), b.OpenMatch()
	first, second := p.Bet(20, b.match.On(home)), p.Bet(20, other.On(home))
	b.match.Settle(b.match.Settlement(1, home, `result="1"`))
	assert.Equal(t, offer.Unconfirmed, b.Dossier(first).Legs[0].Standing)
	assert.Zero(t, p.Balance())

	b.configure(func(s *offer.Settings) { s.PayLiveResults = true })
	other.Settle(other.Settlement(1, home, `result="1"`))
	b.configure(func(s *offer.Settings) { s.PayLiveResults = false })
	assert.EqualValues(t, 60, p.Balance())
	b.RequireCleanAudit()

	b.match.Settle(b.match.Result(home), b.match.Settlement(1, away, `result="1"`))
	other.Settle(other.Result(home))
	assert.EqualValues(t, 120, p.Balance())
	assert.Equal(t, "reserve:20 capture:20 settle:60", b.operations(second), "its confirmation moves nothing")
}

func TestACancelRefundsOnlyTheBetsInItsWindow(t *testing.T) {
	b := newBook(t)
	p := b.admit(60)
	var placed []bet.ID
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for i := range 3 {
		placed = append(placed, p.Bet(20, b.match.On(home)))
		testbed.Exec(t, b.DB, `UPDATE bet SET placed_at = ? WHERE id = ?`, noon.Add(time.Duration(i)*time.Minute), placed[i])
	}
	results := func() (all []bet.Result) {
		for _, id := range placed {
			all = append(all, b.Dossier(id).Result)
		}
		return all
	}
	second := noon.Add(time.Minute).UnixMilli()
	window := fmt.Sprintf(`start_time="%d" end_time="%[1]d"`, second)
	b.match.Settle(b.match.Cancel(window))
	assert.Equal(t, []bet.Result{"", bet.Void, ""}, results())
	b.match.Settle(b.match.Result(home))
	assert.Equal(t, []bet.Result{bet.Won, bet.Void, bet.Won}, results())
	b.match.Settle(b.match.Uncancel(window), b.match.Cancel(fmt.Sprintf(`end_time="%d"`, second-1)))
	assert.Equal(t, []bet.Result{bet.Void, bet.Won, bet.Won}, results())
	assert.EqualValues(t, 140, p.Balance())
	b.RequireCleanAudit()
}

func TestResultsThatDisagreeMoveNoMoneyUntilStaffDecide(t *testing.T) {
	b := newBook(t)
	p, other := b.admit(20), b.match.Match
	other.Producer = 3
	id := p.Bet(20, b.match.On(home))
	b.match.Settle(b.match.Result(home))
	b.match.Settle(other.Result(away))
	assert.EqualValues(t, 60, p.Balance())
	assert.Equal(t, offer.Disputed, b.Dossier(id).Legs[0].Standing)
	b.RequireCleanAudit()

	ruling, err := b.Offer().Resulting(t.Context(), b.match.Market, offer.Verdict{
		Kind: "bet_settlement", SeenClaims: 2,
		Results: []offer.OutcomeResult{{Outcome: b.match.Outcomes[home]}, {Outcome: b.match.Outcomes[draw]}, {Outcome: b.match.Outcomes[away], Won: true}},
	})
	require.NoError(t, err)
	_, err = b.Office().Ask(t.Context(), testbed.Author, testbed.Name(), ruling)
	require.NoError(t, err)
	b.match.Settle()
	assert.Equal(t, "reserve:20 capture:20 settle:60 reverse:60 settle:0", b.operations(id))
	assert.False(t, testbed.Get[bool](t, b.DB, `SELECT disputed FROM sport_market WHERE id = ?`, b.match.Market))
}

func TestAWinnerWhoIsAwayIsPaidOnceForAllTheirBets(t *testing.T) {
	b := newBook(t)
	p := b.admit(100)
	p.Bet(20, b.match.On(home))
	p.Bet(30, b.match.On(home))
	p.Bet(50, b.match.On(away))
	p.CashOut()
	b.match.Settle(b.match.Result(home))
	b.sendHome(p)
	assert.EqualValues(t, 150, p.AtMerchant())
	assert.Equal(t, []string{"cashed_out left", "cashed_out payout"}, p.Sessions())
	b.RequireCleanAudit()
}

func TestAReturnWaitsForMoneyInTransitAndIsNotAppliedUntilThen(t *testing.T) {
	b := newBook(t)
	p := b.admit(100)
	wins, loses := p.Bet(20, b.match.On(home)), p.Bet(20, b.match.On(away))
	cashout := b.Drain(p.Close())
	b.match.Settle(b.match.Result(home))
	b.payWaiting()
	assert.Equal(t, "accepted captured ready", b.state(wins))
	assert.Equal(t, "accepted captured applied", b.state(loses))
	b.RequireCleanAudit()

	b.match.Settle(b.match.Rollback())
	assert.Equal(t, "accepted captured awaiting", b.state(wins), "nothing was paid, so there is nothing to correct")
	b.match.Settle(b.match.Result(home))
	b.Attempt(*cashout)
	b.payWaiting()
	b.sendHome(p)
	assert.Equal(t, "reserve:20 capture:20 settle:60", b.operations(wins))
	assert.EqualValues(t, 120, p.AtMerchant())
	b.RequireCleanAudit()
}

func TestAResultThatChangesInTheMiddleOfSettlingReachesEveryBet(t *testing.T) {
	b := newBook(t)
	p := b.admit(150)
	for range 150 { // More than a batch.
		p.Bet(1, b.match.On(home))
	}
	b.Receive(b.match.Result(home))
	stale, err := b.Offer().NextUnsettled(t.Context(), b.match.Event)
	require.NoError(t, err)
	require.NoError(t, b.Bets().SettleNext(t.Context(), stale))
	assert.EqualValues(t, 300, p.Balance())

	stale, err = b.Offer().NextUnsettled(t.Context(), b.match.Event)
	require.NoError(t, err)
	b.Receive(b.match.Cancel(""))
	require.NoError(t, b.Bets().SettleNext(t.Context(), stale))
	b.match.Settle()
	assert.EqualValues(t, 150, p.Balance())
	b.RequireCleanAudit()
}

func TestMySQLRefusesAnImpossibleCombinationOfStates(t *testing.T) {
	b := newBook(t)
	id := b.admit(20).Bet(20, b.match.On(home))
	for _, change := range []string{
		`funds = 'released'`, `funds = 'reserved'`, `placement = 'rejected'`, `settlement = 'applied'`, `placement = 'pending', funds = 'reserved'`,
		`settlement = 'ready', result = 'won'`, `returned = 61`, `debt = -1`,
	} {
		_, err := b.DB.ExecContext(t.Context(), `UPDATE bet SET `+change+` WHERE id = ?`, id)
		assert.ErrorContains(t, err, "Check constraint", change)
	}
}

func TestAReturnThatWaitsIsNotPaidOnceItsResultIsDisputed(t *testing.T) {
	b := newBook(t)
	p, other := b.admit(100), b.match.Match
	other.Producer = 3
	id := p.Bet(20, b.match.On(home))
	cashout := b.Drain(p.Close())
	b.match.Settle(b.match.Result(home))
	b.Receive(other.Result(away))
	b.Attempt(*cashout)
	b.payWaiting()
	assert.Equal(t, "accepted captured awaiting", b.state(id))

	b.match.Settle(b.match.Cancel(""))
	assert.Equal(t, "reserve:20 capture:20 settle:20", b.operations(id))
	assert.False(t, testbed.Get[bool](t, b.DB, `SELECT disputed FROM sport_market WHERE id = ?`, b.match.Market), "no result matters now")
	b.RequireCleanAudit()
}

func TestACancelOfWrongOddsReachesALiveBetThatGotThemAtTheEndOfItsDelay(t *testing.T) {
	b := newBook(t)
	p, other := b.admit(100), b.OpenMatch()
	var placed []bet.ID
	for _, m := range []*fixture.Match{b.match, other} {
		b.Receive(m.LiveOdds("2", "3", "4"))
		slip := p.Slip(20, m.On(home))
		slip.OddsChange = bet.HigherOdds
		placed = append(placed, p.Place(slip).Bet.ID)
	}
	testbed.Exec(t, b.DB, `UPDATE bet SET placed_at = placed_at - INTERVAL 1 HOUR WHERE uid = ?`, p.ID)
	b.Receive(b.match.LiveOdds("20", "3", "4"))
	since := fmt.Sprintf(`start_time="%d"`, time.Now().Add(-time.Minute).UnixMilli())
	for i, m := range []*fixture.Match{b.match, other} {
		b.Decide(placed[i])
		m.Settle(m.Cancel(since), m.Result(home))
	}
	assert.Equal(t, []bet.Result{bet.Void, bet.Won}, []bet.Result{b.Dossier(placed[0]).Result, b.Dossier(placed[1]).Result})
	b.RequireCleanAudit()
}

func TestAFloodOfPayoutsWaitsAndGoesAFewAtATimeButNotForAWinnerWhoComes(t *testing.T) {
	dsn := testbed.DSN(t)
	b := bookOn(t, testbed.Open(t, dsn))
	winners := make([]*fixture.Player, 4)
	for i := range winners {
		winners[i] = b.admit(20)
		winners[i].Bet(20, b.match.On(home))
		winners[i].CashOut()
	}
	settled := time.Now()
	next := func(after time.Duration, limit int) []cashier.SessionRef {
		b.At(dsn, settled.Add(after))
		sessions, err := b.Cashier.NextPayouts(t.Context(), limit)
		require.NoError(t, err)
		return sessions
	}
	assert.Empty(t, next(0, 2))
	b.match.Settle(b.match.Result(home))
	assert.Empty(t, next(time.Second, 2))
	assert.Len(t, next(time.Second, 4), 4, "so few are no flood")
	assert.Equal(t, []cashier.SessionRef{winners[0].Session(), winners[1].Session()}, next(3*time.Second, 2))
	overdue, err := b.Cashier.OverdueCashouts(t.Context(), 10)
	require.NoError(t, err)
	assert.Empty(t, overdue)

	assert.Equal(t, cashier.Retry, winners[3].Connect())
	assert.EqualValues(t, 60, winners[3].AtMerchant())
	assert.Len(t, next(3*time.Second, 4), 3)
	b.RequireCleanAudit()
}
