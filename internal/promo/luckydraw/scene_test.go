package luckydraw_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// scene is a fixture whose clock stands still, at first at noon on the last day but one of a month.
// Scenes share a database, whose loops serve them all, so they run in turn.
type scene struct {
	*fixture.Fixture
	t    *testing.T
	game ids.Game
	now  time.Time
}

func newScene(t *testing.T) *scene {
	s := &scene{Fixture: fixture.New(t, testbed.SharedDB(t)), t: t, now: time.Date(2030, 1, 30, 12, 0, 0, 0, time.UTC)}
	s.game = s.Game(testbed.Blank)
	s.pass(0)
	return s
}

func (s *scene) pass(d time.Duration) {
	s.now = s.now.Add(d)
	s.At(testbed.SharedDSN(s.t), s.now)
}

func (s *scene) player() *fixture.Player { return s.Launch(s.game, 0) }

// seenBy returns the merchant's newest campaign.
func (s *scene) seenBy(p *fixture.Player) luckydraw.View {
	s.t.Helper()
	views, err := s.Campaigns().Views(s.t.Context(), p.Record())
	require.NoError(s.t, err)
	return views[0]
}

func (s *scene) odds(p *fixture.Player) map[string]int64 {
	weights := map[string]int64{}
	for _, slice := range s.seenBy(p).Wheel {
		weights[slice.Code] = slice.Weight
	}
	return weights
}

func (s *scene) books(id luckydraw.CampaignID) luckydraw.Books {
	s.t.Helper()
	books, err := s.Campaigns().Books(s.t.Context(), id)
	require.NoError(s.t, err)
	return books
}

// race makes n requests at once, and counts their errors by text. Successes count under "".
func race(n int, request func(i int) error) map[string]int {
	errs, counts := make([]error, n), map[string]int{}
	testbed.Race(n, func(i int) { errs[i] = request(i) })
	for _, err := range errs {
		if err == nil {
			counts[""]++
		} else {
			counts[err.Error()]++
		}
	}
	return counts
}

// ladder has tiers, lists, a lock, a range and a stock.
const ladder = `
	"rules": [{"on": "event", "kind": "deposit", "points": 60}],
	"blacklist": {"players": ["cheat", "both"], "award": "none"},
	"whitelist": {"players": ["vip", "both"], "award": "car"},
	"tiers": [{"points": 100, "awards": ["coin", "purse", "car"]}, {"points": 180, "awards": ["purse", "car"]}],
	"awards": [
		{"code": "none", "name": "Nothing", "kind": "nothing"},
		{"code": "points", "name": "Points", "kind": "points", "amount": 1, "upTo": 4, "weight": 600},
		{"code": "coin", "name": "Coin", "kind": "money", "amount": 10, "weight": 300},
		{"code": "purse", "name": "Purse", "kind": "money", "amount": 100, "weight": 93, "tree": "later"},
		{"code": "car", "name": "Car", "kind": "goods", "amount": 1, "cost": 1000, "weight": 7, "stock": 1}],
	"trees": [{"name": "later", "nodes": [
		{"id": "today", "check": "draws_today", "atLeast": 2, "yes": "won", "no": "ever"},
		{"id": "ever", "check": "draws_total", "atLeast": 3, "yes": "won", "no": "small"},
		{"id": "won", "give": "drawn"}, {"id": "small", "give": "coin"}]}],
	"fallback": "points"`
