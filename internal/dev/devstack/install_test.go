package devstack

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCacheEntryIsBuiltOnceByParallelCallers(t *testing.T) {
	t.Setenv("SLOTD_CACHE_DIR", t.TempDir())
	var builds atomic.Int32
	entry := cacheEntry{name: "tool", lock: "tool", build: func(ctx context.Context, dir string) error {
		builds.Add(1)
		// A real process, slow enough for the other callers to arrive meanwhile.
		return runToEnd(ctx, Command{Path: "mkdir", Args: []string{dir}, LogFile: dir + ".log"})
	}}

	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			dir, err := entry.get(t.Context(), nil)
			assert.NoError(t, err)
			assert.DirExists(t, dir)
		})
	}
	wg.Wait()

	assert.EqualValues(t, 1, builds.Load())
}

func TestInterruptedBuildIsRedoneFromNothing(t *testing.T) {
	t.Setenv("SLOTD_CACHE_DIR", t.TempDir())
	entry := cacheEntry{name: "tool", lock: "tool", build: func(_ context.Context, dir string) error {
		return errors.Join(os.MkdirAll(filepath.Join(dir, "half"), 0o700), context.Canceled)
	}}
	_, err := entry.get(t.Context(), nil)
	require.ErrorIs(t, err, context.Canceled)

	entry.build = func(_ context.Context, dir string) error { return os.MkdirAll(filepath.Join(dir, "whole"), 0o700) }
	dir, err := entry.get(t.Context(), nil)

	require.NoError(t, err)
	assert.DirExists(t, filepath.Join(dir, "whole"))
	assert.NoDirExists(t, filepath.Join(dir, "half"))
}

func TestMissingPackageManagerIsExplained(t *testing.T) {
	t.Setenv("SLOTD_CACHE_DIR", t.TempDir())
	t.Setenv("SLOTD_REDIS_BIN", "")
	t.Setenv("PATH", t.TempDir())

	_, err := StartRedis(t.Context(), testOptions(t))

	assert.ErrorContains(t, err, "install micromamba")
	assert.ErrorContains(t, err, "SLOTD_REDIS_BIN")
}
