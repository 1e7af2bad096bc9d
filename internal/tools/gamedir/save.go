package gamedir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkSavable finds out, before a long run, whether its result could be
// saved. It leaves no file behind, so neither does a run that is killed.
func checkSavable(path string) error {
	if existing, err := os.Stat(path); err == nil && !existing.Mode().IsRegular() {
		return saveError(path, errors.New("it is a folder or a device, not a file"))
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return saveError(path, err)
	}
	draft, err := newDraft(path)
	if err != nil {
		return saveError(path, err)
	}
	return saveError(path, errors.Join(draft.Close(), os.Remove(draft.Name())))
}

// saveFile replaces a file in one step, so that it is never seen half written.
func saveFile(path string, data []byte) error {
	draft, err := newDraft(path)
	if err != nil {
		return saveError(path, err)
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return saveError(path, err)
}

// newDraft makes a file in the same folder, since a rename cannot cross file systems.
func newDraft(path string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(path), ".slotd-draft-*")
}

// saveError names the file, and not its draft.
func saveError(path string, err error) error {
	if err == nil {
		return nil
	}
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
