package engine

import (
	"fmt"
	"math/bits"
)

// BetStep returns the smallest bet at which every win is a whole number. The
// valid bets are exactly its multiples up to [MaxBet].
func (p *Paytable) BetStep() int64 { return p.rules.BetStep }

// CheckBet returns nil if the game can be played at bet, and otherwise why not.
func (p *Paytable) CheckBet(bet int64) error { return p.rules.checkBet(bet) }

func (r *rules) checkBet(bet int64) error {
	switch {
	case bet <= 0:
		return fmt.Errorf("bet %d is not positive", bet)
	case bet > MaxBet:
		return fmt.Errorf("bet %d is above the limit of %d", bet, MaxBet)
	case bet%r.BetStep != 0:
		return fmt.Errorf("bet %d could make a fractional win: this game's bets are multiples of %d", bet, r.BetStep)
	}
	return nil
}

// price finds the smallest bet, and turns the file's ×100 multiples of a bet
// into what that bet wins.
func (r *rules) price(betUnits int64) {
	// Over one denominator, the amounts are all whole exactly when their
	// greatest common divisor is.
	denominator := 100 * betUnits
	r.WinCap *= betUnits
	amounts := []*int64{&r.WinCap}
	for count := range r.ScatterPays {
		r.ScatterPays[count] *= betUnits
		amounts = append(amounts, &r.ScatterPays[count])
	}
	for sym := range r.Pays {
		for count := range r.Pays[sym] {
			amounts = append(amounts, &r.Pays[sym][count])
		}
	}

	common := denominator
	for _, amount := range amounts {
		common = gcd(common, *amount)
	}
	for _, amount := range amounts {
		*amount /= common
	}
	r.BetStep = denominator / common
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// clippedProduct returns a×b, or MaxWin if that is less. Neither is negative.
func clippedProduct(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high != 0 || low > uint64(MaxWin) {
		return MaxWin
	}
	return int64(low)
}
