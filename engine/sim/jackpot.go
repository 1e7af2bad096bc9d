package sim

import (
	"errors"

	"github.com/slotd/slotd/engine"
)

// maxLineSets bounds the work of [JackpotOneIn]. Real games need a few hundred.
const maxLineSets = 1 << 18

// JackpotOneIn returns in how many rounds the first screen wins the jackpot
// once, exactly, or 0 if it never does. Cascades and free spins add to that chance.
func JackpotOneIn(table *engine.Table) (float64, error) {
	rules := table.Rules()
	if rules.Jackpot.Count == 0 {
		return 0, nil
	}
	if rules.HeightsDrawn() || rules.Large.Rows > 0 {
		return 0, errors.New("it is not counted on reels of drawn heights, or with large symbols")
	}
	reels, _ := table.ReelsOf(false)
	// Reel by reel, this follows the chance of each set of lines being unbroken.
	unbroken := chances{sets: []lineSet{{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}}, of: []float64{1}}
	for col, strip := range reels[:rules.Jackpot.Count] {
		var onReel, both chances
		for stop := range strip {
			onReel.add(linesShowingTrigger(&rules, strip, col, stop), 1/float64(len(strip)))
		}
		for i, before := range unbroken.sets {
			for j, here := range onReel.sets {
				both.add(before.and(here), unbroken.of[i]*onReel.of[j])
			}
			if len(both.sets) > maxLineSets {
				return 0, errors.New("the jackpot's symbol lies on the lines in too many ways to count")
			}
		}
		unbroken = both
	}
	var chance float64
	for _, p := range unbroken.of {
		chance += p
	}
	return ratio(1, chance), nil
}

// A lineSet has a bit for each payline. A game without lines has one, which any row is on.
type lineSet [4]uint64

func (a lineSet) and(b lineSet) lineSet {
	return lineSet{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]}
}

func linesShowingTrigger(rules *engine.Rules, strip []engine.Symbol, col, stop int) (lines lineSet) {
	for row := range rules.Height(col) {
		if strip[(stop+row)%len(strip)] != rules.Jackpot.Symbol {
			continue
		}
		if rules.Evaluator != engine.Lines {
			return lineSet{1}
		}
		for i, line := range rules.Paylines {
			if line[col] == row {
				lines[i/64] |= 1 << (i % 64)
			}
		}
	}
	return lines
}

// chances has a chance for each set but the empty one. It keeps them in order
// of arrival, since a map's order would make sums differ in their last digit.
type chances struct {
	sets  []lineSet
	of    []float64
	index map[lineSet]int
}

func (c *chances) add(set lineSet, chance float64) {
	if set == (lineSet{}) {
		return
	}
	if i, ok := c.index[set]; ok {
		c.of[i] += chance
		return
	}
	if c.index == nil {
		c.index = map[lineSet]int{}
	}
	c.index[set] = len(c.sets)
	c.sets, c.of = append(c.sets, set), append(c.of, chance)
}
