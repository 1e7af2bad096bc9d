package tournament_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func TestFiftyParallelSettlesPayOnce(t *testing.T) {
	s := newScene(t)
	id, here, away, inTransit, fourth := s.best(), s.Admit(s.game, 1000), s.Launch(s.game, 0), s.Admit(s.game, 1000), s.Launch(s.game, 0)
	cashout := s.Drain(inTransit.Close())
	for i, p := range []*fixture.Player{here, away, inTransit, fourth} {
		s.win(p, []int{10, 5, 2, 2}[i])
		s.pass(time.Second)
	}
	s.Follow()
	s.pass(time.Hour + promo.CommitMargin)
	ts := s.Tournaments()
	fixture.Stage(s.Fixture, ts.Open, id)
	require.Equal(t, promo.Done, fixture.Stage(s.Fixture, ts.Close, id))

	testbed.Race(50, func(int) {
		assert.NoError(t, ts.Settle(t.Context(), id))
		_, err := ts.Pay(t.Context(), id)
		assert.NoError(t, err)
	})
	assert.Equal(t, 1, s.logged(id, "tournament.settled"))
	assert.Equal(t, 49, s.logged(id, "tournament.settle_asked"))
	assert.Equal(t, []int{500}, s.prizes(here))
	assert.Equal(t, []string{"cashing_out payment"}, away.Sessions())
	s.Attempt(*s.Drain(away.Session()))
	assert.EqualValues(t, 100, away.AtMerchant())
	assert.Empty(t, s.prizes(fourth), "the same win, a second later")

	assert.Empty(t, s.prizes(inTransit))
	assert.Positive(t, fixture.Stage(s.Fixture, ts.Pay, id), "the workflow waits for the last prize")
	assert.Equal(t, tournament.Mine{Place: 3, Score: 200, Prize: 100}, *s.seenBy(inTransit).Mine)
	s.Attempt(*cashout)
	assert.Equal(t, promo.Done, fixture.Stage(s.Fixture, ts.Pay, id))
	assert.Equal(t, []int{100}, s.prizes(inTransit))
	assert.True(t, s.seenBy(inTransit).Mine.Paid)
	s.requireCleanRules()
}

func TestSettleAndCancelHaveOneWinner(t *testing.T) {
	s := newScene(t)
	for range 5 {
		id, p := s.best(), s.Launch(s.game, 0)
		s.win(p, 2)
		s.Follow()
		s.pass(time.Hour + promo.CommitMargin)
		ts := s.Tournaments()
		fixture.Stage(s.Fixture, ts.Open, id)
		fixture.Stage(s.Fixture, ts.Close, id)
		var refused error
		testbed.Race(2, func(i int) {
			if i == 0 {
				refused = ts.Cancel(t.Context(), testbed.Author, id)
			} else {
				assert.NoError(t, ts.Settle(t.Context(), id))
			}
		})
		assert.Equal(t, promo.Done, fixture.Stage(s.Fixture, ts.Pay, id))
		assert.Equal(t, refused != nil, s.results(id).Status == tournament.Settled)
		assert.Equal(t, refused != nil, len(s.prizes(p)) == 1)
	}
}

func TestRoundWhoseCommitWaitedForAReplicaStillScores(t *testing.T) {
	s := newScene(t)
	id, p, began := s.best(), s.Launch(s.game, 0), s.now
	fixture.Stage(s.Fixture, s.Tournaments().Open, id)
	s.Follow()
	s.pass(time.Hour + promo.CommitMargin)
	var round ids.Round
	testbed.BehindHeldCommit(t, s.DB,
		func() { round = p.Forge(s.game, 100, 5, began) },
		func() { fixture.Stage(s.Fixture, s.Tournaments().Close, id) })
	p.FinishForged(round, s.now)
	s.Settle(id)
	assert.Equal(t, []string{fmt.Sprint(p.ID, ":500")}, s.ranking(id))
}

func TestNothingIsSettledBeforeItIsCounted(t *testing.T) {
	s := newScene(t)
	id, p := s.best(), s.Launch(s.game, 0)
	fixture.Stage(s.Fixture, s.Tournaments().Open, id)
	assert.Equal(t, time.Hour, fixture.Stage(s.Fixture, s.Tournaments().Close, id))
	s.pass(time.Hour - time.Microsecond)
	s.win(p, 5)
	s.pass(time.Microsecond)
	assert.Equal(t, promo.CommitMargin, fixture.Stage(s.Fixture, s.Tournaments().Close, id), "a spin may still be committing")
	s.pass(promo.CommitMargin)
	assert.Positive(t, fixture.Stage(s.Fixture, s.Tournaments().Close, id), "the round is still in the outbox")

	require.NoError(t, s.Tournaments().Settle(t.Context(), id))
	assert.Equal(t, tournament.Closing, s.results(id).Status)
	_, err := s.Tournaments().Pay(t.Context(), id)
	assert.ErrorIs(t, err, promo.ErrOutOfTurn)
	s.Settle(id)
	assert.Equal(t, []int{500}, s.prizes(p))
}

