package main

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/slotd/slotd/internal/parsheet"
)

// checkReportPath finds out, before a long run, whether its report could be
// saved. It leaves no file behind, so neither does a run that is killed.
func checkReportPath(path, gameDir string) error {
	if existing, err := os.Stat(path); err == nil {
		if !existing.Mode().IsRegular() {
			return reportError(path, errors.New("it is a folder or a device, not a file"))
		}
		for _, name := range []string{"paytable.json", "strips.json", "targets.json"} {
			if input, err := os.Stat(filepath.Join(gameDir, name)); err == nil && os.SameFile(existing, input) {
				return reportError(path, fmt.Errorf("it is the game's %s", name))
			}
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return reportError(path, err)
	}
	draft, err := createDraft(path)
	if err != nil {
		return reportError(path, err)
	}
	return reportError(path, errors.Join(draft.Close(), os.Remove(draft.Name())))
}

// saveReport replaces the file in one step, so that it is never seen half written.
func saveReport(path string, sheet *parsheet.Sheet) error {
	draft, err := createDraft(path)
	if err != nil {
		return reportError(path, err)
	}
	buffered := bufio.NewWriter(draft)
	err = errors.Join(sheet.WriteHTML(buffered), buffered.Flush(), draft.Chmod(0o644), draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return reportError(path, err)
}

// createDraft makes a file in the same folder, since a rename cannot cross file systems.
func createDraft(path string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(path), ".slotd-report-*")
}

// reportError names the report, and not its draft.
func reportError(path string, err error) error {
	if err == nil {
		return nil
	}
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
