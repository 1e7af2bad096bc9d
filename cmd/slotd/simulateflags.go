package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

const (
	defaultRounds      = 10_000_000
	defaultWaterRounds = 200_000_000
	maxWorkers         = 1024
)

// simulateFlags turn the command line into a study.
type simulateFlags struct {
	given func(name string) bool

	study               parsheet.Options
	rounds, waterRounds roundCount
	targets             targetList
	exact, water, save  bool
	report              string
}

func newSimulateFlags(command *cobra.Command) *simulateFlags {
	flags := command.Flags()
	f := &simulateFlags{given: flags.Changed}
	flags.SortFlags = false
	flags.StringSliceVar(&f.study.Tables, "table", nil, "only this `table`, such as calm.mid, or in a bet mode calm.mid.buy; repeatable")
	flags.StringSliceVar(&f.study.Styles, "style", nil, "only the tables of this `style`; repeatable")
	flags.Var(&f.rounds, "rounds", "rounds to play on each table, such as 2e8 or 200M (default 10M)")
	flags.Float64Var(&f.study.Precision, "precision", 0, "play until the RTP's interval is within so many `points`; --rounds is then a ceiling")
	flags.Float64Var((*float64)(&f.study.Confidence), "confidence", float64(sim.DefaultConfidence),
		"the level of every interval and of the volatility index, in `percent`, such as 90, 99 or 99.9")
	flags.Uint64Var(&f.study.Seed, "seed", 1, "the random seed")
	flags.IntVar(&f.study.Workers, "workers", 0, "how many cores to use (default all)")
	flags.Int64Var(&f.study.Bankroll, "bankroll", parsheet.DefaultBankroll, "the `bets` that a player brings; 0 leaves that study out")
	flags.Int64Var((*int64)(&f.study.JackpotSeed), "jackpot-seed", int64(parsheet.DefaultJackpotSeed), "what the house puts in the jackpot, in minor units")
	flags.BoolVar(&f.exact, "exact", false, "work out the RTP without chance, or fail")
	flags.BoolVar(&f.water, "water", false, "play each style under the water-level controller")
	flags.Var(&f.targets, "target", "the controller's target RTP; repeatable (default 97)")
	flags.Int64Var(&f.study.Water.Threshold, "threshold", parsheet.DefaultThreshold, "the controller's threshold, in `bets`")
	flags.Var(&f.waterRounds, "water-rounds", "rounds of each water run (default --rounds, or else 200M)")
	flags.StringVar(&f.report, "report", "", "also write the PAR sheet to this HTML `file`")
	flags.BoolVar(&f.save, "save", false, "state the tables' figures in strips.json")
	return f
}

func (f *simulateFlags) check() error {
	o := &f.study
	switch {
	case f.given("precision") && (!(o.Precision > 0) || math.IsInf(o.Precision, 0)):
		return errors.New("--precision must be a number of points above zero, such as 0.1")
	case o.Confidence == 0 || o.Confidence.Check() != nil:
		return fmt.Errorf("--confidence must be %v to %v percent, such as 99", sim.MinConfidence, sim.MaxConfidence)
	case o.Workers < 0 || o.Workers > maxWorkers:
		return fmt.Errorf("--workers must be 1 to %d, or 0 for all cores", maxWorkers)
	case o.Bankroll < 0 || o.Bankroll > sim.MaxBankroll:
		return fmt.Errorf("--bankroll must be 0 to %d bets", sim.MaxBankroll)
	case o.JackpotSeed < 0 || o.JackpotSeed > jackpot.MaxSeed:
		return fmt.Errorf("--jackpot-seed must be 0 to %d", jackpot.MaxSeed)
	case o.Water.Threshold < 0:
		return errors.New("--threshold must be 0 bets or more")
	case f.given("report") && f.report == "":
		return errors.New("--report needs the name of a file")
	case f.given("table") && len(o.Tables) == 0, f.given("style") && len(o.Styles) == 0:
		return errors.New("--table and --style need a name")
	}
	return f.checkConflicts()
}

// checkConflicts refuses a flag that would do nothing, since whoever gave it expects otherwise.
func (f *simulateFlags) checkConflicts() error {
	alone := !f.playsTables()
	for _, rule := range []struct {
		applies bool
		flags   []string
		because string
	}{
		{!f.water, []string{"target", "threshold", "water-rounds"}, "needs --water"},
		{f.water && f.report == "", []string{"save"}, "goes with --water only in a --report"},
		{f.given("table"), []string{"style"}, "does not go with --table: give one or the other"},
		{alone && f.exact && f.water, []string{"water"}, "goes with --exact only in a --report"},
		{alone && f.exact, []string{"rounds", "precision", "seed", "bankroll"}, "has no use with --exact, which plays no random rounds"},
		{alone && f.water, []string{"table"}, "has no use with --water, which plays whole styles: use --style"},
		{alone && f.water, []string{"precision", "confidence", "bankroll", "jackpot-seed"}, "has no use with --water, except in a --report"},
		{alone && f.given("water-rounds"), []string{"rounds"}, "has no use with --water-rounds, except in a --report"},
	} {
		if i := slices.IndexFunc(rule.flags, f.given); rule.applies && i >= 0 {
			return fmt.Errorf("--%s %s", rule.flags[i], rule.because)
		}
	}
	return nil
}

// playsTables reports whether the result needs a run of each table, whatever else is asked for.
func (f *simulateFlags) playsTables() bool { return f.report != "" || f.save }

func (f *simulateFlags) options() parsheet.Options {
	o := f.study
	o.Rounds = cmp.Or(int64(f.rounds), defaultRounds)
	o.Water.Rounds = int64(cmp.Or(f.waterRounds, f.rounds, defaultWaterRounds))
	if o.Precision > 0 {
		// --rounds is a ceiling, which a water run would play to the end.
		o.Rounds = cmp.Or(int64(f.rounds), sim.MaxRounds)
		o.Water.Rounds = int64(cmp.Or(f.waterRounds, defaultWaterRounds))
	}
	if o.Water.Targets = f.targets; f.water && len(f.targets) == 0 {
		o.Water.Targets = []money.Rate{parsheet.DefaultTarget}
	}
	switch {
	case f.exact:
		o.Exact = parsheet.ExactOrFail
	case f.playsTables():
		o.Exact = parsheet.ExactIfPossible
	}
	if !f.playsTables() && (f.exact || f.water) {
		o.Rounds, o.Bankroll = 0, 0
	}
	return o
}
