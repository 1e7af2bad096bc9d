package engine

import (
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

func (r *rules) readGrid(grid *jsonfile.Node) {
	grid.Object("rows", "cols", "heights")
	r.Rows = int(grid.Get("rows").Integer(1, maxRows))
	r.Cols = int(grid.Get("cols").Integer(minCols, maxCols))
	if heights := grid.Get("heights"); heights.Present() {
		r.Heights = r.readByReel(heights, int64(r.Rows))
	}
}

// cellCount returns the most cells that a screen has.
func (r *rules) cellCount() (cells int) {
	for col := range r.Cols {
		cells += r.Height(col)
	}
	return cells
}

func (r *rules) requireFixedHeights(n *jsonfile.Node, what string) {
	if r.HeightsDrawn() {
		n.Failf("%s cannot stay in place on reels whose height is drawn", what)
	}
}

// readReelNumbers returns them counted from 0, in order.
func (r *rules) readReelNumbers(list *jsonfile.Node, fewest int) (cols []int) {
	for _, item := range list.List("reel numbers", fewest, r.Cols) {
		col := int(item.Integer(1, int64(r.Cols))) - 1
		if slices.Contains(cols, col) {
			item.Failf("repeated reel %d", col+1)
		}
		cols = append(cols, col)
	}
	slices.Sort(cols)
	return cols
}

func (r *rules) readWildReels(list *jsonfile.Node) {
	if !list.Present() {
		return
	}
	switch r.WildReels = r.readReelNumbers(list, 1); {
	case r.Wild == NoSymbol:
		list.Failf("needs a symbol named %q in symbols", wildName)
	case slices.Contains(r.WildReels, 0) && !r.MayShow(r.Wild, 0):
		list.Failf(wildOnFirstReel)
	}
}

func (r *rules) readLarge(n *jsonfile.Node) {
	if !n.Present() {
		return
	}
	n.Object("reels", "rows")
	cols := r.readReelNumbers(n.Get("reels"), 2)
	if !n.Faultless() {
		return
	}
	r.Large = Large{cols[0], cols[len(cols)-1], int(n.Get("rows").IntegerOr(int64(r.Rows), 1, int64(r.Rows)))}
	switch {
	case r.Large.Last-r.Large.First >= len(cols):
		n.Get("reels").Failf("reels that turn as one must be neighbours")
	case r.Heights != nil:
		n.Failf("large symbols need reels of one height")
	case r.Cascade.Enabled:
		n.Failf("large symbols cannot cascade, since a win would take away a part of one")
	case slices.ContainsFunc(r.WildReels, r.Large.Has):
		n.Get("reels").Failf("one of these is among the wildReels")
	}
}

// Has reports whether a reel, counted from 0, is among those that turn as one.
func (l Large) Has(col int) bool { return l.Rows > 0 && col >= l.First && col <= l.Last }

// follows reports whether a reel turns with one to its left.
func (l Large) follows(col int) bool { return l.Has(col) && col > l.First }
