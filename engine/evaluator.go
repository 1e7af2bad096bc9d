package engine

import (
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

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

func (r *rules) readEvaluator(root *jsonfile.Node) {
	lines, paylines, ways, wins := root.Get("lines"), root.Get("paylines"), root.Get("ways"), root.Get("wins")
	r.Evaluator = Lines
	switch {
	case wins.Present() && lines.Or(paylines).Or(ways).Present():
		wins.Failf("a game has either wins, ways or lines")
	case wins.Present():
		if r.Evaluator = Evaluator(wins.Choice("anywhere", "clusters")); r.Evaluator == Clusters && r.Heights != nil {
			wins.Failf("clusters need reels of one height, or cells would have no clear neighbours")
		}
	case ways.Present() && lines.Or(paylines).Present():
		ways.Failf("a game has either ways or lines, not both")
	case ways.Present():
		r.Evaluator = Ways
		r.checkWays(ways)
	case paylines.Present():
		r.readPaylines(paylines)
		listed := int64(len(r.Paylines))
		if stated := lines.IntegerOr(listed, 1, maxPaylines); stated != listed {
			lines.Failf("says %d, but paylines lists %d", stated, listed)
		}
	case !lines.Present():
		root.Failf("missing: want lines, paylines or ways, or else wins")
	case lines.Integer(1, maxPaylines) == int64(len(standardPaylines)) && r.Rows == 3 && r.Cols == 5 && r.Heights == nil:
		r.Paylines = standardPaylines
	default:
		lines.Failf("needs paylines: only 20 lines on 3 rows and 5 reels have a standard shape")
	}
}

// MostWays returns the number of ways with every reel at its greatest height.
func (r *Rules) MostWays() int64 {
	ways := int64(1)
	for col := range r.Cols {
		ways *= int64(r.Height(col))
	}
	return ways
}

func (r *rules) checkWays(ways *jsonfile.Node) {
	switch stated := ways.Integer(1, maxPay); {
	case stated == r.MostWays():
	case r.Heights != nil:
		ways.Failf("says %d, but the reels' greatest heights make %d ways", stated, r.MostWays())
	default:
		ways.Failf("says %d, but %d rows and %d reels make %d ways", stated, r.Rows, r.Cols, r.MostWays())
	}
}

func (r *rules) readPaylines(list *jsonfile.Node) {
	for _, item := range list.List("lines", 1, maxPaylines) {
		line := make([]int, r.Cols)
		for col, row := range item.List("rows (one for each reel)", r.Cols, r.Cols) {
			if line[col] = int(row.Integer(0, int64(r.Rows-1))); r.Heights != nil && int64(line[col]) >= r.Heights[col].Least() {
				row.Failf("reel %d may be only %d high, so this cell would be off the screen", col+1, r.Heights[col].Least())
			}
		}
		if i := slices.IndexFunc(r.Paylines, func(earlier []int) bool { return slices.Equal(earlier, line) }); i >= 0 {
			item.Warnf("it repeats paylines[%d], so that line pays twice", i)
		}
		r.Paylines = append(r.Paylines, line)
	}
}

func (r *rules) readDirection(n *jsonfile.Node) {
	switch r.Direction = Direction(n.Choice("left", "both", "any")); {
	case !n.Present():
	case r.Evaluator != Lines && r.Evaluator != Ways:
		n.Failf("only lines and ways have a direction")
	case len(r.Symbols)+len(r.Groups) > fromRight:
		n.Failf("a game with a direction has at most %d symbols and groups", fromRight)
	}
}
