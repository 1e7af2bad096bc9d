package sim

import (
	"maps"
	"slices"
)

type award struct {
	spins  int
	chance float64
}

func sorted(chances map[int]float64) (awards []award) {
	for _, spins := range slices.Sorted(maps.Keys(chances)) {
		awards = append(awards, award{spins, chances[spins]})
	}
	return awards
}

// negligible is a chance too small to change a float64 sum near 1, even after 10,000 more spins.
const negligible = 1e-22

// meanFreeSpins returns how many free spins a round plays on average, given
// what a main spin and a free spin award, and the most that a round may have.
func meanFreeSpins(main, free map[int]float64, most int) (spins float64) {
	// awarded has the chance of each total so far. A round goes on while its total exceeds the spins played.
	awarded, next := make([]float64, most+1), make([]float64, most+1)
	for _, a := range sorted(main) {
		awarded[min(a.spins, most)] += a.chance
	}
	retriggers := sorted(free)
	for played := range most {
		clear(next)
		var goesOn float64
		for total := played + 1; total <= most; total++ {
			if awarded[total] < negligible*negligible {
				continue
			}
			goesOn += awarded[total]
			for _, a := range retriggers {
				next[min(total+a.spins, most)] += awarded[total] * a.chance
			}
		}
		if spins += goesOn; goesOn < negligible {
			break
		}
		awarded, next = next, awarded
	}
	return spins
}

// awardRate returns the share of spins that award any.
func awardRate(chances map[int]float64) (rate float64) {
	for _, a := range sorted(chances) {
		if a.spins > 0 {
			rate += 100 * a.chance
		}
	}
	return rate
}
