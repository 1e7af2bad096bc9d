package parsheet

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/slotd/slotd/engine"
)

// symbolTints is the number of the style sheet's classes s0, s1…
const symbolTints = 10

// classOf gives a symbol the same colour wherever the report shows it.
func (s *Sheet) classOf(sym engine.Symbol) string {
	switch {
	case sym == engine.NoSymbol:
		return ""
	case s.rules.WildOf(sym) != nil:
		return "sw"
	case s.rules.ScatterOf(sym) != nil:
		return "sc"
	}
	return "s" + strconv.Itoa(int(sym)%symbolTints)
}

func (s *Sheet) symbolRow(name string) gridRow {
	return gridRow{Label: name, Class: s.classOf(s.rules.SymbolNamed(name))}
}

// payGrids says which kind of spin a grid is for, unless it holds for both.
func (s *Sheet) payGrids() (grids []grid) {
	main, free := s.paysOf(s.spin(false)), s.paysOf(s.spin(true))
	among := func(all []grid, g grid) bool {
		return slices.ContainsFunc(all, func(other grid) bool { return reflect.DeepEqual(other, g) })
	}
	for _, g := range main {
		g.Title += when(!among(free, g), " in the main spin")
		grids = append(grids, g)
	}
	for _, g := range free {
		if !among(main, g) {
			g.Title += " in free spins"
			grids = append(grids, g)
		}
	}
	return grids
}

func (s *Sheet) paysOf(r spin) []grid {
	grids := []grid{s.symbolPays(r)}
	for _, scatter := range r.scatters() {
		if !scatterPays(scatter) {
			continue
		}
		g := grid{Title: "Scatter pays", Note: r.inMultiples() + ".", Head: []string{r.countName(scatter), "Pay"}}
		for _, step := range stepsOf(r.cells(), byCount(&scatter.Pays, r.inBets)) {
			g.Rows = append(g.Rows, gridRow{Label: step.name, Cells: []string{step.brings}})
		}
		grids = append(grids, g)
	}
	return grids
}

func (r spin) inMultiples() string {
	return "In multiples of the " + when(len(r.BetModes) == 0, "total ") + r.unit
}

func (r spin) countName(scatter *engine.Scatter) string {
	if r.isPlainScatter(scatter) {
		return "Scatters"
	}
	return "Count of " + r.Symbols[scatter.Symbol]
}

func (s *Sheet) symbolPays(r spin) grid {
	each := cmp.Or(runName(r.Rules), when(r.Evaluator == engine.Clusters, "cluster"), "symbol")
	g := grid{Title: "Paytable", Note: r.inMultiples() + ", for each " + each + ".", Head: []string{"Symbol"}}
	columns := r.payColumns()
	for _, column := range columns {
		g.Head = append(g.Head, column.name)
	}
	for _, sym := range r.payers() {
		row := s.symbolRow(r.Name(sym))
		for _, column := range columns {
			row.Cells = append(row.Cells, cmp.Or(byCount(&r.PaysByCount[sym], r.inBets)(column.count), none))
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

// payColumns has every length of a run, or else each range of counts within which no pay changes.
func (r spin) payColumns() (columns []countStep) {
	if runName(r.Rules) == "" {
		return stepsOf(r.cells(), func(count int) (pays string) {
			for _, sym := range r.payers() {
				pays += fmt.Sprint(r.PaysByCount[sym][count], " ")
			}
			return pays
		})
	}
	shortest := r.Cols
	for _, sym := range r.payers() {
		shortest = min(shortest, r.ShortestRun(sym))
	}
	for count := shortest; count <= r.Cols; count++ {
		columns = append(columns, countStep{count: count, name: fmt.Sprintf("%d×", count)})
	}
	return columns
}

func (s *Sheet) paylinesNote() string {
	from := [...]string{engine.FromLeft: "from the left", engine.FromBothSides: "from both sides", engine.FromAnyReel: "from any reel"}
	main, free := s.spin(false).Direction, s.spin(true).Direction
	return "Each is read " + from[main] + when(free != main, ", and in free spins "+from[free]) + "."
}

// A payline is drawn on a screen whose cells are squares of one unit.
type payline struct {
	Rows, Cols int
	Cells      string // a path
	InWords    string
}

func (s *Sheet) paylines() (lines []payline) {
	for _, rows := range s.rules.Paylines {
		line := payline{Rows: s.rules.Rows, Cols: s.rules.Cols, InWords: "rows"}
		for col, row := range rows {
			line.Cells += fmt.Sprintf("M%d %dh1v1h-1z", col, row)
			line.InWords += fmt.Sprintf(" %d", row+1)
		}
		lines = append(lines, line)
	}
	return lines
}
