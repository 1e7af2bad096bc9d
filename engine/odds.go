package engine

import (
	"errors"
	"math/big"
)

// Odds is the exact account of a spin's first screen. Its amounts are at the smallest bet, with the
// factors of wilds and no others. It knows of nothing that earlier free spins have left behind.
type Odds struct {
	// Wins has the evaluator's wins, by symbol or group and by count. It is nil if they have no closed form, and Uncounted says why.
	Wins      [][]Expected
	Uncounted string

	// Scatters has, in the order of [Rules.Scatters] and by count, the chance of that count, and ScatterWins what is paid for it.
	Scatters    [][]float64
	ScatterWins [][]Expected
	// Awards has the chance of each number of free spins.
	Awards map[int]float64
	// BonusChance and HoldChance are those of the screen's scatters and cash being enough to start one.
	BonusChance, HoldChance float64
	// FollowUps is what those two are worth, and Expansions what each symbol wins for being chosen.
	FollowUps  Sources
	Expansions [maxSymbols]float64
	// Expanded splits Expansions by the number of reels. It is nil without a chosen symbol.
	Expanded [][]Expected
	// ScatterFractions is Scatters without rounding, as [Expected.Fraction] is.
	ScatterFractions [][]*big.Rat

	noHold float64 // which is exactly 0 if it never happens
}

// Expected is how many times a screen has some win on average, and what those pay.
type Expected struct {
	Times, Pay float64
	// Fraction is Times without rounding, from [Table.OddsInFractions]. Nil stands for 0.
	Fraction *big.Rat
}

func (e *Expected) add(times ratio, pay float64) {
	e.count(times)
	e.Pay += times.near * pay
}

func (e *Expected) count(times ratio) {
	sum := ratio{e.Times, e.Fraction}.plus(times)
	e.Times, e.Fraction = sum.near, sum.exact
}

// A ratio is a chance or a mean, rounded and as a fraction. A nil fraction counts as 0, so
// odds that start from outcomes without fractions do none of that arithmetic. Fractions are never changed.
type ratio struct {
	near  float64
	exact *big.Rat
}

var surely = newRatio(1, 1)

func newRatio(part, whole int64) ratio {
	return ratio{float64(part) / float64(whole), big.NewRat(part, whole)}
}

func (a ratio) plus(b ratio) ratio {
	switch {
	case a.exact == nil:
		return ratio{a.near + b.near, b.exact}
	case b.exact == nil:
		return ratio{a.near + b.near, a.exact}
	}
	return ratio{a.near + b.near, new(big.Rat).Add(a.exact, b.exact)}
}

func (a ratio) minus(b ratio) ratio { return a.plus(b.scaled(-1)) }

func (a ratio) times(b ratio) ratio {
	if a.exact == nil || b.exact == nil {
		return ratio{near: a.near * b.near}
	}
	return ratio{a.near * b.near, new(big.Rat).Mul(a.exact, b.exact)}
}

func (a ratio) scaled(by int) ratio {
	if a.exact == nil || by == 0 {
		return ratio{near: a.near * float64(by)}
	}
	return a.times(newRatio(int64(by), 1))
}

// Odds works out, in closed form, the first screen of the table's main spins or of its free spins.
func (t *Table) Odds(free bool) (Odds, error) { return counter{reelSet: t.reelSet(free)}.odds(free) }

// OddsInFractions is [Table.Odds] with the fractions filled in. It is slower, and so gives up sooner.
func (t *Table) OddsInFractions(free bool) (Odds, error) {
	return counter{t.reelSet(free), true}.odds(free)
}

// A counter works out the odds of a set of reels.
type counter struct {
	*reelSet
	inFractions bool
}

// limit lowers a bound on the work to what fractions can do in the same time.
func (set counter) limit(steps int) int {
	if set.inFractions {
		return steps / 16
	}
	return steps
}

func (set counter) odds(free bool) (odds Odds, err error) {
	if err := set.countScatters(&odds, free); err != nil {
		return Odds{}, err
	}
	if odds.Wins, err = set.countWins(free); err != nil {
		odds.Wins, odds.Uncounted = nil, err.Error()
	}
	if free {
		set.countExpansions(&odds)
	}
	return odds, nil
}

// An outcome is one way in which a reel can land.
type outcome struct {
	window
	chance ratio
}

func (set counter) outcomes(col int) []outcome {
	r, windows, heights := set.rules, set.windows[col], once
	if r.Heights != nil {
		heights = r.Heights[col]
	}
	all := make([]outcome, 0, len(windows)*len(heights.values))
	for height, weight := range heights.Weighted() {
		chance := ratio{near: float64(weight) / float64(heights.Total()) / float64(len(windows))}
		if set.inFractions {
			chance.exact = big.NewRat(weight, heights.Total()*int64(len(windows)))
		}
		for _, w := range windows {
			if heights.Drawn() {
				r.fill(&w, col, w.cells.with(allRows<<height, blank))
			}
			all = append(all, outcome{w, chance})
		}
	}
	return all
}

