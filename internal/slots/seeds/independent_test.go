package seeds_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// screenGame has a paytable with further keys. It seldom wins, so that most rounds are one command, and has an ante on other reels.
func screenGame(keys string) catalog.Files {
	reels := func(length int) string {
		var strips []string
		for col := range 5 {
			var strip []string
			for i := range length + 7*col {
				strip = append(strip, fmt.Sprintf(`"%c"`, 'A'+(i*i+col+i/3)%8))
			}
			strips = append(strips, "["+strings.Join(strip, ",")+"]")
		}
		return "[" + strings.Join(strips, ",") + "]"
	}
	return catalog.Files{
		Paytable: fmt.Appendf(nil, `{"gameId": %q, "version": 1, "symbols": ["wild", "A", "B", "C", "D", "E", "F", "G", "H"], "pays": {"A": {"5": 100}},
			"paylines": [[0, 0, 0, 0, 0]], "betModes": {"ante": {"cost": 200}}, %s}`, testbed.Name(), keys),
		Strips: fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": %s, "modes": {"ante": {"reels": %s}}}}}`, reels(31), reels(200)),
	}
}

// saveSeed reveals a player's seed, and saves its math and its records as a verifier's arguments.
func saveSeed(t *testing.T, f *fixture.Fixture, p *fixture.Player) (args []string) {
	dir := t.TempDir()
	seed, err := f.Seeds().Reveal(t.Context(), p.ID, p.Commitment, nil)
	require.NoError(t, err)
	for name, fingerprint := range map[string]fair.Hex{"paytable.json": seed.Paytable, "strips.json": seed.Strips} {
		file, err := f.Seeds().Published(t.Context(), fingerprint)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), file, 0o600))
	}
	args = []string{dir}
	for from := int64(1); from <= seed.Rounds; {
		rounds, err := history.History{DB: f.DB}.FairRounds(t.Context(), seed, from, history.RoundsPerRecord)
		require.NoError(t, err)
		record, err := json.Marshal(fair.Record{Format: fair.Version, Seed: seed.Seed, Rounds: rounds})
		require.NoError(t, err)
		args = append(args, filepath.Join(dir, fmt.Sprint(from, ".json")))
		require.NoError(t, os.WriteFile(args[len(args)-1], record, 0o600))
		from += int64(len(rounds))
	}
	return args
}

func TestVerifierWrittenFromTheManualAgreesOnTenThousandRounds(t *testing.T) {
	const playersPerGame, roundsEach = 5, 500
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	f.BeProvablyFair()
	var players []*fixture.Player
	for _, keys := range []string{
		`"grid": {"rows": 3, "cols": 5}`,
		`"grid": {"rows": 4, "cols": 5}, "large": {"reels": [4, 2, 3], "rows": 3}, "wildReels": [5]`,
		`"grid": {"rows": 6, "cols": 5, "heights": {"2": 5, "6": 1, "3": 2}}, "wildReels": [2]`,
		`"grid": {"rows": 4, "cols": 5, "heights": [2, {"1": 1, "4": 3}, {"3": 9}, {"2": 1, "3": 1}, 4]}`,
	} {
		game, err := f.Catalog.AddGame(t.Context(), testbed.Author, screenGame(keys), catalog.GameOptions{Mode: catalog.Fixed})
		require.NoError(t, err)
		for i := range playersPerGame {
			p := f.Admit(game.ID, 1_000_000)
			p.AutoSettle = true
			p.ChooseSeed(fmt.Sprint("种子 ", i))
			players = append(players, p)
		}
	}
	var playing sync.WaitGroup
	for _, p := range players {
		playing.Go(func() {
			for i := range roundsEach {
				spin := protocol.Spin{ReqID: fmt.Sprint(i), Bet: money.Amount(100 << (i % 2)), Mode: []string{"", "ante"}[i%2], Commitment: p.Commitment}
				reply, err := p.Send(spin)
				if step, _ := reply.(protocol.Step); err == nil && !step.Final {
					_, err = p.Send(protocol.Ack{Round: step.Round})
				}
				if !assert.NoError(t, err) {
					return
				}
			}
		})
	}
	playing.Wait()

	node := testbed.Node(t)
	verify := func(args []string) string {
		output, _ := exec.CommandContext(t.Context(), node, append([]string{"../../../web/verifier/independent.js"}, args...)...).CombinedOutput()
		return string(output)
	}
	var args []string
	for _, p := range players {
		args = saveSeed(t, f, p)
		assert.JSONEq(t, fmt.Sprintf(`{"checked": %d, "faults": []}`, roundsEach), verify(args))
	}
	record, err := os.ReadFile(args[1])
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(args[1], []byte(strings.Replace(string(record), `"grid":[["`, `"grid":[["x`, 1)), 0o600))
	assert.Contains(t, verify(args), "screen")
}
