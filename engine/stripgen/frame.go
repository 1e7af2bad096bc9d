package stripgen

import (
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/internal/jsonfile"
)

// A frame is the constraints on one set of reels.
type frame struct {
	rules             *engine.Rules // of the spins that use them
	shortest, longest int
	symbols           []symbolFrame
	dearerRarer       bool
	trigger           trigger
}

// A symbolFrame constrains one symbol, on each reel that it is on.
type symbolFrame struct {
	reels        []bool
	fewest, most int
	stack        int // the most in a row
	gap          int // the fewest other cells between two stacks
}

// defaultFrame puts every symbol on every reel, so that each prize can be won,
// and never shows two scatters on one.
func defaultFrame(rules *engine.Rules) frame {
	room := max(40, 4*len(rules.Symbols))
	f := frame{rules: rules, shortest: room, longest: room * 3 / 2, dearerRarer: true}
	for sym := range engine.Symbol(len(rules.Symbols)) {
		s := symbolFrame{fewest: 1, most: engine.MaxStripLength, stack: max(3, rules.Rows), gap: 1}
		for col := range rules.Cols {
			s.reels = append(s.reels, rules.MayShow(sym, col))
		}
		if f.standsAlone(sym) {
			s.stack, s.gap = 1, max(1, rules.Rows-1)
		}
		f.symbols = append(f.symbols, s)
	}
	return f
}

// standsAlone reports whether a symbol is a scatter of which one on each reel is enough.
func (f *frame) standsAlone(sym engine.Symbol) bool {
	scatter := f.rules.ScatterOf(sym)
	return sym == f.rules.Scatter && scatter == nil || scatter != nil && scatter.Least <= f.rules.Cols
}

// readFrame overrides the defaults with what the layers state, later ones last. What is said of one symbol outranks what is said of all.
func readFrame(rules *engine.Rules, layers []*jsonfile.Node) frame {
	f := defaultFrame(rules)
	for _, n := range layers {
		if n.Present() {
			f.readGeneral(n, rules)
		}
	}
	for _, n := range layers {
		if symbols := n.Get("symbols"); symbols.Present() {
			f.readSymbols(symbols, rules)
		}
	}
	return f
}

func (f *frame) readGeneral(n *jsonfile.Node, rules *engine.Rules) {
	n.Object("length", "maxStack", "dearerRarer", "symbols")
	f.dearerRarer = n.Get("dearerRarer").BooleanOr(f.dearerRarer)
	if length := n.Get("length"); length.Present() {
		length.Object("min", "max")
		f.shortest = int(length.Get("min").Integer(int64(rules.Rows)+1, engine.MaxStripLength))
		f.longest = int(length.Get("max").Integer(int64(f.shortest), engine.MaxStripLength))
	}
	for sym := range f.symbols {
		if !f.standsAlone(engine.Symbol(sym)) {
			override(&f.symbols[sym].stack, n.Get("maxStack"), 1)
		}
	}
}

func (f *frame) readSymbols(symbols *jsonfile.Node, rules *engine.Rules) {
	for _, entry := range symbols.Members() {
		if sym := rules.SymbolNamed(entry.Key()); sym == engine.NoSymbol {
			entry.FailKeyf("unknown symbol %.40q: the paytable's symbols do not list it", entry.Key())
		} else {
			f.symbols[sym].read(entry, rules, sym)
		}
	}
}

func override(value *int, n *jsonfile.Node, least int64) {
	*value = int(n.IntegerOr(int64(*value), least, engine.MaxStripLength))
}

func (s *symbolFrame) read(n *jsonfile.Node, rules *engine.Rules, sym engine.Symbol) {
	n.Object("reels", "min", "max", "maxStack", "minGap")
	override(&s.fewest, n.Get("min"), 0)
	override(&s.most, n.Get("max"), 1)
	override(&s.stack, n.Get("maxStack"), 1)
	override(&s.gap, n.Get("minGap"), 1)
	if s.fewest > s.most {
		n.Failf("min is %d, but max is %d", s.fewest, s.most)
	}
	if reels := n.Get("reels"); reels.Present() {
		clear(s.reels)
		for _, reel := range reels.List("reel numbers", 0, rules.Cols) {
			col := int(reel.Integer(1, int64(rules.Cols))) - 1
			if s.reels[col] = true; !rules.MayShow(sym, col) {
				reel.Failf("a ways game can have no wild on its first reel")
			}
		}
	}
}

// counts returns how many cells of a reel a symbol may have.
func (s *symbolFrame) counts(col int) (fewest, most int) {
	if !s.reels[col] {
		return 0, 0
	}
	return s.fewest, s.most
}

// lengths returns how long a reel can be, going by its symbols' counts as well.
func (f *frame) lengths(col int) (shortest, longest int) {
	for i := range f.symbols {
		fewest, most := f.symbols[i].counts(col)
		shortest, longest = shortest+fewest, longest+most
	}
	return max(shortest, f.shortest), min(longest, f.longest)
}

func (f *frame) checkJackpot() error {
	for col := range f.rules.Jackpot.Count {
		if sym := f.rules.Jackpot.Symbol; !f.symbols[sym].reels[col] {
			return fmt.Errorf("the jackpot could never fall without %s on reel %d", f.rules.Symbols[sym], col+1)
		}
	}
	return nil
}

func (f *frame) checkLengths() error {
	for col := range f.rules.Cols {
		switch shortest, longest := f.lengths(col); {
		case shortest > f.longest:
			return fmt.Errorf("the symbols' min counts need %d cells on reel %d, but its length is at most %d", shortest, col+1, f.longest)
		case longest < f.shortest:
			return fmt.Errorf("the symbols' max counts fill %d cells on reel %d, but its length is at least %d", longest, col+1, f.shortest)
		}
	}
	return nil
}

// fits reports whether a strip keeps every constraint.
func (f *frame) fits(strip []engine.Symbol, col int) bool {
	return len(strip) >= f.shortest && len(strip) <= f.longest && f.fitsCounts(strip, col) && f.misplaced(strip, col) == 0
}

func (f *frame) fitsCounts(strip []engine.Symbol, col int) bool {
	var counts [engine.NoSymbol]int
	for _, sym := range strip {
		counts[sym]++
	}
	for sym := range f.symbols {
		if fewest, most := f.symbols[sym].counts(col); counts[sym] < fewest || counts[sym] > most {
			return false
		}
	}
	return true
}

// misplaced is 0 when a strip's cells are in an order that keeps the constraints.
func (f *frame) misplaced(strip []engine.Symbol, col int) int {
	return f.crowding(strip) + f.trigger.missedStops(strip, col)
}

// crowding counts the cells that make a stack too tall, or stand too soon after one.
func (f *frame) crowding(strip []engine.Symbol) (cells int) {
	loop := slices.Concat(strip, strip)
	for i, sym := range strip {
		s, after := &f.symbols[sym], loop[i+1:i+len(strip)]
		height := 1
		for height <= len(after) && after[height-1] == sym {
			height++
		}
		if height > s.stack || height == 1 && slices.Contains(after[:min(s.gap, len(after))], sym) {
			cells++
		}
	}
	return cells
}
