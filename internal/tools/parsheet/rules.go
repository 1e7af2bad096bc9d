package parsheet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
)

// A rule is a paragraph of the rules in words.
type rule struct{ Name, Text string }

// shape describes the game in a line.
func (s *Sheet) shape() string {
	r, has := &s.rules, s.has
	rows := when(r.Heights != nil, "up to ") + counted(int64(r.Rows), "row")
	return listed(filled(
		fmt.Sprintf("%d reels of %s", r.Cols, rows), s.kindOfWins(), when(has.Cascades, "cascades"),
		when(s.inEither(func(r spin) bool { return r.MultiplierSymbol.Symbol != engine.NoSymbol }), "multiplier symbols"),
		when(has.FreeSpins, "free spins"), when(has.Bonus, "a bonus"), when(has.Hold, "hold and win"),
		when(has.Modes, counted(int64(len(r.BetModes)), "bet mode")), when(has.Jackpot, "a progressive jackpot")))
}

func (s *Sheet) kindOfWins() string {
	r := &s.rules
	switch r.Evaluator {
	case engine.Anywhere:
		return "wins anywhere"
	case engine.Clusters:
		return "clusters"
	case engine.Lines:
		return counted(int64(len(r.Paylines)), "line")
	}
	return when(r.HeightsDrawn(), "up to ") + counted(r.MostWays(), "way")
}

// rulesInWords gives a paragraph again for free spins only where it reads otherwise there.
func (s *Sheet) rulesInWords() []rule {
	rules := append(s.spin(false).paragraphs(), rule{"Free spins", s.freeSpinsRule()})
	for i, free := range s.spin(true).paragraphs() {
		if free.Text != rules[i].Text {
			rules = append(rules, rule{free.Name + " in free spins", cmp.Or(free.Text, "None.")})
		}
	}
	rules = append(rules, rule{"Hold and win", s.holdRule()}, rule{"Bet modes", s.modesRule()}, rule{"Jackpot", s.jackpotRule()}, rule{"Limits", s.limitsRule()})
	return slices.DeleteFunc(rules, func(r rule) bool { return r.Text == "" })
}

func (s *Sheet) freeSpinsRule() string {
	r, free := &s.rules, s.spin(true)
	if !r.FreeSpins.Enabled {
		return ""
	}
	awards, again := s.spin(false).awards(), when(r.FreeSpins.Retrigger, free.awards())
	return sentences("The award is "+awards+".",
		when(r.FreeMultiplier.Most() > 1, "Their wins"+when(s.has.Bonus || s.has.Hold, ", apart from "+listed(filled(when(s.has.Bonus, "a bonus's prizes"), when(s.has.Hold, "cash")))+",")+" are multiplied by "+
			drawn(r.FreeMultiplier, whole)+when(r.FreeMultiplier.Drawn(), ", which is drawn once, as they start")+"."),
		when(again == awards, "Free spins can award more."), when(again == "", "Free spins award no more."),
		when(again != "" && again != awards, "In free spins it is "+again+"."),
		"A round has at most "+whole(int64(r.FreeSpins.MaxSpins))+".",
		when(free.Cascade.Keep, "The place among the cascade's multipliers carries on from one free spin to the next."),
		when(free.MultiplierSymbol.Keep, "When multiplier symbols multiply a free spin, their sum is added to a total that lasts to the end, and that total multiplies in its place."),
		when(free.MultiplierCells.Keep, "Multiplier cells are not cleared between free spins."),
		s.chosenRule())
}

func (s *Sheet) chosenRule() string {
	chosen := s.rules.Chosen
	if chosen.Symbols.IsZero() {
		return ""
	}
	return sentences("As they start, a symbol is chosen: "+drawn(chosen.Symbols, func(sym int64) string { return s.rules.Symbols[sym] })+".",
		"After each free spin it expands over the reels that show it, neighbours or not, if its pays list that many. That pays once for every payline, with the screen's multiplier.",
		when(!chosen.LineWins, "A line that starts with the chosen symbol has no ordinary win for it from the left."))
}

