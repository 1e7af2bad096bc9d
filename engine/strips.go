package engine

import (
	"regexp"
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

var tableKeyPattern = regexp.MustCompile(`^([a-z0-9_]{1,16})\.(?:low|mid|high)$`)

func (g *Game) readStrips(root *jsonfile.Node) {
	root.Object("version", "paytableVersion", "tables")
	g.stripsVersion = int(root.Get("version").Integer(1, maxVersion))
	madeFor := root.Get("paytableVersion")
	if version := int(madeFor.Integer(1, maxVersion)); version != g.version {
		madeFor.Failf("these strips are for version %d, but paytable.json is version %d", version, g.version)
	}
	g.readTables(root.Get("tables"))
}

func (g *Game) readTables(tables *jsonfile.Node) {
	if count := len(tables.Members()); count < 1 || count > maxTables {
		tables.Failf("want 1 to %d tables, found %d", maxTables, count)
		return
	}
	if cells := countCells(tables); cells > maxCells {
		tables.Failf("want at most %d symbols on all the strips together, found %d", maxCells, cells)
		return
	}
	g.tables = map[string]*Table{}
	for _, n := range tables.Members() {
		key := tableKeyPattern.FindStringSubmatch(n.Key())
		if key == nil {
			n.FailKeyf("want a key style.tier, with a style of 1 to 16 of a-z, 0-9 and _ and a tier of low, mid or high, found %.40q", n.Key())
			return
		}
		style := key[1]
		if mid := TableID(style, Mid); !tables.Get(mid).Present() {
			n.FailKeyf("style %q needs a table %q", style, mid)
		}
		g.tables[n.Key()] = g.rules.readTable(n)
		g.styles = append(g.styles, style)
	}
	slices.Sort(g.styles)
	g.styles = slices.Compact(g.styles)
}

func countCells(tables *jsonfile.Node) (cells int) {
	for _, table := range tables.Members() {
		for _, key := range []string{"reels", "cascadeReels", "freeReels"} {
			cells += table.Get(key).Grandchildren()
		}
		if modes := table.Get("modes"); modes.IsObject() {
			cells += countCells(modes)
		}
	}
	return cells
}

func (r *rules) readTable(n *jsonfile.Node) *Table {
	n.Object("reels", "cascadeReels", "freeReels", "sim", "modes")
	if !n.Get("reels").Present() {
		n.Get("reels").Mismatch("a list of reels")
	}
	strips := r.readStrips(n)
	if !n.Faultless() {
		return nil
	}
	t := r.newTable(n.Key(), strips)
	t.finish(n)
	modes := n.Get("modes")
	for _, entry := range byName(modes) {
		if !slices.ContainsFunc(r.BetModes, func(m BetMode) bool { return m.Name == entry.Key() }) {
			entry.FailKeyf("unknown mode %.40q: the paytable's betModes do not list it", entry.Key())
		}
	}
	for _, mode := range r.BetModes {
		t.readMode(mode, modes.Get(mode.Name))
	}
	return t
}

func (t *Table) readMode(mode BetMode, n *jsonfile.Node) {
	if !n.Present() {
		n.Mismatch("the reels of this bet mode")
	}
	n.Object("reels", "cascadeReels", "freeReels", "sim")
	own := t.rules.readStrips(n)
	if !n.Faultless() {
		return
	}
	m := t.newMode(mode, own)
	if err := m.checkBought(); err != nil {
		n.Get("reels").Or(n).Failf("%v", err)
	}
	if m.playsAs(t) {
		n.Failf("it would cost more for the same reels: want other reels, freeReels or cascadeReels, which the game uses")
	}
	m.finish(n)
	t.modes = append(t.modes, m)
}

func (t *Table) finish(n *jsonfile.Node) {
	t.stated = readSim(n.Get("sim"))
	if err := t.checkCascadesEnd(); err != nil {
		n.Failf("%v", err)
	}
}

func (r *rules) readStrips(n *jsonfile.Node) Strips {
	return Strips{Reels: r.readReels(n.Get("reels")), FreeReels: r.free.readReels(n.Get("freeReels")), CascadeReels: r.readReels(n.Get("cascadeReels"))}
}

// readReels returns nil for a key that is left out.
func (r *rules) readReels(list *jsonfile.Node) Reels {
	if !list.Present() {
		return nil
	}
	reels := make(Reels, r.Cols)
	for col, strip := range list.List("reels", r.Cols, r.Cols) {
		for _, cell := range strip.List("symbols", 1, MaxStripLength) {
			sym := r.readSymbol(cell)
			if !r.MayShow(sym, col) {
				cell.Failf(wildOnFirstReel)
			}
			reels[col] = append(reels[col], sym)
		}
	}
	return reels
}

// readSim checks the author's measurements and returns those that a table keeps.
func readSim(sim *jsonfile.Node) claims {
	if !sim.Present() {
		return claims{}
	}
	sim.Object("spins", "rtp", "hitRate", "cascadeRate", "avgCascade", "freeRate", "bigWinPer", "maxWinX", "volatility")
	for _, figure := range sim.Members() {
		figure.Integer(0, maxStatistic)
	}
	stated := func(key string) int64 { return sim.Get(key).IntegerOr(0, 0, maxStatistic) }
	return claims{stated("rtp"), stated("volatility"), stated("hitRate"), stated("maxWinX")}
}
