package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine/stripgen"
	"github.com/slotd/slotd/internal/tools/parsheet"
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
		dir := args[0]
		files, targets, err := readTargets(dir)
		if err != nil {
			return err
		}
		if err := checkStripsPath(dir, force); err != nil {
			return err
		}
		start := time.Now()
		result, err := stripgen.Generate(ctx, targets, stripgen.Options{Workers: int(workers), Progress: func(line string) {
			fmt.Fprintf(progress, "%4.0fs  %s\n", time.Since(start).Seconds(), line)
		}})
		if ctx.Err() != nil {
			return errors.New("interrupted: nothing was written")
		} else if err != nil {
			return err
		}
		files.Strips = result.Strips
		if len(result.Failed()) > 0 {
			if dir, err = makeClosestFolder(dir, files); err != nil {
				return err
			}
		}
		if err := saveStrips(dir, files.Strips); err != nil {
			return err
		}
		// The checks come first, so that a report which is interrupted does not lose them.
		unmet := reportChecks(output, out, dir, result)
		return errors.Join(saveStripsReport(ctx, dir, files, result, progress), unmet)
	})
	return command
}

func readTargets(dir string) (files parsheet.Files, targets *stripgen.Targets, err error) {
	if files.Paytable, err = readGameFile(filepath.Join(dir, "paytable.json")); err == nil {
		files.Targets, err = readGameFile(filepath.Join(dir, "targets.json"))
	}
	if err != nil {
		return files, nil, fmt.Errorf("want a folder with paytable.json and targets.json: %w", err)
	}
	targets, err = stripgen.LoadTargets(files.Paytable, files.Targets)
	return files, targets, err
}

// checkStripsPath refuses, before minutes of work, what could not or should not be saved.
func checkStripsPath(dir string, force bool) error {
	strips := filepath.Join(dir, "strips.json")
	if _, err := os.Lstat(strips); err == nil && !force {
		return fmt.Errorf("%s exists: if anyone has played it, put the next version in a new folder, and otherwise pass --force", strips)
	}
	return errors.Join(checkSavable(strips), checkSavable(filepath.Join(dir, "report.html")))
}

// makeClosestFolder makes a place for strips that failed, with all that `slotd simulate` needs beside them.
func makeClosestFolder(dir string, files parsheet.Files) (string, error) {
	closest, err := os.MkdirTemp(dir, "closest-")
	if err != nil {
		return "", err
	}
	return closest, errors.Join(
		saveFile(filepath.Join(closest, "paytable.json"), files.Paytable),
		saveFile(filepath.Join(closest, "targets.json"), files.Targets))
}

// saveStrips leaves no report of other strips beside them.
func saveStrips(dir string, strips []byte) error {
	if err := saveFile(filepath.Join(dir, "strips.json"), strips); err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(dir, "report.html")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func saveStripsReport(ctx context.Context, dir string, files parsheet.Files, result *stripgen.Result, progress io.Writer) error {
	line := newProgressLine(progress)
	defer line.clear()
	options := parsheet.Options{
		Seed: 1, Measured: result.Runs, Exact: parsheet.ExactIfPossible,
		Bankroll: parsheet.DefaultBankroll, JackpotSeed: parsheet.DefaultJackpotSeed, Checks: result.Checks, Progress: line.show,
	}
	sheet, err := parsheet.Study(ctx, files, options)
	if err == nil {
		err = saveReport(filepath.Join(dir, "report.html"), sheet)
	}
	if err != nil {
		return fmt.Errorf("strips.json is saved in %s, but not its report: %w", dir, err)
	}
	return nil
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
