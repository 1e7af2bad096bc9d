package stripgen

import (
	"math"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

const (
	// trimmings is how often a tier is edited and measured before the nearest is taken.
	trimmings = 12
	trimTries = 60
	// aimWithin is how near, in points, a gauge must read to the target.
	aimWithin = 0.04
	// readyWithin is how near a measurement must be before acceptance is worth its time, and fineMargin how narrow its interval.
	readyWithin = 0.1
	fineMargin  = 0.14
	// doneWithin is how near acceptance must be to end the trimming. It is stricter than the check, which a last try may still pass.
	doneWithin = 0.15
	// roughMargin is the widest interval, in points, of a measurement.
	roughMargin = 0.5
	// fineGauge is how many times longer a gauge is for the last steps, which would otherwise be lost in its noise.
	fineGauge = 5
	// beyondTrimming is more points than the last reels can make up.
	beyondTrimming = 30
	// maxCounted is how many combinations acceptance plays for an exact RTP: about a minute's worth.
	maxCounted = 1e9
)

// tier derives a table from measured strips by editing their last reels, and
// returns it with its acceptance run.
func (s *search) tier(tier engine.Tier, from trial) trial {
	target := s.style.rtp[tier]
	off := func(t trial) float64 { return math.Abs(t.figures[rtp] - target) }
	if off(from) > beyondTrimming || from.figures[volatility] > maxVolatility {
		// Measuring such a table finely could take an hour, only to fail it.
		return s.play(tier, from.reels, sim.Options{Seed: s.freshSeed(), Rounds: sim.RoundsIn(s.style.mode, 1<<22)})
	}
	aim, kept := s.trimGoals(tier, from.figures)
	shortfall := func(t trial) float64 {
		if kept.hold(t.figures) {
			return off(t)
		}
		return off(t) + doneWithin
	}
	// A gauge's noise grows with the volatility.
	rounds := int64(min(max(40_000*from.figures[volatility]*from.figures[volatility], 1<<15), 1<<22))

	known, nearest, within := from, from, s.leastFelt()
	stalls := 0
	_, closed := sim.Sharpen(from.table, &from.run)
	closed = closed && from.counted
	for range trimmings {
		g := s.newGauge(rounds)
		if !closed && off(known) < roughMargin {
			g.rounds *= fineGauge
		}
		g.calibrate(known)
		gauged := g.climb(known.reels, &aim, trimTries, func(t trial) engine.Reels { return s.likeliestTrim(t, aim, target, within) })
		if off(gauged) > max(rtpTolerance, 0.9*off(known)) {
			// The last reels have no more to give. Only mid, from which the others come, may turn to the rest.
			if within.frame > 0 && s.style.mode.Buys == "" {
				within.frame = 0
			} else if tier == engine.Mid && within.reel > 0 {
				within.reel = 0
			} else if stalls++; stalls == 3 {
				break
			}
			continue
		}
		reels := gauged.reels
		// After a long move the gauge is well off, and a rough measurement is enough to correct it. An exact RTP needs no better.
		precision := min(max(off(known)/8, fineMargin), roughMargin)
		if closed {
			precision = roughMargin
		}
		known = s.measure(tier, reels, precision)
		s.report("trimming", known)
		if off(known) <= readyWithin && (known.counted || known.run.Margin <= fineMargin) && kept.hold(known.figures) {
			if known = s.accept(tier, reels); off(known) <= doneWithin && kept.hold(known.figures) {
				return known
			}
		}
		if !kept.hold(known.figures) && s.style.mode.Buys == "" {
			within.frame = 0
		}
		if shortfall(known) < shortfall(nearest) {
			nearest = known
		}
	}
	return s.accept(tier, nearest.reels)
}

func (s *search) accept(tier engine.Tier, reels engine.Reels) trial {
	t := s.measure(tier, reels, maxMargin)
	s.count(&t, maxCounted)
	s.report("acceptance", t)
	return t
}

// trimGoals asks for an RTP, and that the figures which tiers share stay as they are. It also returns what trimming must not lose.
func (s *search) trimGoals(tier engine.Tier, from figures) (aim, kept goals) {
	target := s.style.rtp[tier]
	aim[rtp] = span{target - 2*aimWithin, target + 2*aimWithin}
	for f, value := range from {
		if s.style.shares(figure(f)) && value > 0 {
			// Low and high may each use their half of what is allowed.
			if aim[f] = around(value, maxTierSpread/2); tier != engine.Mid && value != never {
				kept[f] = aim[f]
			}
		}
	}
	for _, f := range movedByTrimming {
		// What shaping could not meet, trimming need not try.
		if goal := s.style.goals[f]; goal.holds(from[f]) {
			// Wider, because a climb aims at a span's middle half, and edits that are not needed only add noise.
			kept[f], aim[f] = goal, span{goal.least * (1 - tierRoom), goal.most * (1 + tierRoom)}
		}
	}
	return aim, kept
}

// likeliestTrim proposes, of many edits, the one forecast to come nearest the
// goals. It does not chain them, as each edit adds to the gauge's noise.
func (s *search) likeliestTrim(from trial, aim goals, target float64, within reach) (best engine.Reels) {
	// Asking for only half of the way leaves the other goals a say.
	half := max(math.Abs(from.figures[rtp]-target)/2, 2*aimWithin)
	aim[rtp] = span{target - half, target + half}
	guess, nearest := s.newForecast(from), math.Inf(1)
	// The number varies, or an edit that the gauge has turned down would be proposed again and again.
	for range 1 << s.random.IntN(7) {
		reels := s.trimmed(from.reels, within)
		if loss := aim.loss(guess.of(reels)); best == nil || loss < nearest {
			best, nearest = reels, loss
		}
	}
	return best
}
