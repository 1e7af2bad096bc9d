package luckydraw

import "math/rand/v2"

// alias picks by weight in constant time, by Vose's method. Each of n columns is
// as high as the sum of the weights, and is shared by at most two items. With
// every weight multiplied by n it is all integers, so the odds are exact.
type alias struct {
	height int64
	own    []int64 // How much of each column is its own item's.
	other  []int   // Whose the rest is.
}

// newAlias takes weights that are all above zero.
func newAlias(weights []int64) alias {
	n := len(weights)
	a := alias{own: make([]int64, n), other: make([]int, n)}
	for _, w := range weights {
		a.height += w
	}
	var short, tall []int
	sort := func(i int) {
		if a.own[i] < a.height {
			short = append(short, i)
		} else {
			tall = append(tall, i)
		}
	}
	for i, w := range weights {
		a.own[i] = w * int64(n)
		sort(i)
	}
	// While any column is short, another has too much.
	for len(short) > 0 {
		s, t := short[0], tall[0]
		short, tall = short[1:], tall[1:]
		a.other[s], a.own[t] = t, a.own[t]-(a.height-a.own[s])
		sort(t)
	}
	return a
}

func (a alias) pick(dice *rand.Rand) int {
	column := dice.IntN(len(a.own))
	if dice.Int64N(a.height) < a.own[column] {
		return column
	}
	return a.other[column]
}
