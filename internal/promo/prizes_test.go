package promo_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

var noon = time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)

func unseen(t *testing.T, f *fixture.Fixture, p *fixture.Player) (told []string, prizes []promo.PaymentID) {
	t.Helper()
	found, err := f.Features().Prizes.Unseen(t.Context(), p.ID)
	require.NoError(t, err)
	for _, prize := range found {
		told, prizes = append(told, fmt.Sprint(prize.Subject, " ", int64(prize.Amount), " ", prize.Occasion)), append(prizes, prize.ID)
	}
	return told, prizes
}

func payWaiting(t *testing.T, f *fixture.Fixture) {
	t.Helper()
	_, err := f.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
}

func TestAWinnerIsToldOnceOfEachPaidPrizeEvenWeeksLater(t *testing.T) {
	f := fixture.New(t, testbed.SharedDB(t))
	f.At(testbed.SharedDSN(t), noon)
	game := f.Game(testbed.Saga)
	f.OfferBoards(game)
	cup := f.AddTournament(tournament.Plan{
		EndsAt: noon.Add(time.Hour), Scoring: tournament.BestMultiple, Games: []ids.Game{game}, Prizes: []tournament.Band{{Places: 1, Amount: 500}},
	})
	p, other := f.Admit(game, 1000), f.Launch(game, 0)
	p.Attempt(board.Easy, 1)
	p.Finish(p.Spin(100))
	f.FollowCompetitions()
	told, _ := unseen(t, f, p)
	assert.Empty(t, told, "the reward is owed, and not yet paid")

	payWaiting(t, f)
	f.At(testbed.SharedDSN(t), noon.Add(2*time.Hour))
	f.Settle(cup)
	assert.EqualValues(t, 2000+10+500, p.Balance(), "the money does not wait for its winner to look")

	f.At(testbed.SharedDSN(t), noon.AddDate(0, 0, 40))
	prizes := f.Features().Prizes
	told, won := unseen(t, f, p)
	require.Equal(t, []string{"tournament_prize 500 {Cup 1   }", "board_reward 10 { 0  easy 2025-03-01}"}, told)

	require.NoError(t, prizes.MarkSeen(t.Context(), other.ID, won))
	testbed.Race(4, func(int) { assert.NoError(t, prizes.MarkSeen(t.Context(), p.ID, won[:1])) })
	_, left := unseen(t, f, p)
	assert.Equal(t, won[1:], left)

	occasions, err := prizes.Occasions(t.Context(), p.ID, won)
	require.NoError(t, err)
	assert.Equal(t, map[promo.PaymentID]promo.Occasion{won[0]: {Name: "Cup", Place: 1}, won[1]: {Tier: "easy", Date: "2025-03-01"}}, occasions)
}

func TestAPrizeIsPushedOnceWhenItIsPaidAndAgainIfThatFailed(t *testing.T) {
	f := fixture.New(t, testbed.SharedDB(t))
	f.At(testbed.SharedDSN(t), noon)
	game := f.Game(testbed.Saga)
	f.OfferBoards(game)
	p := f.Admit(game, 1000)
	p.Attempt(board.Easy, 1)
	p.Finish(p.Spin(100))
	f.FollowCompetitions()
	unreachable := f.Features().Prizes
	take := f.RecordPushes()
	pushed := func() []protocol.Code {
		require.NoError(t, f.Features().Prizes.PushPaid(t.Context()))
		return take(protocol.UserChannel(game, p.ID))
	}
	assert.Empty(t, pushed())

	payWaiting(t, f)
	require.NoError(t, unreachable.PushPaid(t.Context()))
	assert.Equal(t, []protocol.Code{promo.CodePrizePush}, pushed())
	assert.Empty(t, pushed())
}

func TestMoneyFromADrawIsToldOnlyIfItCameLate(t *testing.T) {
	f := fixture.New(t, testbed.SharedDB(t))
	f.At(testbed.SharedDSN(t), noon)
	game, wheel := f.Game(testbed.Blank), f.AddCampaign("")
	prompt, slow, inTransit := f.Admit(game, 100), f.Admit(game, 100), f.Admit(game, 100)
	cashout := f.Drain(inTransit.Close())
	fixture.Stage(f, f.Campaigns().Deliver, prompt.Draw(wheel).ID)
	fixture.Stage(f, f.Campaigns().Deliver, inTransit.Draw(wheel).ID)
	award := slow.Draw(wheel)

	f.At(testbed.SharedDSN(t), noon.Add(time.Minute))
	fixture.Stage(f, f.Campaigns().Deliver, award.ID)
	f.Attempt(*cashout)
	payWaiting(t, f)

	late := []string{"draw_award 7 {Wheel 0 Coin  }"}
	for p, want := range map[*fixture.Player][]string{prompt: nil, slow: late, inTransit: late} {
		told, _ := unseen(t, f, p)
		assert.Equal(t, want, told)
	}
}
