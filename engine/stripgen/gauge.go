package stripgen

import (
	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A gauge estimates figures from few rounds. Its readings are rough, but it
// always plays the same stops, so it tells two similar tables apart far more
// finely than it measures either.
type gauge struct {
	*search
	seed   uint64
	rounds int64
	// correction scales its readings to agree with a longer run.
	correction figures
}

func (s *search) newGauge(rounds int64) *gauge {
	g := &gauge{search: s, seed: s.freshSeed(), rounds: rounds}
	for f := range g.correction {
		g.correction[f] = 1
	}
	return g
}

// calibrate makes the gauge read what was measured of some strips.
func (g *gauge) calibrate(by trial) {
	read := g.read(by.reels)
	for f, reading := range read.figures {
		if reading > 0 && by.figures[f] > 0 {
			g.correction[f] *= by.figures[f] / reading
		}
	}
	if _, exact := sim.Sharpen(read.table, &read.run); exact && !by.run.CapMatters() {
		g.correction[rtp], g.correction[featureShare] = 1, 1 // The reading is better than any run.
	}
}

func (g *gauge) read(reels engine.Reels) trial {
	t := g.play(engine.Mid, reels, sim.Options{Seed: g.seed, Rounds: g.rounds})
	// What is known exactly leaves chance less to do, but it knows no cap.
	if t.run.Capped <= g.rounds/100_000 {
		split, _ := sim.Sharpen(t.table, &t.run)
		t.figures.setReturn(split.Total(), split.Features())
	}
	// One lucky round would decide the largest win. It goes with the volatility, and calibration gives the scale.
	t.figures[largestWin] = t.figures[volatility]
	for f := range t.figures {
		t.figures[f] *= g.correction[f]
	}
	return t
}

// maxFailedTries is how many proposals in a row may fail before a climb is taken to be at its top.
const maxFailedTries = 250

// climb tries up to so many proposals, and keeps each that brings the figures nearer to their goals.
func (g *gauge) climb(reels engine.Reels, aim *goals, tries int, propose func(trial) engine.Reels) trial {
	best := g.read(reels)
	loss := aim.loss(best.figures)
	for stuck := 0; tries > 0 && stuck < maxFailedTries && loss > 0 && g.err == nil; tries, stuck = tries-1, stuck+1 {
		next := g.read(propose(best))
		if nextLoss := aim.loss(next.figures); nextLoss < loss && next.run.Endless == 0 {
			best, loss, stuck = next, nextLoss, 0
		}
	}
	return best
}
