package sim

import (
	"cmp"
	"slices"

	"github.com/slotd/slotd/engine"
)

// A reel is the ways in which one reel can land, given those to its left. After the last comes one without landings.
type reel struct {
	landings []landing
	// screens counts the paths from here to the end, and weight sums them.
	screens, weight float64
}

// A landing is one stop, which stands for all that win the same whatever the other reels show.
type landing struct {
	stop   int
	draw   *engine.ReelDraw
	weight float64
	next   *reel
}

func afterLastReel() *reel { return &reel{screens: 1, weight: 1} }

func newReel(landings []landing) *reel {
	r := &reel{landings: landings}
	for _, l := range landings {
		r.screens, r.weight = r.screens+l.next.screens, r.weight+l.weight*l.next.weight
	}
	return r
}

// everyStop merges nothing, as a cascade depends on every cell.
func everyStop(stops []int) *reel {
	next := afterLastReel()
	for _, count := range slices.Backward(stops) {
		landings := make([]landing, count)
		for stop := range landings {
			landings[stop] = landing{stop: stop, weight: 1, next: next}
		}
		next = newReel(landings)
	}
	return next
}

// These bound the work of [differentScreens] to a second or so.
const (
	maxViews     = 1 << 15 // of one reel
	maxViewsSeen = 1 << 22
)

// A view is what a reel shows at one stop, with one draw.
type view struct {
	stop   int
	draw   engine.ReelDraw
	weight float64
	cells  look
	shows  engine.SymbolSet
}

// A look has a cell for each row. Those that the reel lacks are zero.
type look [len(engine.ReelDraw{}.Factors)]seenCell

// A seenCell has its symbol plus one, so that none is zero.
type seenCell struct {
	symbol engine.Symbol
	factor int32
}

// A merger finds the landings that differ. A symbol whose run from the left has been broken can no longer
// win, so later reels need not tell it from a blank. That leaves a small share of the screens to judge.
type merger struct {
	rules *engine.Rules
	views [][]view
	// always is the symbols that matter wherever they are.
	always, wilds engine.SymbolSet
	// inRuns says that every win is a run from the left, and anyOrder that the rows of a reel are all alike.
	inRuns, anyOrder bool

	reels []map[engine.SymbolSet]*reel // by the payers that can still win
	seen  int
}

// differentScreens returns the first reel of a kind of spin, for a pass over its first screens.
func differentScreens(table *engine.Table, r *engine.Rules, free bool, chosen engine.Symbol) (*reel, error) {
	m := newMerger(r, chosen)
	strips, _ := table.ReelsOf(free)
	spinner := table.Spinner(free)
	for col, strip := range strips {
		views, err := viewsOf(r, col, strip, spinner.Stops(col))
		if err != nil {
			return nil, err
		}
		m.views, m.reels = append(m.views, views), append(m.reels, map[engine.SymbolSet]*reel{})
	}
	var payers engine.SymbolSet
	for sym := range engine.Symbol(len(r.PaysByCount)) {
		if r.ShortestRun(sym) > 0 {
			payers |= 1 << sym
		}
	}
	first := m.reel(0, payers)
	if m.seen > maxViewsSeen {
		return nil, refuse("the reels can land in too many ways to list")
	}
	return first, nil
}

func newMerger(r *engine.Rules, chosen engine.Symbol) *merger {
	m := &merger{
		rules:    r,
		always:   1<<chosen | 1<<r.HoldAndWin.Symbol | 1<<r.MultiplierSymbol.Symbol | r.FullReels.Symbols | r.FullReels.With,
		inRuns:   (r.Evaluator == engine.Lines || r.Evaluator == engine.Ways) && r.Direction == engine.FromLeft && r.Large.Rows == 0,
		anyOrder: (r.Evaluator == engine.Ways || r.Evaluator == engine.Anywhere) && r.FullReels.Symbols == 0,
	}
	for _, w := range r.Wilds {
		m.wilds |= 1 << w.Symbol
		m.anyOrder = m.anyOrder && w.Expands == engine.NoSpread
		m.inRuns = m.inRuns && w.Expands <= engine.OverReel
	}
	for i := range r.Scatters {
		m.always |= 1<<r.Scatters[i].Symbol | r.Scatters[i].With
	}
	for _, g := range r.Groups {
		if g.Anywhere {
			m.always |= g.Symbols
		}
	}
	m.always |= m.wilds
	return m
}