func (s *Sheet) holdRule() string {
	r, hold := s.spin(false), s.rules.HoldAndWin
	if !s.has.Hold {
		return ""
	}
	name := r.Symbols[hold.Symbol]
	return sentences(fmt.Sprintf("%d or more %s on a spin's last screen start %s.", hold.Count, name, counted(int64(hold.Respins), "respin")),
		"Those cells are held and the others emptied. In a respin each empty cell lands "+name+" with a chance of "+plain(float64(hold.Chance)/100)+"%,",
		"and any that does sets the respins back to "+whole(int64(hold.Respins))+". When none is left, or the screen is full, all the cash is paid, with no multiplier.",
		"A cell is worth, in "+s.unit()+"s, "+drawn(hold.Values, r.inBets)+".",
		when(hold.FullScreen > 0, "A full screen pays "+r.inBets(hold.FullScreen)+" more."))
}

func (s *Sheet) modesRule() string {
	if !s.has.Modes {
		return ""
	}
	var modes []string
	for _, mode := range s.rules.BetModes {
		modes = append(modes, "A round in the mode "+mode.Name+" "+termsOf(mode)+".")
	}
	return sentences(append(modes, "Each mode is a table of its own. Prizes and the win cap go by the base bet, and a mode's RTP by what its round costs.")...)
}

func termsOf(mode engine.BetMode) string {
	brings := map[engine.Feature]string{
		"": "plays on other reels", engine.FreeSpinFeature: "always starts the free spins", engine.HoldAndWinFeature: "always starts hold and win",
	}
	return "costs " + plain(costOf(mode)) + " base bets, and " + brings[mode.Buys]
}

// costOf is in base bets, and 0 for no mode.
func costOf(mode engine.BetMode) float64 { return float64(mode.Cost) / 100 }

// unit is what prizes are stated in.
func (s *Sheet) unit() string { return when(s.has.Modes, "base ") + "bet" }

func (s *Sheet) jackpotRule() string {
	r, j := &s.rules, s.rules.Jackpot
	if j.Count == 0 {
		return ""
	}
	name := r.Symbols[j.Symbol]
	trigger := fmt.Sprintf("any screen shows %s on each of the first %s", name, counted(int64(j.Count), "reel"))
	if run := runName(r); run != "" {
		trigger = fmt.Sprintf("a %s on any screen starts with %d × %s", run, j.Count, name)
	}
	return sentences(fmt.Sprintf("%s%% of each bet goes to the pool. It is won, once a round at most, when %s.", plain(float64(j.Contribution)/100), trigger),
		when(s.anyWild(func(w engine.Wild) bool { return w.Symbol != j.Symbol }), "Wilds do not stand in."),
		when(s.anyWild(func(w engine.Wild) bool { return w.Expands != engine.NoSpread }), "It goes by what landed, before any wild expands."),
		when(s.has.Hold, "Respins cannot win it."),
		"The pool comes on top of the ordinary win, and the house seeds it again.",
		when(j.FullBet > 0, "A bet below "+counted(j.FullBet, "minor unit")+" wins, and reseeds, only its proportion."),
		when(j.FullBet == 0, "Any bet wins all of it, so the smallest bet has the best return."),
		when(s.has.Modes, "In a bet mode, the bet is here what the round cost."))
}

// runName is empty for a game whose wins are no runs.
func runName(r *engine.Rules) string {
	return map[engine.Evaluator]string{engine.Lines: "line", engine.Ways: "way"}[r.Evaluator]
}

func (s *Sheet) limitsRule() string {
	r := s.spin(false)
	return sentences(
		when(r.WinCap > 0, "A round ends when its wins reach "+r.inBets(r.WinCap)+" "+s.unit()+"s"+when(s.has.Jackpot, ", the jackpot apart")+"."),
		when(r.WinCap == 0, "The game sets no cap on a round's win."),
		when(s.has.Cascades || s.has.FreeSpins, "A round ends at its "+whole(engine.MaxSteps)+"th step, which is a screen or anything else that is shown in its turn."),
		when(s.has.Modes, "Base bets")+when(!s.has.Modes, "Bets")+" are multiples of "+counted(r.BetStep, "minor unit")+", so that no win is rounded.")
}
