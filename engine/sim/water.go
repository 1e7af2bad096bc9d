package sim

import (
	"context"
	"fmt"
	"math"

	"github.com/slotd/slotd/engine"
)

// WaterOptions are an operator's settings, and how long to play under them.
type WaterOptions struct {
	Style string
	// Target is an RTP in 1/10000 of the bet: 9650 is 96.5%.
	Target int64
	// Threshold is the level, in bets, beyond which the low or the high table plays.
	Threshold int64

	Seed     uint64
	Rounds   int64
	Progress Progress
}

// WaterResult is what [Water] saw. Levels are in bets, and positive when players are owed.
type WaterResult struct {
	Style     string  `json:"style"`
	Target    float64 `json:"target"`
	Threshold int64   `json:"threshold"`
	Seed      uint64  `json:"seed"`
	Rounds    int64   `json:"rounds"`

	RTP         float64       `json:"rtp"`
	Convergence []Convergence `json:"convergence"`
	Tables      []TableShare  `json:"tables"`
	// Switches counts the changes from one table to another.
	Switches int64 `json:"switches"`

	LowestLevel  float64 `json:"lowestLevel"`
	HighestLevel float64 `json:"highestLevel"`
	// Swing is the root mean square of the level.
	Swing float64 `json:"swing"`

	// Levels is read in even steps, and RTPs, the return so far, in growing ones.
	Levels []Point `json:"levels"`
	RTPs   []Point `json:"rtps"`
}

// Convergence says from which round on the return so far stayed within so many
// points of the target. That is 0 if it was further off at the end.
type Convergence struct {
	Within float64 `json:"within"`
	From   int64   `json:"from"`
}

// TableShare is the share of rounds that one table played.
type TableShare struct {
	Table string  `json:"table"`
	Share float64 `json:"share"`
}

// tolerances are the distances of [Convergence], in points, nearest first.
var tolerances = [...]float64{0.05, 0.1, 0.5, 1}

const levelReadings = 400

// Water plays a style's tables as the server does in water mode, with every
// bet the same. Each round depends on the last, so it uses one core.
func Water(ctx context.Context, game *engine.Game, o WaterOptions) (WaterResult, error) {
	b, err := newLevelRun(game, o)
	if err != nil {
		return WaterResult{}, err
	}
	r := WaterResult{Style: o.Style, Target: float64(o.Target) / 100, Threshold: o.Threshold, Seed: o.Seed, Rounds: o.Rounds}
	levelStep := max(1, o.Rounds/levelReadings)
	nextLevel, nextRTP := levelStep, min(1000, o.Rounds)
	for b.rounds < o.Rounds {
		if err := context.Cause(ctx); err != nil {
			return WaterResult{}, err
		}
		b.playUntil(min(nextLevel, nextRTP, b.rounds+partRounds*waveParts))
		r.RTP = r.Target - percent(b.level, b.bet*float64(b.rounds))
		if b.rounds == nextLevel {
			r.Levels, nextLevel = append(r.Levels, Point{b.rounds, b.level / b.bet}), nextLevel+levelStep
		}
		if b.rounds == nextRTP {
			r.RTPs, nextRTP = append(r.RTPs, Point{b.rounds, r.RTP}), min(nextRTP+nextRTP/25, o.Rounds)
		}
		o.Progress.report(b.rounds, o.Rounds)
	}
	b.describe(&r)
	return r, nil
}

// A levelRun is a water level and the tables that it steers. Its amounts are in
// 1/10000 of a minor unit, as the server's are, and so whole.
type levelRun struct {
	run    engine.Run
	tables [3]*engine.Table // by tier
	// inflow is what a round adds before its wins: the target's part of the bet, less the jackpot's.
	bet, inflow, threshold float64

	rounds, switches       int64
	played                 [3]int64
	current                int
	level, lowest, highest float64
	levelSquare            float64
	lastOutside            [len(tolerances)]int64
}

func newLevelRun(game *engine.Game, o WaterOptions) (*levelRun, error) {
	rules := game.Rules()
	bet := float64(rules.BetStep)
	b := &levelRun{bet: 10_000 * bet, inflow: bet * float64(o.Target-rules.Jackpot.Contribution), current: 1}
	b.threshold = b.bet * float64(o.Threshold)
	b.run.Reset(forWater.seed(o.Seed, 0))
	for i, tier := range engine.Tiers() {
		var ok bool
		if b.tables[i], ok = game.TableFor(o.Style, tier); !ok {
			return nil, fmt.Errorf("the game has no style %q: it has %q", o.Style, game.Styles())
		}
	}
	return b, b.check(o)
}

// statedSlack is how far a table's stated RTP, which is an estimate, may be from the truth.
const statedSlack = 20

func (b *levelRun) check(o WaterOptions) error {
	low, high := b.tables[0], b.tables[2]
	least, hasLeast := low.StatedRTP()
	most, hasMost := high.StatedRTP()
	switch target := float64(o.Target) / 100; {
	case low == high:
		return fmt.Errorf("the style %s has only the table %s, so there is nothing to steer", o.Style, low.ID())
	case o.Target < 1 || o.Target > 10_000:
		return fmt.Errorf("want a target above 0%% and up to 100%%, not %g%%", target)
	case hasLeast && o.Target < least-statedSlack:
		return fmt.Errorf("a target of %g%% is out of reach: the lowest table, %s, states %g%%", target, low.ID(), float64(least)/100)
	case hasMost && o.Target > most+statedSlack:
		return fmt.Errorf("a target of %g%% is out of reach: the highest table, %s, states %g%%", target, high.ID(), float64(most)/100)
	case o.Threshold < 0:
		return fmt.Errorf("the threshold of %d bets is negative", o.Threshold)
	}
	return checkRounds(o.Rounds)
}

func (b *levelRun) playUntil(rounds int64) {
	for b.rounds < rounds {
		tier := 1
		switch engine.TierAt(b.level, b.threshold) {
		case engine.Low:
			tier = 0
		case engine.High:
			tier = 2
		}
		b.switches += oneIf(b.tables[tier] != b.tables[b.current])
		b.current = tier
		b.played[tier]++
		b.rounds++

		b.level += b.inflow - 10_000*float64(b.run.Round(b.tables[tier]).Win)
		b.lowest, b.highest = min(b.lowest, b.level), max(b.highest, b.level)
		b.levelSquare += b.level * b.level
		for i := 0; i < len(tolerances) && 100*math.Abs(b.level) > tolerances[i]*b.bet*float64(b.rounds); i++ {
			b.lastOutside[i] = b.rounds
		}
	}
}

func (b *levelRun) describe(r *WaterResult) {
	r.Switches, r.LowestLevel, r.HighestLevel = b.switches, b.lowest/b.bet, b.highest/b.bet
	r.Swing = math.Sqrt(b.levelSquare/float64(b.rounds)) / b.bet
	for i, within := range tolerances {
		from := b.lastOutside[i] + 1
		if from > b.rounds {
			from = 0
		}
		r.Convergence = append(r.Convergence, Convergence{within, from})
	}
	for i, table := range b.tables {
		// A style that lacks a tier plays its mid table twice over.
		if i == 0 || table != b.tables[i-1] {
			r.Tables = append(r.Tables, TableShare{Table: table.ID()})
		}
		r.Tables[len(r.Tables)-1].Share += percent(float64(b.played[i]), float64(b.rounds))
	}
}
