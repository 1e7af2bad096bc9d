package engine

import (
	"regexp"
	"slices"
	"strings"
)

const (
	wildName    = "wild"
	scatterName = "scatter"
)

var (
	gameIDPattern = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	symbolPattern = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)
)

// standardPaylines is what "lines": 20 means by itself on a 3×5 grid.
var standardPaylines = []payline{
	{1, 1, 1, 1, 1},
	{0, 0, 0, 0, 0},
	{2, 2, 2, 2, 2},
	{0, 1, 2, 1, 0},
	{2, 1, 0, 1, 2},
	{1, 0, 0, 0, 1},
	{1, 2, 2, 2, 1},
	{0, 0, 1, 2, 2},
	{2, 2, 1, 0, 0},
	{1, 0, 1, 2, 1},
	{1, 2, 1, 0, 1},
	{0, 1, 1, 1, 0},
	{2, 1, 1, 1, 2},
	{0, 1, 0, 1, 0},
	{2, 1, 2, 1, 2},
	{1, 1, 0, 1, 1},
	{1, 1, 2, 1, 1},
	{0, 0, 2, 0, 0},
	{2, 2, 0, 2, 2},
	{0, 2, 2, 2, 0},
}

func (g *Game) readPaytable(root *node) {
	root.object("gameId", "version", "grid", "symbols", "pays", "scatterPays", "betUnits",
		"lines", "paylines", "ways", "cascade", "feature", "jackpot", "maxWinX")
	g.id = root.get("gameId").name(gameIDPattern, "1 to 32 of a-z, 0-9 and _")
	g.paytableVersion = int(root.get("version").integer(1, maxVersion))

	r := &g.rules
	r.readGrid(root.get("grid"))
	r.readSymbols(root.get("symbols"))
	r.readPays(root.get("pays"))
	if pays := root.get("scatterPays"); pays.present() {
		r.scatterPays = r.readScatterTable(pays, maxPay)
	}
	r.readLinesOrWays(root)
	r.readCascade(root.get("cascade"))
	r.readFeature(root.get("feature"))
	r.readJackpot(root.get("jackpot"))
	r.winCap = root.get("maxWinX").integerOr(0, 1, maxPay)
	r.price(root.get("betUnits").integerOr(1, 1, maxBetUnits))
}

func (r *rules) readGrid(grid *node) {
	grid.object("rows", "cols")
	r.rows = int(grid.get("rows").integer(1, maxRows))
	r.cols = int(grid.get("cols").integer(minCols, maxCols))
}

func (r *rules) readSymbols(list *node) {
	for _, item := range list.list("symbols", 1, maxSymbols) {
		name := item.name(symbolPattern, "a name of 1 to 32 of A-Z, a-z, 0-9, _ and -")
		if slices.Contains(r.names, name) {
			item.failf("repeated symbol %q", name)
		}
		// "Wild" would load as a plain symbol, and quietly make another game.
		if lower := strings.ToLower(name); name != lower && (lower == wildName || lower == scatterName) {
			item.failf("%q would be an ordinary symbol: the special one is spelled %q", name, lower)
		}
		r.names = append(r.names, name)
	}
	r.wild, r.scatter = r.symbolNamed(wildName), r.symbolNamed(scatterName)
}

func (r *rules) symbolNamed(name string) symbol {
	if i := slices.Index(r.names, name); i >= 0 {
		return symbol(i)
	}
	return noSymbol
}

func (r *rules) readSymbol(n *node) symbol {
	sym := r.symbolNamed(n.text)
	if n.kind != '"' {
		n.mismatch("a symbol's name in quotes")
	} else if sym == noSymbol {
		n.failf("unknown symbol %.40q: the paytable's symbols do not list it", n.text)
	}
	return sym
}

func (r *rules) readPays(pays *node) {
	r.pays = make([][maxCols + 1]int64, len(r.names))
	for _, entry := range pays.members() {
		switch sym := r.symbolNamed(entry.key); sym {
		case noSymbol:
			entry.failKeyf("unknown symbol %.40q: the paytable's symbols do not list it", entry.key)
		case r.scatter:
			entry.failKeyf("scatters pay through scatterPays, not here")
		default:
			readRunPays(entry, r.pays[sym][:r.cols+1])
		}
	}
}

func readRunPays(entry *node, pays []int64) {
	entry.byCount(pays, maxPay)
	for count := 1; count < len(pays); count++ {
		if pays[count] == 0 && pays[count-1] > 0 {
			entry.failf("no pay for a count of %d: counts must run without a gap up to %d", count, len(pays)-1)
		}
	}
}

func (r *rules) readScatterTable(n *node, most int64) (table scatterTable) {
	r.requireScatter(n)
	n.byCount(table[:r.rows*r.cols+1], most)
	table.fillGaps()
	return table
}

func (r *rules) requireScatter(n *node) {
	if r.scatter == noSymbol {
		n.failf("needs a symbol named %q in symbols", scatterName)
	}
}

func (t *scatterTable) fillGaps() {
	for count := 1; count < len(t); count++ {
		if t[count] == 0 {
			t[count] = t[count-1]
		}
	}
}

func (r *rules) readLinesOrWays(root *node) {
	lines, paylines, ways := root.get("lines"), root.get("paylines"), root.get("ways")
	switch {
	case ways.present() && (lines.present() || paylines.present()):
		ways.failf("a game has either ways or lines, not both")
	case ways.present():
		r.checkWays(ways)
	case paylines.present():
		r.readPaylines(paylines)
		listed := int64(len(r.paylines))
		if stated := lines.integerOr(listed, 1, maxPaylines); stated != listed {
			lines.failf("says %d, but paylines lists %d", stated, listed)
		}
	case !lines.present():
		root.failf("missing: want lines, paylines or ways")
	case lines.integer(1, maxPaylines) == int64(len(standardPaylines)) && r.rows == 3 && r.cols == 5:
		r.paylines = standardPaylines
	default:
		lines.failf("needs paylines: only 20 lines on 3 rows and 5 reels have a standard shape")
	}
}

func (r *rules) checkWays(ways *node) {
	want := int64(1)
	for range r.cols {
		want *= int64(r.rows)
	}
	if stated := ways.integer(1, maxPay); stated != want {
		ways.failf("says %d, but %d rows and %d reels make %d ways", stated, r.rows, r.cols, want)
	}
}

func (r *rules) readPaylines(list *node) {
	for _, item := range list.list("lines", 1, maxPaylines) {
		var line payline
		for col, row := range item.list("rows (one for each reel)", r.cols, r.cols) {
			line[col] = uint8(row.integer(0, int64(r.rows-1)))
		}
		r.paylines = append(r.paylines, line)
	}
}
