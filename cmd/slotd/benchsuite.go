package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/bench/baseline"
	"github.com/slotd/slotd/internal/dev/bench/suite"
)

func benchSuiteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "suite",
		Short: "Measure a stack of its own beside bare MySQL, and hold the figures against their goals",
		Long:  "It uses none of your servers or settings, and needs Linux. Its data and logs are kept only if something goes wrong.",
		Args:  cobra.NoArgs,
	}
	var (
		o    suite.Options
		only []string
	)
	flags := command.Flags()
	flags.StringSliceVar(&only, "only", suite.Scenarios()[:1], "the scenarios: all, or some of "+strings.Join(suite.Scenarios(), ", "))
	flags.IntVar(&o.Runs, "runs", 3, "how many times each figure is taken")
	flags.DurationVar(&o.For, "for", 20*time.Second, "the length of each run")
	flags.DurationVar(&o.WarmUp, "warm-up", 4*time.Second, "unmeasured play before the first run")
	flags.IntVar(&o.Players, "players", 0, "how many bots, if not each scenario's own number")
	flags.DurationVar(&o.Pace, "pace", 4*time.Second, "how often each bot of paced starts a round")
	flags.IntVar(&o.BaselineConnections, "baseline-connections", baseline.Connections, "how many play the baseline")
	flags.IntVar(&o.FewRounds, "few-rounds", 200_000, "the smaller size of history")
	flags.IntVar(&o.ManyRounds, "many-rounds", 2_000_000, "the larger size of history")
	flags.IntVar(&o.Bets, "bets", 100_000, "how many one result of settlement settles")
	flags.StringVar(&o.Profile, "profile", "", "a `folder` for each run's CPU profiles and slowest statements")
	flags.BoolVar(&o.OldClients, "old-clients", false, oldClientsUsage)
	flags.StringVar(&o.Binary, "binary", "", "another build of slotd to measure, as a `file`")
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) (err error) {
		only, err = chooseScenarios(only)
		return errors.Join(err, checkSuite(o))
	}
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) (err error) {
		o.Progress = progress
		if o.Binary == "" {
			o.Binary, err = os.Executable()
		} else {
			o.Binary, err = filepath.Abs(o.Binary)
		}
		if err != nil {
			return err
		}
		if o.Dir, err = os.MkdirTemp("", "slotd-bench"); err != nil {
			return err
		}
		bench.SpareCPU()
		if err := runSuite(ctx, only, o, output, out); err != nil && ctx.Err() == nil {
			return fmt.Errorf("%w; the data and logs are in %s", err, o.Dir)
		}
		return errors.Join(ctx.Err(), os.RemoveAll(o.Dir))
	})
	return command
}

func chooseScenarios(only []string) ([]string, error) {
	known := suite.Scenarios()
	if slices.Equal(only, []string{"all"}) {
		return known, nil
	}
	if len(only) == 0 || slices.ContainsFunc(only, func(name string) bool { return !slices.Contains(known, name) }) {
		return nil, fmt.Errorf("--only must be all, or some of %s", strings.Join(known, ", "))
	}
	return slices.DeleteFunc(known, func(name string) bool { return !slices.Contains(only, name) }), nil
}

func checkSuite(o suite.Options) error {
	const maxRuns, maxConnections, maxRounds = 100, 400, 1_000_000_000 // MySQL is started with room for 500 connections.
	return errors.Join(
		checkWithin("--runs", o.Runs, 1, maxRuns), checkPositive("--for", o.For), checkWithin("--warm-up", o.WarmUp, 0, time.Hour),
		checkBots(o.Players, 0), checkWithin("--pace", o.Pace, time.Millisecond, time.Hour),
		checkWithin("--baseline-connections", o.BaselineConnections, 1, maxConnections),
		checkWithin("--few-rounds", o.FewRounds, 1, maxRounds), checkWithin("--many-rounds", o.ManyRounds, o.FewRounds, maxRounds),
		checkWithin("--bets", o.Bets, 20, 10_000_000))
}

// runSuite prints text as each scenario ends, but JSON only at the end, as one array.
func runSuite(ctx context.Context, scenarios []string, o suite.Options, output *reporter, out io.Writer) error {
	var (
		results []suite.Result
		failed  error
	)
	for _, name := range scenarios {
		result, err := suite.Run(ctx, name, o)
		if err != nil {
			failed = errors.Join(failed, err)
			break
		}
		results = append(results, result)
		if !output.json {
			fmt.Fprint(out, result.Text())
		}
		if !result.Clean() {
			failed = errors.Join(failed, fmt.Errorf("%s had %d errors and %d audit violations", name, result.Errors, len(result.Violations)))
		}
	}
	return errors.Join(report(output, out, results, ""), failed)
}
