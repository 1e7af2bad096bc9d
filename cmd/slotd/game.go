package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tools/gamedir"
)

func gameAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "add DIR",
		Short: "Validate and load a game, or a new version of its math",
		Long: `Reads DIR/paytable.json and DIR/strips.json, and makes them the math that the game's new rounds use.
A flag that is left out keeps the game's value, or gives a new game the default.`,
		Args: cobra.ExactArgs(1),
	}
	var (
		options catalog.GameOptions
		bets    []int64
		seed    int64
	)
	flags := command.Flags()
	flags.StringVar(&options.Name, "name", "", "the name that players see")
	flags.Int64SliceVar(&bets, "bets", nil, "bet levels in minor units (new game: 20,100,200,500,1000)")
	flags.StringVar(&options.Style, "style", "", "the style of tables to draw from (new game: calm)")
	flags.StringVar((*string)(&options.Mode), "mode", "", "water or fixed (new game: water)")
	flags.Int64Var((*int64)(&options.Target), "target", 0, "target RTP in hundredths of a percent (new game: 9700, or the nearest that its tables reach)")
	flags.Int64Var(&seed, "jackpot-seed", 0, "what the house puts in the jackpot, in minor units (new game: 100000)")
	output := newReporter(command)

	command.RunE = action(func(ctx context.Context, out, _ io.Writer, args []string) error {
		for _, bet := range bets {
			options.BetLevels = append(options.BetLevels, money.Amount(bet))
		}
		if flags.Changed("jackpot-seed") {
			options.JackpotSeed = new(money.Amount(seed))
		}
		files, err := gamedir.Read(args[0])
		if err != nil {
			return err
		}
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			added, err := st.Catalog.AddGame(ctx, auditlog.CommandLine("game add"), files, options)
			if err != nil {
				return err
			}
			return reportGame(output, out, added)
		})
	})
	return command
}

func reportGame(output *reporter, out io.Writer, s catalog.Settings) error {
	result := struct {
		ID              ids.Game         `json:"gameId"`
		PaytableVersion int              `json:"paytableVersion"`
		StripsVersion   int              `json:"stripsVersion"`
		BetLevels       []money.Amount   `json:"betLevels"`
		Style           string           `json:"style"`
		Mode            catalog.Mode     `json:"mode"`
		Warnings        []engine.Warning `json:"warnings,omitempty"`
	}{s.ID, s.Math.PaytableVersion(), s.Math.StripsVersion(), s.BetLevels, s.Style, s.Mode, sim.Warnings(s.Math)}
	return report(output, out, result, fmt.Sprintf("%s plays paytable %d with strips %d: bets %v, style %s, mode %s.\n",
		s.ID, result.PaytableVersion, result.StripsVersion, s.BetLevels, s.Style, s.Mode)+warningLines(result.Warnings))
}

func warningLines(warnings []engine.Warning) (lines string) {
	for _, w := range warnings {
		lines += "Warning: " + w.String() + ".\n"
	}
	return lines
}
