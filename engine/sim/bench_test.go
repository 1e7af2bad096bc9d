package sim_test

import (
	"errors"
	"flag"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

var games = flag.String("games", "../../math/*/v*", "the game folders to benchmark: patterns, with commas between them")

// eachTable runs a benchmark on the mid table of every style of the games.
func eachTable(b *testing.B, run func(*testing.B, *engine.Table)) {
	for pattern := range strings.SplitSeq(*games, ",") {
		folders, err := filepath.Glob(pattern)
		require.NoError(b, err)
		require.NotEmpty(b, folders, "no folder matches %s", pattern)
		for _, folder := range folders {
			game := loadFolder(b, folder)
			for _, style := range game.Styles() {
				table, _ := game.TableFor(style, engine.Mid)
				b.Run(filepath.Join(game.ID(), filepath.Base(folder), table.ID()), func(b *testing.B) { run(b, table) })
			}
		}
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkRounds is the whole simulator on one core, with all of its counting. An op is a round.
func BenchmarkRounds(b *testing.B) {
	eachTable(b, func(b *testing.B, table *engine.Table) {
		b.ReportAllocs()
		before := cpuTime(b)
		_, err := sim.MonteCarlo(b.Context(), table, sim.Options{Rounds: int64(b.N), Workers: 1})
		require.NoError(b, err)
		rate := float64(b.N) / 1e6 / (cpuTime(b) - before).Seconds()
		b.StopTimer()
		b.ReportMetric(rate, "Mrounds/cpu-s")
		b.ReportMetric(rate*screensPerRound(table), "Mscreens/cpu-s")
	})
}

// screensPerRound counts, in a sample, the steps on which reels move.
func screensPerRound(table *engine.Table) float64 {
	const rounds = 20_000
	var screens float64
	bet := table.Rules().BetStep
	for n := range rounds {
		for step := range table.Steps(engine.Seed{byte(n), byte(n >> 8)}, bet) {
			if step.Phase <= engine.FreeCascade || step.Phase == engine.Respin {
				screens++
			}
		}
	}
	return screens / rounds
}

// BenchmarkExact times the exact answer on one core, or the refusal of one.
func BenchmarkExact(b *testing.B) {
	eachTable(b, func(b *testing.B, table *engine.Table) {
		var counted float64
		before := cpuTime(b)
		for b.Loop() {
			result, err := sim.Exact(b.Context(), table, sim.ExactOptions{Workers: 1})
			if !errors.Is(err, sim.ErrNotExact) {
				require.NoError(b, err)
			}
			if result.Method == sim.Enumeration {
				counted += result.Combinations
			}
		}
		if counted > 0 {
			b.ReportMetric(counted/1e6/(cpuTime(b)-before).Seconds(), "Mcombinations/cpu-s")
		}
	})
}
