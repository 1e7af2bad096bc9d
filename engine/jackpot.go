package engine

import "math/bits"

// Jackpot holds the terms of a game's progressive pool. The engine says which
// step wins it; the pool itself is the caller's.
type Jackpot struct {
	// Contribution is the part of each bet that feeds the pool, in 1/10000.
	Contribution int64
	// FullBet is the smallest bet that wins the whole pool, or 0 if any does.
	FullBet int64
}

// Jackpot returns the game's jackpot terms, if it has a jackpot.
func (g *Game) Jackpot() (Jackpot, bool) {
	return g.rules.jackpot.Jackpot, g.rules.jackpot.count > 0
}

// Share returns the part of amount, a pool or its seed money, that goes with a
// bet: bet/FullBet of it, rounded down, and at most all of it. Neither argument
// may be negative.
func (j Jackpot) Share(amount, bet int64) int64 {
	if bet >= j.FullBet {
		return amount
	}
	high, low := bits.Mul64(uint64(amount), uint64(bet))
	share, _ := bits.Div64(high, low, uint64(j.FullBet))
	return int64(share)
}

// showsJackpot reports whether a line or way starts with enough of the trigger
// symbol itself. Wilds do not stand in, and the run need not pay.
func (r *rules) showsJackpot(s *screen) bool {
	trigger := &r.jackpot
	if trigger.count == 0 {
		return false
	}
	for col := range trigger.count {
		if s.find(trigger.symbol, col, r.rows) == 0 {
			return false
		}
	}
	for i := range r.paylines {
		if s.run(&r.paylines[i], trigger.count, trigger.symbol, noSymbol) == trigger.count {
			return true
		}
	}
	return r.paysWays()
}
