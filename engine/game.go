package engine

import (
	"crypto/sha256"
	"maps"
	"slices"
)

// Game is one version of a game's math: a paytable and the tables of strips
// made for it. It is immutable and safe for concurrent use.
type Game struct {
	id              string
	paytableVersion int
	stripsVersion   int
	rules           rules
	tables          map[string]*Table
	styles          []string

	paytableJSON, stripsJSON []byte // canonical
}

// Load reads and checks the contents of a game's paytable.json and
// strips.json. Its error names the file, the place and the cause of the first
// fault that it meets.
func Load(paytable, strips []byte) (*Game, error) {
	g := &Game{}
	var err error
	if g.paytableJSON, err = readFile("paytable.json", paytable, g.readPaytable); err != nil {
		return nil, err
	}
	if g.stripsJSON, err = readFile("strips.json", strips, g.readStrips); err != nil {
		return nil, err
	}
	return g, nil
}

// ID returns the gameId: 1 to 32 of a-z, 0-9 and _.
func (g *Game) ID() string { return g.id }

// PaytableVersion returns the version that the paytable states.
func (g *Game) PaytableVersion() int { return g.paytableVersion }

// StripsVersion returns the version that the strips state.
func (g *Game) StripsVersion() int { return g.stripsVersion }

// Rows returns the height of the screen.
func (g *Game) Rows() int { return g.rules.rows }

// Cols returns the number of reels.
func (g *Game) Cols() int { return g.rules.cols }

// Paylines returns each line's row on every reel, also where the paytable
// relies on the standard twenty. It is empty for a ways game.
func (g *Game) Paylines() [][]int {
	lines := make([][]int, len(g.rules.paylines))
	for i, line := range g.rules.paylines {
		for _, row := range line[:g.rules.cols] {
			lines[i] = append(lines[i], int(row))
		}
	}
	return lines
}

// CanonicalJSON returns both files as strict JSON in the form of RFC 8785,
// which any JSON parser reads and which loads as the same game.
func (g *Game) CanonicalJSON() (paytable, strips []byte) {
	return slices.Clone(g.paytableJSON), slices.Clone(g.stripsJSON)
}

// Fingerprints returns the SHA-256 of each file's [Game.CanonicalJSON], which
// comments, spacing, key order and encoding do not change.
func (g *Game) Fingerprints() (paytable, strips [32]byte) {
	return sha256.Sum256(g.paytableJSON), sha256.Sum256(g.stripsJSON)
}

// Styles returns the names of the game's styles, sorted.
func (g *Game) Styles() []string { return slices.Clone(g.styles) }

// Tables returns all of the game's tables, sorted by id.
func (g *Game) Tables() []*Table {
	tables := make([]*Table, 0, len(g.tables))
	for _, id := range slices.Sorted(maps.Keys(g.tables)) {
		tables = append(tables, g.tables[id])
	}
	return tables
}

// Table returns the table with an id such as "calm.mid".
func (g *Game) Table(id string) (*Table, bool) {
	t, ok := g.tables[id]
	return t, ok
}

// TableFor returns a style's table of the given tier, or its [Mid] table if it
// lacks that tier. It reports false for an unknown style.
func (g *Game) TableFor(style string, tier Tier) (*Table, bool) {
	if t, ok := g.Table(tableID(style, tier)); ok {
		return t, true
	}
	return g.Table(tableID(style, Mid))
}
