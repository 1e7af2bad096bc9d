package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/tools/offline"
)

func drawCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "draw DIR",
		Short: "Draw a round offline, from its seed or from chosen stops, and print its steps",
		Long: `Plays one round of the game in DIR, by the code that plays live rounds. It needs no database or settings.
A stop is the place on its strip, from 0, of a reel's top cell. The first --stops is for the main spin, and each further one
for the next free spin. All other chance comes from --seed, which is then zeros unless it is given.`,
		Example: `  slotd draw math/fortune_ox/v2 --table hot.mid --bet 100 --seed $SEED
  slotd draw math/amber_express/v1 --stops 1,2,3,4,5 --json`,
		Args: cobra.ExactArgs(1),
	}
	var seed seedFlag
	var stops stopsFlag
	flags := command.Flags()
	flags.SortFlags = false
	tableID := flags.String("table", "calm.mid", "the `table`, such as hot.low, or in a bet mode calm.mid.buy")
	bet := flags.Int64("bet", 0, "the bet in minor `units`, which in a bet mode is the full price (default: the smallest)")
	flags.Var(&seed, "seed", "the round's seed, of 64 hexadecimal digits")
	flags.Var(&stops, "stops", "a spin's stops from left to right, such as 1,2,3,4,5; repeatable")
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error {
		if !flags.Changed("seed") && !flags.Changed("stops") {
			return errors.New("give --seed, --stops or both")
		}
		return nil
	}
	command.RunE = action(func(_ context.Context, out, _ io.Writer, args []string) error {
		game, table, err := offline.Load(args[0], *tableID)
		if err != nil {
			return err
		}
		if !flags.Changed("bet") {
			*bet = table.Rules().BetStep
		}
		round, err := offline.Draw(game, table, engine.Seed(seed), *bet, stops)
		if err != nil {
			return err
		}
		return report(output, out, round, round.Text())
	})
	return command
}

// stopsFlag is a flag that gathers the stops of one spin each time that it is given.
type stopsFlag [][]int

func (s *stopsFlag) Set(list string) error {
	var stops []int
	for text := range strings.SplitSeq(list, ",") {
		stop, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return fmt.Errorf("want a stop's number between the commas, found %.40q", text)
		}
		stops = append(stops, stop)
	}
	*s = append(*s, stops)
	return nil
}

func (s *stopsFlag) String() string { return strings.Trim(fmt.Sprint([][]int(*s)), "[]") }
func (*stopsFlag) Type() string     { return "stops" }
