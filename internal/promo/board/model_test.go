package board_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
)

// model is one day of the boards, worked out afresh each time from all that happened.
type model struct {
	end      time.Time
	entrants []*fixture.Player
	attempts []*modelAttempt
	rounds   *[]*modelRound
}

type modelAttempt struct {
	id        board.AttemptID
	player    *fixture.Player
	tier      board.Kind
	from, to  time.Time
	withdrawn bool
}

type modelRound struct {
	id                ids.Round
	player            *fixture.Player
	bet               money.Amount
	multiple          int
	started, finished time.Time
}

type key struct {
	cost    int
	at      time.Time
	entryNo int
}

func (k key) compare(other key) int {
	return cmp.Or(cmp.Compare(k.cost, other.cost), k.at.Compare(other.at), cmp.Compare(k.entryNo, other.entryNo))
}

func (m *model) result(a *modelAttempt) (k key, won bool) {
	k.entryNo = slices.Index(m.entrants, a.player)
	for _, r := range *m.rounds {
		if r.player == a.player && r.bet >= 100 && !r.started.Before(a.from) && r.started.Before(a.to) {
			k.cost, k.at = k.cost+1, r.started
			if r.multiple >= goals[a.tier] && !r.finished.IsZero() && r.finished.Before(m.end.Add(board.Grace)) {
				return k, !a.withdrawn
			}
		}
	}
	return k, false
}

func (m *model) best(p *fixture.Player, kind board.Kind) (best key, has bool) {
	if kind == board.Overall {
		for _, tier := range kinds[:3] {
			k, has := m.best(p, tier)
			if !has {
				return best, false
			}
			best = key{best.cost + k.cost, slices.MaxFunc([]time.Time{best.at, k.at}, time.Time.Compare), k.entryNo}
		}
		return best, true
	}
	for _, a := range m.attempts {
		if a.player != p || a.tier != kind {
			continue
		}
		if k, won := m.result(a); won && (!has || k.compare(best) < 0) {
			best, has = k, true
		}
	}
	return best, has
}

func (m *model) boards() map[board.Kind][]string {
	all := map[board.Kind][]string{}
	for _, kind := range kinds {
		var keys []key
		for _, p := range m.entrants {
			if k, has := m.best(p, kind); has {
				keys = append(keys, k)
			}
		}
		slices.SortFunc(keys, key.compare)
		for _, k := range keys[:min(len(keys), board.Places)] {
			all[kind] = append(all[kind], line(m.entrants[k.entryNo].ID, k.cost))
		}
	}
	return all
}

// start asks for an attempt, which must be granted exactly when the model allows it.
func (m *model) start(s *scene, p *fixture.Player, tier int) {
	made, allowed := 0, tier == 0
	var last *modelAttempt
	for _, a := range m.attempts {
		if a.player == p {
			if last = a; a.tier == kinds[tier] {
				made++
			}
		}
	}
	if !allowed {
		_, allowed = m.best(p, kinds[tier-1])
	}
	started, err := s.Boards().Start(s.t.Context(), p.Record(), kinds[tier], made+1)
	require.Equal(s.t, allowed && made < board.AttemptsPerTier, err == nil, "%v", err)
	if err != nil {
		return
	}
	if last == nil {
		m.entrants = append(m.entrants, p)
	} else {
		last.to = s.now
	}
	m.attempts = append(m.attempts, &modelAttempt{id: started.ID, player: p, tier: kinds[tier], from: s.now, to: m.end})
}

// Time moves in steps of five minutes, so that many results tie, and some rounds start or finish exactly at midnight or the end of the grace.
func TestBoardsAreThePlainModels(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice, s := rand.New(rand.NewPCG(seed, 0)), newScene(t)
			var players []*fixture.Player
			for range 14 {
				players = append(players, s.Launch(s.game, 0))
			}
			var rounds []*modelRound
			first, second := &model{end: s.midnight, rounds: &rounds}, &model{end: s.midnight.AddDate(0, 0, 1), rounds: &rounds}

			for step := -9; step <= 3; step++ {
				s.moveTo(s.midnight.Add(time.Duration(step) * 5 * time.Minute))
				today := map[bool]*model{true: first, false: second}[step < 0]
				dice.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
				for _, p := range players[:11] {
					tier := slices.IndexFunc(kinds[:3], func(k board.Kind) bool { _, has := today.best(p, k); return !has })
					if tier < 0 || dice.IntN(5) == 0 {
						tier = dice.IntN(3)
					}
					today.start(s, p, tier)
				}
				for range 40 {
					p := players[dice.IntN(len(players))]
					i := slices.IndexFunc(rounds, func(r *modelRound) bool { return r.player == p && r.finished.IsZero() })
					if i < 0 {
						r := &modelRound{player: p, bet: []money.Amount{20, 100, 100, 200}[dice.IntN(4)], multiple: []int{0, 2, 5, 10, 10}[dice.IntN(5)], started: s.now}
						r.id, rounds, i = p.Forge(s.game, r.bet, r.multiple, s.now), append(rounds, r), len(rounds)
					}
					if dice.IntN(4) > 0 {
						rounds[i].finished = s.now
						p.FinishForged(rounds[i].id, s.now)
					}
				}
				s.FollowCompetitions()
				a := today.attempts[dice.IntN(len(today.attempts))]
				_, won := today.result(a)
				require.Equal(t, won, s.Boards().Withdraw(t.Context(), testbed.Author, a.id) == nil)
				a.withdrawn = a.withdrawn || won
				require.Equal(t, first.boards(), s.listed(s.date), "at %s", s.now)
			}

			s.moveTo(s.now.Add(promo.CommitMargin))
			s.freeze()
			require.Equal(t, first.boards(), s.listed(s.date))
			require.Equal(t, second.boards(), s.listed(""))
			require.Len(t, first.boards()[board.Easy], board.Places, "the play fills a board")
			require.NotEmpty(t, first.boards()[board.Overall])
			s.requireCleanRules()
		})
	}
}
