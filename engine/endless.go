package engine

import (
	"fmt"
	"iter"
	"slices"
)

// The search for an endless cascade is bounded, so that loading stays quick,
// and repeatable, so that a file which loads once loads always.
const (
	searchStarts  = 10_000
	searchScreens = 100_000
)

// A start is all the chance in one spin: after it, the cascade is determined.
type start struct{ stops, cursors positions }

// checkCascadesEnd looks for a spin that fills a whole round with its cascade.
// What it finds can really happen, but on long strips it can miss a rare one.
func (t *Table) checkCascadesEnd() error {
	if !t.rules.cascade.enabled {
		return nil
	}
	if err := t.searchEndless(false); err != nil {
		return err
	}
	if t.freeSpinsCascadeDifferently() {
		if err := t.searchEndless(true); err != nil {
			return fmt.Errorf("in free spins, %w", err)
		}
	}
	return nil
}

func (t *Table) freeSpinsCascadeDifferently() bool {
	r := t.rules
	scattersStay := r.cascade.scattersEveryScreen && !r.freeSpins.retrigger
	return r.freeSpins.enabled && (scattersStay || !slices.EqualFunc(t.main.landing, t.free.landing, slices.Equal))
}

func (t *Table) searchEndless(free bool) error {
	r, set := t.rules, t.reelSet(free)
	var v verdict
	screens := 0
	for from := range set.starts(r.cascade.refillFromStop) {
		if r.cascade.refillFromStop {
			from.cursors = from.stops
		}
		length := r.cascadeLength(&v, set, from, free)
		if length > MaxSteps {
			return fmt.Errorf("a cascade can go on for ever: from stops %v and refill cursors %v it still wins after %d screens",
				from.stops[:r.cols], from.cursors[:r.cols], MaxSteps)
		}
		if screens += length; screens >= searchScreens {
			break
		}
	}
	return nil
}

// cascadeLength counts a spin's screens, giving up at one more than MaxSteps.
func (r *rules) cascadeLength(v *verdict, set *reelSet, from start, free bool) int {
	var s screen
	s.land(set.landing, &from.stops, r.rows)
	for screenNo := range MaxSteps {
		if r.judge(v, &s, screenNo, free); v.gone == 0 {
			return screenNo + 1
		}
		s.cascade(v.gone, set.refill, &from.cursors, r.rows)
	}
	return MaxSteps + 1
}

// starts yields every start if there are few, and otherwise a sample.
func (set *reelSet) starts(stopsOnly bool) iter.Seq[start] {
	stops, cursors := set.landing.combinations(), set.refill.combinations()
	if stopsOnly {
		cursors = 1
	}
	if stops*cursors > searchStarts {
		return set.sampleStarts
	}
	return func(yield func(start) bool) {
		for i := range stops * cursors {
			if !yield(start{set.landing.combination(i % stops), set.refill.combination(i / stops)}) {
				return
			}
		}
	}
}

func (set *reelSet) sampleStarts(yield func(start) bool) {
	// One strip copied to several reels is the usual cause: once they are in
	// step they stay so. Chance would seldom line them up, so try that first.
	inStep := len(set.landing[0])
	for i := range inStep {
		if !yield(start{set.landing.allAt(i), set.refill.allAt(i)}) {
			return
		}
	}
	random := newStream(Seed{})
	for range searchStarts - inStep {
		if !yield(start{random.positions(set.landing), random.positions(set.refill)}) {
			return
		}
	}
}

// combinations counts the ways in which the reels can stop, as far as the
// search cares.
func (on reels) combinations() int {
	count := 1
	for _, strip := range on {
		count = min(count*len(strip), searchStarts+1)
	}
	return count
}

func (on reels) combination(i int) (at positions) {
	for col, strip := range on {
		at[col], i = i%len(strip), i/len(strip)
	}
	return at
}

func (on reels) allAt(i int) (at positions) {
	for col, strip := range on {
		at[col] = i % len(strip)
	}
	return at
}
