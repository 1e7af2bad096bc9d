package engine

import "slices"

// followUps is the steps that a spin has earned, which come after its last screen.
type followUps struct {
	due followUp

	spinPay      int64 // of its screens, with their multipliers, at the smallest bet
	lastScreenNo int
	bonuses      []bonus
	played       int // of the bonuses

	cash, heldCash cellSet // after the respin on show, and before it
	respins        int
}

// A followUp is a set of kinds of step, which are played from the lowest.
type followUp uint8

const (
	expand followUp = 1 << iota
	multiply
	pick
	respin
)

func (f *followUps) begin() { f.spinPay, f.bonuses, f.played, f.respins = 0, f.bonuses[:0], 0, 0 }

func (p *play) planFollowUps() {
	r, s, v, f := p.set.rules, &p.screen, &p.verdict, &p.followUps
	f.spinPay = min(f.spinPay+clippedProduct(v.pay, p.multiplier), MaxWin)
	if f.bonuses = append(f.bonuses, v.bonuses...); v.gone != 0 {
		return
	}
	f.lastScreenNo = p.screenNo
	if chosen := p.kept.chosen; chosen != 0 && r.PaysByCount[chosen.first()][r.expanded(s, chosen).reelCount()] > 0 {
		f.due |= expand
	}
	if m := &r.MultiplierSymbol; m.WholeSpin && f.spinPay > 0 && r.landed(s, setOf(m.Symbol)) != 0 {
		f.due |= multiply
	}
	if len(f.bonuses) > 0 {
		f.due |= pick
	}
	if r.reached(s.counts)&cashLane != 0 {
		f.due, f.cash, f.respins = f.due|respin, r.landed(s, setOf(r.HoldAndWin.Symbol)), r.HoldAndWin.Respins
	}
}

// expanded returns the cells of the reels on which the chosen symbol has landed.
func (r *rules) expanded(s *screen, chosen SymbolSet) cellSet {
	return r.landed(s, chosen).wholeReels() &^ r.landedBlank(s)
}

// landedBlank returns the cells that the reels lack.
func (r *rules) landedBlank(s *screen) (cells cellSet) {
	for col := range r.Cols {
		cells |= s.reels[col].cells.rowsOf(blank).on(col)
	}
	return cells
}

func (p *play) followUp() {
	p.verdict.clear()
	p.jackpot = false
	switch due := p.followUps.due; due & -due {
	case expand:
		p.expand()
	case multiply:
		p.multiply()
	case pick:
		p.pick()
	case respin:
		p.respin()
	}
	p.pay()
}

// expand keeps the multiplier of its screen.
func (p *play) expand() {
	r, sym := p.set.rules, p.kept.chosen.first()
	cells := r.expanded(&p.screen, p.kept.chosen)
	p.verdict.addSettled(expansionHit, sym, cells.reelCount(), cells, r.PaysByCount[sym][cells.reelCount()]*int64(len(r.Paylines)))
	p.phase, p.followUps.due = Expansion, p.followUps.due&^expand
}

func (p *play) multiply() {
	r, f := p.set.rules, &p.followUps
	cells := r.landed(&p.screen, setOf(r.MultiplierSymbol.Symbol))
	factor := p.screen.sum(cells)
	if r.MultiplierSymbol.Keep && p.free() {
		p.kept.collected = min(p.kept.collected+factor, maxFactor)
		factor = p.kept.collected
	}
	p.verdict.addSettled(multiplierHit, r.MultiplierSymbol.Symbol, cells.count(), cells, clippedProduct(f.spinPay, factor-1)).factor = int32(factor)
	p.phase, p.multiplier, f.due = multipliedIn(p.free()), 1, f.due&^multiply
}

func (p *play) pick() {
	f := &p.followUps
	b := f.bonuses[f.played]
	if f.played++; f.played == len(f.bonuses) {
		f.due &^= pick
	}
	p.phase, p.multiplier = Bonus, 1

	var room [maxValues]int64
	closed, stops := append(room[:0], b.scatter.Boxes...), 0
	for range b.picks {
		var prize int64
		if b.scatter.Boxes == nil {
			prize = b.scatter.Wheel.draw(p.second)
		} else if i := int(p.second.below(uint32(len(closed) + stops))); i < len(closed) {
			prize, stops = closed[i], b.scatter.Stops
			closed = slices.Delete(closed, i, i+1)
		} else {
			return
		}
		p.verdict.addSettled(prizeHit, b.scatter.Symbol, 1, 0, prize)
	}
}

func (p *play) respin() {
	r, f := p.set.rules, &p.followUps
	hold := &r.HoldAndWin
	p.phase, p.multiplier, f.heldCash = Respin, 1, f.cash
	for at := range (r.cells &^ f.cash).all() {
		if int64(p.second.below(certain)) < hold.Chance {
			f.cash, p.screen.values[at] = f.cash|1<<at, hold.Values.draw(p.second)
		}
	}
	if f.respins--; f.cash != f.heldCash {
		f.respins = hold.Respins
	}
	if f.respins > 0 && f.cash != r.cells {
		return
	}
	f.respins, f.due = 0, f.due&^respin
	p.verdict.addSettled(cashHit, hold.Symbol, f.cash.count(), f.cash, p.screen.sum(f.cash))
	if f.cash == r.cells && hold.FullScreen > 0 {
		p.verdict.addSettled(fullScreenHit, hold.Symbol, f.cash.count(), f.cash, hold.FullScreen)
	}
}
