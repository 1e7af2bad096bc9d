package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// Reels holds one strip for each column.
type Reels [][]Symbol

// Strips is a table's reels as its file lists them. Only Reels is required.
type Strips struct{ Reels, CascadeReels, FreeReels Reels }

// Table is one set of a game's strips, and so one set of odds. It is immutable
// and safe for concurrent use.
type Table struct {
	id         string
	rules      *rules
	strips     Strips
	main, free reelSet
	sieve      sieve // of main
	stated     claims
	betStep    int64

	modes []*Table
	// A bet mode's table has the mode, and the table that it belongs to.
	mode BetMode
	base *Table
}

// claims is what a strips file says of a table, or zeros.
type claims struct{ rtp, volatility, hitRate, largestWin int64 }

// TableID returns the key of a style's tier in the strips file.
func TableID(style string, tier Tier) string { return style + "." + string(tier) }

// NewTable makes a table to try out. Unlike [Load], it does not search the
// strips for a cascade that never ends.
func (p *Paytable) NewTable(id string, strips Strips) (*Table, error) {
	strips = strips.clone()
	if err := p.rules.checkStrips(strips); err != nil {
		return nil, fmt.Errorf("table %s: %w", id, err)
	}
	return p.rules.newTable(id, strips), nil
}

func (r *rules) checkStrips(strips Strips) error {
	return cmp.Or(r.checkReels(strips.Reels), r.checkReels(orElse(strips.CascadeReels, strips.Reels)), r.free.checkFreeReels(strips.FreeReels))
}

func (r *rules) checkFreeReels(reels Reels) error {
	if reels == nil {
		return nil
	}
	return r.checkReels(reels)
}

func (r *rules) checkReels(reels Reels) error {
	if len(reels) != r.Cols {
		return fmt.Errorf("want %d reels, found %d", r.Cols, len(reels))
	}
	for col, strip := range reels {
		if len(strip) < 1 || len(strip) > MaxStripLength {
			return fmt.Errorf("want 1 to %d symbols on reel %d, found %d", MaxStripLength, col+1, len(strip))
		}
		if i := slices.IndexFunc(strip, func(sym Symbol) bool { return int(sym) >= len(r.Symbols) || !r.MayShow(sym, col) }); i >= 0 {
			return fmt.Errorf("reel %d cannot hold symbol %d", col+1, strip[i])
		}
	}
	return nil
}

func (r *rules) newTable(id string, strips Strips) *Table {
	t := &Table{id: id, rules: r, betStep: r.BetStep, strips: strips, main: r.newReelSet(strips.Reels, strips.CascadeReels)}
	if t.free, t.sieve = t.main, t.main.newSieve(); strips.FreeReels != nil || r.free != r {
		t.free = r.free.newReelSet(orElse(strips.FreeReels, strips.Reels), strips.CascadeReels)
	}
	return t
}

func orElse(first, second Reels) Reels {
	if first != nil {
		return first
	}
	return second
}

// ID returns the table's key in the strips file, such as "calm.mid".
func (t *Table) ID() string { return t.id }

// Rules returns a copy of the contents of the table's paytable. In a bet mode, its
// BetStep is the mode's price at the smallest bet, so that every return is a share of the price.
func (t *Table) Rules() Rules {
	rules := t.rules.clone()
	rules.BetStep, rules.In(true).BetStep = t.betStep, t.betStep
	return rules
}

// Strips returns a copy of the table's reels.
func (t *Table) Strips() Strips { return t.strips.clone() }

// ReelsOf returns a copy of the reels on which main or free spins land, and of those that refill them.
func (t *Table) ReelsOf(free bool) (landing, refill Reels) {
	set := t.reelSet(free)
	return cloneEach(set.landing), cloneEach(set.refill)
}

// StatedRTP returns the table's sim.rtp, in 1/10000 of the bet, if it states
// one. It is the claim of the file's author, which nothing here verifies.
func (t *Table) StatedRTP() (int64, bool) { return t.stated.rtp, t.stated.rtp > 0 }

// StatedVolatility returns the table's sim.volatility, in 1/100 of the bet, if it states one.
func (t *Table) StatedVolatility() (int64, bool) { return t.stated.volatility, t.stated.volatility > 0 }

// StatedHitRate returns the table's sim.hitRate, in 1/10000, if it states one.
func (t *Table) StatedHitRate() (int64, bool) { return t.stated.hitRate, t.stated.hitRate > 0 }

// StatedLargestWin returns the table's sim.maxWinX, in 1/100 of the bet, if it states one.
func (t *Table) StatedLargestWin() (int64, bool) { return t.stated.largestWin, t.stated.largestWin > 0 }

func (t *Table) reelSet(free bool) *reelSet {
	if free {
		return &t.free
	}
	return &t.main
}

func (s Strips) clone() Strips {
	return Strips{cloneEach(s.Reels), cloneEach(s.CascadeReels), cloneEach(s.FreeReels)}
}
