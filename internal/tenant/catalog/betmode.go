package catalog

import (
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
)

// BetMode is one of a game's bet modes, as a merchant's players are offered it.
type BetMode struct {
	Name string `json:"name"`
	// Cost is in hundredths of the base bet.
	Cost int64          `json:"cost"`
	Buys engine.Feature `json:"buys,omitzero"`
	// BetLevels are the base bets at which it may be played.
	BetLevels []money.Amount `json:"betLevels"`
	Reach
}

// AllBetModes returns the game's, each with the levels that the market leaves it.
func (s *Settings) AllBetModes() (all []BetMode) {
	for _, mode := range s.Math.BetModes() {
		all = append(all, BetMode{mode.Name, mode.Cost, mode.Buys, s.Market.levelsIn(mode, s.BetLevels), s.reachIn(mode.Name)})
	}
	return all
}

// BetModes returns those that can be played.
func (s *Settings) BetModes() []BetMode {
	return slices.DeleteFunc(s.AllBetModes(), func(mode BetMode) bool { return len(mode.BetLevels) == 0 })
}

// Prices returns what a round may cost in a bet mode, or with "" in none. It reports false if the game lacks the mode, or the market forbids it.
func (s *Settings) Prices(name string) (prices []money.Amount, allowed bool) {
	if name == "" {
		return s.BetLevels, true
	}
	modes := s.Math.BetModes()
	i := slices.IndexFunc(modes, func(mode engine.BetMode) bool { return mode.Name == name })
	if i < 0 || !s.Market.allows(modes[i]) {
		return nil, false
	}
	return s.Market.pricesIn(modes[i], s.BetLevels), true
}

// BaseBet returns the bet that a round's prizes go by, at one of a mode's Prices.
func (s *Settings) BaseBet(name string, price money.Amount) money.Amount {
	for _, mode := range s.Math.BetModes() {
		if mode.Name == name {
			return price * 100 / money.Amount(mode.Cost)
		}
	}
	return price
}

func (m Market) allows(mode engine.BetMode) bool {
	if mode.Buys == "" {
		return !m.NoAnte
	}
	return !m.NoFeatureBuy
}

// levelsIn keeps the bet levels at which the market lets a mode be played.
func (m Market) levelsIn(mode engine.BetMode, levels []money.Amount) []money.Amount {
	return slices.DeleteFunc(slices.Clone(levels), func(level money.Amount) bool {
		price := mode.Price(int64(level))
		return !m.allows(mode) || price > engine.MaxBet || (m.MaxBet > 0 && money.Amount(price) > m.MaxBet)
	})
}

func (m Market) pricesIn(mode engine.BetMode, levels []money.Amount) (prices []money.Amount) {
	for _, level := range m.levelsIn(mode, levels) {
		prices = append(prices, money.Amount(mode.Price(int64(level))))
	}
	return prices
}

// AimIn is Aim for the rounds of a bet mode, or with "" of none. It keeps within what the mode's own tables
// return, or its rounds would move the level for ever, and ordinary spins would have to make up for them.
func (s *Settings) AimIn(name string) money.Rate {
	if name == "" || s.Mode != Water {
		return s.Aim()
	}
	if reach := s.reachIn(name); reach != (Reach{}) {
		return min(max(s.Aim(), reach.Lowest), reach.Highest)
	}
	return s.Aim()
}

func (s *Settings) reachIn(name string) Reach {
	var tables []*engine.Table
	for _, table := range tablesOf(s.Math, s.Style, s.Mode) {
		if own, ok := table.InMode(name); ok {
			tables = append(tables, own)
		}
	}
	return reachOf(tables)
}
