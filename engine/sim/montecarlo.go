package sim

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/engine"
)

// MaxRounds is the most rounds that one study plays.
const MaxRounds int64 = 1_000_000_000_000

// Rounds are played in parts, and parts in waves. Precision is looked at only
// between waves, so that a run stops at the same round on any machine.
const (
	partRounds = 1 << 14
	waveParts  = 1 << 7
)

// Options say how much to play.
type Options struct {
	Seed uint64
	// Rounds is how many to play, or with Precision the most.
	Rounds int64
	// Precision, if set, ends the run once the RTP's interval is within so many points either side.
	Precision float64
	// Confidence is the level of every interval.
	Confidence Confidence
	// Workers is the number of goroutines. 0 means one to a core.
	Workers  int
	Progress Progress
}

// MonteCarlo plays rounds on a table, and sums them up.
func MonteCarlo(ctx context.Context, table *engine.Table, o Options) (Result, error) {
	if err := cmp.Or(checkRounds(o.Rounds), o.Confidence.Check()); err != nil {
		return Result{}, err
	}
	rules := table.Rules()
	scale := newScale(rules.BetStep)
	wave := make([]tally, min(waveParts, partsOf(o.Rounds)))
	var sum tally
	for sum.rounds < o.Rounds {
		done := sum.rounds
		wave = wave[:min(int64(len(wave)), partsOf(o.Rounds-done))]
		err := inParallel(ctx, o.Workers, len(wave), func(run *engine.Run, i int) {
			first := done + int64(i)*partRounds
			run.Reset(forRounds.seed(o.Seed, first/partRounds))
			wave[i] = play(run, table, scale, min(partRounds, o.Rounds-first))
		})
		if err != nil {
			return Result{}, err
		}
		for i := range wave {
			sum.merge(&wave[i])
		}
		needed := o.roundsNeeded(&sum, rules.BetStep)
		o.Progress.report(sum.rounds, needed)
		if sum.rounds >= needed {
			break
		}
	}
	return sum.result(table.ID(), &rules, o), nil
}

func checkRounds(rounds int64) error {
	if rounds < 1 || rounds > MaxRounds {
		return fmt.Errorf("want 1 to %d rounds, not %d", MaxRounds, rounds)
	}
	return nil
}

func partsOf(rounds int64) int64 { return (rounds + partRounds - 1) / partRounds }

// roundsNeeded is the length of the whole run, as far as the rounds so far can tell.
func (o Options) roundsNeeded(sum *tally, bet int64) int64 {
	if o.Precision <= 0 {
		return o.Rounds
	}
	margin := sum.margin(bet, o.Confidence)
	if margin <= o.Precision {
		return sum.rounds
	}
	// The interval narrows with the square root of the rounds.
	ratio := margin / o.Precision
	return int64(min(float64(sum.rounds)*ratio*ratio+1, float64(o.Rounds)))
}
