package stripgen_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/stripgen"
)

func TestFaultyTargetsAreRefusedWithPlaceAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{`"mid": 95`, `"mid": 9500`, `targets.json:5:29: styles.calm.rtp.mid: want a number from 10 to 100 (percent), found 9500`},
		{`"mid": 95`, `"mid": 0.95`, `want a number from 10 to 100 (percent), found 0.95`},
		{`"mid": 95`, `"mid": "95%"`, `found the string "95%"`},
		{`"mid": 95`, `"low": 95`, `rtp.mid: missing`},
		{`"high": 96`, `"high": 95.3`, `at least half a point more than the tier below, which is 95`},
		{`"hitRate": 78`, `"hitRate": 0.78`, `hitRate: want a number from 1 to 100 (percent)`},
		{`"hitRate"`, `"hitrate"`, `unknown key "hitrate": the keys here are rtp, hitRate`},
		{`"hitRate"`, `"cascadeRate"`, `the paytable has no cascades`},
		{`"min": 0.5`, `"min": 1.5`, `freeRate: min must be below max`},
		{`{"max": 0.75}`, `{}`, `volatility: want min, max or both`},
		{`"calm"`, `"Calm"`, `want a style's name`},
		{`"wild"`, `"joker"`, `unknown symbol "joker"`},
		{`[1, 2]`, `[0, 1]`, `reels[0]: want a whole number from 1 to 3, found 0`},
		{`"min": 2, "max": 4`, `"min": 5, "max": 4`, `min is 5, but max is 4`},
		{`"min": 2, "max": 4`, `"min": 66`, `min counts need 71 cells on reel 1, but its length is at most 70`},
		{`[1, 2]`, `[2, 3]`, `the jackpot could never fall without wild on reel 1`},
		{`{"mid": 95, "high": 96}`, `95`, `or just {"mid": 96}, found 95`},
		{`"max": 70`, `"max": 49`, `length.max: want a whole number from 50 to 1000`},
		{`"seed": 3`, `"seed": 3, "seed": 4`, `repeated key "seed"`},
	} {
		require.Contains(t, targets, c.old)
		_, err := stripgen.LoadTargets([]byte(paytable), []byte(strings.Replace(targets, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.cause)
	}
}

func TestTargetsAreReadHoweverAnEditorSavedThem(t *testing.T) {
	clean, err := stripgen.LoadTargets([]byte(paytable), []byte(targets))
	require.NoError(t, err)
	saved := "\uFEFF// Draft\r\n" + strings.NewReplacer("\n", "\r\n", "500}", "5e2, /* rare */ }", "78", "78.0").Replace(targets)
	got, err := stripgen.LoadTargets([]byte(paytable), []byte(saved))
	require.NoError(t, err)
	assert.Equal(t, clean, got)
}

func TestGuidesFilesLoad(t *testing.T) {
	guide, err := os.ReadFile("../../docs/games/new-game.md")
	require.NoError(t, err)
	files := regexp.MustCompile("(?s)```jsonc\n(.*?)```").FindAllSubmatch(guide, -1)
	require.Len(t, files, 2)
	_, err = stripgen.LoadTargets(files[0][1], files[1][1])
	assert.NoError(t, err)
}
