package engine_test

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// means is what a game's rounds come to, in percent of the price or of the rounds.
type means struct {
	byPhase       [engine.Respin + 1]float64
	bySymbol      map[string]float64
	free, jackpot float64 // the jackpot on the first screen
}

// everyRound plays each round that a game has, and gives up if that takes more than so many steps.
func (g mixedGame) everyRound(steps int) (m means, ok bool) {
	m.bySymbol = map[string]float64{}
	for paths, more := new(tree), true; more; more = paths.next() {
		round := g.naive.drawFrom(luck{paths, paths})
		if steps -= len(round.Steps); steps < 0 {
			return m, false
		}
		share := 100 * paths.likelihood()
		for _, step := range round.Steps {
			m.byPhase[step.Phase] += share * float64(step.Win) / float64(g.price())
			for _, win := range step.Wins {
				m.bySymbol[win.Symbol] += share * float64(win.Win*step.Multiplier/100) / float64(g.price())
			}
		}
		if slices.Contains(phases(round), engine.FreeSpin) {
			m.free += share
		}
		if round.Steps[0].Jackpot {
			m.jackpot += share
		}
	}
	return m, true
}

func splitByPhase(s sim.Split) [engine.Respin + 1]float64 {
	return [...]float64{
		engine.MainSpin: s.Base, engine.MainCascade: s.Cascades, engine.FreeSpin: s.FreeSpins, engine.FreeCascade: s.FreeCascades,
		engine.MainMultiplied: s.Multipliers, engine.FreeMultiplied: s.FreeMultipliers,
		engine.Expansion: s.Expansions, engine.Bonus: s.Bonus, engine.Respin: s.HoldAndWin,
	}
}

// exactly returns a game's exact answer, if it has one.
func exactly(t *testing.T, g mixedGame) (sim.ExactResult, bool) {
	t.Helper()
	got, err := sim.Exact(t.Context(), g.table, sim.ExactOptions{Limit: 20_000, Workers: 1})
	if err != nil {
		require.ErrorIs(t, err, sim.ErrNotExact, g)
	}
	return got, err == nil
}

func TestExactAnswersOfMixedGamesEqualTheMeanOverEveryRound(t *testing.T) {
	t.Parallel()
	met := map[string]int{}
	for _, g := range slices.Concat(
		makeGames(t, size{rows: 2, cols: 3, strip: 3, spins: 2, tame: true}, *gameCount),
		makeGames(t, size{rows: 3, cols: 4, strip: 2, spins: 3, tame: true}, *gameCount/2),
		makeGames(t, size{rows: 2, cols: 3, strip: 2, spins: 1, tame: true}, *gameCount),
	) {
		got, ok := exactly(t, g)
		if !ok {
			continue
		}
		g.naive.met = map[string]int{}
		want, ok := g.everyRound(1000)
		if !ok {
			continue
		}
		near := 1e-9 * max(1, got.RTP)
		assert.InDeltaSlice(t, want.byPhase[:], new(splitByPhase(got.Split))[:], near, g)
		assert.InDelta(t, sum(want.byPhase[:])+float64(g.naive.Jackpot.Contribution)/100, got.RTP, near, g)
		assert.InDelta(t, want.free, got.FreeRate, 1e-9, g)
		for _, part := range got.Symbols {
			assert.InDelta(t, want.bySymbol[part.Symbol], part.RTP, near, "%s of %s", part.Symbol, g)
		}
		if oneIn, err := sim.JackpotOneIn(g.table); err == nil {
			assert.Equal(t, want.jackpot == 0, oneIn == 0, g)
			assert.True(t, oneIn == 0 || math.Abs(100/oneIn-want.jackpot) < 1e-9, "one in %v of %s", oneIn, g)
			g.naive.note("a jackpot", oneIn > 0)
		}
		if split, exact := sim.Sharpen(g.table, &sim.Result{}); exact {
			assert.InDeltaSlice(t, want.byPhase[:], new(splitByPhase(split))[:], near, g)
			g.naive.note("a run sharpened until it is exact", true)
		}
		require.False(t, t.Failed())

		g.naive.note(string(got.Method), true)
		g.naive.note("a bet mode", g.table.Mode().Name != "")
		for rule := range maps.Keys(g.naive.met) {
			met[rule]++
		}
	}
	for _, rule := range []string{
		"closed form", "enumeration", "a bet mode", "a jackpot", "a run sharpened until it is exact", "a win anywhere", "a win clusters", "a group",
		"a line off the first reel: both", "a way off the first reel: any", "a drawn height", "a large symbol", "a wild reel",
		"several wilds' factors: product", "ways with their own wilds' factors", "a wild that expands: reel", "a wild alone",
		"scatters counted by run", "a scatter that gives way", "a drawn number of spins", "a wheel", "a box that ends the bonus",
		"full reels", "a multiplier of the spin", "multiplier symbols on the screen", "multiplier symbols on the spin", "multiplier cells",
		"a drawn multiplier of free spins", "a chosen symbol that expands", "respins set back", "a prize for a full screen",
	} {
		assert.Positive(t, met[rule], "no counted game had: %s", rule)
	}
}

