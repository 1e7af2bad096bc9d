package engine

import "github.com/slotd/slotd/engine/internal/jsonfile"

// standardPaylines is what "lines": 20 means by itself on a 3×5 grid.
var standardPaylines = [][]int{
	{1, 1, 1, 1, 1},
	{0, 0, 0, 0, 0},
	{2, 2, 2, 2, 2},
	{0, 1, 2, 1, 0},
	{2, 1, 0, 1, 2},
	{1, 0, 0, 0, 1},
	{1, 2, 2, 2, 1},
	{0, 0, 1, 2, 2},
	{2, 2, 1, 0, 0},
	{1, 0, 1, 2, 1},
	{1, 2, 1, 0, 1},
	{0, 1, 1, 1, 0},
	{2, 1, 1, 1, 2},
	{0, 1, 0, 1, 0},
	{2, 1, 2, 1, 2},
	{1, 1, 0, 1, 1},
	{1, 1, 2, 1, 1},
	{0, 0, 2, 0, 0},
	{2, 2, 0, 2, 2},
	{0, 2, 2, 2, 0},
}

func (r *rules) readLinesOrWays(root *jsonfile.Node) {
	lines, paylines, ways := root.Get("lines"), root.Get("paylines"), root.Get("ways")
	switch {
	case ways.Present() && (lines.Present() || paylines.Present()):
		ways.Failf("a game has either ways or lines, not both")
	case ways.Present():
		r.checkWays(ways)
	case paylines.Present():
		r.readPaylines(paylines)
		listed := int64(len(r.Paylines))
		if stated := lines.IntegerOr(listed, 1, maxPaylines); stated != listed {
			lines.Failf("says %d, but paylines lists %d", stated, listed)
		}
	case !lines.Present():
		root.Failf("missing: want lines, paylines or ways")
	case lines.Integer(1, maxPaylines) == int64(len(standardPaylines)) && r.Rows == 3 && r.Cols == 5:
		r.Paylines = standardPaylines
	default:
		lines.Failf("needs paylines: only 20 lines on 3 rows and 5 reels have a standard shape")
	}
}

func (r *rules) checkWays(ways *jsonfile.Node) {
	want := int64(1)
	for range r.Cols {
		want *= int64(r.Rows)
	}
	if stated := ways.Integer(1, maxPay); stated != want {
		ways.Failf("says %d, but %d rows and %d reels make %d ways", stated, r.Rows, r.Cols, want)
	}
}

func (r *rules) readPaylines(list *jsonfile.Node) {
	for _, item := range list.List("lines", 1, maxPaylines) {
		line := make([]int, r.Cols)
		for col, row := range item.List("rows (one for each reel)", r.Cols, r.Cols) {
			line[col] = int(row.Integer(0, int64(r.Rows-1)))
		}
		r.Paylines = append(r.Paylines, line)
	}
}
