package engine

// A play walks through a round one screen at a time. It builds no steps, and
// once its list of hits has grown it allocates nothing, so one value can play
// round after round for a caller that wants only totals.
type play struct {
	table  *Table
	stream *stream
	scale  int64 // the bet, in smallest bets
	winCap int64

	// The round so far.
	steps             int
	total             int64
	freeNo, freeTotal int
	jackpotWon        bool

	// The spin in progress.
	screenNo int
	cursors  Positions

	// The screen on show.
	screen     screen
	verdict    verdict
	multiplier int64
	win        int64
	jackpot    bool
}

// start shows a round's first screen, at scale times the smallest bet. Its
// stops have been drawn from the stream into p.cursors.
func (p *play) start(t *Table, from *stream, scale int64) {
	p.table, p.stream, p.scale, p.winCap = t, from, scale, MaxWin
	p.steps, p.total, p.freeNo, p.freeTotal, p.jackpotWon, p.screenNo = 0, 0, 0, 0, false, 0
	if t.rules.WinCap > 0 {
		p.winCap = clippedProduct(t.rules.WinCap, scale)
	}
	p.screen.land(&t.main, &p.cursors)
	p.score()
}

// next moves to the round's next screen, and reports whether there is one.
func (p *play) next() bool {
	switch {
	case !p.unfinished() || p.total == p.winCap || p.steps == MaxSteps:
		return false
	case p.verdict.gone != 0:
		p.cascade()
	default:
		p.freeSpin()
	}
	p.score()
	return true
}

func (p *play) unfinished() bool { return p.verdict.gone != 0 || p.freeNo < p.freeTotal }

func (p *play) free() bool { return p.freeNo > 0 }

func (p *play) phase() Phase { return phaseOf(p.screenNo, p.free()) }

func (p *play) freeSpin() {
	set := &p.table.free
	p.freeNo, p.screenNo = p.freeNo+1, 0
	p.stream.positions(set.landing, &p.cursors)
	p.screen.land(set, &p.cursors)
}

func (p *play) cascade() {
	r, refill := p.table.rules, p.table.reelSet(p.free()).refill
	if p.screenNo == 0 && !r.Cascade.RefillFromStop {
		p.stream.positions(refill, &p.cursors)
	}
	p.screenNo++
	r.cascade(&p.screen, p.verdict.gone, refill, &p.cursors)
}

func (p *play) score() {
	r := p.table.rules
	r.judge(&p.verdict, &p.screen, p.screenNo, p.free())

	p.steps++
	p.multiplier = r.Multiplier(p.screenNo, p.free())
	p.win = min(clippedProduct(p.verdict.pay, p.scale*p.multiplier), p.winCap-p.total)
	p.total += p.win

	p.freeTotal = min(p.freeTotal+p.verdict.award, r.FreeSpins.MaxSpins)

	p.jackpot = !p.jackpotWon && r.showsJackpot(&p.screen)
	p.jackpotWon = p.jackpotWon || p.jackpot
}
