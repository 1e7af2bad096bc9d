package math

import (
	"fmt"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// released has the fingerprints of every version, by game and strips version.
// Add a line for new math. Never change one: databases hold these.
var released = map[string]string{
	"fortune_ox 1": "cce861a66cb7f0ba 9d2e2d5ac1e37b8f",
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
