package parsheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// This file words a table's [sim.Profile]. No figure of it is shown without its basis.

// basisNames takes it that only odds are ever known as "at least".
var basisNames = map[sim.Basis]string{
	sim.Counted: "exact", sim.Estimated: "estimated", sim.AtMost: "at most", sim.AtLeast: "or rarer", sim.Unknown: "not known",
}

// A reading is a figure in words. One that the table lacks has no basis.
type reading struct {
	basis sim.Basis
	value string
}

// A measure is one figure of any table's profile.
type measure struct {
	name string
	read func(*Table) reading
}

// numeric reads a figure that an estimate knows to so many decimals.
func numeric(name, unit string, decimals int, of func(*sim.Profile) *sim.Figure) measure {
	return measure{name, func(t *Table) reading {
		switch f := of(t.Profile); {
		case f == nil:
			return reading{}
		case f.Basis == sim.Counted:
			return reading{f.Basis, fixed(f.Value, 6) + unit}
		case f.Basis == sim.Unknown:
			return reading{f.Basis, none}
		default:
			return reading{f.Basis, fixed(f.Value, decimals) + unit + when(f.Margin > 0, " ±"+fixed(f.Margin, decimals))}
		}
	}}
}

func (s *Sheet) spreadMeasures() []measure {
	return []measure{
		numeric("Hit rate", "%", 3, func(p *sim.Profile) *sim.Figure { return &p.HitRate }),
		numeric("Standard deviation in bets", "", 3, func(p *sim.Profile) *sim.Figure { return &p.Volatility }),
		numeric("Volatility index at "+s.Level(), "", 3, func(p *sim.Profile) *sim.Figure { return &p.VolatilityIndex }),
	}
}

func capMeasures() []measure {
	return []measure{
		numeric("Cost of the cap in points", "", 4, func(p *sim.Profile) *sim.Figure { return p.CapCost }),
		{"RTP under the cap", func(t *Table) reading {
			if cost := t.Profile.CapCost; t.Exact != nil && cost != nil && cost.Basis == sim.Counted {
				return reading{sim.Counted, percent(t.Exact.RTP-cost.Value, 6)}
			}
			return reading{}
		}},
		{"Standard deviation without the cap", func(t *Table) reading {
			if deviation := t.Profile.UncappedVolatility; deviation > 0 {
				return reading{sim.Counted, fixed(deviation, 6)}
			}
			return reading{}
		}},
	}
}

// A span is a stretch of play that has a largest win.
type span struct {
	name    string
	largest func(*sim.Profile) *sim.Largest
	// rounded is set where only the first digits of the odds are free of rounding errors.
	rounded bool
}

// spans leaves out the main spin where it is the whole round.
func (s *Sheet) spans() []span {
	all := []span{{"First screen", func(p *sim.Profile) *sim.Largest { return p.FirstScreen }, false}}
	if s.has.FreeSpins {
		all = append(all,
			span{"Main spin", func(p *sim.Profile) *sim.Largest { return &p.MainSpin }, false},
			span{"Free spin", func(p *sim.Profile) *sim.Largest { return p.FreeSpin }, false})
	}
	return append(all, span{"Round", func(p *sim.Profile) *sim.Largest { return &p.Round }, s.has.FreeSpins})
}

func (s *Sheet) largestMeasures() (measures []measure) {
	for _, span := range s.spans() {
		measures = append(measures,
			measure{span.name, func(t *Table) reading { return readLargest(span.largest(t.Profile)) }},
			measure{"Its odds, 1 " + strings.ToLower(span.name) + " in", func(t *Table) reading {
				return readRarity(cmp.Or(span.largest(t.Profile), &sim.Largest{}).Odds, span.rounded)
			}})
	}
	return measures
}

func readLargest(l *sim.Largest) reading {
	switch {
	case l == nil:
		return reading{}
	case l.Basis == sim.Unknown:
		return reading{l.Basis, none}
	}
	return reading{l.Basis, bets(l.Value)}
}

func readRarity(r *sim.Rarity, rounded bool) reading {
	switch {
	case r == nil:
		return reading{}
	case r.Basis == sim.Estimated && r.To == 0:
		return reading{r.Basis, "over " + significant(r.From, 2)}
	case r.Basis == sim.Estimated:
		return reading{r.Basis, significant(r.OneIn, 3) + " (" + significant(r.From, 2) + " to " + significant(r.To, 2) + ")"}
	case r.Log10 >= 12:
		return reading{r.Basis, inPowers(r.Log10)}
	case rounded:
		return reading{r.Basis, significant(r.OneIn, 4)}
	}
	return reading{r.Basis, every(r.OneIn)}
}

