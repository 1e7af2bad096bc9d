package devstack

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrDirInUse means that servers are already running on the folder.
var ErrDirInUse = errors.New("another running stack is using this folder: stop it, or choose another")

var errNoDir = errors.New("no folder was given for the data")

// lockDir creates dir and takes it for this caller alone. The kernel drops the
// lock when its owner dies, so a crash leaves nothing to clean up.
func lockDir(dir string) (*flock.Flock, error) {
	if dir == "" {
		return nil, errNoDir
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("lock %s: %w", dir, ErrDirInUse)
	}
	return lock, nil
}
