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
	cursors  positions

	// The screen on show.
	screen     screen
	verdict    verdict
	multiplier int64
	win        int64
	jackpot    bool
}

// start begins a round at a bet that checkBet accepts.
func (p *play) start(t *Table, from *stream, bet int64) {
	*p = play{
		table:   t,
		stream:  from,
		scale:   bet / t.rules.betStep,
		winCap:  MaxWin,
		verdict: verdict{hits: p.verdict.hits},
	}
	if t.rules.winCap > 0 {
		p.winCap = clippedProduct(t.rules.winCap, p.scale)
	}
}

// next moves to the round's next screen, and reports whether there is one.
func (p *play) next() bool {
	switch {
	case p.steps == 0:
		p.spin()
	case p.total == p.winCap || p.steps == MaxSteps:
		return false
	case p.verdict.gone != 0:
		p.cascade()
	case p.freeNo < p.freeTotal:
		p.freeNo++
		p.spin()
	default:
		return false
	}
	p.score()
	p.steps++
	return true
}

func (p *play) free() bool { return p.freeNo > 0 }

func (p *play) spin() {
	landing := p.table.reelSet(p.free()).landing
	p.screenNo, p.cursors = 0, p.stream.positions(landing)
	p.screen.land(landing, &p.cursors, p.table.rules.rows)
}

func (p *play) cascade() {
	r, refill := p.table.rules, p.table.reelSet(p.free()).refill
	if p.screenNo == 0 && !r.cascade.refillFromStop {
		p.cursors = p.stream.positions(refill)
	}
	p.screenNo++
	p.screen.cascade(p.verdict.gone, refill, &p.cursors, r.rows)
}

func (p *play) score() {
	r := p.table.rules
	r.judge(&p.verdict, &p.screen, p.screenNo, p.free())

	p.multiplier = r.multiplier(p.screenNo, p.free())
	p.win = min(clippedProduct(p.verdict.pay, p.scale*p.multiplier), p.winCap-p.total)
	p.total += p.win

	p.freeTotal = min(p.freeTotal+p.verdict.award, r.freeSpins.maxSpins)

	p.jackpot = !p.jackpotWon && r.showsJackpot(&p.screen)
	p.jackpotWon = p.jackpotWon || p.jackpot
}
