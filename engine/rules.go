package engine

import "slices"

// A Symbol is an index into the paytable's list of symbols. Its groups follow them.
type Symbol uint8

// NoSymbol stands for a special symbol that the game lacks. No cell holds it.
const NoSymbol Symbol = 127

// A ScatterTable has an entry for every number of cells that a screen can
// show. Counts that the file leaves out repeat the one below.
type ScatterTable [maxRows*maxCols + 1]int64

// Rules is the contents of a paytable, with every default filled in. Its
// amounts are what a bet of BetStep wins, in minor units.
type Rules struct {
	Rows, Cols int
	Heights    []Weights // by reel; none if every reel shows Rows
	Symbols    []string
	Groups     []Group // by name
	Evaluator  Evaluator
	Paylines   [][]int

	BetStep int64
	WinCap  int64 // 0: none

	FreeSpins      FreeSpinRules
	FreeMultiplier Weights // FreeSpins.Multiplier is 1 if this is drawn.
	Chosen         Chosen
	HoldAndWin     HoldAndWin
	Jackpot        JackpotRules
	BetModes       []BetMode // by name

	// InFreeSpins is set if the rules below differ there. See [Rules.In].
	InFreeSpins *Rules

	PaysByCount      []ScatterTable // by symbol or group
	Direction        Direction
	Wilds            []Wild
	WildMultipliers  Combine
	Scatters         []Scatter
	WildReels        []int
	Large            Large
	Cascade          CascadeRules
	FullReels        FullReels
	SpinMultiplier   Weights
	MultiplierSymbol MultiplierSymbol
	MultiplierCells  MultiplierCells

	// These are all of PaysByCount, Wilds and Scatters that a plain game has: the symbols named "wild" and "scatter", and the pays of runs.
	Wild, Scatter Symbol
	Pays          [][maxCols + 1]int64
	ScatterPays   ScatterTable
}

// CascadeRules say what follows a winning screen.
type CascadeRules struct {
	Enabled             bool
	Multipliers         []int64 // never empty
	RefillFromStop      bool    // refill: "strip"
	ScattersEveryScreen bool    // scatters: "every"
	Keep                bool
}

// FreeSpinRules say how free spins go on.
type FreeSpinRules struct {
	Enabled bool
	// Awards is the least that the symbol named "scatter" awards.
	Awards     ScatterTable
	Multiplier int64
	Retrigger  bool
	MaxSpins   int
	// MaxSpinsStated is false if MaxSpins is the default.
	MaxSpinsStated bool
}

// JackpotRules say what wins the pool.
type JackpotRules struct {
	Jackpot
	Symbol Symbol
	Count  int // 0: the game has no jackpot
}

// In returns the rules of the main spin, or of the free spins.
func (r *Rules) In(free bool) *Rules {
	if free && r.InFreeSpins != nil {
		return r.InFreeSpins
	}
	return r
}

// Name returns the name of a symbol or a group.
func (r *Rules) Name(sym Symbol) string {
	if int(sym) < len(r.Symbols) {
		return r.Symbols[sym]
	}
	return r.Groups[int(sym)-len(r.Symbols)].Name
}

// SymbolNamed returns the symbol with a name, or [NoSymbol].
func (r *Rules) SymbolNamed(name string) Symbol {
	if i := slices.Index(r.Symbols, name); i >= 0 {
		return Symbol(i)
	}
	return NoSymbol
}

// PaysWays reports whether the game pays ways.
func (r *Rules) PaysWays() bool { return r.Evaluator == Ways }

// Height returns the most cells that a reel shows.
func (r *Rules) Height(col int) int {
	if r.Heights == nil {
		return r.Rows
	}
	return int(r.Heights[col].Most())
}

// HeightsDrawn reports whether a reel's height varies from spin to spin.
func (r *Rules) HeightsDrawn() bool { return slices.ContainsFunc(r.Heights, Weights.Drawn) }

