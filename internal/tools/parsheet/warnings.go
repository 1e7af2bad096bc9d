package parsheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// Warning is something that a reader of the figures must know.
type Warning struct {
	Kind WarningKind `json:"kind"`
	// Table is a table, for the water level a style, and for a slip its place in the files.
	Table   string `json:"table"`
	Message string `json:"message"`
}

// WarningKind names a warning for programs.
type WarningKind string

// The kinds of warning.
const (
	EndlessCascade WarningKind = "endlessCascade"
	StepLimit      WarningKind = "stepLimit"
	LargeRound     WarningKind = "largeRound"
	PaysTooMuch    WarningKind = "paysTooMuch"
	Misstated      WarningKind = "misstated"
	ShortRun       WarningKind = "shortRun"
	Imprecise      WarningKind = "imprecise"
	NotSteered     WarningKind = "notSteered"
	OffTarget      WarningKind = "offTarget"
	Slip           WarningKind = "slip"
)

// Grave reports whether the fault is in the table, and not in the run or in a claim about it.
func (w Warning) Grave() bool {
	return w.Kind == EndlessCascade || w.Kind == StepLimit || w.Kind == LargeRound || w.Kind == PaysTooMuch
}

// Endless returns the tables on which a cascade was seen to go on for ever. They must not be played.
func (s *Sheet) Endless() (tables []string) {
	for _, w := range s.Warnings {
		if w.Kind == EndlessCascade {
			tables = append(tables, w.Table)
		}
	}
	return tables
}

const (
	// StatedSlack is how far, in points, an honest sim.rtp can be from the truth: it was measured too.
	StatedSlack = 0.2

	// The interval takes the mean to be normal and the deviation to be known. Both need rare wins to have come often.
	fewestRounds      = 100_000
	fewestFeatures    = 100
	mostOfOneVariance = 0.2
)

func (s *Sheet) warn(kind WarningKind, table, message string) {
	s.Warnings = append(s.Warnings, Warning{kind, table, message})
}