func TestRoundOpenAtTheCloseCountsOnlyIfItFinishesInTheGrace(t *testing.T) {
	s := newScene(t)
	early, prompt, late, never := s.Launch(s.game, 0), s.Launch(s.game, 0), s.Launch(s.game, 0), s.Launch(s.game, 0)
	held := early.Forge(s.game, 100, 10, s.now)
	s.pass(time.Second)
	id := s.best()
	early.FinishForged(held, s.now)
	inTime, tooLate := prompt.Forge(s.game, 100, 2, s.now), late.Forge(s.game, 100, 10, s.now)
	never.Forge(s.game, 100, 10, s.now)

	s.pass(time.Hour + 59*time.Second)
	s.FollowCompetitions()
	assert.Positive(t, fixture.Stage(s.Fixture, s.Tournaments().Close, id))
	assert.Empty(t, s.ranking(id), "nothing tells how an open round ends")
	prompt.FinishForged(inTime, s.now)
	s.pass(time.Second)
	late.FinishForged(tooLate, s.now)
	s.pass(promo.CommitMargin)
	s.Settle(id)
	assert.Equal(t, []string{prompt.ID.String() + ":200"}, s.ranking(id))
}

func TestEveryRequestToSettleIsLoggedAndTheFirstClosesTheWindow(t *testing.T) {
	s := newScene(t)
	id, before, after := s.best(), s.Launch(s.game, 0), s.Launch(s.game, 0)
	s.win(before, 2)
	s.pass(time.Minute)
	closed := s.now
	require.ErrorContains(t, s.Tournaments().AskToSettle(t.Context(), testbed.Author, id+1000, 500), "not found")
	for range 2 {
		require.NoError(t, s.Tournaments().AskToSettle(t.Context(), testbed.Author, id, 500))
		s.win(after, 10)
		s.pass(promo.CommitMargin)
	}
	due, err := feature.Due[tournament.ID](t.Context(), s.DB, tournament.Workflow, feature.Overdue, 100)
	require.NoError(t, err)
	assert.Contains(t, due, id)

	s.Settle(id)
	assert.ErrorContains(t, s.Tournaments().AskToSettle(t.Context(), testbed.Author, id, 500), "is settled")
	assert.ErrorContains(t, s.Tournaments().Cancel(t.Context(), testbed.Author, id), "already settled")
	assert.Equal(t, 3, s.logged(id, "tournament.settle_asked"))
	assert.Equal(t, closed, s.results(id).EndsAt)
	assert.Equal(t, []string{before.ID.String() + ":200"}, s.ranking(id))
	due, err = feature.Due[tournament.ID](t.Context(), s.DB, tournament.Workflow, feature.Overdue, 100)
	require.NoError(t, err)
	assert.NotContains(t, due, id)
}

func TestLargeTournamentEndsEarlyOnlyIfTwoPeopleAsk(t *testing.T) {
	s := newScene(t)
	id := s.AddTournament(tournament.Plan{EndsAt: s.now.AddDate(0, 0, 1), Scoring: tournament.Events, EventKind: "kill", Prizes: podium})
	ask := func(name string) office.Request {
		by, desk := auditlog.Author{By: name, Reason: "a test"}, s.Office()
		desk.ApprovalLimit = 499
		var large tournament.NeedsSecondError
		require.ErrorAs(t, s.Tournaments().AskToSettle(t.Context(), by, id, desk.ApprovalLimit), &large)
		request, err := desk.AskJointly(t.Context(), by, tournament.Target(id), large.EarlyEnd, func(int64) bool { return true })
		require.NoError(t, err)
		return request
	}
	first := ask("ann")
	assert.Equal(t, office.Waiting, first.Status)
	assert.Equal(t, first, ask("ann"))
	s.pass(time.Hour)
	late := ask("bob")
	assert.Equal(t, office.Waiting, late.Status)
	assert.Equal(t, tournament.Running, s.results(id).Status)
	assert.Equal(t, late.ID, ask("ann").ID)
	assert.Equal(t, tournament.Closing, s.results(id).Status)
}
