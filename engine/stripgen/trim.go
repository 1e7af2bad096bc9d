package stripgen

import (
	"math"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

const (
	// trimmings is how often a tier is edited and measured before the nearest is taken.
	trimmings = 8
	trimTries = 60
	// aimWithin is how near, in points, a gauge must read to the target.
	aimWithin = 0.04
	// readyWithin is how near a measurement must be before acceptance is worth its time.
	readyWithin = 0.08
	// doneWithin is how near acceptance must be to end the trimming. It is stricter than the check, which a last try may still pass.
	doneWithin = 0.15
	// beyondTrimming is more points than the last reels can make up.
	beyondTrimming = 30
)

// tier derives a table from measured strips by editing their last reels, and
// returns it with its acceptance run.
func (s *search) tier(tier engine.Tier, from trial) trial {
	target := s.style.rtp[tier]
	off := func(t trial) float64 { return math.Abs(t.figures[rtp] - target) }
	if off(from) > beyondTrimming || from.figures[volatility] > maxVolatility {
		// Measuring such a table finely could take an hour, only to fail it.
		return s.play(s.table(tier, from.reels), sim.Options{Seed: s.freshSeed(), Rounds: 1 << 22})
	}
	aim, swing := s.trimGoals(target, from.figures), s.style.goals[volatility]
	if !swing.holds(from.figures[volatility]) {
		swing = span{} // Shaping could not meet it, so trimming need not try.
	}
	// Wider, because a climb aims at a span's middle half, and edits that are not needed only add noise.
	aim[volatility] = span{swing.least * (1 - tierVolatility), swing.most * (1 + tierVolatility)}
	// A gauge's noise grows with the volatility.
	rounds := int64(min(max(40_000*from.figures[volatility]*from.figures[volatility], 1<<15), 1<<22))

	known, nearest, first := from, from, s.firstTrimmedReel()
	stalls := 0
	for range trimmings {
		g := s.newGauge(rounds).calibrated(known)
		gauged := g.climb(known.reels, &aim, trimTries, func(t trial) engine.Reels { return s.likeliestTrim(t, target, first) })
		if off(gauged) > max(rtpTolerance, 0.9*off(known)) {
			// The last reels have no more to give. Only mid, from which the others come, may turn to the rest.
			if tier == engine.Mid && first > 0 {
				first = 0
			} else if stalls++; stalls == 3 {
				break
			}
			continue
		}
		reels := gauged.reels
		// After a long move the gauge is well off, and a rough measurement is enough to correct it.
		known = s.measure(tier, reels, min(max(off(known)/8, maxMargin), 5*maxMargin))
		s.report(tier, "trimming", known)
		if off(known) <= readyWithin && known.run.Margin <= maxMargin && swing.holds(known.figures[volatility]) {
			if known = s.accept(tier, reels); off(known) <= doneWithin && swing.holds(known.figures[volatility]) {
				return known
			}
		}
		if off(known) < off(nearest) {
			nearest = known
		}
	}
	return s.accept(tier, nearest.reels)
}

func (s *search) accept(tier engine.Tier, reels engine.Reels) trial {
	t := s.measure(tier, reels, maxMargin)
	s.report(tier, "acceptance", t)
	return t
}

// trimGoals asks for an RTP, and that the figures which tiers share stay as they are.
func (s *search) trimGoals(target float64, from figures) (aim goals) {
	aim[rtp] = span{target - 2*aimWithin, target + 2*aimWithin}
	for f, value := range from {
		if about[f].shared && value > 0 {
			// Low and high may each use their half of what is allowed.
			aim[f] = around(value, maxTierSpread/2)
		}
	}
	return aim
}

// likeliestTrim proposes, of many edits, the one forecast to come nearest the
// target. It does not chain them, as each edit adds to the gauge's noise.
func (s *search) likeliestTrim(from trial, target float64, first int) (best engine.Reels) {
	guess, nearest := s.newForecast(from), math.Inf(1)
	// The number varies, or an edit that the gauge has turned down would be proposed again and again.
	for range 1 << s.random.IntN(7) {
		reels := s.trimmed(from.reels, first)
		if off := math.Abs(guess.of(reels)[rtp] - target); best == nil || off < nearest {
			best, nearest = reels, off
		}
	}
	return best
}
