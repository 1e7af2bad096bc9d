package sim

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/engine"
)

// ErrNotExact is the cause when [Exact] has no way to an exact answer.
var ErrNotExact = errors.New("no exact answer")

// Method is how an exact answer was reached.
type Method string

// The methods.
const (
	ClosedForm  Method = "closed form"
	Enumeration Method = "enumeration"
)

// ExactResult is what [Exact] worked out.
type ExactResult struct {
	Table  string `json:"table"`
	Method Method `json:"method"`
	// Combinations counts the equally likely ways in which a main spin can go.
	Combinations float64 `json:"combinations"`

	Return
	FreeRate        float64 `json:"freeRate"`
	SpinsPerFeature float64 `json:"spinsPerFeature"`

	// LeavesOut names the limits that the answer ignores. They can only lower the true RTP.
	LeavesOut []string `json:"leavesOut"`
}

// ExactOptions matter only to an enumeration. Progress counts combinations.
type ExactOptions struct {
	// Limit, if set, lowers [MaxCombinations].
	Limit    float64
	Workers  int
	Progress Progress
}

// A spinValue is what one spin brings on average.
type spinValue struct {
	won    engine.Sources
	awards map[int]float64 // the chance of each number of free spins
}

// Exact works out a table's RTP without chance: in closed form if the game has
// no cascades, and otherwise by playing every combination of stops and cursors.
func Exact(ctx context.Context, table *engine.Table, o ExactOptions) (ExactResult, error) {
	rules := table.Rules()
	main, free, err := valueSpins(ctx, table, &rules, o)
	if err != nil {
		return ExactResult{}, fmt.Errorf("table %s: %w", table.ID(), err)
	}
	// Whether a free spin is played depends only on the spins before it, so
	// together they are worth their mean number times the mean of one.
	spins := meanFreeSpins(main.awards, free.awards, min(rules.FreeSpins.MaxSpins, engine.MaxSteps-1))
	addSources(&main.won, &free.won, spins)

	r := ExactResult{
		Table: table.ID(), Method: ClosedForm, Combinations: combinations(table, &rules, false),
		Return: newReturn(&rules, &main.won, 1), LeavesOut: leftOut(&rules),
	}
	if rules.Cascade.Enabled {
		r.Method = Enumeration
	}
	for _, award := range sorted(main.awards) {
		if award.spins > 0 {
			r.FreeRate += 100 * award.chance
		}
	}
	r.SpinsPerFeature = percent(spins, r.FreeRate)
	return r, nil
}

func valueSpins(ctx context.Context, table *engine.Table, rules *engine.Rules, o ExactOptions) (main, free spinValue, err error) {
	if !rules.Cascade.Enabled {
		return closedForm(table, rules, false), closedForm(table, rules, true), nil
	}
	count, err := newEnumerator(table, rules, o)
	if err != nil {
		return main, free, err
	}
	if main, err = count.spins(ctx, false); err == nil && rules.FreeSpins.Enabled {
		free, err = count.spins(ctx, true)
	}
	return main, free, err
}

// closedForm values a spin's first screen.
func closedForm(table *engine.Table, rules *engine.Rules, free bool) spinValue {
	value, phase := spinValue{awards: map[int]float64{}}, engine.MainSpin
	if free {
		phase = engine.FreeSpin
	}
	odds := FirstScreen(table, free)
	for _, prize := range odds.Prizes {
		won := prize.RTP / 100 * float64(rules.BetStep) * float64(rules.Multiplier(0, free))
		value.won.ByPhase[phase] += won
		value.won.BySymbol[rules.SymbolNamed(prize.Symbol)] += won
	}
	for count, share := range odds.Scatters {
		value.awards[rules.Award(count, free)] += share / 100
	}
	return value
}

// WithoutCascades returns the exact RTP that a table's first screens pay, in
// main and in free spins, if only their scatters award spins. It ignores the win cap.
func WithoutCascades(table *engine.Table) (base, freeSpins float64) {
	rules := table.Rules()
	main, free := closedForm(table, &rules, false), closedForm(table, &rules, true)
	spins := meanFreeSpins(main.awards, free.awards, min(rules.FreeSpins.MaxSpins, engine.MaxSteps-1))
	bet := float64(rules.BetStep)
	return percent(main.won.ByPhase[engine.MainSpin], bet), percent(spins*free.won.ByPhase[engine.FreeSpin], bet)
}

func leftOut(rules *engine.Rules) []string {
	limits := []string{fmt.Sprintf("the limit of %s minor units on a round's win", inPowers(float64(engine.MaxWin)))}
	if rules.WinCap > 0 {
		limits[0] = fmt.Sprintf("the win cap of %g bets", float64(rules.WinCap)/float64(rules.BetStep))
	}
	if rules.Cascade.Enabled && rules.FreeSpins.Enabled {
		limits = append(limits, fmt.Sprintf("the limit of %d steps in a round", engine.MaxSteps))
	}
	return limits
}
