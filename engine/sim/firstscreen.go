package sim

import (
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
}

// Prize is one entry of the paytable.
type Prize struct {
	Symbol string `json:"symbol"`
	// Count is the least, where a pay anywhere holds for several.
	Count int `json:"count"`
	// Pay is in bets, for one line, one way or the screen's cells.
	Pay float64 `json:"pay"`
	// PerSpin is how many times a first screen pays it, on average.
	PerSpin float64 `json:"perSpin"`
	RTP     float64 `json:"rtp"`
}

// FirstScreen works out, in closed form, the first screen of a table's main spins or of its free spins, with no wild held.
func FirstScreen(table *engine.Table, free bool) Odds {
	counted, err := table.Odds(free)
	if err != nil {
		return Odds{Uncounted: err.Error()}
	}
	rules := table.Rules()
	r := rules.In(free)
	odds := Odds{Scatters: []float64{100}, BonusRate: 100 * counted.BonusChance, HoldRate: 100 * counted.HoldChance, Uncounted: counted.Uncounted}
	for sym, wins := range counted.Wins {
		odds.add(r, engine.Symbol(sym), wins, &r.PaysByCount[sym], r.Evaluator == engine.Anywhere)
	}
	for i, chances := range counted.Scatters {
		scatter := &r.Scatters[i]
		for chances[len(chances)-1] == 0 {
			chances = chances[:len(chances)-1]
		}
		odds.add(r, scatter.Symbol, counted.ScatterWins[i][:len(chances)], &scatter.Pays, false)
		if i == 0 || scatter.Symbol == r.Scatter {
			odds.Scatters = slices.Clone(chances)
			for count := range chances {
				odds.Scatters[count] *= 100
			}
		}
	}
	odds.AwardRate = awardRate(counted.Awards)
	return odds
}

func (o *Odds) add(r *engine.Rules, sym engine.Symbol, wins []engine.Expected, pays *engine.ScatterTable, inSteps bool) {
	for count, win := range wins {
		if pays[count] == 0 {
			continue
		}
		if !inSteps || pays[count] != pays[count-1] {
			o.Prizes = append(o.Prizes, Prize{Symbol: r.Name(sym), Count: count, Pay: float64(pays[count]) / float64(r.BetStep)})
		}
		prize, rtp := &o.Prizes[len(o.Prizes)-1], percent(win.Pay, float64(r.BetStep))
		prize.PerSpin, prize.RTP, o.RTP = prize.PerSpin+win.Times, prize.RTP+rtp, o.RTP+rtp
	}
}
