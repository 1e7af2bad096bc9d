package engine

import (
	"fmt"
	"slices"
)

// This file has what a test lab needs of the engine, and live play does not.

// A Stream hands out a seed's chance as a round takes it. The zero value is ready for [Stream.Reset].
type Stream struct{ stream stream }

// Reset starts the stream of a seed.
func (s *Stream) Reset(seed Seed) { s.stream.reset(seed) }

// Word takes the next word, unscaled.
func (s *Stream) Word() uint32 {
	if s.stream.used == uint(len(s.stream.words)) {
		s.stream.refill()
	}
	s.stream.used++
	return s.stream.words[s.stream.used-1]
}

// Stops takes a stop for each reel, as a spin does. The reels must be within a game's limits.
func (s *Stream) Stops(on Reels, at *Positions) { s.stream.positions(on, at) }

// A StepAtStops is a step, with the stops at which its reels landed if it begins a spin.
type StepAtStops struct {
	Step
	Stops []int
}

// DrawAtStops is [Table.Draw], but the round's first spins land at chosen stops: the main spin, and then the free spins.
// The seed's own stops for those spins are taken and dropped, so all other chance falls as it would have.
//
// It is for offline tools. A test in internal/tools/offline keeps it from live play.
func (t *Table) DrawAtStops(seed Seed, bet int64, chosen [][]int) ([]StepAtStops, error) {
	if err := t.CheckBet(bet); err != nil {
		return nil, err
	}
	for spin, stops := range chosen {
		if err := t.reelSet(spin > 0).checkStops(stops); err != nil {
			return nil, fmt.Errorf("the stops of %s: %w", spinName(spin), err)
		}
	}
	seeded, spins := newStream(seed), 0
	nextStops := func() (at Positions) {
		if seeded.positions(t.reelSet(spins > 0).landing, &at); spins < len(chosen) {
			copy(at[:], chosen[spins])
		}
		return at
	}
	at := nextStops()
	p := play{second: newStream(seed.second()), cursors: at}
	p.start(t, bet/t.betStep)

	var steps []StepAtStops
	for more := true; more; more = p.next() {
		step := StepAtStops{Step: p.step()}
		if p.phase == MainSpin || p.phase == FreeSpin {
			step.Stops = slices.Clone(at[:t.rules.Cols])
			spins++
		}
		steps = append(steps, step)
		if p.stream = seeded; p.verdict.gone == 0 && p.followUps.due == 0 {
			// Any next step is a free spin.
			at = nextStops()
			p.stream = streamLandingAt(t.free.landing, &at)
		}
	}
	if spins < len(chosen) {
		return nil, fmt.Errorf("stops are given for %s, but the round ends after %s", spinName(spins), spinName(spins-1))
	}
	return steps, nil
}

func spinName(spin int) string {
	if spin == 0 {
		return "the main spin"
	}
	return fmt.Sprintf("free spin %d", spin)
}

func (set *reelSet) checkStops(stops []int) error {
	if len(stops) != len(set.landing) {
		return fmt.Errorf("want one for each of %d reels, found %d", len(set.landing), len(stops))
	}
	for col, strip := range set.landing {
		if stops[col] < 0 || stops[col] >= len(strip) {
			return fmt.Errorf("want 0 to %d on reel %d, found %d", len(strip)-1, col+1, stops[col])
		}
	}
	return nil
}

// streamLandingAt is good for one spin's stops. Each word is the middle one of those that scale to its stop, which is never dropped.
func streamLandingAt(on Reels, at *Positions) *stream {
	s := &stream{}
	for col, strip := range on {
		s.words[col] = uint32(uint64(2*at[col]+1) << 31 / uint64(len(strip)))
	}
	return s
}
