package engine

import "errors"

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

	noHold float64 // which is exactly 0 if it never happens
}

// Expected is how many times a screen has some win on average, and what those pay.
type Expected struct{ Times, Pay float64 }

func (e *Expected) add(chance, pay float64) { e.Times, e.Pay = e.Times+chance, e.Pay+chance*pay }

// Odds works out, in closed form, the first screen of the table's main spins or of its free spins.
func (t *Table) Odds(free bool) (odds Odds, err error) {
	set := t.reelSet(free)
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
	chance float64
}

func (set *reelSet) outcomes(col int) []outcome {
	r, windows, heights := set.rules, set.windows[col], once
	if r.Heights != nil {
		heights = r.Heights[col]
	}
	all := make([]outcome, 0, len(windows)*len(heights.values))
	for height, chance := range heights.All() {
		for _, w := range windows {
			if heights.Drawn() {
				r.fill(&w, col, w.cells.with(allRows<<height, blank))
			}
			all = append(all, outcome{w, chance / float64(len(windows))})
		}
	}
	return all
}

// maxClasses bounds the work of [reelSet.countScatters]. Real games need a few thousand at most.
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
	chance float64
	sample [maxCols]column
}

func (c *classes) add(one *classed) {
	if i, ok := c.index[one.scatterClass]; ok {
		c.all[i].chance += one.chance
		return
	}
	if c.index == nil {
		c.index = map[scatterClass]int{}
	}
	c.index[one.scatterClass], c.all = len(c.all), append(c.all, *one)
}

func (set *reelSet) countScatters(odds *Odds, free bool) error {
	r, screens := set.rules, []classed{{chance: 1}}
	for col := range r.Cols {
		if r.Large.follows(col) {
			continue
		}
		var both classes
		for _, here := range set.classesFrom(col) {
			for _, sum := range screens {
				sum.counts, sum.chance = sum.counts+here.counts, sum.chance*here.chance
				for i, cells := range here.runs {
					// A run that has ended takes no more cells.
					if col == 0 || sum.runs[i].rows(col-1) != 0 {
						sum.runs[i] |= cells
					}
				}
				copy(sum.sample[col:], here.sample[col:])
				both.add(&sum)
			}
			if len(both.all) > maxClasses {
				return errors.New("the scatters can lie in too many ways to count")
			}
		}
		screens = both.all
	}
	r.judgeClasses(odds, screens, free)
	return nil
}

// classesFrom sorts the outcomes of a reel, with any reels that turn with it.
func (set *reelSet) classesFrom(first int) []classed {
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
	for range r.Scatters {
		odds.Scatters = append(odds.Scatters, make([]float64, r.cellCount()+1))
	}
	var s screen
	var v verdict
	for _, class := range screens {
		for col, cells := range class.sample {
			s.reels[col].cells = cells
		}
		v.clear()
		r.judgeScatters(&v, &s, free)
		addAwards(odds.Awards, v.award, v.drawn, class.chance)
		for i := range r.Scatters {
			odds.Scatters[i][r.countScatter(&s, &r.Scatters[i]).count] += class.chance
			for _, h := range v.hits {
				if h.symbol == r.Scatters[i].Symbol {
					odds.ScatterWins[i][h.count].add(class.chance, float64(h.pay))
				}
			}
		}
		for _, b := range v.bonuses {
			odds.FollowUps.count(Bonus, b.scatter.Symbol, class.chance*b.mean())
		}
		odds.BonusChance += class.chance * float64(min(len(v.bonuses), 1))
		if r.reached(class.counts)&cashLane == 0 {
			odds.noHold += class.chance
		} else {
			odds.HoldChance += class.chance
			odds.FollowUps.count(Respin, r.HoldAndWin.Symbol, class.chance*r.meanRespins(&s))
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
