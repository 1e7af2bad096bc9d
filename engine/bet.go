package engine

import (
	"fmt"
	"math/bits"
	"slices"
)

// BetStep returns the smallest bet at which every win is a whole number. The
// valid bets are exactly its multiples up to [MaxBet].
func (p *Paytable) BetStep() int64 { return p.rules.BetStep }

// CheckBet returns nil if the game can be played at bet, and otherwise why not.
func (p *Paytable) CheckBet(bet int64) error { return checkBet(bet, p.rules.BetStep) }

// CheckBet is [Paytable.CheckBet] for one table. In a bet mode, a bet is the round's full price.
func (t *Table) CheckBet(bet int64) error { return checkBet(bet, t.betStep) }

// BaseBet returns the bet that a round's prizes go by, which is less than its price in a bet mode.
func (t *Table) BaseBet(bet int64) int64 { return bet / t.betStep * t.rules.BetStep }

func checkBet(bet, step int64) error {
	switch {
	case bet <= 0:
		return fmt.Errorf("bet %d is not positive", bet)
	case bet > MaxBet:
		return fmt.Errorf("bet %d is above the limit of %d", bet, MaxBet)
	case bet%step != 0:
		return fmt.Errorf("bet %d could make a fractional win: this game's bets are multiples of %d", bet, step)
	}
	return nil
}

// price finds the smallest bet, and turns the file's ×100 multiples of a bet
// into what that bet wins. A scatter's amounts are over betUnits already.
func (r *rules) price() {
	capAndFull := []int64{r.WinCap, r.HoldAndWin.FullScreen}
	var costs []int64
	for _, mode := range r.BetModes {
		costs = append(costs, mode.Cost)
	}
	amounts := [][]int64{capAndFull, costs, r.HoldAndWin.Values.values}
	for _, list := range amounts {
		scale(list, r.betUnits)
	}
	for spin := range r.kinds() {
		for sym := range spin.PaysByCount {
			amounts = append(amounts, spin.PaysByCount[sym][:])
		}
		for i := range spin.Scatters {
			amounts = append(amounts, spin.Scatters[i].amounts()...)
		}
	}

	// Over one denominator, the amounts are all whole exactly when their greatest common divisor is.
	denominator := 100 * r.betUnits
	common := denominator
	for _, amount := range slices.Concat(amounts...) {
		common = gcd(common, amount)
	}
	for _, list := range amounts {
		for i := range list {
			list[i] /= common
		}
	}
	for spin := range r.kinds() {
		spin.BetStep, spin.WinCap, spin.HoldAndWin.FullScreen = denominator/common, capAndFull[0], capAndFull[1]
	}
}

func scale(amounts []int64, by int64) {
	for i := range amounts {
		amounts[i] *= by
	}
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

// times combines two factors.
func times(a, b int64) int64 { return min(a*b, maxFactor) }
