package board_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func (s *scene) setup(currency string, easyReward money.Amount) board.Setup {
	rules := fixture.BoardRules(s.game)
	rules.Easy.Reward = easyReward
	return board.Setup{Merchant: s.Merchant, Currency: currency, Rules: rules}
}

func (s *scene) ask(setup board.Setup) office.Request {
	s.t.Helper()
	r, err := s.Office().Ask(s.t.Context(), testbed.Author, testbed.Name(), setup)
	require.NoError(s.t, err)
	return r
}

func TestEachCurrencyHasItsOwnBoards(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY", "EUR")
	s.ask(s.setup("JPY", 77))
	pushes, channels := s.RecordPushes(), s.Cashier.Hub.Channels
	american, japanese := s.Launch(s.game, 0), s.LaunchIn("JPY", s.game, 0)

	inYen := s.complete(japanese, board.Easy, 1, 3)
	assert.Contains(t, pushes(channels.Merchant(s.Merchant, "JPY")), board.CodePush)
	assert.Empty(t, pushes(channels.Merchant(s.Merchant, testbed.Currency)))
	s.complete(american, board.Easy, 1, 2)

	assert.Equal(t, []string{line(american.ID, 2)}, s.listed(s.date)[board.Easy])
	v, err := s.Boards().View(t.Context(), s.Merchant, board.Query{Currency: "jpy"}, promo.Viewer{Privileged: true})
	require.NoError(t, err)
	assert.Equal(t, "JPY", v.Currency)
	require.Len(t, v.Boards[0].Top, 1)
	assert.Equal(t, japanese.ID, v.Boards[0].Top[0].Player)
	assert.Equal(t, []int{77}, s.rewards(japanese))
	assert.Equal(t, []int{10}, s.rewards(american))

	_, _, err = s.Boards().Replayable(t.Context(), s.LaunchIn("JPY", s.game, 0).Record(), inYen)
	require.NoError(t, err)
	_, _, err = s.Boards().Replayable(t.Context(), american.Record(), inYen)
	require.ErrorContains(t, err, "there is no such result")
	_, err = s.Boards().Start(t.Context(), s.LaunchIn("EUR", s.game, 0).Record(), board.Easy, 1)
	require.ErrorContains(t, err, "there are no boards today")
	_, err = s.Boards().View(t.Context(), s.Merchant, board.Query{Currency: "KWD"}, promo.Viewer{})
	require.ErrorContains(t, err, `not "KWD"`)
	s.requireCleanRules()
}

func TestOnlyRulesInTheSameCurrencyCloseARequest(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY", "EUR")
	desk, second := s.Office(), auditlog.Author{By: "second", Reason: "agreed"}
	approve := func(r office.Request) error {
		s.moveTo(s.now.Add(time.Second))
		_, err := desk.Approve(t.Context(), second, r.ID)
		return err
	}
	euros, yen := s.ask(s.setup("EUR", promo.MaxPrize)), s.ask(s.setup("JPY", promo.MaxPrize))
	s.moveTo(s.now.Add(time.Second))
	require.Equal(t, office.Done, s.ask(s.setup("USD", 1)).Status)
	require.Equal(t, office.Done, s.ask(s.setup("JPY", desk.ApprovalLimit+1)).Status, "the yen's limit is twice as large")

	require.NoError(t, approve(euros))
	assert.ErrorContains(t, approve(yen), "other rules have been set")
}
