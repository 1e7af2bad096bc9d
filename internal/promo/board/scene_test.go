package board_test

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
	"github.com/slotd/slotd/internal/promo/board"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var (
	kinds = []board.Kind{board.Easy, board.Medium, board.Expert, board.Overall}
	goals = map[board.Kind]int{board.Easy: 2, board.Medium: 5, board.Expert: 10}
)

// scene is a fixture with boards, whose clock stands still, at first an hour before a midnight.
// Scenes share a database, whose loops serve them all, so they run in turn.
type scene struct {
	*fixture.Fixture
	t             *testing.T
	game          ids.Game
	now, midnight time.Time
	date          string
}

func newScene(t *testing.T) *scene {
	s := &scene{Fixture: fixture.New(t, testbed.SharedDB(t)), t: t, midnight: time.Date(2030, 2, 1, 0, 0, 0, 0, time.UTC), date: "2030-01-31"}
	s.game = s.Game(testbed.Dice)
	s.moveTo(s.midnight.Add(-time.Hour))
	s.OfferBoards(s.game)
	testbed.Exec(t, s.DB, `UPDATE board_day SET counted = TRUE, due_at = NULL`) // Its loop need not follow earlier scenes.
	return s
}

func (s *scene) moveTo(now time.Time) {
	s.now = now
	s.At(testbed.SharedDSN(s.t), now)
}

func (s *scene) play(p *fixture.Player, multiples ...int) {
	for _, multiple := range multiples {
		p.FinishForged(p.Forge(s.game, 100, multiple, s.now), s.now)
	}
}

// run makes an attempt that wins at the given cost, a second after whatever came before. Nothing follows it yet.
func (s *scene) run(p *fixture.Player, tier board.Kind, number, cost int) board.AttemptID {
	s.moveTo(s.now.Add(time.Second))
	id := p.Attempt(tier, number)
	s.play(p, append(make([]int, cost-1), goals[tier])...)
	return id
}

func (s *scene) complete(p *fixture.Player, tier board.Kind, number, cost int) board.AttemptID {
	id := s.run(p, tier, number, cost)
	s.FollowCompetitions()
	return id
}

func (s *scene) view(date string, viewer promo.Viewer) board.View {
	s.t.Helper()
	v, err := s.Boards().View(s.t.Context(), s.Merchant, board.Query{Date: date}, viewer)
	require.NoError(s.t, err)
	return v
}

func (s *scene) seenBy(p *fixture.Player) board.View {
	return s.view(s.date, promo.Viewer{Player: p.ID})
}

// listed returns each board as "uid:cost" in order of place.
func (s *scene) listed(date string) map[board.Kind][]string {
	all := map[board.Kind][]string{}
	for _, b := range s.view(date, promo.Viewer{Privileged: true}).Boards {
		for _, place := range b.Top {
			all[b.Kind] = append(all[b.Kind], line(place.Player, place.Cost))
		}
	}
	return all
}

func line(player ids.Player, cost int) string { return fmt.Sprint(player, ":", cost) }

func (s *scene) day() board.DayID {
	return testbed.Get[board.DayID](s.t, s.DB, `SELECT id FROM board_day WHERE merchant_id = ? AND day = ?`, s.Merchant, s.date)
}

// freeze takes the first day through its workflow.
func (s *scene) freeze() {
	s.t.Helper()
	s.Follow()
	require.Equal(s.t, promo.Done, fixture.Stage(s.Fixture, s.Boards().Close, s.day()))
	require.Equal(s.t, promo.Done, fixture.Stage(s.Fixture, s.Boards().Verify, s.day()))
	require.NoError(s.t, s.Boards().Freeze(s.t.Context(), s.day()))
}

func (s *scene) rewards(p *fixture.Player) []int {
	return testbed.Column[int](s.t, s.DB, `SELECT amount FROM payment WHERE uid = ? AND subject_code = 402 ORDER BY amount`, p.ID)
}

// requireCleanRules leaves out the rules of the money, which forged rounds break.
func (s *scene) requireCleanRules() {
	s.t.Helper()
	report, err := all.Audit(s.t.Context(), s.DB, func(string) {})
	require.NoError(s.t, err)
	for _, v := range report.Violations {
		assert.False(s.t, strings.Contains(v.Rule, "board") || strings.Contains(v.Rule, "reward"), v)
	}
}
