package sim

import (
	"cmp"
	"context"
	"math"

	"github.com/slotd/slotd/engine"
)

// Profile is the shape of a table's wins: exact where they can be counted, and otherwise as a run estimates them.
type Profile struct {
	// HitRate is the share of rounds whose first screen wins.
	HitRate Figure `json:"hitRate"`
	// Volatility is the standard deviation of a round's win, under the cap, and VolatilityIndex that times [Confidence.Z].
	Volatility      Figure `json:"volatility"`
	VolatilityIndex Figure `json:"volatilityIndex"`
	// UncappedVolatility is exact. It is there if the game has a cap and it could be counted.
	UncappedVolatility float64 `json:"uncappedVolatility,omitzero"`
	// CapCost is what the win cap takes from the RTP, in points. It is nil if the game has no cap.
	CapCost *Figure `json:"capCost,omitzero"`

	// FirstScreen is there if the main spin cascades, and FreeSpin if the game has free spins.
	// The odds of each are in so many of its kind.
	FirstScreen *Largest `json:"largestFirstScreen,omitzero"`
	MainSpin    Largest  `json:"largestMainSpin"`
	FreeSpin    *Largest `json:"largestFreeSpin,omitzero"`
	Round       Largest  `json:"largestRound"`

	// IgnoresStepLimit is set if a round might reach [engine.MaxSteps], which counting leaves out.
	IgnoresStepLimit bool `json:"ignoresStepLimit,omitzero"`
}

// A profiler fills in a profile. What it cannot count becomes a figure's reason, and any other error ends it.
type profiler struct {
	*enumerator
	Profile
	budget *budget
	// limit is the most that a round pays.
	limit int64
	// The most steps that a spin can take.
	mainSteps, freeSteps int
}

// Profile counts what it can within the options' limit, and estimates the rest from a run, which may be nil.
func (c *Counter) Profile(ctx context.Context, run *Result, level Confidence, o ExactOptions) (Profile, error) {
	p := &profiler{
		enumerator: &enumerator{Counter: c, options: o}, budget: &budget{ctx, o.limit()},
		limit: min(cmp.Or(c.rules.WinCap, engine.MaxWin), engine.MaxWin),
	}
	p.countFirstScreen(ctx)
	if round, err := p.countSpins(ctx); err != nil {
		p.giveUp(err)
	} else {
		p.countRound(round)
	}
	if err := context.Cause(ctx); err != nil {
		return Profile{}, err
	}
	if run != nil {
		p.estimate(run.At(level))
	}
	if p.VolatilityIndex = p.Volatility; c.rules.WinCap == 0 {
		p.CapCost, p.UncappedVolatility = nil, 0
	}
	p.VolatilityIndex.Value *= level.Z()
	return p.Profile, nil
}

func (p *profiler) inBets(amount float64) float64 { return amount / float64(p.rules.BetStep) }

// largestOf takes the wins of one screen or spin.
func (p *profiler) largestOf(wins distribution) Largest {
	most := min(wins.most().amount, p.limit)
	return Largest{exactly(p.inBets(float64(most))), newRarity(Counted, math.Log(wins.from(most)))}
}

// unknownLargest is bounded by the cap, if the game has one.
func (p *profiler) unknownLargest(err error) Largest {
	if p.rules.WinCap == 0 {
		return Largest{Figure: unknown(WhyNotExact(err))}
	}
	return Largest{Figure: Figure{Basis: AtMost, Value: p.inBets(float64(p.limit)), Why: WhyNotExact(err)}}
}

func (p *profiler) countFirstScreen(ctx context.Context) {
	screens, err := p.hitRate(ctx, false)
	if p.HitRate = unknown(WhyNotExact(err)); err == nil {
		p.HitRate = exactly(percent(screens.hits, screens.weight))
	}
	if !p.rules.Cascade.Enabled {
		return
	}
	var wins spinWins
	if screens, err = p.firstScreens(ctx, false, engine.NoSymbol); err == nil {
		wins, err = newDrawer(p.budget, p.rules).wins(screens.withoutFollowUps(p.rules), 1)
	}
	if p.FirstScreen = new(p.unknownLargest(err)); err == nil {
		*p.FirstScreen = p.largestOf(wins.all())
	}
}

// countSpins gives the largest win of each kind of spin, and returns what a round is made of.
func (p *profiler) countSpins(ctx context.Context) (*roundWins, error) {
	round := &roundWins{maxSpins: min(p.rules.FreeSpins.MaxSpins, engine.MaxSteps-1)}
	spins, mainErr := p.wholeSpins(ctx, false, engine.NoSymbol)
	if mainErr == nil {
		p.mainSteps = spins.mostSteps(p.rules)
		round.main, mainErr = newDrawer(p.budget, p.rules).wins(spins, 1)
	}
	if p.MainSpin = p.unknownLargest(mainErr); mainErr == nil {
		p.MainSpin = p.largestOf(round.main.all())
	}
	if !p.rules.FreeSpins.Enabled {
		return round, mainErr
	}
	variants, freeErr := p.freeSpins(ctx)
	if p.FreeSpin = new(p.unknownLargest(freeErr)); freeErr == nil {
		all := heap{}
		for _, v := range variants {
			all.add(v.spin.all(), v.chance)
		}
		*p.FreeSpin = p.largestOf(all.distribution())
	}
	if mainErr != nil || round.mostSpins() == 0 {
		return round, mainErr
	}
	round.variants = variants
	return round, freeErr
}

