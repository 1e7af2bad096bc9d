package engine

// Totals is what a round comes to at the game's smallest bet.
type Totals struct {
	// Win is the sum of the steps' wins, the jackpot apart.
	Win int64
	// Streak counts the screens that win in a row from the round's first, within the main spin.
	Streak int
	// FreeSpins is the number awarded. A cap can end the round before all are played.
	FreeSpins int
	// Bonuses and Holds count the bonuses and the hold-and-win features that were played to their end.
	Bonuses, Holds int
	Jackpot        bool
	// Capped is set if the round reached its largest win, and Cut if [MaxSteps] ended it.
	Capped, Cut bool
	// Endless is set if only one of those two stopped a cascade.
	Endless bool
}

// Sources splits the wins of many rounds in two ways, in minor units at the smallest bet.
type Sources struct {
	ByPhase  [Respin + 1]float64
	BySymbol [maxSymbols]float64 // and by group
}

// A Run plays round after round from one seed, by the same code as
// [Table.Draw], but builds no steps and allocates nothing. Its first round is
// the one that Draw gives for that seed. The zero value is ready for [Run.Reset].
type Run struct {
	// Sources has the wins since Reset.
	Sources Sources

	stream, second stream
	play           play
	totals         Totals
	// beyond is the chance of what rounds would have won after the cap, so that asking changes no later round.
	beyond stream
}

// Reset starts the run again from a seed.
func (r *Run) Reset(seed Seed) {
	r.Sources, r.play.stream, r.play.second = Sources{}, &r.stream, &r.second
	r.stream.reset(seed)
	r.second.reset(seed.second())
	r.beyond.reset(seed.second().second())
}

// Play plays so many rounds on a table, and hands count each that wins or awards anything.
func (r *Run) Play(t *Table, rounds int64, count func(*Totals)) {
	for ; rounds > 0; rounds-- {
		if rounds -= r.stream.nextStops(t, rounds, &r.play.cursors); rounds == 0 {
			return
		}
		if round := r.playOut(t); round.Win > 0 || round.FreeSpins > 0 || round.Jackpot {
			count(round)
		}
	}
}

// Round plays the next round on a table. The result is valid until the next call.
func (r *Run) Round(t *Table) *Totals {
	if r.stream.nextStops(t, 1, &r.play.cursors) == 1 {
		r.totals = Totals{}
		return &r.totals
	}
	return r.playOut(t)
}

func (r *Run) playOut(t *Table) *Totals {
	p, sum, streak := &r.play, &r.totals, 0
	sum.Bonuses, sum.Holds = 0, 0
	p.start(t, 1)
	for more := true; more; more = p.unfinished() && p.next() {
		if p.win == 0 {
			continue
		}
		switch {
		case p.phase <= MainCascade && p.steps == streak+1:
			streak++
		case p.phase == Bonus:
			sum.Bonuses++
		case p.phase == Respin:
			sum.Holds++
		}
		r.Sources.add(p)
	}
	sum.Win, sum.Streak, sum.FreeSpins, sum.Jackpot = p.total, streak, p.freeTotal, p.jackpotWon
	sum.Capped, sum.Cut = p.total == p.winCap, p.steps == MaxSteps && p.unfinished()
	sum.Endless = p.verdict.gone != 0 && p.cascadesForEver()
	return sum
}

// BeyondCap plays the last round on as if the game had no win cap, and returns how much more it wins. Call it once, if that round was capped.
func (r *Run) BeyondCap() int64 {
	p := &r.play
	capped := p.total
	p.total = min(capped-p.win+clippedProduct(p.verdict.pay, p.multiplier), MaxWin)
	p.stream, p.second, p.winCap = &r.beyond, &r.beyond, MaxWin
	for more := true; more; {
		more = p.next()
	}
	p.stream, p.second = &r.stream, &r.second
	return p.total - capped
}

// cascadesForEver looks ahead from where a limit ended the round, without taking from the stream.
func (p *play) cascadesForEver() bool {
	r := p.set.rules
	if p.screenNo == 0 && !r.Cascade.RefillFromStop {
		return false
	}
	screen, cursors, pay, gone := p.screen, p.cursors, p.verdict.pay, p.verdict.gone
	p.screen.held = 0
	for screenNo := p.screenNo + 1; p.verdict.gone != 0 && screenNo <= MaxSteps; screenNo++ {
		r.cascade(&p.screen, p.verdict.gone, p.set.refill, &p.cursors)
		r.judge(&p.verdict, &p.screen, screenNo, p.free())
	}
	endless := p.verdict.gone != 0
	p.screen, p.cursors, p.verdict.pay, p.verdict.gone = screen, cursors, pay, gone // For [Run.BeyondCap].
	return endless
}

func (s *Sources) add(p *play) {
	s.ByPhase[p.phase] += float64(p.win)
	// Where a cap has clipped the step, its last wins are the ones that go short.
	left := p.win
	for i := range p.verdict.hits {
		h := &p.verdict.hits[i]
		share := min(clippedProduct(h.pay, p.multiplier), left)
		s.BySymbol[h.symbol%maxSymbols] += float64(share)
		left -= share
	}
}