// WildOf returns a symbol's role as a wild, or nil.
func (r *Rules) WildOf(sym Symbol) *Wild {
	if i := slices.IndexFunc(r.Wilds, func(w Wild) bool { return w.Symbol == sym }); i >= 0 {
		return &r.Wilds[i]
	}
	return nil
}

// ScatterOf returns a symbol's role as a scatter, or nil.
func (r *Rules) ScatterOf(sym Symbol) *Scatter {
	for i := range r.Scatters {
		if r.Scatters[i].Symbol == sym {
			return &r.Scatters[i]
		}
	}
	return nil
}

// Multiplies reports whether the wild can have a factor above 1.
func (w *Wild) Multiplies() bool {
	return slices.ContainsFunc(w.Multipliers, func(m Weights) bool { return m.Most() > 1 })
}

// AwardsSpins reports whether some count of the scatter awards free spins.
func (s *Scatter) AwardsSpins() bool {
	return slices.ContainsFunc(s.Spins[:], func(w Weights) bool { return !w.IsZero() })
}

// HasBonus reports whether some count of the scatter starts a bonus.
func (s *Scatter) HasBonus() bool { return s.Picks != ScatterTable{} }

// MayShow reports whether a reel, counted from 0, may hold a symbol.
func (r *Rules) MayShow(sym Symbol, col int) bool {
	return col > 0 || !r.PaysWays() || r.Direction != FromLeft || r.WildOf(sym) == nil
}

// ShortestRun returns the least count at which a symbol or group pays, or 0 if it never does.
func (r *Rules) ShortestRun(sym Symbol) int {
	return max(0, slices.IndexFunc(r.PaysByCount[sym][:], func(pay int64) bool { return pay > 0 }))
}

// Multiplier returns the factor on a spin's screen, counted from 0, apart from what is drawn or kept.
func (r *Rules) Multiplier(screenNo int, free bool) int64 {
	m := r.In(free).Cascade.rung(screenNo)
	if free {
		m *= r.FreeSpins.Multiplier
	}
	return m
}

// DrawsCursors reports whether a cascade is refilled from places that are drawn for it.
func (c *CascadeRules) DrawsCursors() bool { return c.Enabled && !c.RefillFromStop }

func (c *CascadeRules) rung(n int) int64 { return c.Multipliers[min(n, len(c.Multipliers)-1)] }

// Award returns the free spins that a screen's symbols named "scatter" bring at least, before the round's limit on them.
func (r *Rules) Award(scatters int, free bool) int {
	if free && !r.FreeSpins.Retrigger {
		return 0
	}
	return int(r.In(free).FreeSpins.Awards[scatters])
}

func (r *Rules) clone() Rules {
	c := *r
	c.Heights, c.Symbols, c.Groups, c.Paylines = slices.Clone(r.Heights), slices.Clone(r.Symbols), slices.Clone(r.Groups), cloneEach(r.Paylines)
	c.BetModes, c.PaysByCount, c.Pays = slices.Clone(r.BetModes), slices.Clone(r.PaysByCount), slices.Clone(r.Pays)
	c.Wilds, c.Scatters, c.WildReels = slices.Clone(r.Wilds), slices.Clone(r.Scatters), slices.Clone(r.WildReels)
	c.Cascade.Multipliers, c.MultiplierCells.Multipliers = slices.Clone(r.Cascade.Multipliers), slices.Clone(r.MultiplierCells.Multipliers)
	for i := range c.Wilds {
		c.Wilds[i].Multipliers = slices.Clone(c.Wilds[i].Multipliers)
	}
	for i := range c.Scatters {
		c.Scatters[i].Boxes = slices.Clone(c.Scatters[i].Boxes)
	}
	if r.InFreeSpins != nil {
		c.InFreeSpins = new(r.InFreeSpins.clone())
	}
	return c
}

func cloneEach[S ~[][]E, E any](lists S) S {
	c := slices.Clone(lists)
	for i, list := range c {
		c[i] = slices.Clone(list)
	}
	return c
}
