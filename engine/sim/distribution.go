package sim

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/slotd/slotd/engine"
)

// A distribution has the amounts that can come up, lowest first, each with its chance.
// The chances add up to less than 1 where it covers only some spins.
type distribution []possible

type possible struct {
	amount int64
	chance float64
}

func surely(amount int64) distribution { return distribution{{amount, 1}} }

func drawnFrom(w engine.Weights) (d distribution) {
	for amount, chance := range w.All() {
		d = append(d, possible{amount, chance})
	}
	return d
}

// A heap gathers the chances of a distribution in any order.
type heap map[int64]float64

func (h heap) add(d distribution, chance float64) {
	for _, p := range d {
		h[p.amount] += chance * p.chance
	}
}

func (h heap) distribution() (d distribution) {
	for _, amount := range slices.Sorted(maps.Keys(h)) {
		d = append(d, possible{amount, h[amount]})
	}
	return d
}

// moments are the sums of the chances, of the amounts by their chances, and of their squares by their chances.
type moments struct{ chance, sum, squares float64 }

// moments counts an amount above the limit as the limit.
func (d distribution) moments(limit int64) (m moments) {
	for _, p := range d {
		amount := float64(min(p.amount, limit))
		m.add(moments{1, amount, amount * amount}, p.chance)
	}
	return m
}

func (m *moments) add(o moments, chance float64) {
	m.chance, m.sum, m.squares = m.chance+chance*o.chance, m.sum+chance*o.sum, m.squares+chance*o.squares
}

// then returns the moments of the sum of two amounts that are independent.
func (m *moments) then(o moments) moments {
	return moments{m.chance * o.chance, m.sum*o.chance + m.chance*o.sum, m.squares*o.chance + 2*m.sum*o.sum + m.chance*o.squares}
}

func (m *moments) deviation() float64 { return math.Sqrt(max(0, m.squares-m.sum*m.sum)) }

// from returns the chance of an amount or more.
func (d distribution) from(least int64) (chance float64) {
	for _, p := range d {
		if p.amount >= least {
			chance += p.chance
		}
	}
	return chance
}

func (d distribution) most() possible { return d[len(d)-1] }

func plus(a, b int64) int64 { return min(a+b, engine.MaxWin) }

func times(a, b int64) int64 {
	return int64(min(float64(a)*float64(b), float64(engine.MaxWin))) // Exact, as MaxWin is below 2^53.
}

// A budget bounds the arithmetic on distributions. Once it is spent their results are wrong, and [budget.check] says so.
type budget struct {
	ctx  context.Context
	left float64 // in pairs of amounts, each of which takes less time than judging a screen
}

// maxAmounts bounds the memory of a distribution.
const maxAmounts = 1 << 20

func (b *budget) spend(pairs float64) bool {
	b.left -= pairs
	return b.left >= 0 && b.ctx.Err() == nil
}

func (b *budget) check() error {
	if err := context.Cause(b.ctx); err != nil || b.left >= 0 {
		return err
	}
	return refuse("the wins can add up in too many ways to count")
}

// combine returns the distribution of a function of two independent amounts.
func (b *budget) combine(x, y distribution, by func(x, y int64) int64) distribution {
	all := heap{}
	for _, p := range x {
		if len(all) > maxAmounts {
			b.left = -1
		}
		if !b.spend(float64(len(y))) {
			return surely(0)
		}
		for _, q := range y {
			all[by(p.amount, q.amount)] += p.chance * q.chance
		}
	}
	return all.distribution()
}

// sums returns the distributions of the sum of 0, 1, 2… draws, up to so many.
func (b *budget) sums(one distribution, most int) []distribution {
	all := []distribution{surely(0)}
	for range most {
		all = append(all, b.combine(all[len(all)-1], one, plus))
	}
	return all
}
