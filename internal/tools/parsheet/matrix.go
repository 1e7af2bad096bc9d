package parsheet

import (
	"cmp"
	"slices"
)

// A matrix has figures side by side, with a column for each table or run. The
// text and the HTML are both made from matrices, so they cannot disagree.
type matrix struct {
	Columns []string
	Groups  []group
}

type group struct {
	Title string
	Rows  []row
}

type row struct {
	Label string
	Cells []string
}

// A figure is a row to be. Its value is empty for a column that lacks it.
type figure[Column any] struct {
	label string
	value func(*Column) string
}

// A topic is a group to be.
type topic[Column any] struct {
	title   string
	figures []figure[Column]
}

// newMatrix leaves out the figures that no column has, and the topics that this empties.
func newMatrix[Column any](columns []Column, name func(*Column) string, topics ...topic[Column]) matrix {
	across := func(value func(*Column) string) (cells []string) {
		for i := range columns {
			cells = append(cells, cmp.Or(value(&columns[i]), none))
		}
		return cells
	}
	m := matrix{Columns: across(name)}
	for _, topic := range topics {
		g := group{Title: topic.title}
		for _, f := range topic.figures {
			if cells := across(f.value); slices.ContainsFunc(cells, func(cell string) bool { return cell != none }) {
				g.Rows = append(g.Rows, row{f.label, cells})
			}
		}
		if len(g.Rows) > 0 {
			m.Groups = append(m.Groups, g)
		}
	}
	return m
}

// only keeps a figure for the games that have what it measures.
func (f figure[Column]) only(has bool) figure[Column] {
	if !has {
		f.value = func(*Column) string { return "" }
	}
	return f
}

// runsOf splits a list wherever its key changes.
func runsOf[Item any](items []Item, key func(*Item) string) (runs [][]Item) {
	for start, end := 0, 1; end <= len(items); end++ {
		if end == len(items) || key(&items[end]) != key(&items[start]) {
			runs, start = append(runs, items[start:end]), end
		}
	}
	return runs
}
