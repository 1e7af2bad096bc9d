package engine

import (
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

func (r *rules) readGroups(groups *jsonfile.Node) {
	if groups.Present() && r.Evaluator != Lines {
		groups.Failf("groups need paylines")
	}
	for _, n := range byName(groups) {
		switch {
		case !symbolPattern.MatchString(n.Key()):
			n.FailKeyf("want %s, found %.40q", symbolNames, n.Key())
		case r.SymbolNamed(n.Key()) != NoSymbol || n.Key() == wildName || n.Key() == scatterName:
			n.FailKeyf("%q is the name of a symbol", n.Key())
		case len(r.Symbols)+len(r.Groups) == maxSymbols:
			n.FailKeyf("want at most %d symbols and groups together", maxSymbols)
		default:
			n.Object("symbols", "anywhere")
			r.Groups = append(r.Groups, Group{n.Key(), r.requireSymbolSet(n.Get("symbols")), n.Get("anywhere").BooleanOr(false)})
		}
	}
}

// payerNamed returns the symbol or group with a name, or [NoSymbol].
func (r *rules) payerNamed(name string) Symbol {
	if i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Name == name }); i >= 0 {
		return Symbol(len(r.Symbols) + i)
	}
	return r.SymbolNamed(name)
}

// groupOf returns nil for a symbol.
func (r *rules) groupOf(sym Symbol) *Group {
	if i := int(sym) - len(r.Symbols); i >= 0 {
		return &r.Groups[i]
	}
	return nil
}

func (r *rules) readPays(pays *jsonfile.Node) {
	r.PaysByCount = make([]ScatterTable, len(r.Symbols)+len(r.Groups))
	for _, entry := range pays.Members() {
		switch sym := r.payerNamed(entry.Key()); {
		case sym == NoSymbol:
			entry.FailKeyf(unknownSymbol, entry.Key())
		case sym == r.Scatter:
			entry.FailKeyf("scatters pay through scatterPays, not here")
		case sym == r.HoldAndWin.Symbol:
			entry.FailKeyf("%q is the cash symbol, which pays its values and nothing else", entry.Key())
		case r.Evaluator == Anywhere || r.Evaluator == Clusters:
			r.PaysByCount[sym] = readPaysByCount(entry, r.cellCount())
		case r.groupOf(sym) != nil && r.groupOf(sym).Anywhere:
			r.PaysByCount[sym] = readPaysByCount(entry, r.Cols)
		default:
			readRunPays(entry, r.PaysByCount[sym][:r.Cols+1])
		}
	}
}

func readRunPays(entry *jsonfile.Node, pays []int64) {
	entry.ByCount(pays, maxPay)
	for count := 1; count < len(pays); count++ {
		if pays[count] == 0 && pays[count-1] > 0 {
			entry.Failf("no pay for a count of %d: counts must run without a gap up to %d", count, len(pays)-1)
		}
	}
	warnOfFallingPays(entry, pays)
}

func readPaysByCount(n *jsonfile.Node, highest int) ScatterTable {
	table := readByCount(n, highest, maxPay)
	warnOfFallingPays(n, table[:highest+1])
	return table
}

// readByCount reads a table whose counts may have gaps.
func readByCount(n *jsonfile.Node, highest int, most int64) (table ScatterTable) {
	n.ByCount(table[:highest+1], most)
	for count := 1; count < len(table); count++ {
		if table[count] == 0 {
			table[count] = table[count-1]
		}
	}
	return table
}

func (r *rules) pays(sym Symbol) bool { return sym != NoSymbol && r.ShortestRun(sym) > 0 }
