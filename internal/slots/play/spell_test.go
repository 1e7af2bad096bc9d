package play_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// spell is a player who connected at minute 0, and has lost 100 of 1000 in a market with a check every 20 minutes.
type spell struct {
	*fixture.Player
	f *fixture.Fixture
	t *testing.T
	// at sets the clock to so many minutes.
	at func(minute int)
}

func inSpell(t *testing.T) spell {
	f, at := inMarket(t, catalog.Market{RealityCheckMinutes: 20})
	at(0)
	s := spell{f.Admit(f.Game(testbed.Blank), 1000), f, t, func(minute int) { at(time.Duration(minute) * time.Minute) }}
	s.Finish(s.Spin(100))
	return s
}

// goMissing does what FindAbsent would.
func (s spell) goMissing() {
	testbed.Exec(s.t, s.f.DB, `UPDATE session SET missing_since = NOW(6) WHERE open_uid = ?`, s.ID)
}

func (s spell) leave() {
	s.goMissing()
	s.CashOut()
}

// back connects, and returns what the page is told.
func (s spell) back() protocol.Session {
	s.t.Helper()
	require.Equal(s.t, cashier.Admitted, s.Connect())
	return fixture.Reply[protocol.Recovered](s.Player, protocol.Recover{}).Session
}

func (s spell) gift() {
	_, err := s.f.Office().Adjust(s.t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: s.ID, Subject: "gift", Amount: 50})
	require.NoError(s.t, err)
	s.f.Attempt(*s.f.Drain(s.Session()))
}

func (s spell) failDeposit() {
	s.f.Wallet.Fail(merchant.Debit, fixture.Reject)
	require.Equal(s.t, cashier.Denied, s.Connect())
	s.f.Wallet.Fail(merchant.Debit, fixture.NoFault)
}

func TestClockNetAndADueCheckOutlastCashoutsAndGames(t *testing.T) {
	s := inSpell(t)
	s.at(20)
	s.leave()
	s.at(21)
	s.Game = s.f.Game(testbed.Blank)
	due := protocol.Session{Seconds: 21 * 60, Net: -100}
	require.Equal(t, due, s.back())
	assert.Equal(t, &due, refusal(s.Player, protocol.Spin{Bet: 100}).Session)
	s.Finish(fixture.Reply[protocol.Step](s.Player, protocol.Spin{ReqID: testbed.Name(), Bet: 100, RealityChecked: true}))

	s.leave()
	s.at(40)
	assert.Equal(t, protocol.Session{Seconds: 40 * 60, Net: -200}, s.back())
	s.Finish(s.Spin(100)) // The answer has come along too.
	s.at(41)
	assert.Equal(t, protocol.ReasonRealityCheck, refusal(s.Player, protocol.Spin{Bet: 100}).Reason)
}

func TestSpellEndsOnceThePlayerHasBeenAwayForTheBreak(t *testing.T) {
	t.Parallel()
	// Each begins at minute 10, when the player leaves, and is over by minute 38.
	for name, away := range map[string]func(spell){
		"cashed out at once": spell.leave,
		"never cashed out":   spell.goMissing,
		"cashed out late": func(s spell) {
			s.goMissing()
			s.at(38)
			s.CashOut()
		},
		"kicked, and cashed out late": func(s spell) {
			_, err := s.f.Cashier.Kick(s.t.Context(), testbed.Author, s.ID, s.f)
			require.NoError(s.t, err)
			s.at(38)
			s.CashOut()
		},
		"paid while away": func(s spell) {
			s.leave()
			s.at(38)
			s.gift()
		},
		"refused by the merchant, again and again": func(s spell) {
			s.leave()
			s.at(38)
			for range 60 {
				s.failDeposit()
			}
		},
		"gone again before a deposit landed": func(s spell) {
			s.leave()
			s.at(38)
			s.f.Attempt(s.Arrive())
			s.leave()
		},
		"waiting for a deposit": func(s spell) {
			s.leave()
			s.at(38)
			s.Arrive()
		},
	} {
		for minute, want := range map[int]protocol.Session{39: {Seconds: 39 * 60, Net: -100}, 40: {}} {
			t.Run(fmt.Sprintf("%s, back after %d minutes", name, minute-10), func(t *testing.T) {
				s := inSpell(t)
				s.at(10)
				away(s)
				s.at(minute)
				require.Equal(t, want, s.back())
				if want.Seconds == 0 {
					s.Spin(100) // No check is due.
				}
			})
		}
	}
}

