package engine

import (
	"errors"
	"slices"
)

// countWins relies on the reels being independent of each other.
func (set counter) countWins(free bool) ([][]Expected, error) {
	r := set.rules
	switch {
	case r.Evaluator == Clusters:
		return nil, errors.New("clusters have no closed form")
	case r.Large.Rows > 0:
		return nil, errors.New("large symbols have no closed form")
	case r.spreaders != 0:
		return nil, errors.New("wilds that expand beyond their reel have no closed form")
	case r.Evaluator == Anywhere && r.multiplying != 0:
		return nil, errors.New("wins anywhere with wild multipliers have no closed form")
	}
	reels := make([][]outcome, r.Cols)
	for col := range reels {
		reels[col] = set.outcomes(col)
	}
	if r.Evaluator == Lines {
		return r.countLines(reels, free, set.limit(maxReadings))
	}
	wins := newExpected(len(r.PaysByCount), r.cellCount())
	for sym := range Symbol(len(wins)) {
		if r.payers[sym].shortest == 0 {
			continue
		}
		if r.Evaluator == Ways {
			r.countWays(wins[sym], reels, sym)
		} else {
			r.countAnywhere(wins[sym], reels, sym)
		}
	}
	return wins, nil
}

// countWays multiplies each reel's mean number of matches, and takes off the runs that have no anchor.
func (r *rules) countWays(wins []Expected, reels [][]outcome, sym Symbol) {
	type means struct {
		cells ratio
		worth float64
	}
	var all, unanchored [maxCols]means
	p, none := &r.payers[sym], [maxCols + 2]ratio{0: surely} // by reel from 1; those off the screen show nothing
	none[r.Cols+1] = surely
	for col, outcomes := range reels {
		for i := range outcomes {
			o := &outcomes[i]
			cells := p.matching(&o.window, sym).count()
			worth := float64(cells)
			for wild := range p.boosters.All() {
				worth += float64(o.shown.rowsOf(wild).count()) * (r.wildOf[wild].Multipliers[col].Mean() - 1)
			}
			all[col] = means{all[col].cells.plus(o.chance.scaled(cells)), all[col].worth + o.chance.near*worth}
			if cells == 0 {
				none[col+1] = none[col+1].plus(o.chance)
			} else if o.shown.rowsIn(p.anchors) == 0 {
				unanchored[col] = means{unanchored[col].cells.plus(o.chance.scaled(cells)), unanchored[col].worth + o.chance.near*worth}
			}
		}
	}
	for first := range r.Cols {
		run, bare := means{surely, 1}, means{surely, 1}
		for last := first; last < r.Cols; last++ {
			run = means{run.cells.times(all[last].cells), run.worth * all[last].worth}
			bare = means{bare.cells.times(unanchored[last].cells), bare.worth * unanchored[last].worth}
			if first == 0 || r.Direction == FromAnyReel || r.Direction == FromBothSides && last == r.Cols-1 {
				count, bounded := last-first+1, none[first].times(none[last+2])
				wins[count].count(bounded.times(run.cells.minus(bare.cells)))
				wins[count].Pay += bounded.near * (run.worth - bare.worth) * float64(r.PaysByCount[sym][count])
			}
		}
	}
}

func (r *rules) countAnywhere(wins []Expected, reels [][]outcome, sym Symbol) {
	p := &r.payers[sym]
	all := sumOver(reels, func(w *window) int { return p.matching(w, sym).count() })
	unanchored := sumOver(reels, func(w *window) int {
		if w.shown.rowsIn(p.anchors) != 0 {
			return -1
		}
		return p.matching(w, sym).count()
	})
	for count := range wins {
		wins[count].add(all[count].minus(unanchored[count]), float64(r.PaysByCount[sym][count]))
	}
}

// sumOver returns the chance of each sum of a count over the reels. It leaves out a screen on which a count is negative.
func sumOver(reels [][]outcome, count func(*window) int) (chances [maxRows*maxCols + 1]ratio) {
	chances[0] = surely
	for col, outcomes := range reels {
		var onReel [maxRows + 1]ratio
		for i := range outcomes {
			if n := count(&outcomes[i].window); n >= 0 {
				onReel[n] = onReel[n].plus(outcomes[i].chance)
			}
		}
		before := chances
		clear(chances[:])
		for sum, p := range before[:col*maxRows+1] {
			for here, q := range onReel {
				chances[sum+here] = chances[sum+here].plus(p.times(q))
			}
		}
	}
	return chances
}

func (set counter) countExpansions(odds *Odds) {
	r := set.rules
	if r.Chosen.Symbols.IsZero() || odds.Wins == nil {
		return
	}
	var reels [][]outcome
	for col := range r.Cols {
		reels = append(reels, set.outcomes(col))
	}
	odds.Expanded = newExpected(len(r.Symbols), r.Cols)
	for value, weight := range r.Chosen.Symbols.Weighted() {
		sym, chosen := Symbol(value), newRatio(weight, r.Chosen.Symbols.Total())
		chances := sumOver(reels, func(w *window) int { return min(w.cells.rowsOf(sym).count(), 1) })
		for count, chance := range chances[:r.Cols+1] {
			won := &odds.Expanded[sym][count]
			won.add(chosen.times(chance), float64(r.PaysByCount[sym][count]))
			won.Pay *= float64(len(r.Paylines))
			odds.Expansions[sym] += won.Pay
		}
	}
}

