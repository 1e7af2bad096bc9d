package gamedir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/slotd/slotd/engine/stripgen"
	"github.com/slotd/slotd/internal/tools/parsheet"
	"github.com/slotd/slotd/internal/tools/progress"
)

// Generated is the strips that Generate has saved.
type Generated struct {
	*stripgen.Result
	// Dir is the game's folder, or a new one in it if a target was missed.
	Dir string

	files parsheet.Files
}

// Generate makes strips from a folder's paytable and targets. Only with force does it replace any.
func Generate(ctx context.Context, dir string, force bool, workers int, status io.Writer) (*Generated, error) {
	files, targets, err := readTargets(dir)
	if err != nil {
		return nil, err
	}
	if err := checkStripsPath(dir, force); err != nil {
		return nil, err
	}
	start := time.Now()
	result, err := stripgen.Generate(ctx, targets, stripgen.Options{Workers: workers, Progress: func(line string) {
		fmt.Fprintf(status, "%4.0fs  %s\n", time.Since(start).Seconds(), line)
	}})
	if ctx.Err() != nil {
		return nil, errors.New("interrupted: nothing was written")
	} else if err != nil {
		return nil, err
	}
	files.Strips = result.Strips
	if len(result.Failed()) > 0 {
		if dir, err = makeClosestFolder(dir, files); err != nil {
			return nil, err
		}
	}
	if err := saveStrips(dir, files.Strips); err != nil {
		return nil, err
	}
	return &Generated{result, dir, files}, nil
}

func readTargets(dir string) (files parsheet.Files, targets *stripgen.Targets, err error) {
	if files.Paytable, err = readFile(filepath.Join(dir, "paytable.json")); err == nil {
		files.Targets, err = readFile(filepath.Join(dir, "targets.json"))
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

// SaveReport writes their PAR sheet beside them.
func (g *Generated) SaveReport(ctx context.Context, status io.Writer) error {
	dir, files, result := g.Dir, g.files, g.Result
	line := progress.New(status)
	defer line.Clear()
	options := parsheet.Options{
		Seed: 1, Measured: result.Runs, Exact: parsheet.ExactIfPossible,
		Bankroll: parsheet.DefaultBankroll, JackpotSeed: parsheet.DefaultJackpotSeed, Checks: result.Checks, Progress: line.Show,
	}
	sheet, err := parsheet.Study(ctx, files, options)
	if err == nil {
		err = SaveReport(filepath.Join(dir, "report.html"), sheet)
	}
	if err != nil {
		return fmt.Errorf("strips.json is saved in %s, but not its report: %w", dir, err)
	}
	return nil
}