func TestToppingUpIsNoBreak(t *testing.T) {
	s := inSpell(t)
	for range 9 {
		s.Finish(s.Spin(100))
	}
	s.leave()
	s.at(1)
	require.Equal(t, cashier.NoBalance, s.Connect())
	s.TopUp(500)
	s.at(2)
	assert.Equal(t, protocol.Session{Seconds: 120, Net: -1000}, s.back())
}

func TestSecondDeviceGoesOnWithASpellOfAnyLength(t *testing.T) {
	s := inSpell(t)
	s.at(300)
	assert.Equal(t, protocol.Session{Seconds: 300 * 60, Net: -100}, s.back())
}

func TestBreakIsTheMarketsAsThePlayerReturns(t *testing.T) {
	s := inSpell(t)
	s.leave()
	s.f.EditTerms(func(terms *catalog.Terms) { terms.Market.BreakMinutes = 120 })
	s.at(119)
	assert.EqualValues(t, -100, s.back().Net)

	s.leave()
	s.f.EditTerms(func(terms *catalog.Terms) { terms.Market.BreakMinutes = 5 })
	s.at(124)
	assert.Zero(t, s.back())

	for _, minutes := range []int{-1, 1441} {
		assert.ErrorContains(t, s.f.Catalog.EditMerchant(t.Context(), testbed.Author, s.f.Merchant, func(terms *catalog.Terms) error {
			terms.Market.BreakMinutes = minutes
			return nil
		}), "market.breakMinutes must be 0 to 1440")
	}
}

func TestSessionsFromBeforeThereWereSpellsBeginOne(t *testing.T) {
	t.Parallel()
	goesOn := protocol.Session{Seconds: 39 * 60, Net: -100}
	for name, c := range map[string]struct {
		before func(spell)
		back   int
		want   protocol.Session
	}{
		"open":                  {func(spell) {}, 39, goesOn},
		"closed":                {spell.leave, 39, goesOn},
		"closed for a break":    {spell.leave, 40, protocol.Session{}},
		"closed, never missing": {spell.CashOut, 39, goesOn},
		"behind others":         {func(s spell) { s.leave(); s.gift(); s.failDeposit(); s.Arrive() }, 39, goesOn},
	} {
		t.Run(name, func(t *testing.T) {
			s := inSpell(t)
			s.at(10)
			c.before(s)
			testbed.Exec(t, s.f.DB, `UPDATE session SET spell_began_at = NULL, closed_at = NULL WHERE uid = ?`, s.ID)
			testbed.Exec(t, s.f.DB, `DELETE FROM last_connect WHERE uid = ?`, s.ID)
			s.at(c.back)
			assert.Equal(t, c.want, s.back())
		})
	}
}

func TestBetOfZeroAsksWhetherASpinWasPlaced(t *testing.T) {
	s := inSpell(t)
	ask := func(reqID string) protocol.Reason {
		return fixture.Reply[protocol.Refusal](s.Player, protocol.Spin{ReqID: reqID}).Reason
	}
	assert.Equal(t, protocol.ReasonInvalidBet, ask("never sent"))
	step := s.Spin(100)
	assert.Equal(t, protocol.ReasonConflict, ask(step.ReqID))
	assert.Equal(t, protocol.ReasonRoundOpen, ask("never sent"))
	s.Finish(step)
	assert.Equal(t, protocol.ReasonConflict, ask(step.ReqID))
	assert.EqualValues(t, 800, s.Balance())
}
