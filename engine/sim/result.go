package sim

import "github.com/slotd/slotd/engine"

// BigWin is the least win, in bets, that [Result.BigWinRate] counts.
const BigWin = 10

// Result is what [MonteCarlo] saw.
type Result struct {
	Table  string `json:"table"`
	Seed   uint64 `json:"seed"`
	Rounds int64  `json:"rounds"`

	Return
	// Margin is half the width of the RTP's interval, in points, at the level of Confidence.
	Margin     float64    `json:"margin"`
	Confidence Confidence `json:"confidence"`
	// Volatility is the standard deviation of a round's win.
	Volatility float64 `json:"volatility"`
	// LargestWin is the largest that was seen. [Profile] has the largest possible.
	LargestWin float64 `json:"largestWin"`

	// HitRate is the share of rounds whose first screen wins, and CascadeRate the share of those whose second does too.
	HitRate     float64 `json:"hitRate"`
	CascadeRate float64 `json:"cascadeRate"`
	// FreeRate is the share of rounds that award free spins.
	FreeRate float64 `json:"freeRate"`
	// SpinsPerFeature is the mean number of free spins in those rounds.
	SpinsPerFeature float64 `json:"spinsPerFeature"`
	// BonusRate and HoldRate are the shares of rounds with a bonus, and with hold and win.
	BonusRate float64 `json:"bonusRate,omitzero"`
	HoldRate  float64 `json:"holdRate,omitzero"`
	// PayRate is the share of rounds that win anything, and SmallWinShare the share of those that win less than the bet.
	PayRate       float64 `json:"payRate"`
	SmallWinShare float64 `json:"smallWinShare"`
	BigWinRate    float64 `json:"bigWinRate"`

	// Streaks has the share of hits in which 1, 2, 3… screens win in a row. The twelfth entry takes in all longer ones.
	Streaks       []float64 `json:"streaks"`
	MeanStreak    float64   `json:"meanStreak"`
	LongestStreak int       `json:"longestStreak"`
	// Wins is the distribution of the rounds that win anything.
	Wins []Band `json:"wins"`

	// These count rounds: those that won the jackpot, reached the win cap, were
	// ended by the step limit, and had a cascade that only such a limit ended.
	Jackpots int64 `json:"jackpots"`
	Capped   int64 `json:"capped"`
	Cut      int64 `json:"cut"`
	Endless  int64 `json:"endless"`

	// CapCost is what the capped rounds would have gone on to win, in points, and CapCostMargin half the width of its interval.
	CapCost       float64 `json:"capCost,omitzero"`
	CapCostMargin float64 `json:"capCostMargin,omitzero"`
}

// At returns the result with its intervals at another level.
func (r *Result) At(level Confidence) *Result {
	r = new(*r)
	wider := level.Z() / r.Confidence.Z()
	r.Confidence, r.Margin, r.CapCostMargin = level.OrDefault(), wider*r.Margin, wider*r.CapCostMargin
	return r
}

// Return is an RTP and where it comes from. Split adds up to it, and so does Symbols with Split.Jackpot.
type Return struct {
	RTP     float64        `json:"rtp"`
	Split   Split          `json:"split"`
	Symbols []SymbolReturn `json:"symbols"`
}

// Split divides an RTP by the part of the round that pays it.
type Split struct {
	Base         float64 `json:"base"` // the main spin's first screen
	Cascades     float64 `json:"cascades"`
	FreeSpins    float64 `json:"freeSpins"` // their first screens
	FreeCascades float64 `json:"freeCascades"`
	Jackpot      float64 `json:"jackpot"` // the contribution, all of which players win in the end

	// What multiplier symbols add to whole spins, main and free.
	Multipliers     float64 `json:"multipliers,omitzero"`
	FreeMultipliers float64 `json:"freeMultipliers,omitzero"`
	Expansions      float64 `json:"expansions,omitzero"` // of a chosen symbol
	Bonus           float64 `json:"bonus,omitzero"`
	HoldAndWin      float64 `json:"holdAndWin,omitzero"`
}

