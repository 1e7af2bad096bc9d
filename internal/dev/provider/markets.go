package provider

import "math"

type score struct{ home, away int }

// market is one that every match offers. judge gives the result of each outcome, in their order.
type market struct {
	kind
	specifiers string
	judge      func(score) []Result
}

// kind is what the markets with one id share.
type kind struct {
	id       int
	name     text
	outcomes []outcome
}

type outcome struct {
	id   string
	name text
}

var (
	homeName = text{"{$competitor1}", "{$competitor1}"}
	awayName = text{"{$competitor2}", "{$competitor2}"}

	winner    = kind{1, text{"Winner", "胜平负"}, []outcome{{"1", homeName}, {"2", text{"Draw", "平局"}}, {"3", awayName}}}
	drawNoBet = kind{11, text{"Draw no bet", "平局退款"}, []outcome{{"4", homeName}, {"5", awayName}}}
	handicap  = kind{16, text{"Handicap", "让球"}, []outcome{
		{"1714", text{"{$competitor1} ({+hcp})", "{$competitor1} ({+hcp})"}},
		{"1715", text{"{$competitor2} ({-hcp})", "{$competitor2} ({-hcp})"}},
	}}
	total = kind{18, text{"Total goals", "总进球"}, []outcome{
		{"12", text{"Over {total}", "大于 {total}"}},
		{"13", text{"Under {total}", "小于 {total}"}},
	}}
	bothScore = kind{29, text{"Both teams to score", "双方都进球"}, []outcome{{"74", text{"Yes", "是"}}, {"76", text{"No", "否"}}}}

	kinds = []kind{winner, drawNoBet, handicap, total, bothScore}

	markets = []market{
		{winner, "", func(s score) []Result {
			return []Result{{Won: s.home > s.away}, {Won: s.home == s.away}, {Won: s.home < s.away}}
		}},
		{drawNoBet, "", func(s score) []Result { return byMargin(4 * (s.home - s.away)) }},
		{handicap, "hcp=-0.75", func(s score) []Result { return byMargin(4*(s.home-s.away) - 3) }},
		{total, "total=2.25", func(s score) []Result { return byMargin(4*(s.home+s.away) - 9) }},
		{total, "total=3.5", func(s score) []Result { return byMargin(4*(s.home+s.away) - 14) }},
		{bothScore, "", func(s score) []Result {
			return []Result{{Won: min(s.home, s.away) > 0}, {Won: min(s.home, s.away) == 0}}
		}},
	}
)

// byMargin judges two sides of a line, given by how many quarters of a goal the first has beaten it.
// A quarter line is half a stake on each of its neighbours, so a margin of one quarter voids a half.
func byMargin(quarters int) []Result {
	void := max(0, 2-max(quarters, -quarters))
	return []Result{{Won: quarters > 0, VoidHalves: void}, {Won: quarters < 0, VoidHalves: void}}
}

// outlook is how a match stands, and how many more goals each side is expected to score.
type outlook struct {
	score
	homeToCome, awayToCome float64
}

const (
	payback = 0.95
	// Odds are in hundredths. An outcome whose odds would lie outside these is not offered.
	minOdds, maxOdds = 101, 5000
)

// prices gives each outcome's odds in hundredths, or 0 for one that is not offered.
func (m market) prices(o outlook) []int {
	const mostGoals = 10
	wins, atStake := make([]float64, len(m.outcomes)), make([]float64, len(m.outcomes))
	for home := range mostGoals {
		for away := range mostGoals {
			chance := poisson(o.homeToCome, home) * poisson(o.awayToCome, away)
			for i, result := range m.judge(score{o.home + home, o.away + away}) {
				share := chance * float64(2-result.VoidHalves) / 2
				atStake[i] += share
				if result.Won {
					wins[i] += share
				}
			}
		}
	}
	prices := make([]int, len(wins))
	for i := range prices {
		if odds := 100 * payback * atStake[i] / wins[i]; odds >= minOdds && odds <= maxOdds {
			prices[i] = int(odds)
		}
	}
	return prices
}

func poisson(mean float64, n int) float64 {
	return math.Pow(mean, float64(n)) * math.Exp(-mean) / math.Gamma(float64(n+1))
}
