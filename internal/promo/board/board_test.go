package board_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestPlayerHasThreeAttemptsAtATierAndOneReward(t *testing.T) {
	s := newScene(t)
	p := s.Launch(s.game, 0)
	refused := func(tier board.Kind, number int, cause string) {
		t.Helper()
		_, err := s.Boards().Start(t.Context(), p.Record(), tier, number)
		assert.ErrorContains(t, err, cause)
	}
	refused(board.Medium, 1, "medium is locked")
	refused(board.Easy, 2, "is number 1")
	refused(board.Overall, 1, "no attempts of its own")
	refused("", 1, "board must be")
	testbed.Race(10, func(int) { p.Attempt(board.Easy, 1) })
	s.play(p, 0, 0, 0, 0, 2, 10)
	s.FollowCompetitions()
	first := s.seenBy(p)
	assert.Equal(t, board.Standing{State: board.Ranked, Place: 1, Cost: 5, Unlocked: true, AttemptsLeft: 2, Rewarded: true}, *first.Boards[0].Mine)
	assert.Equal(t, board.Standing{State: board.Incomplete}, *first.Boards[3].Mine)
	assert.Equal(t, 1, first.Mine.Completed)

	s.complete(p, board.Easy, 2, 5)
	assert.Equal(t, first.Generation, s.seenBy(p).Generation, "the same cost, later, is no better")
	s.complete(s.Launch(s.game, 0), board.Easy, 1, 3)
	s.complete(p, board.Easy, 3, 2)
	assert.Equal(t, board.Standing{State: board.Ranked, Place: 1, Cost: 2, Gain: 3, PlaceBefore: 2, Unlocked: true, Rewarded: true}, *s.seenBy(p).Boards[0].Mine)
	refused(board.Easy, 4, "number must be 1 to 3")
	refused(board.Expert, 1, "expert is locked")
	assert.Equal(t, []int{10}, s.rewards(p))

	s.moveTo(s.midnight)
	s.complete(p, board.Easy, 1, 1)
	assert.Equal(t, []int{10, 10}, s.rewards(p))
}

func TestWinThatIsHeldBackCannotBeSpentOnALaterAttempt(t *testing.T) {
	s := newScene(t)
	p := s.Launch(s.game, 0)
	held := p.Forge(s.game, 100, 10, s.now)
	s.moveTo(s.now.Add(time.Microsecond))
	p.Attempt(board.Easy, 1)
	p.FinishForged(held, s.now)
	s.FollowCompetitions()
	assert.Equal(t, board.Running, s.seenBy(p).Mine.Attempts[0].Status)
	assert.Zero(t, s.seenBy(p).Mine.Attempts[0].Cost)
}

func TestRoundWhoseCommitWaitedForAReplicaStillCounts(t *testing.T) {
	s := newScene(t)
	p, began := s.Launch(s.game, 0), s.now
	p.Attempt(board.Easy, 1)
	s.Follow()
	s.moveTo(s.midnight.Add(promo.CommitMargin))
	var round ids.Round
	testbed.BehindHeldCommit(t, s.DB,
		func() { round = p.Forge(s.game, 100, 2, began) },
		func() { fixture.Stage(s.Fixture, s.Boards().Close, s.day()) })
	p.FinishForged(round, s.now)
	s.freeze()
	assert.Equal(t, []string{line(p.ID, 1)}, s.listed(s.date)[board.Easy])
}

