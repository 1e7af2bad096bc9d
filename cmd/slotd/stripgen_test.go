package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/tools/gamedir"
)

// evenGame returns a folder with a game whose wins are so alike that few rounds measure it.
func evenGame(t *testing.T, moreTargets string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "paytable.json"), []byte(`{
		"gameId": "even", "version": 1, "grid": {"rows": 1, "cols": 3}, "paylines": [[0, 0, 0]], "symbols": ["A", "B", "x"],
		"pays": {"A": {"1": 150, "2": 160, "3": 200}, "B": {"1": 70, "2": 80, "3": 90}}}`), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "targets.json"),
		[]byte(`{"styles": {"calm": {"rtp": {"mid": 95}, `+moreTargets+`}}}`), 0o600))
	return dir
}

func runStripgen(t *testing.T, args ...string) (stdout, stderr string, err error) {
	var out, progress bytes.Buffer
	command := stripgenCommand()
	command.SilenceUsage, command.SilenceErrors = true, true
	command.SetArgs(args)
	command.SetOut(&out)
	command.SetErr(&progress)
	err = command.ExecuteContext(t.Context())
	return out.String(), progress.String(), err
}

func contentOf(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func TestStripgenWritesStripsWithTheirReportAndReplacesNoneUnasked(t *testing.T) {
	t.Parallel()
	dir := evenGame(t, `"hitRate": 85`)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "strips.json"), []byte("played"), 0o600))
	_, _, err := runStripgen(t, dir)
	require.ErrorContains(t, err, "strips.json exists")
	require.Equal(t, "played", contentOf(t, dir, "strips.json"))

	stdout, stderr, err := runStripgen(t, dir, "--force")
	require.NoError(t, err)
	assert.Regexp(t, `calm\.mid +hitRate +80\.75% to 89\.25% +8\S+% +yes`, stdout)
	assert.Contains(t, stderr, "calm.mid, acceptance")
	strips := contentOf(t, dir, "strips.json")
	_, err = engine.Load([]byte(contentOf(t, dir, "paytable.json")), []byte(strips))
	require.NoError(t, err)
	assert.Contains(t, contentOf(t, dir, "report.html"), fmt.Sprintf("%x", sha256.Sum256([]byte(strips))))
}

func TestStripgenNamesAnUnmetTargetAndOverwritesNothing(t *testing.T) {
	t.Parallel()
	// Only B wins less than the bet.
	dir := evenGame(t, `"smallWinShare": 30, "strips": {"symbols": {"B": {"reels": []}}}`)
	for _, name := range []string{"strips.json", "report.html"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("old"), 0o600))
	}
	stdout, _, err := runStripgen(t, dir, "--force", "--json")
	require.ErrorAs(t, err, &failure{}, "exit 1")
	assert.ErrorContains(t, err, "calm.mid smallWinShare: want 28.5% to 31.5%, got 0%")
	assert.Contains(t, stdout, `"met": false`)
	assert.Equal(t, "oldold", contentOf(t, dir, "strips.json")+contentOf(t, dir, "report.html"))

	closest, _ := filepath.Glob(filepath.Join(dir, "closest-*"))
	require.Len(t, closest, 1)
	files, err := gamedir.Read(closest[0])
	require.NoError(t, err)
	game, err := engine.Load(files.Paytable, files.Strips)
	require.NoError(t, err)
	stated, _ := game.Tables()[0].StatedRTP()
	assert.InDelta(t, 9500, stated, 20, "what can be met still is")
}
