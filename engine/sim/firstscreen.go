package sim

import (
	"math/big"
	"slices"

	"github.com/slotd/slotd/engine"
)

// Odds is the exact account of a spin's first screen, before the cap and any multiplier but those of wilds.
type Odds struct {
	// Prizes has every entry of the paytable, by symbol and then by count, with the scatters last.
	Prizes []Prize `json:"prizes"`
	// Scatters has the share of screens with 0, 1, 2… of the symbol named "scatter", or else of the game's first scatter.
	Scatters []float64 `json:"scatters"`
	// RTP is the sum over Prizes.
	RTP float64 `json:"rtp"`
	// These are the shares of screens that award free spins, start a bonus, and show enough cash for hold and win.
	AwardRate float64 `json:"awardRate"`
	BonusRate float64 `json:"bonusRate,omitzero"`
	HoldRate  float64 `json:"holdRate,omitzero"`
	// Uncounted says why Prizes lacks all but the scatters', or those too if Scatters is empty.
	Uncounted string `json:"uncounted,omitempty"`
	// Expansions has the wins of the chosen symbol, by the reels that it covers. They are no part of RTP.
	Expansions []Prize `json:"expansions,omitempty"`

	// The rest comes from [Counter.FirstScreen] alone, as do the prizes' hits.

	Cycle *Cycle `json:"cycle,omitzero"`
	// NoCycle says why there is no cycle, and so no hits.
	NoCycle string `json:"noCycle,omitempty"`
	// ScatterHits is Scatters in hits per cycle, and Wins the screens of the cycle that win anything, if they could be counted.
	ScatterHits []Whole `json:"scatterHits,omitempty"`
	Wins        Whole   `json:"wins,omitempty"`
	// PerRound is the mean number of free spins in a round, if the prizes of each are those of this screen.
	// Multiplier is then what multiplies them on average, so that a prize adds RTP × PerRound × Multiplier to the table's RTP.
	PerRound   float64 `json:"perRound,omitzero"`
	Multiplier float64 `json:"multiplier,omitzero"`
}

// Prize is one entry of the paytable.
type Prize struct {
	Symbol string `json:"symbol"`
	// Count is the least, where a pay anywhere or for a cluster holds for several.
	Count int `json:"count"`
	// Pay is in bets, for one line, one way or the screen's cells.
	Pay float64 `json:"pay"`
	// PerSpin is how many times a first screen pays it, on average.
	PerSpin float64 `json:"perSpin"`
	RTP     float64 `json:"rtp"`
	// Hits is how many times the cycle pays it.
	Hits Whole `json:"hits,omitempty"`
}

// FirstScreen works out, in closed form, the first screen of a table's main spins or of its free spins, with no wild held.
func FirstScreen(table *engine.Table, free bool) Odds {
	counted, err := table.Odds(free)
	if err != nil {
		return Odds{Uncounted: err.Error()}
	}
	rules := table.Rules()
	return newOdds(rules.In(free), &counted, nil)
}

// newOdds gives hits only with a cycle.
func newOdds(r *engine.Rules, counted *engine.Odds, cycle *Cycle) Odds {
	odds := Odds{Scatters: []float64{100}, BonusRate: 100 * counted.BonusChance, HoldRate: 100 * counted.HoldChance, Uncounted: counted.Uncounted, Cycle: cycle}
	list := func(sym engine.Symbol, wins []engine.Expected, pays *engine.ScatterTable, inSteps bool) {
		odds.Prizes = append(odds.Prizes, prizesOf(r, sym, wins, pays, inSteps, cycle)...)
		for count, win := range wins {
			if pays[count] > 0 {
				odds.RTP += percent(win.Pay, float64(r.BetStep))
			}
		}
	}
	for sym, wins := range counted.Wins {
		list(engine.Symbol(sym), wins, &r.PaysByCount[sym], r.Evaluator == engine.Anywhere || r.Evaluator == engine.Clusters)
	}
	for i, chances := range counted.Scatters {
		scatter := &r.Scatters[i]
		for chances[len(chances)-1] == 0 {
			chances = chances[:len(chances)-1]
		}
		list(scatter.Symbol, counted.ScatterWins[i][:len(chances)], &scatter.Pays, false)
		if i == 0 || scatter.Symbol == r.Scatter {
			odds.Scatters, odds.ScatterHits = slices.Clone(chances), nil
			for count := range chances {
				if odds.Scatters[count] *= 100; cycle != nil {
					odds.ScatterHits = append(odds.ScatterHits, cycle.hits(counted.ScatterFractions[i][count]))
				}
			}
		}
	}
	for sym, wins := range counted.Expanded {
		if slices.ContainsFunc(wins, func(win engine.Expected) bool { return win.Times > 0 }) {
			odds.Expansions = append(odds.Expansions, prizesOf(r, engine.Symbol(sym), wins, &r.PaysByCount[sym], false, cycle)...)
		}
	}
	odds.AwardRate = awardRate(counted.Awards)
	return odds
}

// prizesOf makes a prize of each count that pays, or inSteps of each range of counts that pay the same.
func prizesOf(r *engine.Rules, sym engine.Symbol, wins []engine.Expected, pays *engine.ScatterTable, inSteps bool, cycle *Cycle) (prizes []Prize) {
	var times big.Rat
	for count, win := range wins {
		if pays[count] == 0 {
			continue
		}
		if !inSteps || pays[count] != pays[count-1] {
			prizes, times = append(prizes, Prize{Symbol: r.Name(sym), Count: count, Pay: float64(pays[count]) / float64(r.BetStep)}), big.Rat{}
		}
		prize := &prizes[len(prizes)-1]
		prize.PerSpin, prize.RTP = prize.PerSpin+win.Times, prize.RTP+percent(win.Pay, float64(r.BetStep))
		if win.Fraction != nil {
			times.Add(&times, win.Fraction)
		}
		if cycle != nil {
			prize.Hits = cycle.hits(&times)
		}
	}
	return prizes
}
