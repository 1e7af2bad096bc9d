package engine

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

const (
	wildName    = "wild"
	scatterName = "scatter"

	symbolNames   = "a name of 1 to 32 of A-Z, a-z, 0-9, _ and -"
	unknownSymbol = "unknown symbol %.40q: the paytable's symbols do not list it"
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
	warnings  []Warning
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
// relies on the standard twenty. It is empty for a game without lines.
func (p *Paytable) Paylines() [][]int { return cloneEach(p.rules.Paylines) }

// Rules returns a copy of the paytable's contents.
func (p *Paytable) Rules() Rules { return p.rules.clone() }

// BetModes returns the game's bet modes, by name.
func (p *Paytable) BetModes() []BetMode { return slices.Clone(p.rules.BetModes) }

// spinKeys are those that free spins may replace.
var spinKeys = []string{
	"pays", "scatterPays", "direction", "wilds", "wildMultipliers", "scatters", "wildReels", "large",
	"cascade", "fullReels", "spinMultiplier", "multiplierSymbol", "multiplierCells",
}

// keys finds the value of a key for one kind of spin.
type keys func(key string) *jsonfile.Node

func (p *Paytable) read(root *jsonfile.Node) {
	root.Object(slices.Concat(
		[]string{"gameId", "version", "grid", "symbols", "groups", "betUnits", "lines", "paylines", "ways", "wins"},
		spinKeys, []string{"feature", "jackpot", "maxWinX", "betModes"})...)
	p.id = root.Get("gameId").Name(gameIDPattern, "1 to 32 of a-z, 0-9 and _")
	p.version = int(root.Get("version").Integer(1, maxVersion))

	r := &p.rules
	r.readGrid(root.Get("grid"))
	r.readSymbols(root.Get("symbols"))
	r.readEvaluator(root)
	r.readGroups(root.Get("groups"))
	r.betUnits = root.Get("betUnits").IntegerOr(1, 1, maxBetUnits)
	r.readFeatures(root.Get("feature"))
	r.readJackpot(root.Get("jackpot"))
	r.WinCap = root.Get("maxWinX").IntegerOr(0, 1, maxPay)
	r.readBetModes(root.Get("betModes"))
	if root.Faultless() {
		r.readSpins(root, root.Get("feature").Get("freeSpin"))
	}
	if root.Faultless() {
		r.price()
	}
	p.warnings = warningsOf(root)
}

// readSpins reads the rules of the main spin, and again for free spins if they have their own.
func (r *rules) readSpins(root, freeSpin *jsonfile.Node) {
	free, own := *r, freeSpin.Get("rules")
	r.free = r
	r.readSpin(root.Get, freeSpin)
	r.requireMarksMet(root.Get("multiplierCells"))
	if own.Present() {
		own.Object(append([]string{"awards"}, spinKeys...)...)
		r.free, r.InFreeSpins = &free, &free.Rules
		awards := freeSpin
		if own.Get("awards").Present() {
			awards = own
		}
		free.readSpin(func(key string) *jsonfile.Node { return own.Get(key).Or(root.Get(key)) }, awards)
		free.requireMarksMet(own.Get("multiplierCells"))
	}
	if root.Faultless() {
		r.checkFreeSpins(root, freeSpin)
	}
}

func (r *rules) readSpin(get keys, awards *jsonfile.Node) {
	r.readDirection(get("direction"))
	r.readPays(get("pays"))
	r.readCascade(get("cascade"))
	r.readWilds(get("wilds"), get("wildMultipliers"))
	r.readScatters(get, awards)
	r.readWildReels(get("wildReels"))
	r.readLarge(get("large"))
	r.readFullReels(get("fullReels"))
	r.SpinMultiplier = readFactors(get("spinMultiplier"))
	r.readMultiplierSymbol(get("multiplierSymbol"))
	r.readMultiplierCells(get("multiplierCells"))
}

func (r *rules) readSymbols(list *jsonfile.Node) {
	for _, item := range list.List("symbols", 1, maxSymbols) {
		name := item.Name(symbolPattern, symbolNames)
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

func (r *rules) readSymbol(n *jsonfile.Node) Symbol {
	name, isString := n.Text()
	sym := r.SymbolNamed(name)
	if !isString {
		n.Mismatch("a symbol's name in quotes")
	} else if sym == NoSymbol {
		n.Failf(unknownSymbol, name)
	}
	return sym
}

// readSymbolSet reads a list that may be left out.
func (r *rules) readSymbolSet(list *jsonfile.Node) (set SymbolSet) {
	if list.Present() {
		set = r.requireSymbolSet(list)
	}
	return set
}

func (r *rules) requireSymbolSet(list *jsonfile.Node) (set SymbolSet) {
	for _, item := range list.List("symbols", 1, maxSymbols) {
		set |= setOf(r.readSymbol(item))
	}
	return set
}

// bySymbol yields the members of an object whose keys are symbols, in the paytable's order, since that of keys must not matter.
func (r *rules) bySymbol(n *jsonfile.Node) iter.Seq2[Symbol, *jsonfile.Node] {
	return func(yield func(Symbol, *jsonfile.Node) bool) {
		if !n.Present() {
			return
		}
		for _, entry := range n.Members() {
			if r.SymbolNamed(entry.Key()) == NoSymbol {
				entry.FailKeyf(unknownSymbol, entry.Key())
			}
		}
		for sym, name := range r.Symbols {
			if entry := n.Get(name); entry.Present() && !yield(Symbol(sym), entry) {
				return
			}
		}
	}
}

// byName returns the members of an object that may be left out, sorted.
func byName(n *jsonfile.Node) []*jsonfile.Node {
	if !n.Present() {
		return nil
	}
	return slices.SortedFunc(slices.Values(n.Members()), func(a, b *jsonfile.Node) int { return strings.Compare(a.Key(), b.Key()) })
}
