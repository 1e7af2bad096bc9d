package sim

import (
	"math"
	"slices"

	"github.com/slotd/slotd/engine"
)

// roundWins is all that decides a round's win, where free spins are independent of each other.
type roundWins struct {
	main spinWins
	// variants is empty if no main spin awards free spins.
	variants []variant
	maxSpins int
}

// A variant is the free spins once their multiplier and their chosen symbol are drawn.
type variant struct {
	chance float64
	spin   spinWins
}

// mostSpins returns how many free spins a round can have.
func (r *roundWins) mostSpins() int {
	if slices.ContainsFunc(r.variants, func(v variant) bool { return v.spin[len(v.spin)-1].spins > 0 }) {
		return r.maxSpins
	}
	return r.main[len(r.main)-1].spins
}

// follow takes a round through a variant's free spins, and hands end each state in which they run out.
// A state is of the rounds that have been awarded the same total. It returns how many spins were played before no state was left.
func follow[State any](r *roundWins, v *variant, of func(distribution) State, then func(to, from, spin *State), alive func(*State) bool, end func(*State)) (played int) {
	states, next := make([]State, r.maxSpins+1), make([]State, r.maxSpins+1)
	highest, nothing, spins := 0, of(surely(0)), make([]State, len(v.spin))
	for i, a := range v.spin {
		spins[i] = of(a.wins)
	}
	for _, a := range r.main {
		highest = min(a.spins, r.maxSpins)
		then(&states[highest], &nothing, new(of(a.wins)))
	}
	for ; ; played++ {
		end(&states[played])
		last := highest
		highest = -1
		for total := played + 1; total <= last; total++ {
			for i := 0; i < len(spins) && alive(&states[total]); i++ {
				more := min(total+v.spin[i].spins, r.maxSpins)
				then(&next[more], &states[total], &spins[i])
				highest = max(highest, more)
			}
		}
		if highest < 0 {
			return played
		}
		clear(states[played : last+1])
		states, next = next, states
	}
}

// stepsPerPair is how many of the steps of [follow], or of [roundWins.capped], cost a budget as much as a pair of amounts.
const stepsPerPair = 64

// moments returns those of a round's win before the cap, and a number of free spins that next to no round passes.
func (r *roundWins) moments(b *budget) (all moments, horizon int) {
	if r.variants == nil {
		return r.main.all().moments(engine.MaxWin), 0
	}
	for i := range r.variants {
		v, steps := &r.variants[i], 0.0
		horizon = max(horizon, follow(r, v,
			func(d distribution) moments { return d.moments(engine.MaxWin) },
			func(to, from, spin *moments) { to.add(from.then(*spin), 1); steps++ },
			func(m *moments) bool { return m.chance > negligible && steps < stepsPerPair*b.left },
			func(m *moments) { all.add(*m, v.chance) }))
		if !b.spend(steps/stepsPerPair + 1) {
			break
		}
	}
	return all, horizon
}

// A peak is the largest win of some rounds, with the logarithm of its chance, which a float64 would often round to 0.
type peak struct {
	found     bool
	win       int64
	logChance float64
}

func peakOf(d distribution) peak { return peak{true, d.most().amount, math.Log(d.most().chance)} }

func (p *peak) raise(win int64, logChance float64) {
	switch high, low := max(p.logChance, logChance), min(p.logChance, logChance); {
	case !p.found || win > p.win:
		*p = peak{true, win, logChance}
	case win == p.win && math.IsInf(low, -1):
		p.logChance = high
	case win == p.win:
		p.logChance = high + math.Log1p(math.Exp(low-high))
	}
}

// peak returns the largest win of a round before the cap.
func (r *roundWins) peak(b *budget) (top peak) {
	if r.variants == nil {
		return peakOf(r.main.all())
	}
	for i := range r.variants {
		v, steps := &r.variants[i], 0.0
		follow(r, v, peakOf,
			func(to, from, spin *peak) { to.raise(plus(from.win, spin.win), from.logChance+spin.logChance); steps++ },
			func(p *peak) bool { return p.found && steps < b.left },
			func(p *peak) {
				if p.found {
					top.raise(p.win, p.logChance+math.Log(v.chance))
				}
			})
		if !b.spend(steps + 1) {
			break
		}
	}
	return top
}

// ceiling returns a win that no round passes: the largest main spin, and the largest free spin as often as there can be one.
func (r *roundWins) ceiling() int64 {
	var free int64
	for _, v := range r.variants {
		free = max(free, v.spin.all().most().amount)
	}
	return plus(r.main.all().most().amount, times(free, int64(r.mostSpins())))
}
