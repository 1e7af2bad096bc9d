package engine_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// Package sim's exact answers are tested here, beside the naive evaluator that is their yardstick.

// An outlook is what one kind of spin brings on average.
type outlook struct {
	win, jackpot float64 // the jackpot on its first screen
	awards       map[int]float64
}

// everySpin plays a spin from every stop and cursor.
func (n naive) everySpin(free bool) outlook {
	on, first := n.Reels, engine.MainSpin
	if free {
		on, first, n.freeNo = orElse(n.FreeReels, n.Reels), engine.FreeSpin, 1
	}
	o := outlook{awards: map[int]float64{}}
	for paths, more := new(tree), true; more; more = paths.next() {
		spin := n
		spin.luck = luck{paths, paths}
		if spin.freeFactor = 1; free {
			spin.startFreeSpins()
		}
		spin.spin(on, first, first+1)
		p := paths.likelihood()
		o.win += p * float64(spin.round.Win)
		o.awards[spin.freeTotal] += p
		if spin.round.Steps[0].Jackpot {
			o.jackpot += p
		}
	}
	return o
}

// spinsToCome is the mean number of free spins that a round still plays.
func spinsToCome(played, awarded, most int, awards map[int]float64, known map[[2]int]float64) float64 {
	if played == awarded {
		return 0
	}
	spins, ok := known[[2]int{played, awarded}]
	if !ok {
		spins = 1
		for more, chance := range awards {
			spins += chance * spinsToCome(played+1, min(awarded+more, most), most, awards, known)
		}
		known[[2]int{played, awarded}] = spins
	}
	return spins
}

// smallGame is one whose spins are few enough for the naive evaluator, and which no cap touches.
func smallGame(t *rapid.T) (*engine.Game, naive) {
	for {
		p := randomPaytable(t, 3, 4)
		addFeatures(t, &p)
		p.MaxWinX = 0
		if p.Feature.FreeSpin.Multiplier[10_000] > 0 {
			p.Feature.FreeSpin.Multiplier = always(3)
		}
		if slices.Contains(p.Cascade.Multipliers, 10_000) {
			p.Cascade.Multipliers = []int64{3, 1}
		}
		table := tableFile{Reels: randomReels(t, p, 2)}
		if maybe(t, "freeReels") {
			table.FreeReels = randomReels(t, p, 1)
		}
		if p.Cascade.Enabled && p.Cascade.Refill != "strip" {
			table.CascadeReels = randomReels(t, p, 1)
			if p.Grid.Cols > 3 {
				continue
			}
		}
		if game, err := engine.Load(mustJSON(p), table.strips()); err == nil {
			n := newNaive(p, table)
			n.bet = game.BetStep()
			return game, n
		}
	}
}

func TestExactAnswersEqualTheNaiveEvaluatorsMeanOverEverySpin(t *testing.T) {
	t.Parallel()
	methods := map[sim.Method]int{}
	rapid.Check(t, func(rt *rapid.T) {
		game, n := smallGame(rt)
		table := midTable(rt, game)
		got, err := sim.Exact(t.Context(), table, sim.ExactOptions{})
		require.NoError(rt, err)
		methods[got.Method]++

		main, free := n.everySpin(false), outlook{}
		if game.Rules().FreeSpins.Enabled {
			free = n.everySpin(true)
		}
		var spins float64
		for awarded, chance := range main.awards {
			spins += chance * spinsToCome(0, awarded, game.Rules().FreeSpins.MaxSpins, free.awards, map[[2]int]float64{})
		}
		equal := func(what string, want, got float64) {
			require.InDelta(rt, want, got, 1e-9*math.Max(1, want), "%s\n%s\n%s", what, mustJSON(n.paytableFile), n.strips())
		}
		equal("RTP", 100*(main.win+spins*free.win)/float64(n.bet), got.RTP)
		equal("free rate", 100*(1-main.awards[0]), got.FreeRate)

		oneIn, err := sim.JackpotOneIn(table)
		require.NoError(rt, err)
		equal("jackpot", main.jackpot*oneIn, math.Ceil(main.jackpot-1e-9))
		require.Equal(rt, main.jackpot == 0, oneIn == 0)
	})
	require.Greater(t, min(methods[sim.ClosedForm], methods[sim.Enumeration]), 10)
}