func (p *profiler) freeSpins(ctx context.Context) (variants []variant, _ error) {
	if err := checkUnlinked(p.rules); err != nil {
		return nil, err
	}
	r, chosen := p.rules.In(true), surely(int64(engine.NoSymbol))
	if !p.rules.Chosen.Symbols.IsZero() {
		chosen = drawnFrom(p.rules.Chosen.Symbols)
	}
	draws := newDrawer(p.budget, r)
	for _, symbol := range chosen {
		spins, err := p.wholeSpins(ctx, true, engine.Symbol(symbol.amount))
		if err != nil {
			return nil, err
		}
		p.freeSteps = max(p.freeSteps, spins.mostSteps(r))
		for multiplier, chance := range p.rules.FreeMultiplier.All() {
			wins, err := draws.wins(spins, multiplier)
			if err != nil {
				return nil, err
			}
			variants = append(variants, variant{symbol.chance * chance, wins})
		}
	}
	return variants, nil
}

// giveUp leaves the figures of a whole round unknown.
func (p *profiler) giveUp(err error) {
	p.Volatility, p.CapCost, p.Round = unknown(WhyNotExact(err)), new(unknown(WhyNotExact(err))), p.unknownLargest(err)
	if p.MainSpin.Basis == Counted && p.Round.Basis == AtMost && p.MainSpin.Value == p.Round.Value {
		p.Round.Figure = p.MainSpin.Figure
	}
}

func (p *profiler) countRound(round *roundWins) {
	uncapped, horizon := round.moments(p.budget)
	if err := p.budget.check(); err != nil {
		p.giveUp(err)
		return
	}
	p.IgnoresStepLimit = p.mainSteps+round.mostSpins()*p.freeSteps > engine.MaxSteps ||
		round.mostSpins() == round.maxSpins && round.maxSpins < p.rules.FreeSpins.MaxSpins
	p.UncappedVolatility = p.inBets(uncapped.deviation())
	p.Volatility, p.CapCost = exactly(p.UncappedVolatility), new(exactly(0))
	if p.findLargest(round) < p.limit {
		return
	}
	capped, err := round.capped(p.budget, p.limit, horizon, p.options.Workers)
	if err != nil {
		p.Volatility, *p.CapCost = unknown(WhyNotExact(err)), unknown(WhyNotExact(err))
		return
	}
	p.Volatility = exactly(p.inBets(capped.deviation()))
	*p.CapCost = exactly(max(0, 100*p.inBets(uncapped.sum-capped.sum)))
	if capped.reached > capped.floor {
		p.Round = Largest{exactly(p.inBets(float64(p.limit))), newRarity(Counted, math.Log(capped.reached))}
	} else {
		p.Round.Odds = newRarity(AtLeast, math.Log(capped.floor))
	}
}

// findLargest gives the round's largest win, though not the odds of the cap. It returns a win that no round would pass without a cap.
func (p *profiler) findLargest(round *roundWins) int64 {
	top, why := peak{win: round.ceiling()}, "the limit on steps could end the best round early"
	if !p.IgnoresStepLimit {
		own := &budget{p.budget.ctx, p.options.limit()}
		found := round.peak(own)
		if why = WhyNotExact(own.check()); own.check() == nil {
			top = found
		}
	}
	p.Round = Largest{Figure: exactly(p.inBets(float64(min(top.win, p.limit))))}
	switch {
	case !top.found:
		p.Round.Basis, p.Round.Why = AtMost, why
	case top.win < p.limit:
		p.Round.Odds = newRarity(Counted, top.logChance)
	}
	return top.win
}

// estimate fills in from a run what could not be counted.
func (p *profiler) estimate(run *Result) {
	rounds, capped, level := float64(run.Rounds), float64(run.Capped), run.Confidence
	p.HitRate.estimate(run.HitRate, level.Z()*math.Sqrt(run.HitRate*(100-run.HitRate)/rounds))
	p.Volatility.estimate(run.Volatility, 0)
	if p.rules.WinCap == 0 {
		return
	}
	least, most := level.wilson(capped, rounds)
	if run.Capped == 0 {
		// No round shows what one would lose, or that the cap can be reached at all.
		if p.Round.Odds == nil && p.Round.Value == p.inBets(float64(p.limit)) {
			p.Round.Odds = &Rarity{Basis: Estimated, From: 1 / most}
		}
		return
	}
	p.CapCost.estimate(run.CapCost, run.CapCostMargin)
	// One round at the cap proves that the cap is the largest win.
	if p.Round.Figure = exactly(p.inBets(float64(p.limit))); p.Round.Odds == nil {
		p.Round.Odds = newRarity(Estimated, math.Log(capped/rounds))
		p.Round.Odds.From, p.Round.Odds.To = 1/most, 1/least
	}
}
