package tournament_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/tournament"
)

func TestEventCountsOnceAndOnlyWhileTheTournamentRuns(t *testing.T) {
	s := newScene(t)
	id := s.AddTournament(tournament.Plan{
		StartsAt: s.now.Add(time.Minute), EndsAt: s.now.Add(time.Hour), Scoring: tournament.Events, EventKind: "kill", Prizes: podium,
	})
	ann, bob := s.Launch(s.game, 0).Record(), s.Launch(s.game, 0).Record()
	kill := tournament.Event{Tournament: id, ID: "E1", Kind: "kill", Player: ann}
	refused := func(cause string, change func(*tournament.Event)) {
		t.Helper()
		e := kill
		change(&e)
		_, err := s.Tournaments().Report(t.Context(), e)
		assert.ErrorContains(t, err, cause)
	}
	refused("is scheduled", func(*tournament.Event) {})
	s.pass(time.Minute)

	var firsts atomic.Int32
	testbed.Race(20, func(int) {
		receipt, err := s.Tournaments().Report(t.Context(), kill)
		assert.NoError(t, err)
		assert.EqualValues(t, 1, receipt.Score)
		if !receipt.Repeat {
			firsts.Add(1)
		}
	})
	assert.EqualValues(t, 1, firsts.Load())
	refused("another player or kind", func(e *tournament.Event) { e.Player = bob })
	refused("another player or kind", func(e *tournament.Event) { e.Kind = "assist" })
	refused(`only events of kind "kill"`, func(e *tournament.Event) { e.ID, e.Kind = "E2", "assist" })
	refused("not found", func(e *tournament.Event) { e.Player.Merchant++ })
	refused("counts rounds", func(e *tournament.Event) { e.Tournament = s.best() })
	refused("eventId must have", func(e *tournament.Event) { e.ID = "" })

	s.pass(59 * time.Minute)
	refused("is closing", func(e *tournament.Event) { e.ID = "e1" })
	s.Settle(id)
	receipt, err := s.Tournaments().Report(t.Context(), kill)
	require.NoError(t, err)
	assert.Equal(t, tournament.Receipt{Repeat: true, Score: 1}, receipt)
	assert.Equal(t, []string{ann.ID.String() + ":1"}, s.ranking(id))
}
