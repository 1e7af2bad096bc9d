package tournament_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (s *scene) inYen(plan tournament.Plan) tournament.ID {
	plan.Currency, plan.EndsAt, plan.Prizes = "jpy", s.now.Add(time.Hour), podium
	return s.AddTournament(plan)
}

func TestOnlyThePlayersOfItsCurrencySeeATournamentAndWinIt(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY")
	pushes, channels := s.RecordPushes(), s.Cashier.Hub.Channels
	yen := s.inYen(tournament.Plan{Scoring: tournament.BestMultiple, Games: []ids.Game{s.game}})
	american, japanese := s.Launch(s.game, 0), s.LaunchIn("JPY", s.game, 0)
	s.win(american, 10)
	s.win(japanese, 2)
	s.FollowCompetitions()
	assert.Contains(t, pushes(channels.Merchant(s.Merchant, "JPY")), tournament.CodePush)
	assert.Empty(t, pushes(channels.Merchant(s.Merchant, testbed.Currency)))

	dollars := s.best()
	shown := func(currency string) (all []string) {
		found, err := s.Tournaments().Shown(t.Context(), s.Merchant, currency, promo.Viewer{})
		require.NoError(t, err)
		for _, one := range found {
			all = append(all, fmt.Sprint(one.ID, " ", one.Currency))
		}
		return all
	}
	assert.Equal(t, []string{fmt.Sprint(yen, " JPY")}, shown("JPY"))
	assert.Equal(t, []string{fmt.Sprint(dollars, " USD")}, shown("USD"))
	assert.Len(t, shown(tournament.AnyCurrency), 2)

	s.pass(2 * time.Hour)
	s.Settle(yen)
	assert.Equal(t, []string{fmt.Sprint(japanese.ID, ":200")}, s.ranking(yen))
	assert.Equal(t, []int{500}, s.prizes(japanese))
	assert.Empty(t, s.prizes(american))
	s.requireCleanRules()
}

func TestAWholeBatchInAnotherCurrencyHidesNoRound(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY")
	yen := s.inYen(tournament.Plan{Scoring: tournament.BestMultiple, Games: []ids.Game{s.game}})
	american, japanese := s.Launch(s.game, 0), s.LaunchIn("JPY", s.game, 0)
	for range 400 {
		s.win(american, 0)
	}
	s.Follow()
	s.win(japanese, 5)
	s.pass(2 * time.Hour)
	s.Settle(yen)
	assert.Equal(t, []int{500}, s.prizes(japanese))
}

func TestAnOpenRoundOfAnotherCurrencyOrOfDemoPlayDoesNotHoldTheClose(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY")
	yen := s.inYen(tournament.Plan{Scoring: tournament.SumOfMultiples, Rounds: 5, Games: []ids.Game{s.game}, GraceSeconds: 86_400})
	s.Launch(s.game, 0).Forge(s.game, 100, 5, s.now)
	s.AdmitDemo("JPY", s.game).Spin(200)
	s.pass(2 * time.Hour)
	s.Settle(yen)
	assert.Zero(t, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM tournament_entry WHERE tournament_id = ?`, yen))
	s.requireCleanRules()
}

func TestAnEventOfAnOutsiderIsRefused(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY")
	yen := s.inYen(tournament.Plan{Scoring: tournament.Events, EventKind: "kill"})
	report := func(p catalog.Player) error {
		_, err := s.Tournaments().Report(t.Context(), tournament.Event{Tournament: yen, ID: "1", Kind: "kill", Player: p})
		return err
	}
	japanese := s.LaunchIn("JPY", s.game, 0).Record()
	demo := japanese
	demo.Realm = catalog.Demo
	require.ErrorContains(t, report(s.Launch(s.game, 0).Record()), "is only for players in JPY, and this player plays in USD")
	require.ErrorIs(t, report(demo), promo.ErrDemo)
	require.NoError(t, report(japanese))
	assert.Equal(t, []string{fmt.Sprint(japanese.ID, ":1")}, s.ranking(yen))
}

func TestTheApprovalLimitIsThatOfTheTournamentsCurrency(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY", "KWD")
	desk := s.Office()
	ask := func(currency string, prize money.Amount) (office.Status, error) {
		r, err := desk.Ask(t.Context(), testbed.Author, testbed.Name(), tournament.Plan{
			Merchant: s.Merchant, Currency: currency, Name: "Cup", EndsAt: s.now.Add(time.Hour),
			Scoring: tournament.Events, EventKind: "kill", Prizes: []tournament.Band{{Places: 1, Amount: prize}},
		})
		return r.Status, err
	}
	for _, step := range []struct {
		currency string
		prize    money.Amount
		want     office.Status
	}{
		{"JPY", 2*desk.ApprovalLimit + 1, office.Waiting},
		{"JPY", 2 * desk.ApprovalLimit, office.Done},
		{"", desk.ApprovalLimit, office.Done}, // The yen do not count against it.
		{"JPY", 1, office.Waiting},
	} {
		status, err := ask(step.currency, step.prize)
		require.NoError(t, err)
		assert.Equal(t, step.want, status, step)
	}
	_, err := ask("EUR", 1)
	require.ErrorContains(t, err, `currency must be "USD", "JPY", "KWD" or left out, not "EUR"`)

	yen := s.inYen(tournament.Plan{Scoring: tournament.Events, EventKind: "kill"}) // Its first prize is 500.
	var large tournament.NeedsSecondError
	require.ErrorAs(t, s.Tournaments().AskToSettle(t.Context(), testbed.Author, yen, 249), &large)
	assert.Equal(t, "JPY", large.Currency)
	assert.NoError(t, s.Tournaments().AskToSettle(t.Context(), testbed.Author, yen, 250))
}
