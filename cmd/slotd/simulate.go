package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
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
  slotd simulate math/fortune_ox/v2 --rounds 200M --report report.html
  slotd simulate engine/testdata/tiny_draw --exact`,
		Args: cobra.ExactArgs(1),
	}
	flags := newSimulateFlags(command)
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error { return flags.check() }
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, args []string) error {
		if flags.report != "" {
			if err := checkReportPath(flags.report, args[0]); err != nil {
				return err
			}
		}
		sheet, err := studyGame(ctx, args[0], flags.options(), progress)
		if err != nil {
			return err
		}
		// Each is tried whatever becomes of the other, as the figures may have taken hours.
		var saved error
		if flags.report != "" {
			saved = saveReport(flags.report, sheet)
		}
		return errors.Join(saved, report(output, out, sheet, sheet.Text()), checkCascadesEnded(sheet))
	})
	return command
}

func studyGame(ctx context.Context, dir string, o parsheet.Options, progress io.Writer) (*parsheet.Sheet, error) {
	files, err := readStudyFiles(dir)
	if err != nil {
		return nil, err
	}
	line := newProgressLine(progress)
	defer line.clear()
	o.Progress = line.show
	sheet, err := parsheet.Study(ctx, files, o)
	switch {
	case ctx.Err() != nil:
		return nil, errors.New("interrupted: nothing was written")
	case errors.Is(err, engine.ErrEndless):
		return nil, fmt.Errorf("%w\nChange the strips before anyone plays them", err)
	case errors.Is(err, sim.ErrNotExact):
		return nil, fmt.Errorf("%w\nLeave out --exact to measure the RTP instead: --precision 0.1 plays until it is known to within 0.1 point", err)
	}
	return sheet, err
}

// readStudyFiles reads a game, with the targets that it was made from if they lie beside it.
func readStudyFiles(dir string) (parsheet.Files, error) {
	game, err := readGameFiles(dir)
	if err != nil {
		return parsheet.Files{}, fmt.Errorf("want a folder with paytable.json and strips.json: %w", err)
	}
	targets, err := readGameFile(filepath.Join(dir, "targets.json"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return parsheet.Files{}, err
	}
	// Only its start was read, whose hash would be no file's.
	if len(targets) > engine.MaxFileBytes {
		return parsheet.Files{}, fmt.Errorf("targets.json is larger than %d bytes", engine.MaxFileBytes)
	}
	return parsheet.Files{Paytable: game.Paytable, Strips: game.Strips, Targets: targets}, nil
}

func checkCascadesEnded(sheet *parsheet.Sheet) error {
	if tables := sheet.Endless(); len(tables) > 0 {
		return fmt.Errorf("a cascade can go on for ever on %s", strings.Join(tables, ", "))
	}
	return nil
}