// These games have too many rounds to play them all.
func TestExactAnswersOfLargerMixedGamesAgreeWithPlay(t *testing.T) {
	t.Parallel()
	compared := 0
	for _, g := range makeGames(t, size{rows: 3, cols: 5, strip: 9, spins: 8, tame: true}, *gameCount/4) {
		want, ok := exactly(t, g)
		if !ok {
			continue
		}
		got, err := sim.MonteCarlo(t.Context(), g.table, sim.Options{Seed: 1, Rounds: 20_000, Workers: 1})
		require.NoError(t, err)
		// The interval means little where one round makes much of the variance.
		if got.LargestWin > math.Sqrt(0.05*float64(got.Rounds))*got.Volatility {
			continue
		}
		// Two and a half margins are five standard errors, which a few hundred games do not reach by chance.
		require.InDelta(t, want.RTP, got.RTP, 2.5*got.Margin+1e-6, g)
		compared++
	}
	assert.Greater(t, compared, *gameCount/16)
}

// chances has the chance of each win, in minor units.
type chances map[int64]float64

func (c chances) moments() (mean, deviation float64) {
	for win, p := range c {
		mean += p * float64(win)
	}
	for win, p := range c {
		deviation += p * (float64(win) - mean) * (float64(win) - mean)
	}
	return mean, math.Sqrt(deviation)
}

func (c chances) most() int64 { return slices.Max(slices.Collect(maps.Keys(c))) }

// spread is how a game's rounds fall.
type spread struct {
	firstScreen, mainSpin, round chances
	// freeSpin is the first of them, in the rounds that have any.
	freeSpin chances
	// shown has the chance of each win on the first screen of those two spins, and of the free spin's expansion.
	shown [2][]shownWin
}

type shownWin struct {
	engine.Win
	chance float64
}

// everyWin plays each round that a game has, and gives up if that takes more than so many steps.
func (g mixedGame) everyWin(steps int) (s spread, ok bool) {
	s = spread{firstScreen: chances{}, mainSpin: chances{}, round: chances{}, freeSpin: chances{}}
	for paths, more := new(tree), true; more; more = paths.next() {
		round := g.naive.drawFrom(luck{paths, paths})
		if steps -= len(round.Steps); steps < 0 {
			return s, false
		}
		spins, p := []int64{0}, paths.likelihood()
		for _, step := range round.Steps {
			if step.Phase == engine.FreeSpin {
				spins = append(spins, 0)
			}
			spin := len(spins) - 1
			spins[spin] += step.Win
			for _, win := range step.Wins {
				if spin <= 1 && slices.Contains([]engine.Phase{engine.MainSpin, engine.FreeSpin, engine.Expansion}, step.Phase) && win.Win > 0 {
					s.shown[spin] = append(s.shown[spin], shownWin{win, p})
				}
			}
		}
		s.firstScreen[round.Steps[0].Win] += p
		s.mainSpin[spins[0]] += p
		if s.round[round.Win] += p; len(spins) > 1 {
			s.freeSpin[spins[1]] += p
		}
	}
	return s, true
}

