package tournament_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo/tournament"
)

func (s *scene) plan() tournament.Plan {
	return tournament.Plan{
		Merchant: s.Merchant, Name: "Cup", EndsAt: s.now.Add(time.Hour), Scoring: tournament.BestMultiple, Games: []ids.Game{s.game}, Prizes: podium,
	}
}

func TestPlanThatMakesNoSenseIsRefusedWithItsCause(t *testing.T) {
	s := newScene(t)
	for cause, change := range map[string]func(*tournament.Plan){
		"endsAt must be in the future":  func(p *tournament.Plan) { p.EndsAt = s.now },
		"after startsAt":                func(p *tournament.Plan) { p.StartsAt = p.EndsAt },
		"last at most 93":               func(p *tournament.Plan) { p.EndsAt = s.now.AddDate(1, 0, 0) },
		"scoring must be":               func(p *tournament.Plan) { p.Scoring = "luck" },
		"rounds must be 1 to 500":       func(p *tournament.Plan) { p.Scoring = tournament.SumOfMultiples },
		"rounds is only for":            func(p *tournament.Plan) { p.Rounds = 5 },
		"are not for events":            func(p *tournament.Plan) { p.Scoring = tournament.Events },
		"the number of games":           func(p *tournament.Plan) { p.Games = nil },
		`game "none" was not found`:     func(p *tournament.Plan) { p.Games = []ids.Game{"none"} },
		"merchant 0 was not found":      func(p *tournament.Plan) { p.Merchant = 0 },
		"places with a prize must be 1": func(p *tournament.Plan) { p.Prizes = nil },
		"prizes.0.amount":               func(p *tournament.Plan) { p.Prizes = []tournament.Band{{Places: 1, Amount: -5}} },
		"prizes.1 pays more":            func(p *tournament.Plan) { p.Prizes = []tournament.Band{podium[1], podium[0]} },
	} {
		plan := s.plan()
		change(&plan)
		_, err := s.Office().Ask(t.Context(), testbed.Author, testbed.Name(), plan)
		assert.ErrorContains(t, err, cause)
	}
}

func TestFirstPrizesThatAddUpPastTheLimitNeedASecondPerson(t *testing.T) {
	s := newScene(t)
	for i, want := range []office.Status{office.Done, office.Done, office.Done, office.Waiting} {
		r, err := s.Office().Ask(t.Context(), testbed.Author, string(s.game)+"aabc"[i:i+1], s.plan())
		require.NoError(t, err)
		assert.Equal(t, want, r.Status)
	}
	assert.Equal(t, 2, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM tournament WHERE merchant_id = ?`, s.Merchant))
}
