package tournament_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var podium = []tournament.Band{{Places: 1, Amount: 500}, {Places: 2, Amount: 100}}

// scene is a fixture whose clock stands still, at first five minutes before a midnight.
// Scenes share a database, whose loops serve them all, so they run in turn.
type scene struct {
	*fixture.Fixture
	t    testing.TB
	game ids.Game
	now  time.Time
}

func newScene(t testing.TB) *scene {
	s := &scene{Fixture: fixture.New(t, testbed.SharedDB(t)), t: t, now: time.Date(2030, 1, 1, 23, 55, 0, 0, time.UTC)}
	s.game = s.Game(testbed.Dice)
	s.pass(0)
	testbed.Exec(t, s.DB, `UPDATE tournament SET shown_until = NOW()`) // Its loop need not follow earlier scenes.
	return s
}

func (s *scene) pass(d time.Duration) {
	s.now = s.now.Add(d)
	s.At(testbed.SharedDSN(s.t), s.now)
}

// best starts an hour's tournament for the best multiple, with a minute's grace.
func (s *scene) best() tournament.ID {
	return s.AddTournament(tournament.Plan{
		EndsAt: s.now.Add(time.Hour), Scoring: tournament.BestMultiple, Games: []ids.Game{s.game}, GraceSeconds: 60, Prizes: podium,
	})
}

func (s *scene) win(p *fixture.Player, multiple int) {
	p.FinishForged(p.Forge(s.game, 100, multiple, s.now), s.now)
}

func (s *scene) results(id tournament.ID) tournament.Standings {
	s.t.Helper()
	results, err := s.Tournaments().Results(s.t.Context(), id, s.Merchant)
	require.NoError(s.t, err)
	return results
}

func (s *scene) ranking(id tournament.ID) (ranking []string) {
	s.t.Helper()
	results := s.results(id)
	for _, place := range results.Top {
		ranking = append(ranking, fmt.Sprint(place.Player, ":", place.Score))
	}
	require.Len(s.t, ranking, min(int(results.Entrants), 10))
	return ranking
}

func (s *scene) seenBy(p *fixture.Player) tournament.Standings {
	s.t.Helper()
	shown, err := s.Tournaments().Shown(s.t.Context(), s.Merchant, p.Currency, promo.Viewer{Player: p.ID})
	require.NoError(s.t, err)
	return shown[0]
}

func (s *scene) prizes(p *fixture.Player) []int {
	return testbed.Column[int](s.t, s.DB, `SELECT amount FROM wallet_log WHERE uid = ? AND subject_code = 401`, p.ID)
}

func (s *scene) logged(id tournament.ID, action string) int {
	return testbed.Get[int](s.t, s.DB, `SELECT COUNT(*) FROM audit_log WHERE target = ? AND action = ?`, tournament.Target(id), action)
}

// requireCleanRules leaves out the rules of the money, which forged rounds break.
func (s *scene) requireCleanRules() {
	s.t.Helper()
	report, err := all.Audit(s.t.Context(), s.DB, func(string) {})
	require.NoError(s.t, err)
	for _, v := range report.Violations {
		assert.False(s.t, strings.Contains(v.Rule, "tournament") || strings.Contains(v.Rule, "prize") || strings.Contains(v.Rule, "payment"), v)
	}
}
