package fair_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
)

// blocks returns the code blocks of a page of the manual that are in some language.
func blocks(t *testing.T, page, language string) (found [][]byte) {
	text, err := os.ReadFile("../../docs/games/" + page)
	require.NoError(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// The vectors were worked out from the manual's definition, and not by this code.
func TestTheManualsVectorsHold(t *testing.T) {
	var vectors struct {
		fair.Math
		ServerSeed fair.Hex `json:"serverSeed"`
		Commitment fair.Hex `json:"commitment"`
		Rounds     []struct {
			ClientSeed string     `json:"clientSeed"`
			Counter    int64      `json:"counter"`
			Key        fair.Hex   `json:"key"`
			Words      string     `json:"words"`
			Grid       [][]string `json:"grid"`
		} `json:"rounds"`
	}
	require.NoError(t, json.Unmarshal(blocks(t, "provably-fair.md", "json")[0], &vectors))
	files := blocks(t, "games.md", "jsonc")
	game, err := engine.Load(files[0], files[1])
	require.NoError(t, err)
	table, _ := game.Table(vectors.Table)

	assert.Equal(t, vectors.Math, fair.MathOf(game, vectors.Table))
	assert.Equal(t, vectors.Commitment, fair.Commit(vectors.ServerSeed, vectors.Math))
	require.Len(t, vectors.Rounds, 4)
	for _, r := range vectors.Rounds {
		key := fair.Key(vectors.ServerSeed, r.ClientSeed, r.Counter)
		assert.Equal(t, r.Key, fair.Hex(key))
		assert.Equal(t, r.Grid, table.Draw(key, 100).Steps[0].Grid)

		var words []uint32
		for source := rand.NewChaCha8(key); len(words) < 249; {
			pair := source.Uint64()
			words = append(words, uint32(pair), uint32(pair>>32))
		}
		assert.Equal(t, r.Words, fmt.Sprintf("%08x %08x %08x %08x", words[0], words[1], words[2], words[248]))
	}
}

func TestNoClientSeedAndCounterStandForAnother(t *testing.T) {
	keys := map[engine.Seed]bool{}
	for _, clientSeed := range []string{"a", "a1", "a11", "a:1", "a\x00", "a\x00\x00\x00\x08"} {
		for _, counter := range []int64{1, 11, 111, 1 << 8, 1 << 32} {
			keys[fair.Key(fair.Hex{}, clientSeed, counter)] = true
		}
	}
	assert.Len(t, keys, 30)
}

func TestClientSeedMustBeOneThatCanBeTypedAgain(t *testing.T) {
	for _, good := range []string{"a", "my lucky seed", `<b>"'`, strings.Repeat("福", 64)} {
		assert.NoError(t, fair.CheckClientSeed(good))
	}
	for bad, cause := range map[string]string{
		"": "1 to 64", strings.Repeat("a", 65): "found 65", "a ": "space", " a": "space", "a\n": "printed", "a\u202eb": "printed", "a\u00a0b": "printed", "\xff": "printed",
	} {
		assert.ErrorContains(t, fair.CheckClientSeed(bad), cause)
	}
}
