package assetstore_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/assetstore"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestAssetsAreKeptForAsLongAsTheirReleaseMayRun(t *testing.T) {
	database := testbed.SharedDB(t)
	release := func(schema, oldestBinary int64, names ...string) {
		testbed.Exec(t, database, `INSERT INTO schema_support (version, oldest_binary) VALUES (?, ?)`, schema, oldestBinary)
		files := fstest.MapFS{}
		for _, name := range names {
			files[name] = &fstest.MapFile{Data: []byte("\x00\xff'" + name)}
		}
		require.NoError(t, assetstore.Save(t.Context(), database, files, schema))
	}
	served := func(names ...string) []string {
		return slices.DeleteFunc(names, func(name string) bool {
			content, err := assetstore.NewFinder(database).Find(t.Context(), name)
			if errors.Is(err, fs.ErrNotExist) {
				return true
			}
			require.NoError(t, err)
			assert.Equal(t, "\x00\xff'"+name, string(content))
			return false
		})
	}
	release(1001, 1000, "a.js", "logo.svg")
	release(1002, 1001, "b.js", "logo.svg")
	assert.Equal(t, []string{"a.js", "b.js", "logo.svg"}, served("a.js", "b.js", "c.js", "logo.svg", "\xff"))
	release(1003, 1002, "c.js")
	assert.Equal(t, []string{"b.js", "c.js", "logo.svg"}, served("a.js", "b.js", "c.js", "logo.svg"))
}

func TestFloodOfMadeUpNamesIsKeptFromMySQLAndSparesWhatWasFound(t *testing.T) {
	database := testbed.SharedDB(t)
	require.NoError(t, assetstore.Save(t.Context(), database, fstest.MapFS{"known.js": {Data: []byte("code")}}, 2000))
	finder := assetstore.NewFinder(database)
	_, err := finder.Find(t.Context(), "known.js")
	require.NoError(t, err)

	failures := make([]error, 2000)
	testbed.Race(len(failures), func(i int) { _, failures[i] = finder.Find(t.Context(), fmt.Sprint(i, ".js")) })
	assert.ErrorContains(t, errors.Join(failures...), "too many assets")
	content, err := finder.Find(t.Context(), "known.js")
	require.NoError(t, err)
	assert.Equal(t, "code", string(content))
}
