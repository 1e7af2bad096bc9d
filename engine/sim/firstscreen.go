package sim

import "github.com/slotd/slotd/engine"

// Odds is the exact account of a spin's first screen, before any multiplier or cap.
type Odds struct {
	// Prizes has every entry of the paytable, by symbol and then by count.
	Prizes []Prize `json:"prizes"`
	// Scatters has the share of screens with 0, 1, 2… scatters.
	Scatters []float64 `json:"scatters"`
	// RTP is the sum over Prizes.
	RTP float64 `json:"rtp"`
	// AwardRate is the share of screens that award free spins.
	AwardRate float64 `json:"awardRate"`
}

// Prize is one entry of the paytable.
type Prize struct {
	Symbol string `json:"symbol"`
	Count  int    `json:"count"`
	// Pay is in bets, for one line, one way or the screen's scatters.
	Pay float64 `json:"pay"`
	// PerSpin is how many times a first screen pays it, on average.
	PerSpin float64 `json:"perSpin"`
	RTP     float64 `json:"rtp"`
}

// FirstScreen works out, in closed form, the first screen of a table's main
// spins or of its free spins. It is exact for every game.
func FirstScreen(table *engine.Table, free bool) Odds {
	rules := table.Rules()
	reels, _ := table.ReelsOf(free)
	scatters := scatterCounts(&rules, reels)
	var odds Odds
	add := func(sym, count int, pay int64, perSpin float64) {
		if pay > 0 {
			bets := float64(pay) / float64(rules.BetStep)
			odds.Prizes = append(odds.Prizes, Prize{rules.Symbols[sym], count, bets, perSpin, 100 * bets * perSpin})
			odds.RTP += 100 * bets * perSpin
		}
	}
	for sym, byCount := range runsPerSpin(&rules, reels) {
		for count, perSpin := range byCount {
			add(sym, count, rules.Pays[sym][count], perSpin)
		}
	}
	for count, chance := range scatters {
		add(int(rules.Scatter), count, rules.ScatterPays[count], chance)
		odds.Scatters = append(odds.Scatters, 100*chance)
		if rules.Award(count, free) > 0 {
			odds.AwardRate += 100 * chance
		}
	}
	return odds
}

// runsPerSpin returns, by symbol and count, how many lines or ways are read as that run on average.
func runsPerSpin(rules *engine.Rules, reels engine.Reels) [][]float64 {
	runs := make([][]float64, len(rules.Symbols))
	for sym := range runs {
		runs[sym] = make([]float64, rules.Cols+1)
	}
	if rules.PaysWays() {
		countWays(runs, rules, reels)
	} else {
		countLines(runs, rules, reels)
	}
	return runs
}

// countLines needs only how often each symbol is on each strip: whatever its
// shape, a line takes one uniformly chosen cell from each.
func countLines(runs [][]float64, rules *engine.Rules, reels engine.Reels) {
	share := make([][engine.NoSymbol + 1]float64, rules.Cols+1) // The reel after the last shows nothing.
	for col, strip := range reels {
		for _, sym := range strip {
			share[col][sym] += 1 / float64(len(strip))
		}
	}
	read := func(wilds int, sym engine.Symbol, count int, lines float64) {
		if wilds > 0 && rules.Pays[rules.Wild][wilds] >= rules.Pays[sym][count] {
			sym, count = rules.Wild, wilds
		}
		runs[sym][count] += lines
	}
	leading := float64(len(rules.Paylines)) // the lines that start with this many wilds
	for wilds := 0; wilds < rules.Cols && leading > 0; wilds++ {
		for sym := range engine.Symbol(len(rules.Symbols)) {
			lines := leading * share[wilds][sym]
			for count := wilds + 1; count <= rules.Cols && sym != rules.Wild; count++ {
				goesOn := share[count][sym] + share[count][rules.Wild]
				read(wilds, sym, count, lines*max(0, 1-goesOn))
				lines *= goesOn
			}
		}
		leading *= share[wilds][rules.Wild]
	}
	if leading > 0 {
		runs[rules.Wild][rules.Cols] += leading
	}
}

// countWays multiplies each reel's mean number of matches, as the reels are independent.
func countWays(runs [][]float64, rules *engine.Rules, reels engine.Reels) {
	for sym := range engine.Symbol(len(rules.Symbols)) {
		ways := 1.0
		for col, strip := range reels {
			matches := countsInWindow(strip, rules.Rows, sym, rules.Wild)
			runs[sym][col] = ways * matches[0]
			ways *= mean(matches)
		}
		runs[sym][rules.Cols] = ways
	}
}

// scatterCounts returns the chance of each number of scatters on a first screen.
func scatterCounts(rules *engine.Rules, reels engine.Reels) []float64 {
	chances := []float64{1}
	for _, strip := range reels {
		onReel := countsInWindow(strip, rules.Rows, rules.Scatter, engine.NoSymbol)
		sum := make([]float64, len(chances)+rules.Rows)
		for before, p := range chances {
			for here, q := range onReel {
				sum[before+here] += p * q
			}
		}
		chances = sum
	}
	for chances[len(chances)-1] == 0 {
		chances = chances[:len(chances)-1]
	}
	return chances
}

// countsInWindow returns the chance that a reel shows 0, 1, 2… cells of either symbol.
func countsInWindow(strip []engine.Symbol, rows int, sym, other engine.Symbol) []float64 {
	chances := make([]float64, rows+1)
	for stop := range strip {
		count := 0
		for row := range rows {
			if shown := strip[(stop+row)%len(strip)]; shown == sym || shown == other {
				count++
			}
		}
		chances[count]++
	}
	for count := range chances {
		chances[count] /= float64(len(strip))
	}
	return chances
}

func mean(chances []float64) (sum float64) {
	for count, chance := range chances {
		sum += float64(count) * chance
	}
	return sum
}
