package parsheet

import (
	"fmt"
	"strconv"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A source is one of the things that an RTP is the sum of.
type source struct {
	name string
	rtp  func(*sim.Return) float64
}

// parts lists the parts of a round that the game has.
func (s *Sheet) parts() (parts []source) {
	add := func(has bool, name string, part func(*sim.Split) float64) {
		if has {
			parts = append(parts, source{name, func(r *sim.Return) float64 { return part(&r.Split) }})
		}
	}
	main, free := s.spin(false), s.spin(true)
	add(true, "Base game", func(p *sim.Split) float64 { return p.Base })
	add(main.Cascade.Enabled, "Cascades", func(p *sim.Split) float64 { return p.Cascades })
	add(main.MultiplierSymbol.WholeSpin, "Multipliers", func(p *sim.Split) float64 { return p.Multipliers })
	add(s.has.FreeSpins, "Free spins", func(p *sim.Split) float64 { return p.FreeSpins })
	add(s.has.FreeSpins && free.Cascade.Enabled, "Cascades in free spins", func(p *sim.Split) float64 { return p.FreeCascades })
	add(s.has.FreeSpins && free.MultiplierSymbol.WholeSpin, "Multipliers in free spins", func(p *sim.Split) float64 { return p.FreeMultipliers })
	add(!s.rules.Chosen.Symbols.IsZero(), "Expansions", func(p *sim.Split) float64 { return p.Expansions })
	add(s.has.Bonus, "Bonus", func(p *sim.Split) float64 { return p.Bonus })
	add(s.has.Hold, "Hold and win", func(p *sim.Split) float64 { return p.HoldAndWin })
	return s.withJackpot(parts)
}

// symbols lists the symbols and groups that can pay.
func (s *Sheet) symbols() (symbols []source) {
	for sym := range engine.Symbol(len(s.rules.PaysByCount)) {
		if s.inEither(func(r spin) bool { return r.canPay(sym) }) {
			symbols = append(symbols, source{s.rules.Name(sym), func(r *sim.Return) float64 { return r.Symbols[sym].RTP }})
		}
	}
	return s.withJackpot(symbols)
}

func (r spin) canPay(sym engine.Symbol) bool {
	scatter := r.ScatterOf(sym)
	return r.ShortestRun(sym) > 0 || scatterPays(scatter) || scatter != nil && scatter.HasBonus() ||
		sym == r.HoldAndWin.Symbol || sym == r.MultiplierSymbol.Symbol && r.MultiplierSymbol.WholeSpin
}

func (s *Sheet) withJackpot(sources []source) []source {
	if s.rules.Jackpot.Count == 0 {
		return sources
	}
	return append(sources, source{"Jackpot contribution", func(r *sim.Return) float64 { return r.Split.Jackpot }})
}

func measuredSplit(title string, sources []source) topic[Table] {
	t := topic[Table]{title: title}
	for _, source := range sources {
		t.figures = append(t.figures, measured(source.name, func(r *sim.Result) string { return percent(source.rtp(&r.Return), 3) }))
	}
	return t
}

func exactSplit(title string, sources []source) topic[Table] {
	t := topic[Table]{title: title}
	for _, source := range sources {
		t.figures = append(t.figures, exact(source.name, func(r *sim.ExactResult) string { return percent(source.rtp(&r.Return), 6) }))
	}
	return t
}

// streaksTopic has a row for each length of cascade, up to the longest that any of the tables saw.
func (s *Sheet) streaksTopic(tables []Table) topic[Table] {
	t := topic[Table]{title: "Cascade lengths: share of hits"}
	for _, table := range tables {
		for run := table.MonteCarlo; run != nil && s.rules.Cascade.Enabled && len(t.figures) < len(run.Streaks); {
			i := len(t.figures)
			t.figures = append(t.figures, measured(streakName(i)+" winning", func(r *sim.Result) string {
				if i >= len(r.Streaks) {
					return ""
				}
				return share(r.Streaks[i])
			}))
		}
	}
	return t
}

// lastStreak is the entry of [sim.Result.Streaks] that takes in all longer ones.
const lastStreak = 11

func streakName(i int) string {
	if i == lastStreak {
		return strconv.Itoa(i+1) + "+ screens"
	}
	return counted(int64(i+1), "screen")
}

func bandsTopic(tables []Table) topic[Table] {
	t := topic[Table]{"Win distribution: share of rounds", []figure[Table]{
		measured("No win", func(r *sim.Result) string { return share(lossRate(r)) }),
	}}
	for _, table := range tables {
		if table.MonteCarlo == nil {
			continue
		}
		for i := range table.MonteCarlo.Wins {
			t.figures = append(t.figures, measured(bandName(table.MonteCarlo.Wins, i), func(r *sim.Result) string {
				return unlessZero(r.Wins[i].Rate, share(r.Wins[i].Rate))
			}))
		}
		break
	}
	return t
}

func bandName(bands []sim.Band, i int) string {
	switch i {
	case 0:
		return "Under " + counted(bands[1].From, "bet")
	case len(bands) - 1:
		return counted(bands[i].From, "bet") + " or more"
	}
	return fmt.Sprintf("%s to %s", whole(bands[i].From), counted(bands[i+1].From, "bet"))
}
