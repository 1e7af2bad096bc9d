package engine_test

import (
	"crypto/sha256"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// The values in this file stand for what is already in databases. If one no
// longer matches, repair the code: do not update the value.

func TestStoredSeedsDrawTheSameRoundsFromAnyGoroutine(t *testing.T) {
	game, err := engine.Load(testdata(t, "tiny_draw"))
	require.NoError(t, err)
	table := midTable(t, game)

	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			hash := sha256.New()
			for n := range uint64(1000) {
				for _, s := range table.Draw(seed(n), 100).Steps {
					_, _ = fmt.Fprintln(hash, uint8(s.Phase), s.FreeNo, s.FreeTotal, s.Grid, string(mustJSON(s.Wins)), s.Multiplier, s.Win, s.Jackpot)
				}
			}
			assert.Equal(t, "c9499070917294c8dcd744ad3638f84e0d3b9457ef1112e7e1d8fe602e399387", fmt.Sprintf("%x", hash.Sum(nil)))
		})
	}
	wg.Wait()
}

func TestStoredFingerprintsStayTheSame(t *testing.T) {
	game, err := engine.Load(testdata(t, "tiny_draw"))
	require.NoError(t, err)
	paytable, strips := game.Fingerprints()
	assert.Equal(t, "3ea22803ee29f82936c930df6e0e1556f5d51f93c6aeac4c3753794270190b60", fmt.Sprintf("%x", paytable))
	assert.Equal(t, "d1ec71c4ec8ac138f20b07edf8463639d4d55f9dbf6788dd02427a53cf779d06", fmt.Sprintf("%x", strips))
}
