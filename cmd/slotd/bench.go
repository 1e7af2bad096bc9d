package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/sandbox"
)

const (
	maxBots         = 10_000
	oldClientsUsage = "have the bots ask for neither waitInLine nor autoSettle"
)

func benchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bench",
		Short: "Have bots play through Centrifugo, time them, and check their money",
		Long:  "The bots are players of the sandbox merchant at SLOTD_SANDBOX_URL. They play without pause, unless --pace is given.",
		Args:  cobra.NoArgs,
	}
	var o bench.Options
	command.Flags().IntVar(&o.Players, "players", 50, "how many bots")
	command.Flags().DurationVar(&o.For, "for", 30*time.Second, "how long they play")
	command.Flags().DurationVar(&o.Pace, "pace", 0, "have each start a round this often, and time each spin from when it was due")
	command.Flags().IntVar(&o.JoinRate, "join-rate", bench.JoinRate, "how many connect each second at most, before the clock starts")
	command.Flags().BoolVar(&o.Storm, "storm", false, "have them all connect at the same instant, and leave without playing")
	command.Flags().DurationVar(&o.LeaveOver, "leave-over", 5*time.Second, "the time over which they then leave")
	command.Flags().StringVar(&o.Game, "game", "fortune_ox", "the game to play")
	command.Flags().BoolVar(&o.OldClients, "old-clients", false, oldClientsUsage)
	for _, flag := range []string{"for", "pace", "join-rate"} {
		command.MarkFlagsMutuallyExclusive("storm", flag)
	}
	output := newReporter(command)
	command.AddCommand(benchSuiteCommand(), benchMigrateCommand())

	command.PreRunE = func(*cobra.Command, []string) error {
		return errors.Join(checkBots(o.Players, 1), checkPositive("--for", o.For), checkWithin("--join-rate", o.JoinRate, 1, maxBots),
			checkWithin("--pace", o.Pace, 0, time.Hour), checkWithin("--leave-over", o.LeaveOver, 0, 24*time.Hour))
	}
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		s, err := app.ReadSettings()
		if err != nil {
			return err
		}
		o.Merchant = sandbox.Client{URL: s.SandboxURL}
		o.Progress = func(stage string) { fmt.Fprintln(progress, stage) }
		bench.SpareCPU()
		result := bench.Run(ctx, o)
		if err := report(output, out, result, result.Text()); err != nil {
			return err
		}
		if result.Errors > 0 {
			return fmt.Errorf("%d of %d players met an error:\n%s", result.Errors, result.Players, strings.Join(result.FirstErrors, "\n"))
		}
		return nil
	})
	return command
}

func checkBots(n, least int) error { return checkWithin("--players", n, least, maxBots) }