func TestSomeoneOnNoTiersBoardCanLeadOverall(t *testing.T) {
	s := newScene(t)
	steady := s.Launch(s.game, 0)
	var specialists []*fixture.Player
	for range 15 {
		specialists = append(specialists, s.Launch(s.game, 0))
	}
	var theirs board.AttemptID
	for i, tier := range kinds[:3] {
		for j, p := range specialists { // Ten are quick at each tier, and each is slow at one.
			if j%3 == i {
				s.run(p, tier, 1, 5)
			} else {
				s.run(p, tier, 1, 1)
			}
		}
		theirs = s.complete(steady, tier, 1, 2)
	}
	v := s.seenBy(steady)
	for _, b := range v.Boards[:3] {
		assert.Equal(t, 11, b.Mine.Place)
		assert.Equal(t, new(1), b.Mine.GapToTenth)
	}
	assert.True(t, v.Boards[3].Top[0].You)
	assert.Equal(t, board.Standing{State: board.Ranked, Place: 1, Cost: 6}, *v.Boards[3].Mine)
	owner, _, err := s.Boards().Replayable(t.Context(), s.Launch(s.game, 0).Record(), theirs)
	require.NoError(t, err, "a round that only the overall board lists")
	assert.Equal(t, steady.ID, owner)
	assert.Equal(t, []int{10, 20, 30}, s.rewards(steady), "rank adds none")

	// A withdrawal fills the place on its tier's board, and takes its player off the overall one.
	leader := s.view(s.date, promo.Viewer{Privileged: true}).Boards[0].Top[0]
	require.NoError(t, s.Boards().Withdraw(t.Context(), testbed.Author, leader.Results[0].ID))
	after := s.seenBy(steady)
	assert.Equal(t, v.Generation+1, after.Generation)
	assert.True(t, after.Boards[0].Top[9].You)
	assert.Nil(t, after.Boards[0].Mine.GapToTenth)
	assert.Equal(t, v.Boards[1].Top, after.Boards[1].Top)
	assert.Len(t, after.Boards[3].Top, board.Places)
	assert.NotContains(t, s.listed(s.date)[board.Overall], line(leader.Player, 7))
	assert.Equal(t, 40, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM board_place WHERE day_id = ? AND generation = ?`, s.day(), v.Generation))
	_, _, err = s.Boards().Replayable(t.Context(), s.Launch(s.game, 0).Record(), leader.Results[0].ID)
	assert.ErrorContains(t, err, "no such result")
}

func TestOldBestStandsUntilTheNewOneIsDrawnAgain(t *testing.T) {
	s := newScene(t)
	for damage, want := range map[string]int{
		`DO ?`: 2,
		`UPDATE round SET seed = REPEAT(CHAR(7), 32), table_id = 'none' WHERE id = ? - 1`:  4,
		`UPDATE round_step SET grid = '[]' WHERE round_id = ?`:                             4,
		`UPDATE board_attempt SET cost = 1 WHERE round_id = ?`:                             4,
		`UPDATE board_attempt SET round_id = round_id - 1, cost = 1 WHERE round_id = ?`:    4,
		`UPDATE board_attempt SET round_id = round_id + 5000, cost = 1 WHERE round_id = ?`: 4,
	} {
		p := s.Launch(s.game, 0)
		s.complete(p, board.Easy, 1, 4)
		id := s.run(p, board.Easy, 2, 2)
		s.Follow()
		require.NoError(t, s.Boards().Count(t.Context(), s.day()))
		mine := s.seenBy(p).Boards[0].Mine
		assert.True(t, mine.Verifying)
		assert.Equal(t, 4, mine.Cost)
		assert.Contains(t, s.listed(s.date)[board.Easy], line(p.ID, 4))

		testbed.Exec(t, s.DB, damage, testbed.Get[ids.Round](t, s.DB, `SELECT round_id FROM board_attempt WHERE id = ?`, id))
		s.FollowCompetitions()
		assert.False(t, s.seenBy(p).Boards[0].Mine.Verifying)
		assert.Contains(t, s.listed(s.date)[board.Easy], line(p.ID, want), damage)
	}
	assert.Equal(t, 5, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM audit_log WHERE target = ? AND action = 'boards.result_rejected'`, board.Target(s.Merchant)))
}

func TestReaderNeverMixesTwoGenerations(t *testing.T) {
	s := newScene(t)
	p := s.Launch(s.game, 0)
	var easy []board.AttemptID
	for number := 1; number <= 3; number++ {
		easy = append(easy, s.complete(p, board.Easy, number, number))
	}
	s.complete(p, board.Medium, 1, 1)
	s.complete(p, board.Expert, 1, 1)
	testbed.Race(4, func(i int) {
		for _, id := range easy[:2] {
			if i == 0 {
				assert.NoError(t, s.Boards().Withdraw(t.Context(), testbed.Author, id))
			}
		}
		for cost := 0; cost < 3; {
			v := s.seenBy(p)
			cost = v.Boards[0].Top[0].Cost
			assert.Equal(t, []int{cost, cost + 2, cost + 2}, []int{v.Boards[0].Mine.Cost, v.Boards[3].Top[0].Cost, int(v.Generation)})
		}
	})
}

