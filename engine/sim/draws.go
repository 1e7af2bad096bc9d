package sim

import (
	"maps"
	"math"
	"slices"

	"github.com/slotd/slotd/engine"
)

// spinWins is all that a kind of spin can bring: for each number of free spins that it can award, lowest first, its wins.
type spinWins []awardWins

type awardWins struct {
	spins int
	wins  distribution
}

func (s spinWins) all() distribution {
	all := heap{}
	for _, a := range s {
		all.add(a.wins, 1)
	}
	return all.distribution()
}

// A drawer turns the endings of a kind of spin into wins, by making each draw that follows its screens in every way.
type drawer struct {
	*budget
	rules *engine.Rules

	factors  map[engine.Ending]distribution // by Multipliers alone
	features map[engine.Ending]distribution // by Cash and Bonuses alone
	cash     []distribution                 // by the cells that hold it
}

func newDrawer(b *budget, rules *engine.Rules) *drawer {
	return &drawer{budget: b, rules: rules, factors: map[engine.Ending]distribution{}, features: map[engine.Ending]distribution{}}
}

// wins takes a multiplier for the screens' wins, which is that of the free spins or 1.
func (d *drawer) wins(all *census, multiplier int64) (s spinWins, _ error) {
	if all.endings == nil {
		return nil, refuse("a spin can end in too many ways to count")
	}
	// Endings that go on to draw the same are gathered first, so that each draw is added once.
	screens, order := map[engine.Ending]heap{}, []engine.Ending(nil)
	for _, e := range all.endings {
		rest := engine.Ending{Award: e.Award, Cash: e.Cash, Awards: e.Awards, Bonuses: e.Bonuses}
		if screens[rest] == nil {
			screens[rest], order = heap{}, append(order, rest)
		}
		screens[rest].add(d.screens(e.Ending), e.weight/all.weight)
	}
	byAward := map[int]heap{}
	factors := d.combine(drawnFrom(d.rules.SpinMultiplier), surely(multiplier), times)
	for _, rest := range order {
		wins := d.combine(d.combine(screens[rest].distribution(), factors, times), d.followUps(rest), plus)
		for _, award := range d.awards(rest) {
			spins := min(int(award.amount), d.rules.FreeSpins.MaxSpins)
			if byAward[spins] == nil {
				byAward[spins] = heap{}
			}
			if d.spend(float64(len(wins))) {
				byAward[spins].add(wins, award.chance)
			}
		}
	}
	for _, spins := range slices.Sorted(maps.Keys(byAward)) {
		s = append(s, awardWins{spins, byAward[spins].distribution()})
	}
	return s, d.check()
}

// screens returns an ending's wins with the values of its multiplier symbols.
func (d *drawer) screens(e engine.Ending) distribution {
	m, key := &d.rules.MultiplierSymbol, engine.Ending{Multipliers: e.Multipliers}
	if key == (engine.Ending{}) {
		return surely(plus(e.Pay, e.Expansion))
	}
	if d.factors[key] == nil {
		sum := d.sums(drawnFrom(m.Values), int(e.Multipliers[0]))[e.Multipliers[0]]
		if m.ByReel {
			sum = surely(0)
			for _, cells := range e.Multipliers {
				sum = d.combine(sum, drawnFrom(m.Values), func(sum, value int64) int64 { return sum + int64(cells)*value })
			}
		}
		d.factors[key] = sum
	}
	if m.WholeSpin {
		return d.combine(surely(e.Pay), d.factors[key], func(pay, factor int64) int64 { return plus(times(pay, factor), e.Expansion) })
	}
	return d.combine(surely(plus(e.Pay, e.Expansion)), d.factors[key], times)
}

func (d *drawer) awards(e engine.Ending) distribution {
	spins := surely(int64(e.Award))
	for pair := range slices.Chunk([]byte(e.Awards), 2) {
		spins = d.combine(spins, drawnFrom(d.rules.Scatters[pair[0]].Spins[pair[1]]), plus)
	}
	return spins
}

// followUps returns what an ending's bonuses and hold and win pay together.
func (d *drawer) followUps(e engine.Ending) distribution {
	key := engine.Ending{Cash: e.Cash, Bonuses: e.Bonuses}
	if d.features[key] == nil {
		switch last := len(e.Bonuses) - 2; {
		case last > 0 || last == 0 && e.Cash > 0:
			before := d.followUps(engine.Ending{Cash: e.Cash, Bonuses: e.Bonuses[:last]})
			d.features[key] = d.combine(before, d.followUps(engine.Ending{Bonuses: e.Bonuses[last:]}), plus)
		case last == 0:
			d.features[key] = d.bonus(&d.rules.Scatters[e.Bonuses[0]], int(e.Bonuses[1]))
		case e.Cash > 0:
			d.features[key] = d.holdAndWin(e.Cash)
		default:
			d.features[key] = surely(0)
		}
	}
	return d.features[key]
}

func (d *drawer) bonus(s *engine.Scatter, picks int) distribution {
	if s.Boxes == nil {
		return d.sums(drawnFrom(s.Wheel), picks)[picks]
	}
	// However many boxes are opened, any set of that many is as likely as another. sets counts them by their sum.
	sets := make([]distribution, picks+1)
	sets[0] = surely(0)
	for i, prize := range s.Boxes {
		for opened := min(i+1, picks); opened > 0; opened-- {
			with := heap{}
			with.add(sets[opened], 1)
			with.add(d.combine(surely(prize), sets[opened-1], plus), 1)
			sets[opened] = with.distribution()
		}
	}
	all, reached := heap{}, 1.0
	for opened := 1; opened <= picks; opened++ {
		closed, ends := len(s.Boxes)-opened, 1.0
		if opened < picks {
			ends = float64(s.Stops) / float64(closed+s.Stops)
		}
		if ends > 0 {
			all.add(sets[opened], reached*ends/sets[opened].from(0))
		}
		reached *= 1 - ends
	}
	return all.distribution()
}

func (d *drawer) holdAndWin(start int) distribution {
	hold, cells := &d.rules.HoldAndWin, 0
	for col := range d.rules.Cols {
		cells += d.rules.Height(col)
	}
	if d.cash == nil {
		d.cash = d.sums(drawnFrom(hold.Values), cells)
	}
	all, reached, lands := heap{}, make([]float64, cells+1), float64(hold.Chance)/10_000
	reached[start] = 1
	for held := start; held < cells; held++ {
		// Whichever respin first lands cash, the feature starts afresh from there.
		empty := cells - held
		misses, ways := math.Pow(1-lands, float64(empty)), 1.0
		ends := math.Pow(misses, float64(hold.Respins))
		if lands < 1 {
			all.add(d.cash[held], reached[held]*ends)
		}
		for landed := 1; landed <= empty; landed++ {
			ways *= float64(empty-landed+1) / float64(landed)
			reached[held+landed] += reached[held] * (1 - ends) / (1 - misses) * ways * math.Pow(lands, float64(landed)) * math.Pow(1-lands, float64(empty-landed))
		}
	}
	all.add(d.combine(surely(hold.FullScreen), d.cash[cells], plus), reached[cells])
	return all.distribution()
}
