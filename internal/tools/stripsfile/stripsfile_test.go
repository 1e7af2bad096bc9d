package stripsfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/tools/stripsfile"
)

const annotated = `// Tuned in May.
{
  "version": 3,
  "tables": {
    "calm.mid": {
      "reels": [
        ["a", /* rare */ "b"], // the first
        ["a"],
      ], // final
      "sim": {"rtp": 9600},
      "modes": {
        "buy": {"reels": [["b"], ["b"]], "sim": {"rtp": 9500}}
      } // one mode
    },
    "hot.mid": {"reels": [["a"], ["b"]], "sim": {"rtp": 9400}}
  }
}
`

func TestAChangeLeavesTheRestOfTheFileAsItWasWritten(t *testing.T) {
	reels := func(table string, set stripsfile.Set, strips ...[]string) func(*stripsfile.File) {
		return func(f *stripsfile.File) { f.SetReels(stripsfile.Place{Table: table, Set: set}, strips) }
	}
	for name, c := range map[string]struct {
		change func(*stripsfile.File)
		edits  []string
	}{
		"the same reels": {reels("calm.mid", stripsfile.MainReels, []string{"a", "b"}, []string{"a"}), nil},
		"one reel": {
			reels("calm.mid", stripsfile.MainReels, []string{"a", "b"}, []string{"b", "b"}),
			[]string{"        [\"a\"],", "        [\"b\", \"b\"],", "      \"sim\": {\"rtp\": 9600},\n", "", `, "sim": {"rtp": 9500}`, ""},
		},
		"a mode's reel": {
			reels("calm.mid.buy", stripsfile.MainReels, []string{"a"}, []string{"b"}),
			[]string{`[["b"], ["b"]], "sim": {"rtp": 9500}`, `[["a"], ["b"]]`},
		},
		"a new set": {
			reels("calm.mid", stripsfile.FreeReels, []string{"a"}, []string{"b"}),
			[]string{
				"      \"sim\": {\"rtp\": 9600},\n", "", `, "sim": {"rtp": 9500}`, "",
				"} // one mode\n", "}, // one mode\n      \"freeReels\": [\n        [\"a\"],\n        [\"b\"]\n      ]\n",
			},
		},
		"figures":          {func(f *stripsfile.File) { f.SetFigures("calm.mid.buy", `{"rtp": 1}`) }, []string{"9500", "1"}},
		"the same version": {func(f *stripsfile.File) { f.SetVersion(3) }, nil},
	} {
		file, err := stripsfile.Parse([]byte("\uFEFF" + strings.ReplaceAll(annotated, "\n", "\r\n")))
		require.NoError(t, err)
		c.change(file)
		assert.Equal(t, strings.NewReplacer(c.edits...).Replace(annotated), string(file.Bytes()), name)
		assert.Equal(t, c.edits != nil, file.Changed(), name)
	}
}

func TestAPlaceIsInTheGivenTableUnlessItNamesAnother(t *testing.T) {
	for name, want := range map[string]string{
		"reels": "calm.mid.reels", "buy.freeReels": "calm.mid.buy.freeReels", "hot.low.cascadeReels": "hot.low.cascadeReels", "hot.low.buy.reels": "hot.low.buy.reels",
	} {
		place, err := stripsfile.ParsePlace(name, "calm.mid")
		require.NoError(t, err)
		assert.Equal(t, want, place.String())
	}
}