// withCap returns the game with a win cap near so many minor units, unless its bet mode costs more.
func (g mixedGame) withCap(win int64) (mixedGame, bool) {
	p := fromJSON[paytableFile](g.paytable)
	p.MaxWinX = max(1, 100*win/g.naive.bet)
	g.paytable = mustJSON(p)
	game, err := engine.Load(g.paytable, g.strips)
	if err != nil {
		return g, false
	}
	mode, bet := g.table.Mode().Name, g.naive.bet
	g.table, _ = game.Tables()[0].InMode(mode)
	if g.naive = readNaive(g.paytable, g.strips, "calm.mid"); mode != "" {
		g.naive = g.naive.inMode(mode)
	}
	g.naive.bet = bet
	return g, game.BetStep() == bet
}

// checkProfile holds all that a profile calls exact against the rounds.
func checkProfile(t *testing.T, g mixedGame, want spread, uncappedMean float64) sim.Profile {
	t.Helper()
	got, err := sim.NewCounter(g.table).Profile(t.Context(), nil, 0, sim.ExactOptions{Limit: 1e6, Workers: 1})
	require.NoError(t, err)
	price := float64(g.price())
	same := func(name string, want, near float64, got *sim.Figure) {
		if got != nil && got.Basis == sim.Counted {
			require.InDelta(t, want, got.Value, near, "%s of %s", name, g)
		} else if got != nil {
			require.NotEmpty(t, got.Why, "%s of %s", name, g)
		}
	}
	largest := func(name string, want chances, got *sim.Largest) {
		if got == nil || len(want) == 0 {
			return
		}
		most := float64(want.most()) / price
		if same(name, most, 0, &got.Figure); got.Basis == sim.AtMost {
			require.LessOrEqual(t, most, got.Value, "%s of %s", name, g)
		}
		if oneIn := sum(slices.Collect(maps.Values(want))) / want[want.most()]; got.Odds != nil && got.Odds.Basis == sim.Counted {
			require.InEpsilon(t, oneIn, got.Odds.OneIn, 1e-6, "odds of %s of %s", name, g)
		} else if got.Odds != nil {
			require.GreaterOrEqual(t, oneIn, got.Odds.OneIn, "odds of %s of %s", name, g)
		}
	}
	mean, deviation := want.round.moments()
	top := float64(want.round.most()) / price
	same("hit rate", 100*(1-want.firstScreen[0]), 1e-9, &got.HitRate)
	same("deviation", deviation/price, 1e-6*top, &got.Volatility)
	same("cap cost", 100*(uncappedMean-mean)/price, 1e-9*max(top, uncappedMean), got.CapCost)
	largest("first screen", want.firstScreen, got.FirstScreen)
	largest("main spin", want.mainSpin, &got.MainSpin)
	largest("round", want.round, &got.Round)
	if got.CapCost == nil { // A cap cuts the free spin by what the main spin won.
		largest("free spin", want.freeSpin, got.FreeSpin)
	}
	return got
}

// timesOf returns how many lines or ways a win is of.
func timesOf(r *engine.Rules, win engine.Win) float64 {
	ways := 1.0
	for _, col := range reelsOf(win.Cells) {
		if r.PaysWays() && r.ScatterOf(r.SymbolNamed(win.Symbol)) == nil {
			ways *= float64(len(onReel(win.Cells, col)))
		}
	}
	return ways
}

