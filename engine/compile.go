package engine

import (
	"iter"
	"slices"
)

// fromRight is where the contenders from the last reel start in a [SymbolSet].
const fromRight = maxSymbols / 2

// rules is a paytable's rules for one kind of spin, with the lookups that make judging a screen quick.
type rules struct {
	Rules
	free     *rules // those of free spins, which may be the same
	betUnits int64

	// plain says that a round of the game needs nothing but its screens: no second stream, no values, nothing kept and no steps of other kinds.
	plain bool
	// lossesShow says that the windows at a spin's stops are enough to tell a loss.
	lossesShow bool

	// summaries has, by reel and symbol, the summary of a reel with only that cell.
	summaries [maxCols][NoSymbol + 1]summary
	// thresholds raises each lane of a summary's counts to its top bit at the least count that matters.
	thresholds lanes
	// byReel is the lanes that count a reel once.
	byReel lanes

	payers [maxSymbols]payer
	// paying is every contender there can be, and woken those that a count in the wake lane brings in.
	paying, woken SymbolSet
	// straight is those that are simple, and whose runs start on the first reel only.
	straight SymbolSet

	wilds, overReel, spreaders, sticky, multiplying SymbolSet
	wildOf                                          [maxSymbols]*Wild
	// moreWilds says that there is more to a reel's wilds than the cells of the symbol "wild".
	moreWilds bool
	// carriers has, by reel, the symbols whose cells get a value as they land.
	carriers [maxCols]SymbolSet

	banks    []lineBank
	offLines [maxCols]rowSet
	tallies  []tally
	cells    cellSet // of a screen at its greatest heights

	longestName int
	// These serve the closed forms.
	oneLine     *rules
	respinMeans []float64
}

// A payer is how a symbol or a group wins.
type payer struct {
	// own and standIns are the symbols that count for it. A win needs one of the anchors, and is multiplied by the boosters.
	own, standIns, anchors, boosters SymbolSet
	shortest                         int
	// simple says that it is one symbol, for which every wild stands in. A loose one counts anywhere on a line.
	simple, loose bool
	// varies says that two of its wins of one length may have different factors.
	varies bool
}

// kinds yields the rules of the main spin, and those of free spins if they differ.
func (r *rules) kinds() iter.Seq[*rules] {
	return slices.Values(slices.Compact([]*rules{r, r.free}))
}

func (r *rules) compile() {
	plain := true
	for spin := range r.kinds() {
		spin.free = r.free
		if spin.compileSpin(); spin.Evaluator == Lines {
			spin.oneLine = spin.newOneLine()
		}
		if spin.HoldAndWin.Symbol != NoSymbol {
			spin.respinMeans = spin.countRespins()
		}
		plain = plain && spin.needsOnlyScreens()
	}
	r.plain, r.free.plain = plain, plain
}

func (r *rules) compileSpin() {
	r.fillPlainFields()
	r.compileWilds()
	for sym := range Symbol(len(r.PaysByCount)) {
		r.compilePayer(sym)
		r.longestName = max(r.longestName, len(r.Name(sym)))
	}
	for col := range r.Cols {
		r.cells |= rowSet(1<<r.Height(col) - 1).on(col)
		for shown := range Symbol(len(r.Symbols)) {
			r.summaries[col][shown] = summary{r.contendersWith(shown, col), r.countsOf(shown, col)}
		}
	}
	r.compileThresholds()
	r.compileLines()
	r.compileTallies()
	r.lossesShow = r.Large.Rows == 0 && len(r.tallies) <= 1
}

// fillPlainFields derives the part of [Rules] that describes a plain game.
func (r *rules) fillPlainFields() {
	r.Pays = make([][maxCols + 1]int64, len(r.Symbols))
	for sym := range r.Pays {
		copy(r.Pays[sym][:r.Cols+1], r.PaysByCount[sym][:])
	}
	if s := r.ScatterOf(r.Scatter); s != nil {
		r.ScatterPays = s.Pays
		for count, spins := range s.Spins {
			if !spins.IsZero() {
				r.FreeSpins.Awards[count] = spins.Least()
			}
		}
	}
}

func (r *rules) compileWilds() {
	for col := range r.Cols {
		if r.carriers[col] = setOf(r.HoldAndWin.Symbol); !r.MultiplierSymbol.ByReel {
			r.carriers[col] |= setOf(r.MultiplierSymbol.Symbol)
		}
	}
	for i := range r.Wilds {
		w := &r.Wilds[i]
		this := setOf(w.Symbol)
		r.wildOf[w.Symbol], r.wilds = w, r.wilds|this
		if w.Expands == OverReel {
			r.overReel |= this
		} else if w.Expands != NoSpread {
			r.spreaders |= this
		}
		if w.Multiplies() {
			r.multiplying |= this
		}
		if w.Sticky {
			r.sticky |= this
		}
		for col, factors := range w.Multipliers {
			if factors.Drawn() {
				r.carriers[col] |= this
			}
		}
	}
	r.moreWilds = r.wilds != setOf(r.Wild) || r.overReel != 0
}