// maxClasses bounds the work of [counter.countScatters]. Real games need a few thousand at most.
const maxClasses = 1 << 17

// A scatterClass is all that decides what some reels' scatters and cash bring.
type scatterClass struct {
	counts lanes
	runs   [maxScatters]cellSet // of those that are counted by their run
}

// classes has a chance for each class, and one of its screens to judge it by. It keeps them
// in order of arrival, since a map's order would make sums differ in their last digit.
type classes struct {
	index map[scatterClass]int
	all   []classed
}

type classed struct {
	scatterClass
	chance ratio
	sample [maxCols]column
}

func (c *classes) add(one *classed) {
	if i, ok := c.index[one.scatterClass]; ok {
		c.all[i].chance = c.all[i].chance.plus(one.chance)
		return
	}
	if c.index == nil {
		c.index = map[scatterClass]int{}
	}
	c.index[one.scatterClass], c.all = len(c.all), append(c.all, *one)
}

func (set counter) countScatters(odds *Odds, free bool) error {
	r, screens := set.rules, []classed{{chance: surely}}
	for col := range r.Cols {
		if r.Large.follows(col) {
			continue
		}
		var both classes
		for _, here := range set.classesFrom(col) {
			for _, sum := range screens {
				sum.counts, sum.chance = sum.counts+here.counts, sum.chance.times(here.chance)
				for i, cells := range here.runs {
					// A run that has ended takes no more cells.
					if col == 0 || sum.runs[i].rows(col-1) != 0 {
						sum.runs[i] |= cells
					}
				}
				copy(sum.sample[col:], here.sample[col:])
				both.add(&sum)
			}
			if len(both.all) > set.limit(maxClasses) {
				return errors.New("the scatters can lie in too many ways to count")
			}
		}
		screens = both.all
	}
	r.judgeClasses(odds, screens, free)
	return nil
}

// classesFrom sorts the outcomes of a reel, with any reels that turn with it.
func (set counter) classesFrom(first int) []classed {
	r, found := set.rules, classes{}
	for stop, o := range set.outcomes(first) {
		one := classed{chance: o.chance}
		for col, w := first, &o.window; ; col, w = col+1, &set.windows[col+1][stop] {
			one.counts, one.sample[col] = one.counts+w.counts&(scatterLanes|cashLane), w.cells
			for i := range r.Scatters {
				if r.Scatters[i].Count == ByRun {
					one.counts, one.runs[i] = one.counts&^scatterLane(i), one.runs[i]|w.cells.rowsIn(r.Scatters[i].counted()).on(col)
				}
			}
			if !r.Large.follows(col + 1) {
				break
			}
		}
		found.add(&one)
	}
	return found.all
}

func (r *rules) judgeClasses(odds *Odds, screens []classed, free bool) {
	odds.Awards, odds.ScatterWins = map[int]float64{}, newExpected(len(r.Scatters), r.cellCount())
	shown := newExpected(len(r.Scatters), r.cellCount())
	var s screen
	var v verdict
	for _, class := range screens {
		for col, cells := range class.sample {
			s.reels[col].cells = cells
		}
		v.clear()
		r.judgeScatters(&v, &s, free)
		addAwards(odds.Awards, v.award, v.drawn, class.chance.near)
		for i := range r.Scatters {
			shown[i][r.countScatter(&s, &r.Scatters[i]).count].count(class.chance)
			for _, h := range v.hits {
				if h.symbol == r.Scatters[i].Symbol {
					odds.ScatterWins[i][h.count].add(class.chance, float64(h.pay))
				}
			}
		}
		for _, b := range v.bonuses {
			odds.FollowUps.count(Bonus, b.scatter.Symbol, class.chance.near*b.mean())
		}
		odds.BonusChance += class.chance.near * float64(min(len(v.bonuses), 1))
		if r.reached(class.counts)&cashLane == 0 {
			odds.noHold += class.chance.near
		} else {
			odds.HoldChance += class.chance.near
			odds.FollowUps.count(Respin, r.HoldAndWin.Symbol, class.chance.near*r.meanRespins(&s))
		}
	}
	odds.Scatters, odds.ScatterFractions = make([][]float64, len(shown)), make([][]*big.Rat, len(shown))
	for i, counts := range shown {
		for _, count := range counts {
			odds.Scatters[i], odds.ScatterFractions[i] = append(odds.Scatters[i], count.Times), append(odds.ScatterFractions[i], count.Fraction)
		}
	}
}

func newExpected(rows, highest int) [][]Expected {
	table, room := make([][]Expected, rows), make([]Expected, rows*(highest+1))
	for i := range table {
		table[i] = room[i*(highest+1) : (i+1)*(highest+1)]
	}
	return table
}
