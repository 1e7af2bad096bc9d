package sim

import (
	"cmp"
	"maps"
	"slices"

	"github.com/slotd/slotd/engine"
)

// maxEndings bounds the memory of a pass. Real games need a few thousand in each part.
const maxEndings = 1 << 21

// A census is what a pass found. Its weights are whole numbers of stops, unless wilds' multipliers are drawn.
type census struct {
	// value is right only if every landing had the weight 1.
	value spinValue

	weight, hits float64
	// endings is in a fixed order, so that sums over it repeat to the last digit. It is nil if there were too many.
	endings []weightedEnding
	// wins is by symbol and count, in a pass over first screens.
	wins        map[prizeKey]prizeSum
	mostScreens int
}

type weightedEnding struct {
	engine.Ending
	weight float64
}

type prizeKey struct {
	symbol engine.Symbol
	count  int
}

type prizeSum struct{ times, pay float64 }

// A partCensus is what one walk found. Without endings it keeps only means.
type partCensus struct {
	sources engine.Sources
	awards  map[int]float64

	endings map[engine.Ending]float64
	room    int
	// pays has the endings that are nothing but a win, which are most and are quicker to look up so.
	pays        map[int64]float64
	empty, hits float64
	wins        map[prizeKey]prizeSum
	mostScreens int
}

func newPartCensus(room int, withWins bool) *partCensus {
	part := &partCensus{endings: map[engine.Ending]float64{}, pays: map[int64]float64{}, room: room}
	if withWins {
		part.wins = map[prizeKey]prizeSum{}
	}
	return part
}

func (p *partCensus) full() bool { return len(p.endings)+len(p.pays) > p.room }

func (p *partCensus) count(spinner *engine.Spinner, spin engine.Spin, weight float64) {
	switch e := spinner.Ending(); {
	case e == engine.Ending{}:
		p.empty += weight
	case p.full():
	case e == engine.Ending{Pay: e.Pay}:
		p.pays[e.Pay] += weight
	default:
		p.endings[e] += weight
	}
	if p.mostScreens = max(p.mostScreens, spin.Screens); !spin.Hit {
		return
	}
	if p.hits += weight; p.wins == nil {
		return
	}
	for win := range spinner.Wins() {
		addPrize(p.wins, prizeKey{win.Symbol, win.Count}, prizeSum{weight * float64(win.Times), weight * float64(win.Pay)})
	}
}

func addPrize(to map[prizeKey]prizeSum, key prizeKey, more prizeSum) {
	sum := to[key]
	to[key] = prizeSum{sum.times + more.times, sum.pay + more.pay}
}

func newCensus(parts []*partCensus, weight float64) *census {
	c := &census{value: spinValue{awards: map[int]float64{0: 1}}, weight: weight, wins: map[prizeKey]prizeSum{}, mostScreens: 1}
	endings := map[engine.Ending]float64{}
	for _, part := range parts {
		addSources(&c.value.won, &part.sources, 1/weight)
		for _, a := range sorted(part.awards) {
			c.value.awards[a.spins] += a.chance / weight
			c.value.awards[0] -= a.chance / weight
		}
		c.hits, c.mostScreens = c.hits+part.hits, max(c.mostScreens, part.mostScreens)
		for key, sum := range part.wins {
			addPrize(c.wins, key, sum)
		}
		if part.empty > 0 {
			endings[engine.Ending{}] += part.empty
		}
		for pay, weight := range part.pays {
			endings[engine.Ending{Pay: pay}] += weight
		}
		for e, weight := range part.endings {
			endings[e] += weight
		}
	}
	if !slices.ContainsFunc(parts, (*partCensus).full) {
		for _, e := range slices.SortedFunc(maps.Keys(endings), compareEndings) {
			c.endings = append(c.endings, weightedEnding{e, endings[e]})
		}
	}
	return c
}

func compareEndings(a, b engine.Ending) int {
	return cmp.Or(cmp.Compare(a.Pay, b.Pay), cmp.Compare(a.Expansion, b.Expansion), a.Award-b.Award, a.Cash-b.Cash,
		slices.Compare(a.Multipliers[:], b.Multipliers[:]), cmp.Compare(a.Awards, b.Awards), cmp.Compare(a.Bonuses, b.Bonuses))
}

// withoutFollowUps returns a census of first screens with only what those screens themselves pay.
func (c *census) withoutFollowUps(r *engine.Rules) *census {
	bare := &census{weight: c.weight, endings: slices.Clone(c.endings)}
	for i, e := range bare.endings {
		if bare.endings[i].Ending = (engine.Ending{Pay: e.Pay}); !r.MultiplierSymbol.WholeSpin {
			bare.endings[i].Multipliers = e.Multipliers
		}
	}
	return bare
}

// mostSteps returns a number of steps that no spin passes.
func (c *census) mostSteps(r *engine.Rules) int {
	var after int
	for _, e := range c.endings {
		steps := int(oneIf(e.Expansion > 0)+oneIf(r.MultiplierSymbol.WholeSpin)) + len(e.Bonuses)/2
		if e.Cash > 0 {
			steps += max(1, (r.Rows*r.Cols-e.Cash)*r.HoldAndWin.Respins)
		}
		after = max(after, steps)
	}
	return c.mostScreens + after
}
