package devstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPollInterval = 100 * time.Millisecond
	progressInterval = 15 * time.Second
)

// cacheEntry is a folder in the cache that is built once and then shared by
// every process of this user.
type cacheEntry struct {
	name   string // of the folder; it changes whenever the contents should
	lock   string // entries with the same lock are built one at a time
	action string // for people, such as "Installing Redis"
	build  func(ctx context.Context, dir string) error
}

// get returns the entry's folder, building it if nobody has.
//
// A conda environment cannot be renamed into place, since its files hold their
// own paths. So a marker, written last, tells a whole entry from one whose
// build was interrupted.
func (e cacheEntry) get(ctx context.Context, progress io.Writer) (string, error) {
	root, err := CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, e.name)
	marker := filepath.Join(dir, ".complete")
	if exists(marker) {
		return dir, nil
	}

	defer showProgress(progress, e.action)()
	lock := flock.New(filepath.Join(root, e.lock+".lock"))
	if _, err := lock.TryLockContext(ctx, lockPollInterval); err != nil {
		return "", fmt.Errorf("lock the cache: %w", err)
	}
	defer lock.Close()
	if exists(marker) {
		return dir, nil
	}

	if err := os.RemoveAll(dir); err != nil {
		return "", fmt.Errorf("remove a half-built cache entry: %w", err)
	}
	if err := e.build(ctx, dir); err != nil {
		return "", err
	}
	if err := os.WriteFile(marker, nil, 0o600); err != nil {
		return "", fmt.Errorf("finish a cache entry: %w", err)
	}
	return dir, nil
}

// CacheDir returns the folder that holds the installed servers, making it if need be.
func CacheDir() (string, error) {
	dir := os.Getenv("SLOTD_CACHE_DIR")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("find a cache folder (SLOTD_CACHE_DIR names one): %w", err)
		}
		dir = filepath.Join(user, "slotd")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("create the cache folder: %w", err)
	}
	return filepath.Abs(dir)
}

// progressMu lets parallel installations share a writer.
var progressMu sync.Mutex

// showProgress announces action, and repeats it until stop is called.
func showProgress(w io.Writer, action string) (stop func()) {
	if w == nil {
		return func() {}
	}
	say := func(note string) {
		progressMu.Lock()
		defer progressMu.Unlock()
		fmt.Fprintf(w, "%s (%s)\n", action, note)
	}
	say("only this once")

	var wg sync.WaitGroup
	began, stopped := time.Now(), make(chan struct{})
	wg.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(progressInterval):
				say(time.Since(began).Round(time.Second).String() + " so far")
			}
		}
	})
	return func() {
		close(stopped)
		wg.Wait()
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}