// Features returns what free spins, bonuses and hold and win pay together.
func (s Split) Features() float64 {
	return s.FreeSpins + s.FreeCascades + s.FreeMultipliers + s.Expansions + s.Bonus + s.HoldAndWin
}

// Total returns the RTP.
func (s Split) Total() float64 { return s.Base + s.Cascades + s.Multipliers + s.Features() + s.Jackpot }

// SymbolReturn is the part of an RTP that the wins of a symbol or a group pay.
type SymbolReturn struct {
	Symbol string  `json:"symbol"`
	RTP    float64 `json:"rtp"`
}

// Band is the rounds that win From bets or more, and less than the next band's From.
type Band struct {
	From int64 `json:"from"`
	// Rate is their share of all rounds, and RTP what they pay.
	Rate float64 `json:"rate"`
	RTP  float64 `json:"rtp"`
}

// newSplit turns what so many rounds won into shares of their bets.
func newSplit(rules *engine.Rules, won *engine.Sources, rounds float64) Split {
	of := func(phase engine.Phase) float64 { return percent(won.ByPhase[phase], rounds*float64(rules.BetStep)) }
	return Split{
		Base: of(engine.MainSpin), Cascades: of(engine.MainCascade), Multipliers: of(engine.MainMultiplied),
		FreeSpins: of(engine.FreeSpin), FreeCascades: of(engine.FreeCascade), FreeMultipliers: of(engine.FreeMultiplied),
		Expansions: of(engine.Expansion), Bonus: of(engine.Bonus), HoldAndWin: of(engine.Respin),
		Jackpot: float64(rules.Jackpot.Contribution) / 100,
	}
}

func newReturn(rules *engine.Rules, won *engine.Sources, rounds float64) Return {
	split := newSplit(rules, won, rounds)
	r := Return{RTP: split.Total(), Split: split}
	for sym := range engine.Symbol(len(rules.PaysByCount)) {
		r.Symbols = append(r.Symbols, SymbolReturn{rules.Name(sym), percent(won.BySymbol[sym], rounds*float64(rules.BetStep))})
	}
	return r
}

func (t *tally) result(table string, rules *engine.Rules, o Options) Result {
	bet, rounds := float64(rules.BetStep), float64(t.rounds)
	r := Result{
		Table: table, Seed: o.Seed, Rounds: t.rounds, Confidence: o.Confidence.OrDefault(),
		Return:          newReturn(rules, &t.sources, rounds),
		Margin:          t.margin(rules.BetStep, o.Confidence),
		Volatility:      t.deviation(rules.BetStep),
		LargestWin:      float64(t.largest) / bet,
		FreeRate:        percent(float64(t.triggers), rounds),
		SpinsPerFeature: ratio(float64(t.spins), float64(t.triggers)),
		BonusRate:       percent(float64(t.bonuses), rounds), HoldRate: percent(float64(t.holds), rounds),
		Jackpots: t.jackpots, Capped: t.capped, Cut: t.cut, Endless: t.endless,
	}
	r.CapCost, r.CapCostMargin = t.capCost(rules.BetStep, o.Confidence)
	t.describeStreaks(&r)
	for i, counted := range t.bands {
		band := Band{From: bandFloors[i], Rate: percent(counted.rounds, rounds), RTP: percent(counted.won, rounds*bet)}
		r.Wins = append(r.Wins, band)
		r.PayRate += band.Rate
		if band.From >= BigWin {
			r.BigWinRate += band.Rate
		}
	}
	r.SmallWinShare = percent(r.Wins[0].Rate, r.PayRate)
	return r
}

func (t *tally) describeStreaks(r *Result) {
	var hits float64
	for _, count := range t.streaks[1:] {
		hits += float64(count)
	}
	for _, count := range t.streaks[1 : min(t.longest, longStreak)+1] {
		r.Streaks = append(r.Streaks, percent(float64(count), hits))
	}
	r.HitRate = percent(hits, float64(t.rounds))
	r.CascadeRate = percent(hits-float64(t.streaks[1]), hits)
	r.MeanStreak, r.LongestStreak = ratio(float64(t.screens), hits), t.longest
}

// ratio is 0 when there is nothing to divide by.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func percent(part, whole float64) float64 { return 100 * ratio(part, whole) }
