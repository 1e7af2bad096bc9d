package engine

// A play walks through a round one step at a time. It builds no steps, and
// once its lists have grown it allocates nothing, so one value can play
// round after round for a caller that wants only totals.
type play struct {
	table *Table
	// stream gives stops and cursors, and second all other chance. A plain game needs no second.
	stream, second *stream
	scale          int64 // the bet, in smallest bets
	winCap         int64

	// The round so far.
	steps             int
	total             int64
	freeNo, freeTotal int
	jackpotWon        bool
	kept              kept

	// The spin in progress.
	set        *reelSet
	screenNo   int
	cursors    Positions
	spinFactor int64
	followUps  followUps

	// The step on show.
	phase      Phase
	screen     screen
	verdict    verdict
	multiplier int64
	win        int64
	jackpot    bool

	stuck stuckWilds
}

// start shows a round's first screen, at scale times the smallest bet. Its
// stops have been drawn from the stream into p.cursors.
func (p *play) start(t *Table, scale int64) {
	p.table, p.scale, p.winCap = t, scale, MaxWin
	p.steps, p.total, p.freeNo, p.freeTotal, p.jackpotWon = 0, 0, 0, 0, false
	p.kept, p.followUps.due, p.screen.held, p.screen.barred = kept{}, 0, 0, 0
	if t.rules.WinCap > 0 {
		p.winCap = clippedProduct(t.rules.WinCap, scale)
	}
	p.land(&t.main, MainSpin, 1)
}

// next moves to the round's next step, and reports whether there is one.
func (p *play) next() bool {
	switch {
	case !p.unfinished() || p.total == p.winCap || p.steps == MaxSteps:
		return false
	case p.verdict.gone != 0:
		p.cascade()
	case p.followUps.due != 0:
		p.followUp()
	default:
		p.freeSpin()
	}
	return true
}

func (p *play) unfinished() bool {
	return p.verdict.gone != 0 || p.freeNo < p.freeTotal || p.followUps.due != 0
}

func (p *play) free() bool { return p.freeNo > 0 }

func (p *play) freeSpin() {
	if p.freeNo++; p.freeNo == 1 {
		p.startFreeSpins()
	}
	p.stream.positions(p.table.free.landing, &p.cursors)
	p.land(&p.table.free, FreeSpin, p.kept.multiplier)
}

func (p *play) land(set *reelSet, phase Phase, factor int64) {
	p.set, p.phase, p.screenNo, p.spinFactor = set, phase, 0, factor
	if set.rules.plain {
		p.screen.land(set, &p.cursors)
	} else {
		p.landWithParts()
	}
	p.score()
}

func (p *play) cascade() {
	r := p.set.rules
	if p.screenNo == 0 && !r.Cascade.RefillFromStop {
		p.stream.positions(p.set.refill, &p.cursors)
	}
	p.screenNo++
	p.phase = phaseOf(p.screenNo, p.free())
	if r.cascade(&p.screen, p.verdict.gone, p.set.refill, &p.cursors); !r.plain {
		p.cascadeParts()
	}
	p.score()
}

func (p *play) score() {
	r := p.set.rules
	r.judge(&p.verdict, &p.screen, p.screenNo, p.free())
	if p.multiplier = times(r.Cascade.rung(p.kept.rung+p.screenNo), p.spinFactor); !r.plain {
		p.scoreParts()
	}
	p.pay()
	p.freeTotal = min(p.freeTotal+p.verdict.award, r.FreeSpins.MaxSpins)
	p.jackpot = !p.jackpotWon && r.showsJackpot(&p.screen)
	p.jackpotWon = p.jackpotWon || p.jackpot
}

// pay ends a step.
func (p *play) pay() {
	p.steps++
	p.win = min(clippedProduct(p.verdict.pay, p.scale*p.multiplier), p.winCap-p.total)
	p.total += p.win
}
