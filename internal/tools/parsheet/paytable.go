package parsheet

import (
	"fmt"
	"strconv"

	"github.com/slotd/slotd/engine"
)

// symbolTints is the number of the style sheet's classes s0, s1…
const symbolTints = 10

// classOf gives a symbol the same colour wherever the report shows it.
func (s *Sheet) classOf(sym engine.Symbol) string {
	switch sym {
	case engine.NoSymbol:
		return ""
	case s.rules.Wild:
		return "sw"
	case s.rules.Scatter:
		return "sc"
	}
	return "s" + strconv.Itoa(int(sym)%symbolTints)
}

func (s *Sheet) symbolRow(name string, cells ...string) gridRow {
	return gridRow{Label: name, Class: s.classOf(s.rules.SymbolNamed(name)), Cells: cells}
}

func (s *Sheet) payGrids() []grid {
	grids := []grid{s.runPays()}
	if s.scattersPay() {
		grids = append(grids, s.scatterPays())
	}
	return grids
}

func (s *Sheet) runPays() grid {
	r := &s.rules
	g := grid{Title: "Paytable", Note: "In multiples of the total bet, for each line.", Head: []string{"Symbol"}}
	if r.PaysWays() {
		g.Note = "In multiples of the total bet, for each way."
	}
	shortest := r.Cols
	for sym := range engine.Symbol(len(r.Symbols)) {
		if run := r.ShortestRun(sym); run > 0 {
			shortest = min(shortest, run)
		}
	}
	for count := shortest; count <= r.Cols; count++ {
		g.Head = append(g.Head, fmt.Sprintf("%d×", count))
	}
	for sym, name := range r.Symbols {
		if r.ShortestRun(engine.Symbol(sym)) == 0 {
			continue
		}
		row := s.symbolRow(name)
		for _, pay := range r.Pays[sym][shortest : r.Cols+1] {
			row.Cells = append(row.Cells, s.payOrNone(pay))
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func (s *Sheet) scatterPays() grid {
	g := grid{Title: "Scatter pays", Note: "In multiples of the total bet.", Head: []string{"Scatters", "Pay"}}
	for _, step := range s.scatterSteps(&s.rules.ScatterPays) {
		g.Rows = append(g.Rows, gridRow{Label: step.name, Cells: []string{s.inBets(s.rules.ScatterPays[step.count])}})
	}
	return g
}

func (s *Sheet) payOrNone(pay int64) string {
	if pay == 0 {
		return none
	}
	return s.inBets(pay)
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