// newOneLine returns the rules of one line by itself, whose cells are given as they show.
func (r *rules) newOneLine() *rules {
	line := &rules{Rules: r.clone()}
	line.Rows, line.Heights, line.Paylines, line.MultiplierCells = 1, nil, [][]int{make([]int, r.Cols)}, MultiplierCells{}
	line.compileSpin()
	return line
}

// maxReadings bounds the work of [rules.countLines] to a second or two. Most games need a few thousand.
const maxReadings = 1 << 24

// A lineWalk has the evaluator read all that a line can show, as far as that can change its win.
type lineWalk struct {
	*rules
	reels  [][]cellChances
	serves [maxSymbols]SymbolSet
	// whole says that a win can lie anywhere on the line, so that no cell can be left unread.
	whole bool
	kind  hitKind

	// chances has, by the number of cells set, their chance on each line.
	chances [maxCols + 1][]ratio
	screen  screen
	verdict verdict
	// readings is how many more may be made.
	readings int
	wins     [][]Expected
}

// cellChances is a symbol, with its value, and how likely each line is to meet it on some reel.
type cellChances struct {
	symbol Symbol
	value  int64
	byLine []ratio
}

func (r *rules) countLines(reels [][]outcome, free bool, readings int) ([][]Expected, error) {
	w := lineWalk{rules: r.oneLine, readings: readings, wins: newExpected(len(r.PaysByCount), r.Cols), whole: r.Direction == FromAnyReel}
	// A line takes one cell from each strip, whatever its shape. Only expanding wilds tell one row from another.
	lines, each := r.Paylines, 1
	if r.overReel == 0 {
		lines, each = lines[:1], len(lines)
	}
	for col, outcomes := range reels {
		w.reels = append(w.reels, r.cellChances(outcomes, col, lines))
		w.fill(&w.screen.reels[col], col, blankColumn)
	}
	var paying SymbolSet
	for sym := range Symbol(len(r.PaysByCount)) {
		if p := &r.payers[sym]; p.shortest > 0 {
			paying, w.whole = paying|setOf(sym), w.whole || p.loose
			for shown := range (p.own | p.standIns).All() {
				w.serves[shown] |= setOf(sym)
			}
		}
	}
	for depth := range w.chances {
		w.chances[depth] = make([]ratio, len(lines))
	}
	barred := fixed(int64(NoSymbol))
	if free && !r.Chosen.Symbols.IsZero() && !r.Chosen.LineWins {
		barred = r.Chosen.Symbols
	}
	for sym, weight := range barred.Weighted() {
		w.screen.barred, w.chances[0] = setOf(Symbol(sym)), slices.Repeat([]ratio{newRatio(weight, barred.Total()).scaled(each)}, len(lines))
		w.kind = runHit
		if w.walk(0, paying); r.Direction == FromBothSides {
			w.kind = reverseHit
			w.walk(0, paying)
		}
	}
	if w.readings < 0 {
		return nil, errors.New("a line can be read in too many ways for a closed form")
	}
	return w.wins, nil
}

func (r *rules) cellChances(outcomes []outcome, col int, lines [][]int) (cells []cellChances) {
	byRow := make([][maxRows]ratio, len(r.Symbols))
	for i := range outcomes {
		for row := range r.Rows {
			if sym := outcomes[i].shown.at(row); sym != blank {
				byRow[sym][row] = byRow[sym][row].plus(outcomes[i].chance)
			}
		}
	}
	for sym := range Symbol(len(r.Symbols)) {
		values := once
		if wild := r.wildOf[sym]; wild != nil {
			values = wild.Multipliers[col]
		}
		for value, weight := range values.Weighted() {
			cell, chance := cellChances{sym, value, make([]ratio, len(lines))}, newRatio(weight, values.Total())
			for i, line := range lines {
				cell.byLine[i] = chance.times(byRow[sym][line[col]])
			}
			if slices.ContainsFunc(cell.byLine, func(p ratio) bool { return p.near > 0 }) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// walk sets the next cell in each way, while the runs of some symbols are unbroken. All the cells that break them are alike.
func (w *lineWalk) walk(depth int, unbroken SymbolSet) {
	if depth == w.Cols {
		var chance ratio
		for _, p := range w.chances[depth] {
			chance = chance.plus(p)
		}
		w.read(chance)
		return
	}
	col := depth
	if w.kind == reverseHit {
		col = w.Cols - 1 - depth
	}
	var broken ratio
	for _, cell := range w.reels[col] {
		var chance ratio
		for i, p := range cell.byLine {
			w.chances[depth+1][i] = w.chances[depth][i].times(p)
			chance = chance.plus(w.chances[depth+1][i])
		}
		if left := unbroken & w.serves[cell.symbol]; left == 0 && !w.whole {
			broken = broken.plus(chance)
		} else if w.readings >= 0 {
			w.fill(&w.screen.reels[col], col, blankColumn.with(1, cell.symbol))
			w.screen.values[placeOf(0, col)] = cell.value
			w.walk(depth+1, left)
		}
	}
	if w.fill(&w.screen.reels[col], col, blankColumn); broken.near > 0 {
		w.read(broken)
	}
}

func (w *lineWalk) read(chance ratio) {
	w.readings--
	w.verdict.clear()
	contenders := w.paying
	if !w.whole && w.Direction == FromLeft {
		contenders &= w.screen.reels[0].contenders
	}
	w.judgeLines(&w.verdict, &w.screen, contenders)
	for _, h := range w.verdict.hits {
		if h.kind == w.kind {
			w.wins[h.symbol][h.count].add(chance, float64(h.pay)*float64(h.factor))
		}
	}
}
