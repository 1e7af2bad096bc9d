package engine

import (
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

// Warning is a likely slip in a game's files. They load and play all the same.
type Warning struct {
	Place   string `json:"place"`
	Message string `json:"message"`
}

func (w Warning) String() string { return w.Place + ": " + w.Message }

func warningsOf(root *jsonfile.Node) (warnings []Warning) {
	for _, slip := range root.Slips() {
		warnings = append(warnings, Warning(slip))
	}
	return warnings
}

func warnOfFallingPays(n *jsonfile.Node, pays []int64) {
	for count := 1; count < len(pays); count++ {
		if pays[count] < pays[count-1] {
			n.Warnf("%d pay less than %d", count, count-1)
		}
	}
}

// Warnings returns the likely slips in the paytable.
func (p *Paytable) Warnings() []Warning { return slices.Clone(p.warnings) }

// Warnings returns the likely slips in both files.
func (g *Game) Warnings() []Warning {
	warnings := g.Paytable.Warnings()
	for _, t := range g.Tables() {
		for _, message := range t.slips() {
			warnings = append(warnings, Warning{t.Place(), message})
		}
	}
	return warnings
}

// Place says where the strips file has the table.
func (t *Table) Place() string {
	if t.base != nil {
		return t.base.Place() + ".modes." + t.mode.Name
	}
	return fmt.Sprintf("strips.json: tables[%q]", t.id)
}

func (t *Table) slips() (messages []string) {
	r := t.rules
	if t.strips.FreeReels != nil && !r.FreeSpins.Enabled {
		messages = append(messages, "freeReels is not used, since the game has no free spins")
	}
	if t.strips.CascadeReels != nil && !r.Cascade.DrawsCursors() && !r.free.Cascade.DrawsCursors() {
		messages = append(messages, `cascadeReels is not used, since the game has no cascades with refill "draw"`)
	}
	var shown SymbolSet
	for _, t := range append(t.Modes(), t) {
		for _, sym := range slices.Concat(slices.Concat(t.main.landing, t.main.refill, t.free.landing, t.free.refill)...) {
			shown |= setOf(sym)
		}
	}
	for sym := range Symbol(len(r.Symbols)) {
		if !shown.Has(sym) && (r.brings(sym) || r.free.brings(sym)) {
			messages = append(messages, r.Symbols[sym]+" is on no reel, so what the paytable promises of it never happens")
		}
	}
	return messages
}

// brings reports whether the rules promise something of a symbol itself.
func (r *rules) brings(sym Symbol) bool {
	scatter := r.ScatterOf(sym)
	return r.pays(sym) || sym == r.HoldAndWin.Symbol || sym == r.MultiplierSymbol.Symbol || scatter != nil && scatter.Least <= r.cellCount()
}
