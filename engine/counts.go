package engine

import "math/bits"

// A tally counts the cells of several symbols at once, each in a few bits of one word.
type tally struct {
	of [NoSymbol + 1]uint64 // what a cell adds
	// From the thresholds, a count reaches its top bit when it is enough to pay.
	thresholds, topBits uint64
	symbolAt            [64]Symbol // by top bit
}

func (r *rules) compileTallies() {
	if r.Evaluator != Anywhere && r.Evaluator != Clusters {
		return
	}
	width, shift := bits.Len(uint(r.cellCount()))+1, 64
	for sym := range r.paying.All() {
		if shift+width > 64 {
			r.tallies, shift = append(r.tallies, tally{}), 0
		}
		t, p, top := &r.tallies[len(r.tallies)-1], &r.payers[sym], shift+width-1
		for shown := range (p.own | p.standIns).All() {
			t.of[shown] |= 1 << shift
		}
		t.thresholds, t.topBits, t.symbolAt[top] = t.thresholds+1<<top-uint64(p.shortest)<<shift, t.topBits|1<<top, sym
		shift += width
	}
}

func (t *tally) count(cells column, rows int) (sum uint64) {
	for ; rows > 0; rows, cells = rows-1, cells>>8 {
		sum += t.of[Symbol(cells)&NoSymbol]
	}
	return sum
}

// judgeCounts pays the symbols of which the screen has enough, anywhere or in clusters.
func (r *rules) judgeCounts(v *verdict, s *screen) {
	for i := range r.tallies {
		t := &r.tallies[i]
		sum := t.thresholds
		for col := range s.reels[:r.Cols] {
			sum += t.count(s.reels[col].shown, r.Rows)
		}
		for enough := sum & t.topBits; enough != 0; enough &= enough - 1 {
			r.judgeCount(v, s, t.symbolAt[bits.TrailingZeros64(enough)%64])
		}
	}
}

func (r *rules) judgeCount(v *verdict, s *screen, sym Symbol) {
	p := &r.payers[sym%maxSymbols]
	anchors := r.showing(s, p.anchors)
	cells := anchors
	if others := p.standIns &^ p.anchors; others != 0 {
		cells |= r.showing(s, others)
	}
	if r.Evaluator == Clusters && p.shortest > 1 {
		anchors &= cells<<1&^topRow | cells&^topRow>>1 | cells<<maxRows | cells>>maxRows // Most cells stand alone.
	}
	for anchors != 0 && cells.count() >= p.shortest {
		won := cells
		if r.Evaluator == Clusters {
			won = cells.clusterAt(anchors & -anchors)
		}
		if count := won.count(); count >= p.shortest {
			v.add(sym, count, won, r.PaysByCount[sym][count]).factor = int32(r.wildFactor(s, sym, won))
		}
		anchors, cells = anchors&^won, cells&^won
	}
}

// clusterAt returns those of the cells that are joined to one of them.
func (c cellSet) clusterAt(cluster cellSet) cellSet {
	for before := cellSet(0); cluster != before; {
		before, cluster = cluster, (cluster.taller()|cluster.wider())&c
	}
	return cluster
}
