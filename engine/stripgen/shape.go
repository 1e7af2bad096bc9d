package stripgen

import (
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// shapingSlack is how near, in proportion, shaping brings the RTP. Trimming does the rest.
const shapingSlack = 0.015

// What trims the RTP moves these too. tierRoom is what mid leaves of them, in proportion, for the other tiers.
var movedByTrimming = []figure{volatility, featureShare}

const tierRoom = 0.03

// A pass of shaping tries so many edits on a gauge of so many rounds.
type pass struct {
	rounds int64
	tries  int
}

// Early passes are rough and many, since any sample shows the way from afar.
// Each has a sample of its own, so that no strip is fitted to one sample's luck.
var passes = []pass{
	{1 << 14, 600},
	{1 << 14, 600},
	{1 << 15, 600},
	{1 << 16, 600},
	{1 << 16, 600},
	{1 << 17, 600},
	{1 << 17, 600},
	{1 << 18, 600},
	{1 << 18, 600},
	{1 << 18, 600},
	{1 << 19, 500},
	{1 << 19, 500},
	{1 << 19, 500},
	{1 << 20, 300},
	{1 << 20, 300},
}

// drafts is how many times shaping starts afresh before it settles for the nearest.
const drafts = 3

// shape finds a mid table that meets the style's goals, with an RTP near its target. Its first draft is like some strips, if there are any.
func (s *search) shape(like engine.Reels) (best trial) {
	aim := s.style.goals
	aim[rtp] = around(s.style.rtp[engine.Mid], shapingSlack)
	for _, f := range movedByTrimming {
		if v := aim[f]; len(s.style.rtp) > 1 && (v.most == 0 || v.most > v.least*(1+4*tierRoom)) {
			aim[f] = span{v.least * (1 + tierRoom), v.most * (1 - tierRoom)}
		}
	}
	if s.rules.WinCap > 0 && aim[largestWin].holds(float64(s.rules.WinCap)/float64(s.rules.BetStep)) {
		aim[largestWin].most = 0 // The cap sees to it.
	}
	for draft := 0; draft < drafts && s.err == nil; draft++ {
		reels, err := s.draft(like)
		if like = nil; err != nil {
			if draft == 0 {
				s.err = err
			}
			break
		}
		shaped, met := s.shapeDraft(reels, &aim)
		if met {
			return shaped
		}
		if draft == 0 || aim.loss(shaped.figures) < aim.loss(best.figures) {
			best = shaped
		}
	}
	return best
}

func (s *search) shapeDraft(reels engine.Reels, aim *goals) (known trial, met bool) {
	stalls := 0
	// Only a long run says anything of the largest win, so it waits until the rest is near.
	now, long := *aim, false
	now[largestWin] = span{}
	for i, p := range passes {
		g := s.newGauge(sim.RoundsIn(s.style.mode, p.rounds))
		if i > 1 || long {
			g.calibrate(known)
		}
		before := now.loss(g.read(reels).figures)
		climbed := g.climb(reels, &now, p.tries, func(t trial) engine.Reels {
			// Most edits that change the feel also spoil the RTP, and would be turned down unless others made up for it.
			return s.newForecast(t).improve(s.reshaped(t.reels), &now, 20, s.reshaped)
		})
		// Strips that cannot even fit the sample in hand are not held back by noise, so a larger one is no cure.
		if reels, stalls = climbed.reels, stalls+1; now.loss(climbed.figures) < max(0.1, 0.85*before) {
			stalls = 0
		}
		if !long {
			known = s.play(engine.Mid, reels, sim.Options{Seed: s.freshSeed(), Rounds: 64 * g.rounds})
		}
		if long = long || now.near(known.figures); long {
			known, now = s.measure(engine.Mid, reels, 2*maxMargin), *aim
			met = aim.near(known.figures)
		}
		s.report(fmt.Sprintf("shaping %d of at most %d", i+1, len(passes)), known)
		if met || s.err != nil || stalls == 2 {
			break
		}
	}
	return known, met
}
