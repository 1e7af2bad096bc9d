package parsheet

import (
	"fmt"
	"math"
	"strconv"

	"github.com/slotd/slotd/engine/sim"
)

func tableID(t *Table) string { return t.ID }

// from makes a figure out of a part of a table that may be missing.
func from[Part any](part func(*Table) *Part) func(string, func(*Part) string) figure[Table] {
	return func(label string, value func(*Part) string) figure[Table] {
		return figure[Table]{label, func(t *Table) string {
			if p := part(t); p != nil {
				return value(p)
			}
			return ""
		}}
	}
}

var (
	measured    = from(func(t *Table) *sim.Result { return t.MonteCarlo })
	exact       = from(func(t *Table) *sim.ExactResult { return t.Exact })
	followed    = from(func(t *Table) *sim.BankrollResult { return t.Bankroll })
	modeOf      = from(func(t *Table) *Mode { return t.Mode })
	jackpotOf   = from(func(t *Table) *Jackpot { return t.Jackpot })
	measuredRTP = measured("RTP", func(r *sim.Result) string { return percent(r.RTP, 3) })
)

// Level returns the level of confidence, such as "99.9%".
func (s *Sheet) Level() string { return plain(float64(s.Confidence)) + "%" }

func (s *Sheet) returnTopic() topic[Table] {
	return topic[Table]{"Return", []figure[Table]{
		measuredRTP,
		measured(s.Level()+" interval, in points", func(r *sim.Result) string { return "±" + fixed(r.Margin, 3) }),
		exact("Exact RTP", func(r *sim.ExactResult) string { return percent(r.RTP, 6) }),
		{"Stated in the strips file", func(t *Table) string { return unlessZero(t.StatedRTP, percent(t.StatedRTP, 2)) }},
		jackpotOf("Seed money on top, first screens", func(j *Jackpot) string { return j.FirstScreen.seedMoney() }),
		jackpotOf("Seed money on top, as seen", func(j *Jackpot) string { return j.Seen.seedMoney() }),
		modeOf("Cost, in base bets", func(m *Mode) string { return plain(m.Cost) }),
		measured("Rounds", func(r *sim.Result) string { return whole(r.Rounds) }),
		measured("Random seed", func(r *sim.Result) string { return strconv.FormatUint(r.Seed, 10) }),
	}}
}

func (s *Sheet) exactTopic() topic[Table] {
	free := s.rules.FreeSpins.Enabled
	return topic[Table]{"Exact answer", []figure[Table]{
		exact("Method", func(r *sim.ExactResult) string { return string(r.Method) }),
		exact("Combinations of a main spin", func(r *sim.ExactResult) string { return combinations(r.Combinations) }),
		exact("Rounds with free spins", func(r *sim.ExactResult) string { return percent(r.FreeRate, 6) }).only(free),
		exact("Free spins in such a round", func(r *sim.ExactResult) string { return fixed(r.SpinsPerFeature, 6) }).only(free),
	}}
}

// combinations writes a count in full as long as a float64 holds it so.
func combinations(count float64) string {
	if count > 1<<53 {
		return inPowers(math.Log10(count))
	}
	return fixed(count, 0)
}

// bets is rounded only where a bet mode's cost does not divide it.
func bets(win float64) string {
	if exact := plain(win); exact != fixed(win, 6) {
		return exact
	}
	return fixed(win, 2)
}

func largestWin(r *sim.Result) string { return bets(r.LargestWin) }

// lossRate counts whole rounds, since the bands of a table that always wins add up to only nearly 100.
func lossRate(r *sim.Result) float64 {
	rounds := float64(r.Rounds)
	return 100 * max(0, math.Round((1-r.PayRate/100)*rounds)) / rounds
}

func (s *Sheet) winsTopic() topic[Table] {
	return topic[Table]{"Wins", []figure[Table]{
		measured("Hit rate", func(r *sim.Result) string { return share(r.HitRate) }),
		measured("Rounds that win anything", func(r *sim.Result) string { return share(r.PayRate) }).only(s.has.features()),
		measured("Small-win share", func(r *sim.Result) string { return share(r.SmallWinShare) }),
		measured(fmt.Sprintf("%d bets or more, 1 round in", sim.BigWin), func(r *sim.Result) string { return oneIn(r.BigWinRate) }),
		measured("Standard deviation, in bets", func(r *sim.Result) string { return fixed(r.Volatility, 3) }),
		measured("Largest win seen, in bets", largestWin),
		measured("Rounds at the win cap", func(r *sim.Result) string { return whole(r.Capped) }).only(s.rules.WinCap > 0),
		measured("Rounds at the step limit", func(r *sim.Result) string { return unlessZero(r.Cut, whole(r.Cut)) }),
		measured("Endless cascades", func(r *sim.Result) string { return unlessZero(r.Endless, whole(r.Endless)) }),
	}}
}

