package tournament_test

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
	"github.com/slotd/slotd/internal/promo/tournament"
)

// played is a round, or an event, as the model knows it.
type played struct {
	id                ids.Round
	player            *fixture.Player
	game              ids.Game
	bet               money.Amount
	multiple          int
	started, finished time.Time
}

// rank is the plain model. It returns "uid:score" in order of place.
func rank(plan tournament.Plan, history []*played) (ranking []string) {
	type result struct {
		player        ids.Player
		score, rounds int
		at            time.Time
	}
	var results []*result
	for _, r := range history { // In order of start.
		counts := r.game == "" && plan.Scoring == tournament.Events || slices.Contains(plan.Games, r.game) && r.bet >= plan.LeastBet
		if !counts || r.started.Before(plan.StartsAt) || !r.started.Before(plan.EndsAt) {
			continue
		}
		if !slices.ContainsFunc(results, func(e *result) bool { return e.player == r.player.ID }) {
			results = append(results, &result{player: r.player.ID})
		}
		e, worth := results[slices.IndexFunc(results, func(e *result) bool { return e.player == r.player.ID })], 100*r.multiple
		if r.finished.IsZero() || !r.finished.Before(plan.EndsAt.Add(time.Duration(plan.GraceSeconds)*time.Second)) {
			worth = 0
		}
		switch e.rounds++; {
		case plan.Scoring == tournament.Events:
			e.score, e.at = e.score+1, r.started
		case plan.Scoring == tournament.BestMultiple && worth > e.score:
			e.score, e.at = worth, r.started
		case plan.Scoring == tournament.SumOfMultiples && e.rounds <= plan.Rounds && worth > 0:
			e.score, e.at = e.score+worth, r.started
		}
	}
	slices.SortFunc(results, func(a, b *result) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.at.Compare(b.at), cmp.Compare(a.player, b.player))
	})
	for _, e := range results {
		if e.score > 0 {
			ranking = append(ranking, fmt.Sprint(e.player, ":", e.score))
		}
	}
	return ranking
}

// Time moves in whole minutes, so that many rounds start together, on the window's ends, and at midnight.
func TestRankingIsThePlainModels(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice, s := rand.New(rand.NewPCG(seed, 0)), newScene(t)
			games := []ids.Game{s.game, s.Game(testbed.Dice), s.Game(testbed.Dice)}
			var players []*fixture.Player
			for range 6 {
				players = append(players, s.Launch(s.game, 0))
			}
			base := tournament.Plan{StartsAt: s.now.Add(2 * time.Minute), EndsAt: s.now.Add(10 * time.Minute), Prizes: podium}
			best, sum, events := base, base, base
			best.Scoring, best.Games, best.LeastBet, best.GraceSeconds = tournament.BestMultiple, games[:2], 100, 120
			sum.Scoring, sum.Games, sum.GraceSeconds, sum.Rounds = tournament.SumOfMultiples, games[:2], 60, 4
			events.Scoring, events.EventKind = tournament.Events, "kill"
			eventsID := s.AddTournament(events)
			plans := map[tournament.ID]tournament.Plan{s.AddTournament(best): best, s.AddTournament(sum): sum, eventsID: events}

			var history []*played
			for range 14 {
				for range 22 {
					p, game := players[dice.IntN(len(players))], games[dice.IntN(len(games))]
					open := slices.IndexFunc(history, func(r *played) bool { return r.player == p && r.game == game && r.finished.IsZero() })
					r := &played{player: p, started: s.now}
					switch {
					case dice.IntN(8) == 0:
						_, err := s.Tournaments().Report(t.Context(), tournament.Event{Tournament: eventsID, ID: testbed.Name(), Kind: "kill", Player: p.Record()})
						require.Equal(t, s.now.Before(base.StartsAt) || !s.now.Before(base.EndsAt), err != nil, "%v", err)
						history = append(history, r)
						continue
					case open >= 0:
						r = history[open]
					default:
						r.game, r.bet, r.multiple = game, []money.Amount{20, 100, 200}[dice.IntN(3)], []int{0, 0, 2, 2, 5, 10}[dice.IntN(6)]
						r.id, history = p.Forge(game, r.bet, r.multiple, s.now), append(history, r)
					}
					if dice.IntN(3) > 0 {
						r.finished = s.now
						p.FinishForged(r.id, s.now)
					}
				}
				if dice.IntN(4) == 0 {
					require.NoError(t, s.Redis.FlushAll(t.Context()).Err())
				}
				if dice.IntN(2) == 0 {
					s.FollowCompetitions()
					for id, plan := range plans {
						require.Equal(t, rank(plan, history), s.ranking(id), "the live %s at %s", plan.Scoring, s.now)
					}
				}
				s.pass(time.Minute)
			}

			s.pass(promo.CommitMargin)
			for id, plan := range plans {
				s.Settle(id)
				want := rank(plan, history)
				require.Equal(t, want, s.ranking(id), "the final %s", plan.Scoring)
				require.Equal(t, want[:min(3, len(want))], testbed.Column[string](t, s.DB, `
					SELECT CONCAT(uid, ':', score) FROM tournament_prize JOIN tournament_entry USING (tournament_id, uid)
					WHERE tournament_id = ? ORDER BY place`, id))
			}
			s.requireCleanRules()
		})
	}
}
