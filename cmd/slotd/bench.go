package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/bench"
	"github.com/slotd/slotd/internal/sandbox"
)

const maxBots = 10_000

func benchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bench",
		Short: "Have bots play through Centrifugo, time them, and check their money",
		Long:  "The bots are players of the sandbox merchant at SLOTD_SANDBOX_URL. They play without pause.",
		Args:  cobra.NoArgs,
	}
	var o bench.Options
	command.Flags().IntVar(&o.Players, "players", 50, "how many bots")
	command.Flags().DurationVar(&o.For, "for", 30*time.Second, "how long they play")
	command.Flags().DurationVar(&o.LeaveOver, "leave-over", 5*time.Second, "the time over which they then leave")
	command.Flags().StringVar(&o.Game, "game", "fortune_ox", "the game to play")
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error {
		return errors.Join(checkBots(o.Players, 1), checkPositive("--for", o.For))
	}
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		s, err := readSettings()
		if err != nil {
			return err
		}
		o.Merchant = sandbox.Client{URL: s.SandboxURL}
		o.Progress = func(stage string) { fmt.Fprintln(progress, stage) }
		result := bench.Run(ctx, o)
		if err := report(output, out, result, benchText(result)); err != nil {
			return err
		}
		if result.Errors > 0 {
			return fmt.Errorf("%d of %d players met an error:\n%s", result.Errors, result.Players, strings.Join(result.FirstErrors, "\n"))
		}
		return nil
	})
	return command
}

func checkBots(n, least int) error {
	if n < least || n > maxBots {
		return fmt.Errorf("--players must be %d to %d", least, maxBots)
	}
	return nil
}

func benchText(r bench.Report) string {
	return fmt.Sprintf(`Rounds    %d in %.1f s by %d players: %.0f a second
Spin      p50 %.1f ms, p99 %.1f ms
Ack       p50 %.1f ms, p99 %.1f ms
Cash-out  least %.0f ms, p50 %.0f ms, p99 %.0f ms after the close
Money     %d bet, %d won; %d players cashed out, %d with an exact merchant balance
Errors    %d
`, r.Rounds, r.Seconds, r.Players, r.RoundsPerSecond, r.SpinP50Ms, r.SpinP99Ms, r.AckP50Ms, r.AckP99Ms,
		r.CashoutMinMs, r.CashoutP50Ms, r.CashoutP99Ms, r.Bets, r.Wins, r.CashedOut, r.Balanced, r.Errors)
}
