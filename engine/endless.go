package engine

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// ErrEndless is the cause when strips are found on which a spin never ends.
var ErrEndless = errors.New("a cascade can go on for ever")

// The search for an endless cascade is bounded, so that loading stays quick,
// and repeatable, so that a file which loads once loads always.
const (
	searchStarts  = 10_000
	searchScreens = 100_000
)

// checkCascadesEnd looks for a spin that fills a whole round with its cascade.
// What it finds can really happen, but on long strips it can miss a rare one.
func (t *Table) checkCascadesEnd() error {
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
	scattersStay := r.Cascade.ScattersEveryScreen && !r.FreeSpins.Retrigger
	return r.FreeSpins.Enabled && (r.free != r || scattersStay || !slices.EqualFunc(t.main.landing, t.free.landing, slices.Equal))
}

func (t *Table) searchEndless(free bool) error {
	r := t.reelSet(free).rules
	if !r.Cascade.Enabled {
		return nil
	}
	spinner, screens := t.Spinner(free), 0
	for from := range t.reelSet(free).starts(r.Cascade.RefillFromStop) {
		length := spinner.Spin(&from).Screens
		if length > MaxSteps {
			return spinner.Endless(from)
		}
		if screens += length; screens >= searchScreens {
			break
		}
	}
	return nil
}

// Endless describes a start of a main spin whose cascade was found to go on for ever.
func (t *Table) Endless(from Start) error { return t.Spinner(false).Endless(from) }

// Endless describes a start whose cascade was found to go on for ever.
func (s *Spinner) Endless(from Start) error {
	if s.rules.Cascade.RefillFromStop {
		from.Cursors = from.Stops
	}
	return fmt.Errorf("%w: from stops %v and refill cursors %v it still wins after %d screens",
		ErrEndless, from.Stops[:s.rules.Cols], from.Cursors[:s.rules.Cols], MaxSteps)
}

// starts yields every start if there are few, and otherwise a sample.
func (set *reelSet) starts(stopsOnly bool) iter.Seq[Start] {
	stops, cursors := set.landing.combinations(), set.refill.combinations()
	if stopsOnly {
		cursors = 1
	}
	if stops*cursors > searchStarts {
		return set.sampleStarts
	}
	return func(yield func(Start) bool) {
		for i := range stops * cursors {
			if !yield(Start{set.landing.combination(i % stops), set.refill.combination(i / stops)}) {
				return
			}
		}
	}
}

func (set *reelSet) sampleStarts(yield func(Start) bool) {
	// One strip copied to several reels is the usual cause: once they are in
	// step they stay so. Chance would seldom line them up, so try that first.
	inStep := len(set.landing[0])
	for i := range inStep {
		if !yield(Start{set.landing.allAt(i), set.refill.allAt(i)}) {
			return
		}
	}
	random := newStream(Seed{})
	for range searchStarts - inStep {
		var from Start
		random.positions(set.landing, &from.Stops)
		random.positions(set.refill, &from.Cursors)
		if !yield(from) {
			return
		}
	}
}

// combinations counts the ways in which the reels can stop, as far as the
// search cares.
func (on Reels) combinations() int {
	count := 1
	for _, strip := range on {
		count = min(count*len(strip), searchStarts+1)
	}
	return count
}

func (on Reels) combination(i int) (at Positions) {
	for col, strip := range on {
		at[col], i = i%len(strip), i/len(strip)
	}
	return at
}

func (on Reels) allAt(i int) (at Positions) {
	for col, strip := range on {
		at[col] = i % len(strip)
	}
	return at
}
