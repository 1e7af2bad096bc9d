package engine

import (
	"fmt"
	"slices"
)

// Mode returns the bet mode that the table plays, or the zero value.
func (t *Table) Mode() BetMode { return t.mode }

// Modes returns the table's counterpart in each bet mode, by name.
func (t *Table) Modes() []*Table { return slices.Clone(t.modes) }

// InMode returns the table's counterpart in a bet mode, or for no name the table itself.
func (t *Table) InMode(name string) (*Table, bool) {
	if name == "" {
		return t, true
	}
	for _, m := range t.modes {
		if m.mode.Name == name {
			return m, true
		}
	}
	return nil, false
}

// AllTables returns [Game.Tables], each followed by its modes.
func (g *Game) AllTables() (tables []*Table) {
	for _, t := range g.Tables() {
		tables = append(append(tables, t), t.modes...)
	}
	return tables
}

// NewMode makes a counterpart in a bet mode to try out, as [Paytable.NewTable] makes a table. Reels that are left out are the table's.
func (t *Table) NewMode(mode BetMode, own Strips) (*Table, error) {
	own = own.clone()
	if err := t.rules.checkStrips(Strips{orElse(own.Reels, t.strips.Reels), own.CascadeReels, own.FreeReels}); err != nil {
		return nil, fmt.Errorf("table %s.%s: %w", t.id, mode.Name, err)
	}
	return t.newMode(mode, own), nil
}

func (t *Table) newMode(mode BetMode, own Strips) *Table {
	strips := Strips{orElse(own.Reels, t.strips.Reels), orElse(own.CascadeReels, t.strips.CascadeReels), orElse(own.FreeReels, t.strips.FreeReels)}
	if t.rules.FreeSpins.Enabled {
		// Reels that are made to start the free spins would never let them end.
		strips.FreeReels = orElse(strips.FreeReels, t.strips.Reels)
	}
	m := t.rules.newTable(t.id+"."+mode.Name, strips)
	m.mode, m.base, m.betStep = mode, t, mode.Price(t.betStep)
	return m
}

// checkBought holds a mode to its promise: nobody may pay for a feature and not get it.
func (t *Table) checkBought() error {
	if t.mode.Buys == "" {
		return nil
	}
	var odds Odds
	if err := t.main.countScatters(&odds, false); err != nil {
		return fmt.Errorf("it cannot be shown that every spin starts what the mode buys: %w", err)
	}
	missed := odds.Awards[0]
	if t.mode.Buys == HoldAndWinFeature {
		missed = odds.noHold
	}
	if missed > 0 {
		return fmt.Errorf("the mode buys %s, but %.3g%% of its first screens do not start that", t.mode.Buys, 100*missed)
	}
	return nil
}
