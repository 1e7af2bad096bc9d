package engine

import (
	"regexp"
	"slices"
)

var tableKeyPattern = regexp.MustCompile(`^([a-z0-9_]{1,16})\.(?:low|mid|high)$`)

func (g *Game) readStrips(root *node) {
	root.object("version", "paytableVersion", "tables")
	g.stripsVersion = int(root.get("version").integer(1, maxVersion))
	madeFor := root.get("paytableVersion")
	if version := int(madeFor.integer(1, maxVersion)); version != g.paytableVersion {
		madeFor.failf("these strips are for version %d, but paytable.json is version %d", version, g.paytableVersion)
	}
	g.readTables(root.get("tables"))
}

func (g *Game) readTables(tables *node) {
	if count := len(tables.members()); count < 1 || count > maxTables {
		tables.failf("want 1 to %d tables, found %d", maxTables, count)
		return
	}
	g.tables = map[string]*Table{}
	for _, n := range tables.members() {
		key := tableKeyPattern.FindStringSubmatch(n.key)
		if key == nil {
			n.failKeyf("want a key style.tier, with a style of 1 to 16 of a-z, 0-9 and _ and a tier of low, mid or high, found %.40q", n.key)
			return
		}
		style := key[1]
		if mid := tableID(style, Mid); !tables.get(mid).present() {
			n.failKeyf("style %q needs a table %q", style, mid)
		}
		g.tables[n.key] = g.rules.readTable(n)
		g.styles = append(g.styles, style)
	}
	slices.Sort(g.styles)
	g.styles = slices.Compact(g.styles)
}

func (r *rules) readTable(n *node) *Table {
	n.object("reels", "cascadeReels", "freeReels", "sim")
	main := r.readReels(n.get("reels"))
	free := r.readReelsOr(main, n.get("freeReels"))
	refill := r.readReelsOr(nil, n.get("cascadeReels"))
	t := &Table{
		id:        n.key,
		rules:     r,
		main:      r.newReelSet(main, refill),
		free:      r.newReelSet(free, refill),
		statedRTP: readSim(n.get("sim")),
	}
	// The search plays the table, which takes a whole one.
	if n.file.err == nil {
		if err := t.checkCascadesEnd(); err != nil {
			n.failf("%v", err)
		}
	}
	return t
}

func (r *rules) newReelSet(landing, cascadeReels reels) reelSet {
	if cascadeReels == nil || r.cascade.refillFromStop {
		return reelSet{landing: landing, refill: landing}
	}
	return reelSet{landing: landing, refill: cascadeReels}
}

func (r *rules) readReelsOr(fallback reels, list *node) reels {
	if !list.present() {
		return fallback
	}
	return r.readReels(list)
}

func (r *rules) readReels(list *node) reels {
	strips := make(reels, r.cols)
	for col, strip := range list.list("reels", r.cols, r.cols) {
		for _, cell := range strip.list("symbols", 1, maxStripLength) {
			sym := r.readSymbol(cell)
			if col == 0 && sym == r.wild && r.paysWays() {
				cell.failf("a ways game can have no wild on its first reel")
			}
			strips[col] = append(strips[col], sym)
		}
	}
	return strips
}

// readSim checks the author's measurements and returns the RTP among them.
func readSim(sim *node) (rtp int64) {
	if !sim.present() {
		return 0
	}
	sim.object("spins", "rtp", "hitRate", "cascadeRate", "avgCascade", "freeRate", "bigWinPer", "maxWinX")
	for _, figure := range sim.members() {
		figure.integer(0, maxStatistic)
	}
	return sim.get("rtp").integerOr(0, 0, maxStatistic)
}
