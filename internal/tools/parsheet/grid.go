package parsheet

// A grid is one of the report's small tables. The first cell of each row names it.
type grid struct {
	Title, Note string
	Head        []string
	Rows        []gridRow
	Total       []string
	// Bars is whether each row ends in a bar.
	Bars bool
}

type gridRow struct {
	Label string
	// Class colours a label that is a symbol.
	Class string
	Cells []string
	// Bar is in percent of the longest.
	Bar float64
}

// withBars draws a value for each row.
func (g grid) withBars(values []float64) grid {
	var longest float64
	for _, value := range values {
		longest = max(longest, value)
	}
	for i, value := range values {
		g.Rows[i].Bar = tenths(100 * ratio(value, longest))
	}
	g.Bars = true
	return g
}
