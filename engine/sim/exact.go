package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/engine"
)

// ErrNotExact is the cause when [Exact] has no way to an exact answer.
var ErrNotExact = errors.New("no exact answer")

// A refusal is [ErrNotExact] with its reason.
type refusal struct{ why error }

func refuse(why string) error { return refusal{errors.New(why)} }

func (r refusal) Error() string   { return ErrNotExact.Error() + ": " + r.why.Error() }
func (r refusal) Unwrap() []error { return []error{ErrNotExact, r.why} }

// WhyNotExact returns the reason of an [ErrNotExact], and for any other error nothing.
func WhyNotExact(err error) string {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.why.Error()
	}
	return ""
}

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

func (o ExactOptions) limit() float64 { return min(cmp.Or(o.Limit, MaxCombinations), MaxCombinations) }

// Exact works out a table's RTP without chance: in closed form where a kind of
// spin has one, and otherwise by playing every combination of stops and cursors.
func Exact(ctx context.Context, table *engine.Table, o ExactOptions) (ExactResult, error) {
	c := NewCounter(table)
	c.meansOnly = true
	return c.Exact(ctx, o)
}

// Exact is the function [Exact], but keeps what it enumerates for [Counter.Profile].
func (c *Counter) Exact(ctx context.Context, o ExactOptions) (ExactResult, error) {
	table, rules := c.table, c.rules
	main, free, method, err := c.valueSpins(ctx, o)
	if err != nil {
		return ExactResult{}, fmt.Errorf("table %s: %w", table.ID(), err)
	}
	won, spins := withFreeSpins(rules, &main, &free)
	r := ExactResult{
		Table: table.ID(), Method: method, Combinations: combinations(table, rules, false),
		Return: newReturn(rules, &won, 1), FreeRate: awardRate(main.awards), LeavesOut: leftOut(rules),
	}
	r.SpinsPerFeature = percent(spins, r.FreeRate)
	return r, nil
}

func (c *Counter) valueSpins(ctx context.Context, o ExactOptions) (main, free spinValue, _ Method, err error) {
	table, rules := c.table, c.rules
	if err := checkUnlinked(rules); err != nil {
		return main, free, "", err
	}
	main, free = firstScreens(table, rules)
	mainOpen, freeOpen := main.whyOpen(rules), ""
	if rules.FreeSpins.Enabled {
		freeOpen = free.whyOpen(rules.In(true))
	}
	if mainOpen+freeOpen == "" {
		return main, free, ClosedForm, nil
	}
	count := &enumerator{Counter: c, options: o}
	if err := cmp.Or(count.plan(false, mainOpen), count.plan(true, freeOpen)); err != nil {
		return main, free, "", err
	}
	if mainOpen != "" {
		main, err = count.value(ctx, false)
	}
	if freeOpen != "" && err == nil {
		free, err = count.value(ctx, true)
	}
	return main, free, Enumeration, err
}

func checkUnlinked(rules *engine.Rules) error {
	if why := whyLinked(rules); why != "" {
		return refuse(why + " make each free spin depend on all before it")
	}
	return nil
}

func leftOut(rules *engine.Rules) []string {
	limits := []string{fmt.Sprintf("the limit of %s minor units on a round's win", inPowers(float64(engine.MaxWin)))}
	if rules.WinCap > 0 {
		limits[0] = fmt.Sprintf("the win cap of %.10g bets", float64(rules.WinCap)/float64(rules.BetStep))
	}
	if rules.FreeSpins.Enabled && (rules.Cascade.Enabled || rules.In(true).Cascade.Enabled || rules.FreeSpins.MaxSpins >= engine.MaxSteps) {
		limits = append(limits, fmt.Sprintf("the limit of %d steps in a round", engine.MaxSteps))
	}
	return limits
}