func TestFrozenDayTakesOnlyAnnotations(t *testing.T) {
	s := newScene(t)
	p, late := s.Launch(s.game, 0), s.Launch(s.game, 0)
	easy, medium := s.complete(p, board.Easy, 1, 2), s.complete(p, board.Medium, 1, 1)
	s.complete(p, board.Expert, 1, 1)
	late.Attempt(board.Easy, 1)
	open := late.Forge(s.game, 100, 2, s.midnight.Add(-time.Microsecond))

	s.moveTo(s.midnight.Add(board.Grace - time.Second))
	s.Follow()
	assert.Positive(t, fixture.Stage(s.Fixture, s.Boards().Close, s.day()), "it waits for the open round")
	require.ErrorIs(t, s.Boards().Freeze(t.Context(), s.day()), promo.ErrOutOfTurn)
	late.FinishForged(open, s.now)
	s.freeze()
	frozen := s.listed(s.date)
	assert.Equal(t, []string{line(late.ID, 1), line(p.ID, 2)}, frozen[board.Easy])
	assert.Equal(t, []int{10}, s.rewards(late))
	assert.ErrorContains(t, s.Boards().Withdraw(t.Context(), testbed.Author, easy), "is frozen")

	note := board.Note{Text: "Under review", WithdrawsReplay: true}
	require.NoError(t, s.Boards().Annotate(t.Context(), testbed.Author, easy, note))
	v := s.seenBy(late)
	assert.True(t, v.Frozen)
	assert.Equal(t, frozen, s.listed(s.date))
	for _, result := range []board.Result{v.Boards[0].Top[1].Results[0], v.Boards[3].Top[0].Results[0]} {
		assert.Equal(t, []board.Note{note}, result.Notes)
		assert.False(t, result.Replay)
	}
	replay := func(merchant ids.Merchant, id board.AttemptID) error {
		_, _, err := s.Boards().Replayable(t.Context(), catalog.Player{Merchant: merchant, Currency: testbed.Currency}, id)
		return err
	}
	assert.ErrorContains(t, replay(s.Merchant, easy), "withdrawn")
	assert.ErrorContains(t, replay(s.Merchant+1, medium), "no such result")
	s.moveTo(s.midnight.Add(board.ReplayFor - time.Second))
	assert.NoError(t, replay(s.Merchant, medium))
	s.moveTo(s.now.Add(time.Second))
	assert.ErrorContains(t, replay(s.Merchant, medium), "over 30 days old")
}

func TestNewRulesWaitForTheNextDay(t *testing.T) {
	s := newScene(t)
	p := s.Launch(s.game, 0)
	p.Attempt(board.Easy, 1)
	setup := board.Setup{Merchant: s.Merchant, Rules: *s.seenBy(p).Rules}
	ask := func(change func(*board.Setup)) (office.Request, error) {
		changed := setup
		change(&changed)
		return s.Office().Ask(t.Context(), testbed.Author, testbed.Name(), changed)
	}
	_, err := ask(func(s *board.Setup) { s.Expert.Multiple = s.Medium.Multiple })
	assert.ErrorContains(t, err, "expert.multiple must be above")
	r, err := ask(func(s *board.Setup) { s.Easy.Reward, s.Expert.Reward = 600, 600 })
	require.NoError(t, err)
	assert.Equal(t, office.Waiting, r.Status)
	_, err = ask(func(s *board.Setup) { s.Enabled = false })
	require.NoError(t, err)

	assert.Equal(t, setup.Rules, *s.seenBy(p).Rules)
	s.moveTo(s.midnight)
	assert.Nil(t, s.view("", promo.Viewer{}).Rules)
	_, err = s.Boards().Start(t.Context(), p.Record(), board.Easy, 1)
	assert.ErrorContains(t, err, "no boards today")
}
