package parsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
)

// A rule is a paragraph of the rules in words.
type rule struct{ Name, Text string }

// shape describes the game in a line.
func (s *Sheet) shape() string {
	r := &s.rules
	traits := []string{fmt.Sprintf("%d reels of %s", r.Cols, counted(int64(r.Rows), "row")), s.linesOrWays()}
	if r.Cascade.Enabled {
		traits = append(traits, "cascades")
	}
	if r.FreeSpins.Enabled {
		traits = append(traits, "free spins")
	}
	if r.Jackpot.Count > 0 {
		traits = append(traits, "a progressive jackpot")
	}
	return listed(traits)
}

func (s *Sheet) linesOrWays() string {
	if !s.rules.PaysWays() {
		return counted(int64(len(s.rules.Paylines)), "line")
	}
	ways := int64(1)
	for range s.rules.Cols {
		ways *= int64(s.rules.Rows)
	}
	return counted(ways, "way")
}

func (s *Sheet) rulesInWords() []rule {
	rules := []rule{
		{"Screen", fmt.Sprintf("Each of the %d reels stops at a random cell of its strip, all cells equally likely, and shows %s from there down. A strip is a loop.",
			s.rules.Cols, counted(int64(s.rules.Rows), "cell"))},
		{"Wins", s.winsRule()},
		{"Scatters", s.scattersRule()},
		{"Cascades", s.cascadesRule()},
		{"Free spins", s.freeSpinsRule()},
		{"Jackpot", s.jackpotRule()},
		{"Limits", s.limitsRule()},
	}
	return slices.DeleteFunc(rules, func(r rule) bool { return r.Text == "" })
}

// when keeps a sentence for the games of which it is true.
func when(so bool, sentence string) string {
	if so {
		return sentence
	}
	return ""
}

func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(sentence string) bool { return sentence == "" }), " ")
}

func (s *Sheet) winsRule() string {
	r := &s.rules
	wilds := r.Wild != engine.NoSymbol
	standIn := when(wilds, "A wild stands in for any symbol"+when(r.Scatter != engine.NoSymbol, " but the scatter")+".")
	if r.PaysWays() {
		return sentences("Each symbol pays for its longest run of neighbouring reels from the left, times the number of its cells on each of those reels.",
			standIn, when(wilds, "The first reel has no wild."))
	}
	return sentences("A line pays once, for a run of one symbol that starts on the first reel. The wins of all lines add up.", standIn,
		when(wilds && r.ShortestRun(r.Wild) > 0, "Wilds that start a line take their own pay instead, unless it is less."))
}

func (s *Sheet) scattersRule() string {
	r := &s.rules
	if !s.scattersPay() && !r.FreeSpins.Enabled {
		return ""
	}
	return sentences("They count anywhere on the screen, and the highest listed count that is reached applies.",
		when(r.Cascade.Enabled && !r.Cascade.ScattersEveryScreen, "Only a spin's first screen counts them, and they are never removed."),
		when(r.Cascade.ScattersEveryScreen, "Every screen counts them, and those that pay or award are removed like a win."))
}

func (s *Sheet) cascadesRule() string {
	c := s.rules.Cascade
	if !c.Enabled {
		return ""
	}
	var factors []string
	for _, m := range c.Multipliers {
		factors = append(factors, "×"+whole(m))
	}
	return sentences("Winning cells go, the rest fall, and new cells enter from above, until a screen has nothing to remove.",
		when(c.RefillFromStop, "Each reel reads on up its strip from where it stopped."),
		when(!c.RefillFromStop, "At a spin's first win each reel draws a random place on its cascade strip, or on its own if the table has none, and reads upward from there."),
		when(len(factors) > 1, "A spin's screens pay "+listed(factors)+" in turn, and the last of these repeats."),
		when(len(factors) == 1 && c.Multipliers[0] > 1, "Every screen pays "+factors[0]+"."))
}

func (s *Sheet) freeSpinsRule() string {
	f := &s.rules.FreeSpins
	if !f.Enabled {
		return ""
	}
	var awards []string
	for _, step := range s.scatterSteps(&f.Awards) {
		awards = append(awards, counted(f.Awards[step.count], "spin")+" for "+step.name+when(len(awards) == 0, " scatters"))
	}
	return sentences("The award is "+listed(awards)+".",
		when(f.Multiplier > 1, "Their wins are multiplied by "+whole(f.Multiplier)+"."),
		when(f.Retrigger, "Free spins can award more."), when(!f.Retrigger, "Free spins award no more."),
		"A round has at most "+whole(int64(f.MaxSpins))+".")
}

// A scatterStep is a range of scatter counts that bring the same.
type scatterStep struct {
	count int
	name  string
}

func (s *Sheet) scatterSteps(table *engine.ScatterTable) (steps []scatterStep) {
	until := 0
	for count := s.rules.Rows * s.rules.Cols; count > 0; count-- {
		if table[count] == table[count-1] {
			continue
		}
		name := whole(int64(count))
		if until == 0 {
			name += " or more"
		} else if until > count {
			name += " to " + whole(int64(until))
		}
		steps, until = append(steps, scatterStep{count, name}), count-1
	}
	slices.Reverse(steps)
	return steps
}

func (s *Sheet) jackpotRule() string {
	r, j := &s.rules, s.rules.Jackpot
	if j.Count == 0 {
		return ""
	}
	run := "line"
	if r.PaysWays() {
		run = "way"
	}
	return sentences(fmt.Sprintf("%s%% of each bet goes to the pool. It is won, once a round at most, when a %s on any screen starts with %d × %s.",
		plain(float64(j.Contribution)/100), run, j.Count, r.Symbols[j.Symbol]),
		when(r.Wild != engine.NoSymbol && j.Symbol != r.Wild, "Wilds do not stand in."),
		"The pool comes on top of the ordinary win, and the house seeds it again.",
		when(j.FullBet > 0, "A bet below "+counted(j.FullBet, "minor unit")+" wins, and reseeds, only its proportion."),
		when(j.FullBet == 0, "Any bet wins all of it, so the smallest bet has the best return."))
}

func (s *Sheet) limitsRule() string {
	r := &s.rules
	return sentences(
		when(r.WinCap > 0, "A round ends when its wins reach "+s.inBets(r.WinCap)+" bets"+when(r.Jackpot.Count > 0, ", the jackpot apart")+"."),
		when(r.WinCap == 0, "The game sets no cap on a round's win."),
		when(r.Cascade.Enabled || r.FreeSpins.Enabled, "No round has more than "+whole(engine.MaxSteps)+" screens."),
		"Bets are multiples of "+counted(r.BetStep, "minor unit")+", so that no win is rounded.")
}

func (s *Sheet) inBets(amount int64) string {
	return plain(float64(amount) / float64(s.rules.BetStep))
}
