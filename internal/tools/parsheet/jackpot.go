package parsheet

import (
	"cmp"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/base/money"
)

// referenceBet prices the seed money of a game without a fullBet, where it depends on the bet.
const referenceBet = 100

// Jackpot says how often a table's jackpot falls, and what seeding it costs the house.
type Jackpot struct {
	// Seed is what the house adds after a win at Bet.
	Seed money.Amount `json:"seed"`
	Bet  money.Amount `json:"bet"`
	// FirstScreen is exact, and nil where Uncounted says why it could not be worked out.
	FirstScreen *JackpotOdds `json:"firstScreen,omitzero"`
	Uncounted   string       `json:"uncounted,omitempty"`
	// Seen is from the Monte Carlo run, so it takes in cascades and free spins.
	Seen *JackpotOdds `json:"seen,omitzero"`
}

// JackpotOdds is a jackpot once in so many rounds, or with 0 never.
type JackpotOdds struct {
	OneIn float64 `json:"oneIn"`
	// SeedMoney is in percent of the bets. It comes on top of the RTP.
	SeedMoney float64 `json:"seedMoney"`
}

func newJackpot(t *Table, rules *engine.Rules, seed money.Amount) *Jackpot {
	if rules.Jackpot.Count == 0 {
		return nil
	}
	j := &Jackpot{Seed: seed, Bet: money.Amount(cmp.Or(rules.Jackpot.FullBet, referenceBet))}
	if oneIn, err := sim.JackpotOneIn(t.table); err != nil {
		j.Uncounted = err.Error()
	} else {
		j.FirstScreen = j.odds(oneIn)
	}
	if run := t.MonteCarlo; run != nil {
		j.Seen = j.odds(ratio(float64(run.Rounds), float64(run.Jackpots)))
	}
	return j
}

func (j *Jackpot) odds(oneIn float64) *JackpotOdds {
	return &JackpotOdds{OneIn: oneIn, SeedMoney: ratio(100*float64(j.Seed), oneIn*float64(j.Bet))}
}

// ratio is 0 when there is nothing to divide by.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
