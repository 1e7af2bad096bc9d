package offline

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLivePlayCannotChooseStops(t *testing.T) {
	assert.Equal(t, []string{"engine/lab.go", "internal/tools/offline/offline.go"}, sourcesWith(t, "DrawAtStops"))
	assert.Equal(t, []string{"engine/lab.go"}, sourcesWith(t, "streamLandingAt"))

	importers := sourcesWith(t, `"github.com/slotd/slotd/internal/tools/offline"`)
	assert.NotEmpty(t, importers)
	assert.Empty(t, slices.DeleteFunc(importers, func(file string) bool { return path.Dir(file) == "cmd/slotd" }))
}

// sourcesWith lists the module's Go files, tests apart, that hold a text.
func sourcesWith(t *testing.T, text string) (files []string) {
	t.Helper()
	module := os.DirFS("../../..")
	require.NoError(t, fs.WalkDir(module, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(module, file)
		if strings.Contains(string(source), text) {
			files = append(files, file)
		}
		return err
	}))
	return files
}
