package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/dev/chaos"
)

func chaosCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "chaos",
		Short: "Run a stack of its own under faults, and check that the money moved exactly once",
		Long:  "It uses none of your servers or settings. Its data and logs are kept only if it finds something.",
		Args:  cobra.NoArgs,
	}
	var o chaos.Options
	command.Flags().Uint64Var(&o.Seed, "seed", 1, "chooses the faults and the bots' moves")
	command.Flags().DurationVar(&o.For, "for", time.Minute, "how long faults keep coming; 63s is enough for every kind")
	command.Flags().IntVar(&o.Players, "players", 24, "how many bots")
	command.Flags().DurationVar(&o.SettleWithin, "settle-within", chaos.SettleLimit, "how long all money may take to get home afterwards")
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error {
		return errors.Join(checkBots(o.Players, 2), checkPositive("--for", o.For), checkPositive("--settle-within", o.SettleWithin))
	}
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) (err error) {
		o.Progress = progress
		if o.Binary, err = os.Executable(); err != nil {
			return err
		}
		if o.Dir, err = os.MkdirTemp("", "slotd-chaos"); err != nil {
			return err
		}
		if err := runChaos(ctx, o, output, out); err != nil && ctx.Err() == nil {
			return fmt.Errorf("%w; the data and logs are in %s", err, o.Dir)
		}
		return errors.Join(ctx.Err(), os.RemoveAll(o.Dir))
	})
	return command
}

func runChaos(ctx context.Context, o chaos.Options, output *reporter, out io.Writer) error {
	result, err := chaos.Run(ctx, o)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, counts := range []map[string]int{result.Faults, result.Checked} {
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			fmt.Fprintf(&text, "%7d  %s\n", counts[name], name)
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "%s%d violations. Settling took %.1f s.\n", violationsText(result.Violations), len(result.Violations), result.SettleSeconds)
	return errors.Join(report(output, out, result, text.String()), failOn(result.Violations))
}
