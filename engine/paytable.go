package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

const (
	wildName    = "wild"
	scatterName = "scatter"
)

var (
	gameIDPattern = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	symbolPattern = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)
)

// Paytable is a game's rules and prizes, without the strips that set its odds.
// It is immutable and safe for concurrent use.
type Paytable struct {
	id        string
	version   int
	rules     rules
	canonical []byte
}

// LoadPaytable reads and checks the contents of a paytable.json by itself.
func LoadPaytable(data []byte) (*Paytable, error) {
	p := &Paytable{}
	var err error
	if p.canonical, err = jsonfile.Read("paytable.json", data, p.read); err != nil {
		return nil, err
	}
	p.rules.compile()
	return p, nil
}

// ID returns the gameId: 1 to 32 of a-z, 0-9 and _.
func (p *Paytable) ID() string { return p.id }

// PaytableVersion returns the version that the paytable states.
func (p *Paytable) PaytableVersion() int { return p.version }

// Rows returns the height of the screen.
func (p *Paytable) Rows() int { return p.rules.Rows }

// Cols returns the number of reels.
func (p *Paytable) Cols() int { return p.rules.Cols }

// Paylines returns each line's row on every reel, also where the paytable
// relies on the standard twenty. It is empty for a ways game.
func (p *Paytable) Paylines() [][]int { return cloneEach(p.rules.Paylines) }

// Rules returns a copy of the paytable's contents.
func (p *Paytable) Rules() Rules { return p.rules.clone() }

func (p *Paytable) read(root *jsonfile.Node) {
	root.Object("gameId", "version", "grid", "symbols", "pays", "scatterPays", "betUnits",
		"lines", "paylines", "ways", "cascade", "feature", "jackpot", "maxWinX")
	p.id = root.Get("gameId").Name(gameIDPattern, "1 to 32 of a-z, 0-9 and _")
	p.version = int(root.Get("version").Integer(1, maxVersion))

	r := &p.rules
	r.readGrid(root.Get("grid"))
	r.readSymbols(root.Get("symbols"))
	r.readPays(root.Get("pays"))
	if pays := root.Get("scatterPays"); pays.Present() {
		r.ScatterPays = r.readScatterTable(pays, maxPay)
	}
	r.readLinesOrWays(root)
	r.readCascade(root.Get("cascade"))
	r.readFeature(root.Get("feature"))
	r.readJackpot(root.Get("jackpot"))
	r.WinCap = root.Get("maxWinX").IntegerOr(0, 1, maxPay)
	r.price(root.Get("betUnits").IntegerOr(1, 1, maxBetUnits))
}

func (r *rules) readGrid(grid *jsonfile.Node) {
	grid.Object("rows", "cols")
	r.Rows = int(grid.Get("rows").Integer(1, maxRows))
	r.Cols = int(grid.Get("cols").Integer(minCols, maxCols))
}

func (r *rules) readSymbols(list *jsonfile.Node) {
	for _, item := range list.List("symbols", 1, maxSymbols) {
		name := item.Name(symbolPattern, "a name of 1 to 32 of A-Z, a-z, 0-9, _ and -")
		if slices.Contains(r.Symbols, name) {
			item.Failf("repeated symbol %q", name)
		}
		// "Wild" would load as a plain symbol, and quietly make another game.
		if lower := strings.ToLower(name); name != lower && (lower == wildName || lower == scatterName) {
			item.Failf("%q would be an ordinary symbol: the special one is spelled %q", name, lower)
		}
		r.Symbols = append(r.Symbols, name)
	}
	r.Wild, r.Scatter = r.SymbolNamed(wildName), r.SymbolNamed(scatterName)
}

// SymbolNamed returns the symbol with a name, or [NoSymbol].
func (r *Rules) SymbolNamed(name string) Symbol {
	if i := slices.Index(r.Symbols, name); i >= 0 {
		return Symbol(i)
	}
	return NoSymbol
}

func (r *rules) readSymbol(n *jsonfile.Node) Symbol {
	name, isString := n.Text()
	sym := r.SymbolNamed(name)
	if !isString {
		n.Mismatch("a symbol's name in quotes")
	} else if sym == NoSymbol {
		n.Failf("unknown symbol %.40q: the paytable's symbols do not list it", name)
	}
	return sym
}

func (r *rules) readPays(pays *jsonfile.Node) {
	r.Pays = make([][maxCols + 1]int64, len(r.Symbols))
	for _, entry := range pays.Members() {
		switch sym := r.SymbolNamed(entry.Key()); sym {
		case NoSymbol:
			entry.FailKeyf("unknown symbol %.40q: the paytable's symbols do not list it", entry.Key())
		case r.Scatter:
			entry.FailKeyf("scatters pay through scatterPays, not here")
		default:
			readRunPays(entry, r.Pays[sym][:r.Cols+1])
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
}

func (r *rules) readScatterTable(n *jsonfile.Node, most int64) (table ScatterTable) {
	r.requireScatter(n)
	n.ByCount(table[:r.Rows*r.Cols+1], most)
	table.fillGaps()
	return table
}

func (r *rules) requireScatter(n *jsonfile.Node) {
	if r.Scatter == NoSymbol {
		n.Failf("needs a symbol named %q in symbols", scatterName)
	}
}

func (t *ScatterTable) fillGaps() {
	for count := 1; count < len(t); count++ {
		if t[count] == 0 {
			t[count] = t[count-1]
		}
	}
}
