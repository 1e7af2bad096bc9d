package engine

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

// Game is one version of a game's math: a paytable and the tables of strips
// made for it. It is immutable and safe for concurrent use.
type Game struct {
	*Paytable
	stripsVersion int
	stripsJSON    []byte // canonical
	tables        map[string]*Table
	styles        []string
}

// Load reads and checks the contents of a game's paytable.json and
// strips.json. Its error names the file, the place and the cause of the first
// fault that it meets.
func Load(paytable, strips []byte) (*Game, error) {
	p, err := LoadPaytable(paytable)
	if err != nil {
		return nil, err
	}
	g := &Game{Paytable: p}
	if g.stripsJSON, err = jsonfile.Read("strips.json", strips, g.readStrips); err != nil {
		return nil, err
	}
	return g, nil
}

// StripsVersion returns the version that the strips state.
func (g *Game) StripsVersion() int { return g.stripsVersion }

// CanonicalJSON returns both files as strict JSON in the form of RFC 8785,
// which any JSON parser reads and which loads as the same game.
func (g *Game) CanonicalJSON() (paytable, strips []byte) {
	return slices.Clone(g.canonical), slices.Clone(g.stripsJSON)
}

// Fingerprints returns the SHA-256 of each file's [Game.CanonicalJSON], which
// comments, spacing, key order and encoding do not change.
func (g *Game) Fingerprints() (paytable, strips [32]byte) {
	return sha256.Sum256(g.canonical), sha256.Sum256(g.stripsJSON)
}

// Styles returns the names of the game's styles, sorted.
func (g *Game) Styles() []string { return slices.Clone(g.styles) }

// Tables returns the game's tables, sorted by id. [Table.Modes] has those of its bet modes.
func (g *Game) Tables() []*Table {
	tables := make([]*Table, 0, len(g.tables))
	for _, id := range slices.Sorted(maps.Keys(g.tables)) {
		tables = append(tables, g.tables[id])
	}
	return tables
}

// Table returns the table with an id such as "calm.mid", or in a bet mode "calm.mid.buy".
func (g *Game) Table(id string) (*Table, bool) {
	t, ok := g.tables[id]
	if dot := strings.LastIndexByte(id, '.'); !ok && dot >= 0 && g.tables[id[:dot]] != nil {
		return g.tables[id[:dot]].InMode(id[dot+1:])
	}
	return t, ok
}

// TableFor returns a style's table of the given tier, or its [Mid] table if it
// lacks that tier. It reports false for an unknown style.
func (g *Game) TableFor(style string, tier Tier) (*Table, bool) {
	if t, ok := g.Table(TableID(style, tier)); ok {
		return t, true
	}
	return g.Table(TableID(style, Mid))
}