// checkHits holds the hits per cycle against the wins that rounds show.
func checkHits(t *testing.T, g mixedGame, want spread, met map[string]int) {
	t.Helper()
	rules := g.table.Rules()
	sticky := slices.ContainsFunc(rules.Wilds, func(w engine.Wild) bool { return w.Sticky })
	for spin, share := range []float64{1, sum(slices.Collect(maps.Values(want.freeSpin)))} {
		free, r := spin == 1, rules.In(spin == 1)
		if free && (share == 0 || sticky) {
			continue
		}
		got, err := sim.NewCounter(g.table).FirstScreen(t.Context(), free, sim.ExactOptions{Workers: 1})
		require.NoError(t, err)
		require.NotNil(t, got.Cycle, g)
		inCycle := func(hits sim.Whole) float64 {
			require.Regexp(t, `^\d+$`, hits, g)
			ratio, _ := new(big.Rat).SetString(string(hits + "/" + got.Cycle.Size))
			near, _ := ratio.Float64()
			return near
		}
		for expanded, prizes := range map[bool][]sim.Prize{false: got.Prizes, true: got.Expansions} {
			for i, prize := range prizes {
				if sym := r.SymbolNamed(prize.Symbol); r.ScatterOf(sym) != nil && r.ShortestRun(sym) > 0 {
					continue // A step does not always tell its two kinds of win apart.
				}
				var times float64
				for _, win := range want.shown[spin] {
					inNext := i+1 < len(prizes) && prizes[i+1].Symbol == win.Symbol && prizes[i+1].Count <= win.Count
					if win.Symbol == prize.Symbol && win.Count >= prize.Count && !inNext && expanded == (win.Kind == engine.ExpansionWin) {
						times += win.chance * timesOf(r, win.Win) / share
					}
				}
				require.InDelta(t, times, inCycle(prize.Hits), 1e-9, "%+v, free %v, of %s", prize, free, g)
				require.InDelta(t, times, prize.PerSpin, 1e-9, g)
			}
		}
		for count, hits := range got.ScatterHits {
			require.InDelta(t, got.Scatters[count], 100*inCycle(hits), 1e-9, g)
		}
		// With no room to enumerate, only a game that wins by counts has a hit rate.
		cramped, err := sim.NewCounter(g.table).FirstScreen(t.Context(), free, sim.ExactOptions{Limit: 0.5})
		require.NoError(t, err)
		for _, wins := range []sim.Whole{got.Wins, cramped.Wins} {
			if wins != "" && !free {
				require.InDelta(t, 1-want.firstScreen[0], inCycle(wins), 1e-9, g)
			}
		}
		for rule, so := range map[string]bool{
			"hits of the main spin": !free, "hits of free spins": free, "hits with heights": got.Cycle.Heights != nil, "hits with draws": got.Cycle.Draws != "",
			"hits by enumeration": got.Uncounted == "" && cramped.Uncounted != "", "a hit rate by counts": !free && cramped.Wins != "",
		} {
			if so {
				met[rule]++
			}
		}
	}
}

func TestProfilesOfMixedGamesEqualACountOfEveryRound(t *testing.T) {
	t.Parallel()
	met := map[string]int{}
	for _, g := range slices.Concat(
		makeGames(t, size{rows: 2, cols: 3, strip: 3, spins: 2, tame: true}, *gameCount),
		makeGames(t, size{rows: 3, cols: 4, strip: 2, spins: 3, tame: true}, *gameCount/2),
		makeGames(t, size{rows: 2, cols: 3, strip: 2, spins: 1, tame: true}, *gameCount),
	) {
		g.naive.met = map[string]int{}
		want, ok := g.everyWin(1000)
		if !ok {
			continue
		}
		checkHits(t, g, want, met)
		mean, _ := want.round.moments()
		if checkProfile(t, g, want, mean).Volatility.Basis != sim.Counted {
			continue
		}
		if capped, ok := g.withCap(want.round.most() * int64(1+g.seed%4) / 4); ok {
			want, _ = capped.everyWin(1000)
			cost := checkProfile(t, capped, want, mean).CapCost
			g.naive.note("a cap that costs", cost.Value > 1e-6)
			g.naive.note("a cap on free spins", cost.Value > 1e-6 && len(want.freeSpin) > 1)
		}
		for rule := range maps.Keys(g.naive.met) {
			met[rule]++
		}
	}
	for _, rule := range []string{
		"hits of the main spin", "hits of free spins", "hits with heights", "hits with draws", "hits by enumeration", "a hit rate by counts",
		"a cap that costs", "a cap on free spins", "a win anywhere", "a win clusters", "a group", "a line off the first reel: both",
		"a drawn height", "a large symbol", "a wild reel", "ways with their own wilds' factors", "a wild that expands: reel",
		"scatters counted by run", "a drawn number of spins", "a wheel", "a box that ends the bonus", "full reels", "a multiplier of the spin",
		"multiplier symbols on the screen", "multiplier symbols on the spin", "multiplier cells", "a drawn multiplier of free spins",
		"a chosen symbol that expands", "respins set back", "a prize for a full screen",
	} {
		assert.Positive(t, met[rule], "no profiled game had: %s", rule)
	}
}