func (s *Sheet) featuresTopic() topic[Table] {
	cascades, free := s.rules.Cascade.Enabled, s.rules.FreeSpins.Enabled
	return topic[Table]{"Features", []figure[Table]{
		measured("Cascade rate", func(r *sim.Result) string { return share(r.CascadeRate) }).only(cascades),
		measured("Winning screens in a hit, mean", func(r *sim.Result) string { return fixed(r.MeanStreak, 3) }).only(cascades),
		measured("Winning screens in a hit, most", func(r *sim.Result) string { return whole(int64(r.LongestStreak)) }).only(cascades),
		measured("Free-spin rate", func(r *sim.Result) string { return share(r.FreeRate) }).only(free),
		measured("Free spins, 1 round in", func(r *sim.Result) string { return oneIn(r.FreeRate) }).only(free),
		measured("Free spins in such a round", func(r *sim.Result) string { return fixed(r.SpinsPerFeature, 2) }).only(free),
		measured("Bonus rate", func(r *sim.Result) string { return share(r.BonusRate) }).only(s.has.Bonus),
		measured("Bonus, 1 round in", func(r *sim.Result) string { return oneIn(r.BonusRate) }).only(s.has.Bonus),
		measured("Hold-and-win rate", func(r *sim.Result) string { return share(r.HoldRate) }).only(s.has.Hold),
		measured("Hold and win, 1 round in", func(r *sim.Result) string { return oneIn(r.HoldRate) }).only(s.has.Hold),
		measured("RTP from features", func(r *sim.Result) string { return percent(r.Split.Features(), 3) }).only(s.has.features()),
	}}
}

func (s *Sheet) jackpotTopic() topic[Table] {
	return topic[Table]{"Jackpot", []figure[Table]{
		jackpotOf("First screen, exactly 1 round in", func(j *Jackpot) string {
			switch {
			case j.FirstScreen == nil:
				return "not counted"
			case j.FirstScreen.OneIn == 0:
				return "never"
			}
			return every(j.FirstScreen.OneIn)
		}),
		jackpotOf("As seen, 1 round in", func(j *Jackpot) string {
			if j.Seen == nil {
				return ""
			}
			return every(j.Seen.OneIn)
		}),
		measured("Jackpots seen", func(r *sim.Result) string { return whole(r.Jackpots) }).only(s.rules.Jackpot.Count > 0),
	}}
}

func (o *JackpotOdds) seedMoney() string {
	if o == nil || o.OneIn == 0 {
		return ""
	}
	return "+" + share(o.SeedMoney)
}

func (s *Sheet) bankrollTopic() topic[Table] {
	bankroll := s.anyBankroll()
	if bankroll == nil {
		return topic[Table]{}
	}
	return topic[Table]{"A bankroll of " + counted(bankroll.Bets, "bet"), []figure[Table]{
		followed("Rounds until 10% are out", func(r *sim.BankrollResult) string { return lasts(r, r.Unlucky) }),
		followed("Rounds until half are out", func(r *sim.BankrollResult) string { return lasts(r, r.Median) }),
		followed("Rounds until 90% are out", func(r *sim.BankrollResult) string { return lasts(r, r.Lucky) }),
		followed("Players who ever double it", func(r *sim.BankrollResult) string { return percent(r.Doubled, 1) }),
	}}
}

// anyBankroll serves for what all the tables' bankrolls share.
func (s *Sheet) anyBankroll() *sim.BankrollResult {
	for _, t := range s.Tables {
		if t.Bankroll != nil {
			return t.Bankroll
		}
	}
	return nil
}

func lasts(r *sim.BankrollResult, rounds int64) string {
	if rounds == r.Horizon {
		return whole(rounds) + "+"
	}
	return whole(rounds)
}

func unlessZero[Number int64 | float64](n Number, text string) string {
	if n == 0 {
		return ""
	}
	return text
}
