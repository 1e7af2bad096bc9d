package math

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// released has the fingerprints of every version, by game and strips version.
// Add a line for new math. Never change one: databases hold these.
var released = map[string]string{
	"amber_express 1": "c39ddd4611eaf76b f729fc05f5370491",
	"fortune_ox 1":    "cce861a66cb7f0ba 9d2e2d5ac1e37b8f",
	"fortune_ox 2":    "6b41414399374ae5 6cc918cd05b06160",
	"lantern_reef 1":  "2093cd78d87d7c97 c79aab827440331f",
	"moon_bakery 1":   "19103ee77beb2358 8061d03a5ffae395",
}

func TestEveryShippedVersionLoadsAndIsAsReleased(t *testing.T) {
	versions, err := Shipped()
	require.NoError(t, err)
	shipped := map[string]string{}
	for _, v := range versions {
		game, err := engine.Load(v.Paytable, v.Strips)
		require.NoError(t, err, v.GameID)
		assert.Equal(t, v.GameID, game.ID())
		paytable, strips := game.Fingerprints()
		shipped[fmt.Sprint(game.ID(), " ", game.StripsVersion())] = fmt.Sprintf("%x %x", paytable[:8], strips[:8])
	}
	assert.Equal(t, released, shipped)
}

// newest returns the folder of the version of each game that a new deployment loads.
func newest(t *testing.T) map[string]*engine.Game {
	versions, err := Shipped()
	require.NoError(t, err)
	latest, folders := map[string]*engine.Game{}, map[string]*engine.Game{}
	for _, v := range versions {
		latest[v.GameID], err = engine.Load(v.Paytable, v.Strips)
		require.NoError(t, err)
	}
	for id, game := range latest {
		folders[fmt.Sprintf("%s/v%d", id, game.StripsVersion())] = game
	}
	require.Len(t, folders, 4)
	return folders
}

func TestNewestVersionsHaveSixTablesInEachModeWhoseJackpotFalls(t *testing.T) {
	for folder, game := range newest(t) {
		for _, style := range []string{"calm", "hot"} {
			for i, tier := range engine.Tiers() {
				table, ok := game.Table(engine.TableID(style, tier))
				require.True(t, ok, "%s %s %s", folder, style, tier)
				for _, table := range append(table.Modes(), table) {
					checkShippedTable(t, table, 94+2*i)
				}
			}
		}
	}
}

func checkShippedTable(t *testing.T, table *engine.Table, rtp int) {
	rules := table.Rules()
	stated, _ := table.StatedRTP()
	assert.InDelta(t, 100*rtp, stated, 20, table.ID())
	if rules.Jackpot.Count > 0 {
		oneIn, err := sim.JackpotOneIn(table)
		require.NoError(t, err)
		// Cascades and free spins make it up to twice as frequent as on the first screen.
		assert.True(t, oneIn >= 100_000 && oneIn <= 500_000, "%s: one in %.0f", table.ID(), oneIn)
	}
	if !rules.Cascade.Enabled {
		exact, err := sim.Exact(t.Context(), table, sim.ExactOptions{})
		require.NoError(t, err)
		assert.InDelta(t, rtp, exact.RTP, 0.1, table.ID())
	}
}

func TestReportsAreOfTheFilesBesideThem(t *testing.T) {
	for folder := range newest(t) {
		report, err := os.ReadFile(folder + "/report.html")
		require.NoError(t, err)
		for _, name := range []string{"paytable.json", "strips.json", "targets.json"} {
			file, err := os.ReadFile(folder + "/" + name)
			require.NoError(t, err)
			assert.True(t, bytes.Contains(report, fmt.Appendf(nil, "%x", sha256.Sum256(file))), "%s/%s", folder, name)
		}
	}
}

func TestTwentyLinesAloneMeansThoseOfFortuneOx(t *testing.T) {
	v, err := readVersion(files, "fortune_ox/v1")
	require.NoError(t, err)
	listed, err := engine.Load(v.Paytable, v.Strips)
	require.NoError(t, err)

	bare := regexp.MustCompile(`"paylines": [^"]*`).ReplaceAll(v.Paytable, nil)
	require.NotContains(t, string(bare), "paylines")
	implied, err := engine.Load(bare, v.Strips)
	require.NoError(t, err)
	assert.Equal(t, listed.Paylines(), implied.Paylines())
}

func TestVersionsComeOldestFirst(t *testing.T) {
	want := []string{"a/v9", "a/v10", "b/v1", "b/v2"}
	fsys := fstest.MapFS{}
	for _, folder := range want {
		fsys[folder+"/paytable.json"] = &fstest.MapFile{}
		fsys[folder+"/strips.json"] = &fstest.MapFile{Data: []byte(folder)}
	}
	versions, err := readVersions(fsys)
	require.NoError(t, err)
	var got []string
	for _, v := range versions {
		got = append(got, string(v.Strips))
	}
	assert.Equal(t, want, got)
}