// These games have too many rounds to play them all, and reels long enough for stops to be merged.
func TestProfilesOfLargerMixedGamesAgreeWithPlay(t *testing.T) {
	t.Parallel()
	compared := 0
	for _, g := range makeGames(t, size{rows: 3, cols: 5, strip: 7, spins: 8, tame: true}, *gameCount/4) {
		free, err := sim.MonteCarlo(t.Context(), g.table, sim.Options{Seed: 2, Rounds: 20, Workers: 1})
		require.NoError(t, err)
		g, ok := g.withCap(int64(free.LargestWin * float64(g.price()) / 2))
		if !ok {
			continue
		}
		want, err := sim.NewCounter(g.table).Profile(t.Context(), nil, 0, sim.ExactOptions{Limit: 100_000, Workers: 1})
		require.NoError(t, err)
		if want.CapCost.Basis != sim.Counted || want.IgnoresStepLimit {
			continue
		}
		// This level is about five standard errors, which a few hundred games do not reach by chance.
		got, err := sim.MonteCarlo(t.Context(), g.table, sim.Options{Seed: 1, Rounds: 20_000, Confidence: sim.MaxConfidence, Workers: 1})
		require.NoError(t, err)
		require.LessOrEqual(t, got.LargestWin, want.Round.Value, g)
		require.InDelta(t, want.HitRate.Value, got.HitRate, 1.8, g)
		// A run says little of the cost where rare wins make it.
		if got.Capped < 200 || want.UncappedVolatility > 5*want.CapCost.Value/100*float64(got.Rounds)/float64(got.Capped) {
			continue
		}
		require.InDelta(t, want.CapCost.Value, got.CapCost, 1.5*got.CapCostMargin+1e-6, g)
		require.InDelta(t, want.Volatility.Value, got.Volatility, 0.1*got.Volatility+1e-4*got.LargestWin, g)
		compared++
	}
	assert.Greater(t, compared, *gameCount/50)
}

// These games have huge pays and multipliers, and up to the largest screen.
func TestNoRoundOfAnExtremeGamePassesItsLargestPossibleWin(t *testing.T) {
	t.Parallel()
	known := 0
	for _, g := range slices.Concat(mixedGames(t)[:*gameCount/5], mixedGames(t)[*gameCount:][:*gameCount/50]) {
		run, err := sim.MonteCarlo(t.Context(), g.table, sim.Options{Rounds: 100, Workers: 1})
		require.NoError(t, err)
		got, err := sim.NewCounter(g.table).Profile(t.Context(), &run, 0, sim.ExactOptions{Limit: 100_000, Workers: 1})
		require.NoError(t, err)
		require.NotEmpty(t, mustJSON(got), "JSON has no NaN or infinity")
		if got.Round.Basis != sim.Unknown {
			require.LessOrEqual(t, run.LargestWin, got.Round.Value, g)
			known++
		}
	}
	assert.Greater(t, known, *gameCount/20)
}