func (r *rules) compilePayer(sym Symbol) {
	p := payer{own: setOf(sym), shortest: r.ShortestRun(sym)}
	if g := r.groupOf(sym); g != nil {
		p.own, p.loose = g.Symbols, g.Anywhere
	}
	p.anchors = p.own
	for _, w := range r.Wilds {
		if w.Symbol == sym || w.Except.Has(sym) {
			continue
		}
		p.standIns |= setOf(w.Symbol)
		if w.Alone {
			p.anchors |= setOf(w.Symbol)
		}
	}
	p.boosters = p.standIns & r.multiplying
	p.varies = p.boosters != 0 || r.MultiplierCells.Multipliers != nil
	p.simple = p.own == setOf(sym) && p.own|p.standIns == p.own|r.wilds
	if r.payers[sym] = p; p.shortest == 0 {
		return
	}
	this := setOf(sym)
	if r.Direction == FromBothSides && !p.loose {
		this |= this << fromRight
	}
	if p.simple && r.Direction != FromAnyReel {
		r.straight |= setOf(sym)
	}
	if r.paying |= this; p.loose || r.spreaders != 0 {
		r.woken |= this
	}
}

// contendersWith returns who can still win if a reel shows only one symbol: those that it serves, and those that can pay without that reel.
func (r *rules) contendersWith(shown Symbol, col int) (contenders SymbolSet) {
	if r.Evaluator == Anywhere || r.Evaluator == Clusters {
		return r.paying
	}
	for sym := range Symbol(len(r.PaysByCount)) {
		p := &r.payers[sym]
		if p.shortest == 0 || p.loose {
			continue
		}
		serves, fitsLeft, fitsRight := (p.own | p.standIns).Has(shown), p.shortest <= col, p.shortest < r.Cols-col
		if serves || fitsLeft || fitsRight && r.Direction == FromAnyReel {
			contenders |= setOf(sym)
		}
		if r.Direction == FromBothSides && (serves || fitsRight) {
			contenders |= setOf(sym) << fromRight
		}
	}
	return contenders
}

func (r *rules) countsOf(shown Symbol, col int) (counts lanes) {
	count := func(lane lanes, so bool) {
		if so {
			counts |= lane & eachByte
		}
	}
	for i := range r.Scatters {
		s := &r.Scatters[i]
		count(scatterLane(i), s.counted().Has(shown) && (s.Count != ByRun || col < s.Least))
	}
	count(wakeLane, r.spreaders.Has(shown) || slices.ContainsFunc(r.Groups, func(g Group) bool { return g.Anywhere && g.Symbols.Has(shown) }))
	count(cashLane, shown == r.HoldAndWin.Symbol)
	count(jackpotLane, shown == r.Jackpot.Symbol && col < r.Jackpot.Count)
	return counts
}

func (r *rules) compileThresholds() {
	from := func(lane lanes, least int) {
		if least > 0 {
			r.thresholds |= lanes(128-least) * eachByte & lane
		}
	}
	r.byReel = jackpotLane
	for i := range r.Scatters {
		if from(scatterLane(i), r.Scatters[i].Least); r.Scatters[i].Count != ByCells {
			r.byReel |= scatterLane(i)
		}
	}
	from(wakeLane, 1)
	from(cashLane, r.HoldAndWin.Count)
	from(jackpotLane, r.Jackpot.Count)
}

func (r *rules) compileLines() {
	var onLines cellSet
	for lines := range slices.Chunk(r.Paylines, linesPerBank) {
		r.banks = append(r.banks, newLineBank(lines))
		onLines |= r.banks[len(r.banks)-1].cellsOf(^lineSet(0))
	}
	for col := 0; col < r.Cols && r.banks != nil; col++ {
		r.offLines[col] = (r.cells &^ onLines).rows(col)
	}
}

func (r *rules) needsOnlyScreens() bool {
	return r.carriers == [maxCols]SymbolSet{} && r.sticky == 0 && !r.HeightsDrawn() && r.Large.Rows == 0 &&
		r.SpinMultiplier.Most() == 1 && !r.FreeMultiplier.Drawn() && r.Chosen.Symbols.IsZero() &&
		r.MultiplierSymbol.Symbol == NoSymbol && r.MultiplierCells.Multipliers == nil && !r.Cascade.Keep &&
		!slices.ContainsFunc(r.Scatters, func(s Scatter) bool { return s.HasBonus() || slices.ContainsFunc(s.Spins[:], Weights.Drawn) })
}