func viewsOf(r *engine.Rules, col int, strip []engine.Symbol, stops int) (views []view, _ error) {
	heights := func(yield func(int64, int64) bool) { yield(int64(r.Rows), 1) }
	if r.Heights != nil {
		heights = r.Heights[col].Weighted()
	}
	for height, weight := range heights {
		for stop := range stops {
			all := []view{{stop: stop, draw: engine.ReelDraw{Height: int(height)}, weight: float64(weight)}}
			for row := range int(height) {
				if all = withCell(all, r, col, row, strip[(stop+row)%len(strip)]); len(views)+len(all) > maxViews {
					return nil, refuse("the wilds' multipliers can be drawn in too many ways to list")
				}
			}
			views = append(views, all...)
		}
	}
	if r.Large.Has(col) && slices.ContainsFunc(r.Wilds, func(w engine.Wild) bool { return w.Multipliers[col].Drawn() }) {
		return nil, refuse("the multipliers of large wilds are drawn")
	}
	return views, nil
}

// withCell adds a row to some views: once for each multiplier, if it is a wild's that is drawn.
func withCell(views []view, r *engine.Rules, col, row int, sym engine.Symbol) (longer []view) {
	wild := r.WildOf(sym)
	for _, v := range views {
		v.cells[row].symbol, v.shows = sym+1, v.shows|1<<sym
		if wild == nil || !wild.Multipliers[col].Drawn() {
			longer = append(longer, v)
			continue
		}
		for factor, chance := range wild.Multipliers[col].All() {
			drawn := v
			drawn.cells[row].factor, drawn.draw.Factors[row], drawn.weight = int32(factor), factor, v.weight*chance
			longer = append(longer, drawn)
		}
	}
	return longer
}

func (m *merger) reel(col int, payers engine.SymbolSet) *reel {
	if col == len(m.views) || m.seen > maxViewsSeen {
		return afterLastReel()
	}
	if known := m.reels[col][payers]; known != nil {
		return known
	}
	m.seen += len(m.views[col])
	matter := m.always
	for payer := range payers.All() {
		matter |= m.symbolsOf(payer)
	}
	var landings []landing
	index := map[look]int{}
	for i := range m.views[col] {
		v := &m.views[col][i]
		key := m.lookOf(v, matter)
		// The stop of large symbols shows more than its own strip's cells.
		if at, ok := index[key]; ok && !m.rules.Large.Has(col) {
			landings[at].weight += v.weight
			continue
		}
		index[key], landings = len(landings), append(landings, landing{v.stop, &v.draw, v.weight, m.reel(col+1, m.unbroken(payers, v.shows))})
	}
	m.reels[col][payers] = newReel(landings)
	return m.reels[col][payers]
}

func (m *merger) symbolsOf(payer engine.Symbol) engine.SymbolSet {
	if group := int(payer) - len(m.rules.Symbols); group >= 0 {
		return m.rules.Groups[group].Symbols
	}
	return 1 << payer
}

// unbroken may keep a payer that can no longer win, but drops none that can.
func (m *merger) unbroken(payers, shown engine.SymbolSet) (left engine.SymbolSet) {
	if !m.inRuns || shown&m.wilds != 0 {
		return payers
	}
	for payer := range payers.All() {
		if shown&m.symbolsOf(payer) != 0 {
			left |= 1 << payer
		}
	}
	return left
}

func (m *merger) lookOf(v *view, matter engine.SymbolSet) look {
	key, other := v.cells, seenCell{symbol: engine.NoSymbol}
	if m.anyOrder {
		other = seenCell{}
	}
	for row, cell := range key[:v.draw.Height] {
		if !matter.Has(cell.symbol - 1) {
			key[row] = other
		}
	}
	if m.anyOrder {
		slices.SortFunc(key[:], func(a, b seenCell) int {
			return cmp.Or(cmp.Compare(a.symbol, b.symbol), cmp.Compare(a.factor, b.factor))
		})
	}
	return key
}