func (s *Sheet) review(game *engine.Game, o *Options) {
	for _, slip := range sim.Warnings(game) {
		s.warn(Slip, slip.Place, slip.Message+".")
	}
	for i := range s.Tables {
		t := &s.Tables[i]
		s.reviewCascades(t)
		if err := t.table.CheckRoundSize(); err != nil {
			s.warn(LargeRound, t.ID, "A server will refuse it as new math, because "+err.Error()+".")
		}
		if t.MonteCarlo != nil {
			s.reviewSteps(t)
			s.reviewLength(t, o.Precision)
		}
		if least, _, found := s.knownRTP(t); least > 100 {
			s.warn(PaysTooMuch, t.ID, "It pays back more than it takes: "+found+".")
		}
		s.reviewClaim(t)
	}
	for i := range s.Water {
		s.reviewWater(&s.Water[i])
	}
	rank := func(w Warning) int {
		if w.Grave() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(s.Warnings, func(a, b Warning) int { return cmp.Compare(rank(a), rank(b)) })
}

func (s *Sheet) reviewCascades(t *Table) {
	const advice = " Change the strips before anyone plays them."
	switch run := t.MonteCarlo; {
	case run != nil && run.Endless > 0:
		s.warn(EndlessCascade, t.ID, fmt.Sprintf("A cascade went on for ever in %s of %s, until a limit ended it.",
			whole(run.Endless), counted(run.Rounds, "round"))+advice)
	case t.endless:
		s.warn(EndlessCascade, t.ID, "The enumeration found that "+t.NotExact+"."+advice)
	}
}

func (s *Sheet) reviewSteps(t *Table) {
	run := t.MonteCarlo
	if run.Cut > 0 {
		s.warn(StepLimit, t.ID, fmt.Sprintf("The limit of %s steps ended %s of %s. A player would lose the rest of such a round.",
			whole(engine.MaxSteps), whole(run.Cut), counted(run.Rounds, "round")))
	}
}

func (s *Sheet) reviewLength(t *Table, precision float64) {
	run := t.MonteCarlo
	if why := tooShort(t); why != "" {
		s.warn(ShortRun, t.ID, "The run is too short for its interval to be trusted: "+why+". Play more rounds.")
	}
	if precision > 0 && run.Margin > precision {
		tooWide := run.Margin / precision
		needed := min(float64(run.Rounds)*tooWide*tooWide, math.MaxInt64)
		s.warn(Imprecise, t.ID, fmt.Sprintf("The run stopped at its limit of %s with an interval of ±%s points. ±%s takes about %s rounds.",
			counted(run.Rounds, "round"), fixed(run.Margin, 3), plain(precision), significant(needed, 2)))
	}
}

// tooShort says why a table's interval cannot be trusted, or nothing.
func tooShort(t *Table) string {
	run := t.MonteCarlo
	seen := func(rate float64) int64 { return int64(math.Round(rate / 100 * float64(run.Rounds))) }
	ofOne := ratio(run.LargestWin*run.LargestWin, run.Volatility*run.Volatility*float64(run.Rounds))
	switch {
	case run.Rounds < fewestRounds:
		return "it has fewer than " + counted(fewestRounds, "round")
	case t.FirstScreen.AwardRate > 0 && seen(run.FreeRate) < fewestFeatures:
		return "it saw free spins in " + counted(seen(run.FreeRate), "round")
	case t.FirstScreen.BonusRate > 0 && seen(run.BonusRate) < fewestFeatures:
		return "it saw a bonus in " + counted(seen(run.BonusRate), "round")
	case t.FirstScreen.HoldRate > 0 && seen(run.HoldRate) < fewestFeatures:
		return "it saw hold and win in " + counted(seen(run.HoldRate), "round")
	case ofOne > mostOfOneVariance:
		return fmt.Sprintf("one win of %s bets makes %.0f%% of the variance", largestWin(run), min(100, 100*ofOne))
	}
	return ""
}

// knownRTP returns the bounds of what the table returns, and those in words.
func (s *Sheet) knownRTP(t *Table) (least, most float64, found string) {
	most = math.Inf(1)
	switch run := t.MonteCarlo; {
	case t.Exact != nil && s.rules.WinCap == 0:
		least, most, found = t.Exact.RTP, t.Exact.RTP, "exactly "+percent(t.Exact.RTP, 6)
	case run != nil && tooShort(t) == "":
		// Twice the 95% interval, which chance alone passes once in ten thousand runs. The level of the report must not excuse a claim.
		doubt := 2 * run.At(sim.DefaultConfidence).Margin
		least, most = run.RTP-doubt, run.RTP+doubt
		found = percent(run.RTP, 3) + " ± " + fixed(run.Margin, 3)
	case t.Exact != nil:
		most, found = t.Exact.RTP, "at most "+percent(t.Exact.RTP, 6)
	}
	return least, most, found
}

func (s *Sheet) reviewClaim(t *Table) {
	if least, most, found := s.knownRTP(t); t.StatedRTP > 0 && (t.StatedRTP < least-StatedSlack || t.StatedRTP > most+StatedSlack) {
		s.warn(Misstated, t.ID, fmt.Sprintf("The strips file states an RTP of %s in sim.rtp, but the table returns %s.", percent(t.StatedRTP, 2), found))
	}
}

func (s *Sheet) reviewWater(run *sim.WaterResult) {
	if nearest := run.Convergence[0]; nearest.From == 0 {
		s.warn(OffTarget, run.Style, fmt.Sprintf("Steered to %s%%, it returned %s after %s, which is more than %s point off. The run is too short, or the target is out of the tables' reach.",
			plain(run.Target), percent(run.RTP, 3), counted(run.Rounds, "round"), plain(nearest.Within)))
	}
}
