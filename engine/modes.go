package engine

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

var modePattern = regexp.MustCompile(`^[a-z0-9_]{1,10}$`)

func (r *rules) readBetModes(modes *jsonfile.Node) {
	for _, n := range byName(modes) {
		n.Object("cost", "buys")
		mode, buys := BetMode{Name: n.Key(), Cost: n.Get("cost").Integer(101, maxCost)}, n.Get("buys")
		if buys.Present() {
			mode.Buys = [...]Feature{FreeSpinFeature, HoldAndWinFeature}[buys.Choice(string(FreeSpinFeature), string(HoldAndWinFeature))]
		}
		switch {
		case !modePattern.MatchString(mode.Name):
			n.FailKeyf("want a mode's name of 1 to 10 of a-z, 0-9 and _, found %.40q", mode.Name)
		case len(r.BetModes) == maxBetModes:
			modes.Failf("want at most %d modes", maxBetModes)
		case mode.Buys == FreeSpinFeature && !r.FreeSpins.Enabled, mode.Buys == HoldAndWinFeature && r.HoldAndWin.Symbol == NoSymbol:
			buys.Failf("the game has no feature.%s to buy", mode.Buys)
		case r.WinCap > 0 && mode.Cost >= r.WinCap:
			n.Get("cost").Failf("no round could win more than it cost, since maxWinX is %d", r.WinCap)
		}
		r.BetModes = append(r.BetModes, mode)
	}
}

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

// playsAs reports whether two tables have the same reels wherever a round can use them.
func (t *Table) playsAs(other *Table) bool {
	same := func(a, b *reelSet) bool {
		return slices.EqualFunc(a.landing, b.landing, slices.Equal) && (!a.rules.Cascade.Enabled || slices.EqualFunc(a.refill, b.refill, slices.Equal))
	}
	return same(&t.main, &other.main) && (!t.rules.FreeSpins.Enabled || same(&t.free, &other.free))
}

// checkBought holds a mode to its promise: nobody may pay for a feature and not get it.
func (t *Table) checkBought() error {
	if t.mode.Buys == "" {
		return nil
	}
	var odds Odds
	if err := (counter{reelSet: &t.main}).countScatters(&odds, false); err != nil {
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
