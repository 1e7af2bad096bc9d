package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/tools/gamedir"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

func simulateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "simulate DIR",
		Short: "Work out what a game's tables pay, and write its PAR sheet",
		Long: `Plays the tables of DIR/paytable.json and DIR/strips.json on all cores. It needs no database or settings.
The same files, flags and seed give the same result, whatever the number of workers.`,
		Example: `  slotd simulate math/fortune_ox/v2 --table calm.mid --precision 0.1
  slotd simulate math/fortune_ox/v2 --water --target 95,96.5
  slotd simulate math/fortune_ox/v2 --rounds 200M --confidence 99 --report report.html
  slotd simulate orchard --precision 0.1 --save
  slotd simulate engine/testdata/tiny_draw --exact`,
		Args: cobra.ExactArgs(1),
	}
	flags := newSimulateFlags(command)
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error { return flags.check() }
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, args []string) error {
		if flags.report != "" {
			if err := gamedir.CheckReportPath(flags.report, args[0]); err != nil {
				return err
			}
		}
		if flags.save {
			if err := gamedir.CheckStripsSavable(args[0]); err != nil {
				return err
			}
		}
		sheet, err := gamedir.Study(ctx, args[0], flags.options(), progress)
		if err != nil {
			return err
		}
		// Each is tried whatever becomes of the others, as the figures may have taken hours.
		var saved error
		if flags.save {
			if saved = gamedir.SaveFigures(args[0], sheet); saved == nil {
				fmt.Fprintln(progress, "The figures are saved in strips.json.")
			}
		}
		if flags.report != "" {
			saved = errors.Join(saved, gamedir.SaveReport(flags.report, sheet))
		}
		return errors.Join(saved, report(output, out, sheet, sheet.Text()), checkCascadesEnded(sheet))
	})
	return command
}

func checkCascadesEnded(sheet *parsheet.Sheet) error {
	if tables := sheet.Endless(); len(tables) > 0 {
		return fmt.Errorf("a cascade can go on for ever on %s", strings.Join(tables, ", "))
	}
	return nil
}
