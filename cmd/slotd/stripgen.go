package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine/stripgen"
	"github.com/slotd/slotd/internal/tools/gamedir"
)

func stripgenCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "stripgen DIR",
		Short: "Make and check a game's tables from its paytable and targets",
		Long: `Reads DIR/paytable.json and DIR/targets.json, and writes DIR/strips.json and DIR/report.html.
If a target cannot be met, the closest result goes into a new folder DIR/closest-*, and the exit status is 1.
The same files give the same strips, whatever the number of workers. It needs no database or settings.`,
		Args: cobra.ExactArgs(1),
	}
	var (
		force   bool
		workers uint8
	)
	command.Flags().BoolVar(&force, "force", false, "replace a strips.json that is there, once every target is met")
	command.Flags().Uint8Var(&workers, "workers", 0, "goroutines for each style (default: one to a core)")
	output := newReporter(command)

	command.RunE = action(func(ctx context.Context, out, progress io.Writer, args []string) error {
		made, err := gamedir.Generate(ctx, args[0], force, int(workers), progress)
		if err != nil {
			return err
		}
		// The checks come first, so that a report which is interrupted does not lose them.
		unmet := reportChecks(output, out, made.Dir, made.Result)
		return errors.Join(made.SaveReport(ctx, progress), unmet)
	})
	return command
}

func reportChecks(output *reporter, out io.Writer, dir string, result *stripgen.Result) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Table\tCheck\tWanted\tGot\tMet")
	for _, c := range result.Checks {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", c.Table, c.Name, c.Want, c.Got, map[bool]string{true: "yes", false: "NO"}[c.Met])
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	failed := result.Failed()
	if len(failed) == 0 {
		fmt.Fprintf(&text, "\nEvery target is met. strips.json and report.html are in %s.\n", dir)
	}
	summary := struct {
		Met    bool             `json:"met"`
		Folder string           `json:"folder"`
		Checks []stripgen.Check `json:"checks"`
	}{len(failed) == 0, dir, result.Checks}
	if err := report(output, out, summary, text.String()); err != nil || summary.Met {
		return err
	}
	cause := "not every target was met, so the closest result is in " + dir
	for _, check := range failed {
		cause += "\n  " + check.String()
	}
	return errors.New(cause)
}
