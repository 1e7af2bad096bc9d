// Package gamedir reads and writes a game's folder: its paytable, strips and targets, and the PAR sheet beside them.
package gamedir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tools/parsheet"
	"github.com/slotd/slotd/internal/tools/progress"
)

// Read reads the two files that make a game.
func Read(dir string) (files catalog.Files, err error) {
	if files.Paytable, err = readFile(filepath.Join(dir, "paytable.json")); err != nil {
		return files, err
	}
	files.Strips, err = readFile(filepath.Join(dir, "strips.json"))
	return files, err
}

// readFile reads one byte past the engine's limit, which is enough for it to refuse the file.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, engine.MaxFileBytes+1))
}

// readStudyFiles reads a game, with the targets that it was made from if they lie beside it.
func readStudyFiles(dir string) (parsheet.Files, error) {
	game, err := Read(dir)
	if err != nil {
		return parsheet.Files{}, fmt.Errorf("want a folder with paytable.json and strips.json: %w", err)
	}
	targets, err := readFile(filepath.Join(dir, "targets.json"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return parsheet.Files{}, err
	}
	// Only its start was read, whose hash would be no file's.
	if len(targets) > engine.MaxFileBytes {
		return parsheet.Files{}, fmt.Errorf("targets.json is larger than %d bytes", engine.MaxFileBytes)
	}
	return parsheet.Files{Paytable: game.Paytable, Strips: game.Strips, Targets: targets}, nil
}

// Study makes the PAR sheet of the game in a folder.
func Study(ctx context.Context, dir string, o parsheet.Options, status io.Writer) (*parsheet.Sheet, error) {
	files, err := readStudyFiles(dir)
	if err != nil {
		return nil, err
	}
	line := progress.New(status)
	defer line.Clear()
	o.Progress = line.Show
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