// byBasis gives a measure a row for each basis, so that a row's figures are all known alike.
func byBasis(title string, measures []measure) topic[Table] {
	all := topic[Table]{title: title}
	for _, m := range measures {
		for _, basis := range []sim.Basis{sim.Counted, sim.Estimated, sim.AtMost, sim.AtLeast, sim.Unknown} {
			label := m.name + when(basis != sim.Unknown, " ("+basisNames[basis]+")")
			all.figures = append(all.figures, figure[Table]{label, func(t *Table) string {
				if t.Profile == nil || m.read(t).basis != basis {
					return ""
				}
				return cmp.Or(when(basis == sim.Unknown, basisNames[basis]), m.read(t).value)
			}})
		}
	}
	return all
}

func (s *Sheet) spreadTopic() topic[Table] {
	return byBasis("Hit rate and volatility", s.spreadMeasures())
}

func (s *Sheet) largestTopic() topic[Table] {
	return byBasis("Largest possible win, in bets", s.largestMeasures())
}

func capTopic() topic[Table] { return byBasis("The win cap", capMeasures()) }

func (s *Sheet) profileGrids(t *Table) []grid {
	if t.Profile == nil {
		return nil
	}
	of := func(title, note string, measures []measure) grid {
		g := grid{Title: title, Note: note, Head: []string{"Figure", "Value", "Basis"}}
		for _, m := range measures {
			if r := m.read(t); r.basis != "" {
				g.Rows = append(g.Rows, gridRow{Label: m.name, Cells: []string{r.value, basisNames[r.basis]}})
			}
		}
		return g
	}
	return []grid{
		of("Hit rate and volatility", "Any interval is at "+s.Level()+".", append(s.spreadMeasures(), capMeasures()...)),
		of("Largest possible win", "In bets"+when(s.rules.WinCap > 0, ", under the cap")+when(s.has.Jackpot, ", the jackpot apart")+".", s.largestMeasures()),
	}
}

func (s *Sheet) profileTiles(p *sim.Profile) (tiles []tile) {
	if p == nil {
		return nil
	}
	add := func(name string, f *sim.Figure, value, note string) {
		if f.Basis != sim.Unknown {
			tiles = append(tiles, tile{name, value, note + ", " + basisNames[f.Basis]})
		}
	}
	add("Hit rate", &p.HitRate, share(p.HitRate.Value), inRounds(p.HitRate.Value))
	add("Standard deviation", &p.Volatility, fixed(p.Volatility.Value, 2), "bets a round")
	add("Largest possible win", &p.Round.Figure, when(p.Round.Basis == sim.AtMost, "≤ ")+bets(p.Round.Value), "bets")
	return tiles
}

// profileNotes say why figures are not exact. Those with the same reason share a note.
func (s *Sheet) profileNotes(t *Table) (notes []string) {
	p := t.Profile
	if p == nil {
		return nil
	}
	var reasons []string
	names := map[string][]string{}
	add := func(name string, f *sim.Figure) {
		if f != nil && f.Why != "" {
			if names[f.Why] = append(names[f.Why], name); !slices.Contains(reasons, f.Why) {
				reasons = append(reasons, f.Why)
			}
		}
	}
	add("hit rate", &p.HitRate)
	add("standard deviation", &p.Volatility)
	add("cost of the cap", p.CapCost)
	for _, span := range s.spans() {
		if largest := span.largest(p); largest != nil {
			add("largest win of a "+strings.ToLower(span.name), &largest.Figure)
		}
	}
	for _, why := range reasons {
		notes = append(notes, "There is no exact "+either(names[why])+": "+why+".")
	}
	notes = append(notes, when(p.IgnoresStepLimit, "The exact figures of whole rounds leave out the limit of "+whole(engine.MaxSteps)+" steps."))
	if run := t.MonteCarlo; run != nil && p.CapCost != nil && p.CapCost.Basis != sim.Counted {
		notes = append(notes, when(run.Capped == 0, "No simulated round reached the win cap, so its cost has no estimate."),
			when(run.Capped > 0 && run.Capped < fewestFeatures, "The cost of the cap rests on fewer than "+counted(fewestFeatures, "capped round")+", so its interval is rough."))
	}
	return filled(notes...)
}
