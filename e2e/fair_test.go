package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (w *world) fairCasino(t *testing.T) *casino {
	t.Helper()
	c := w.casino(t)
	require.NoError(t, w.SetMarket(t.Context(), c.Merchant, catalog.Market{FixedRTP: true, ProvablyFair: true}))
	return c
}

// seededDevice is a connection whose player has chosen a seed.
type seededDevice struct {
	*device
	seeds *bot.SeedKeeper
}

func (p *player) joinWithSeed(game ids.Game) seededDevice {
	p.t.Helper()
	launch, err := p.Launch(p.t.Context(), p.name, string(game))
	require.NoError(p.t, err)
	keeper := &bot.SeedKeeper{SeedClient: bot.SeedClientOf(launch)}
	require.NoError(p.t, keeper.Renew(p.t.Context()))
	return seededDevice{p.enter(keeper.Token), keeper}
}

// playRound plays one to its end, which must have the given counter, and returns its first step.
func (d seededDevice) playRound(reqID string, counter int64) bot.Step {
	d.t.Helper()
	var reply bot.Reply
	eventually(d.t, "the wallet answers", func() bool {
		reply = d.must(d.seeds.Spin(d.t.Context(), d.Conn, protocol.Spin{ReqID: reqID, Bet: 100}))
		return reply.Reason != protocol.ReasonWalletUnavailable
	})
	require.Empty(d.t, reply.Reason)
	assert.Equal(d.t, counter, reply.Counter)
	d.finish(reply.Step)
	return reply.Step
}

// verify reveals a seed, which must have drawn so many rounds, all of them true.
func (d seededDevice) verify(notes fair.Notes, rounds int64) {
	d.t.Helper()
	proof, err := d.seeds.Prove(d.t.Context(), notes.Commitment)
	require.NoError(d.t, err)
	report, err := proof.Check(notes)
	require.NoError(d.t, err)
	assert.Empty(d.t, report.Faults)
	assert.Equal(d.t, rounds, report.Checked)
}

func saveFile(t *testing.T, dir, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// It has a world of its own, since retiring and resealing take in every merchant's seeds.
func TestSeedsAreVerifiedRetiredAndResealedByTheCommands(t *testing.T) {
	w := newWorld(t, cluster.Options{})
	c := w.fairCasino(t)
	game := c.game(testbed.Dice)
	d := c.player("ann", 10_000).joinWithSeed(game)
	for counter := range int64(3) {
		d.playRound(fmt.Sprint("round-", counter), counter+1)
	}

	t.Run("verify", func(t *testing.T) { verifyAsAPlayer(&casino{c.Merchant, t, w}, game, d.seeds) })

	d.playRound("after the reveal", 1)
	out, err := w.Run(t.Context(), "seeds", "retire", "--by", "olga", "--reason", "a leak")
	require.NoError(t, err)
	assert.Contains(t, string(out), "Seeds retired: 2.", "the active one and the next")
	retired := d.must(d.SendSpin(t.Context(), protocol.Spin{ReqID: "retired", Bet: 100, Commitment: d.seeds.Commitment}))
	assert.Equal(t, protocol.ReasonSeedChanged, retired.Reason)
	d.playRound("after the retirement", 1)
	d.verify(d.seeds.Chosen[1], 1)

	const setting = "SLOTD_SECRETS_KEY"
	newKey := rand.Text() + rand.Text()
	require.NoError(t, w.Nodes[0].Stop())
	w.Settings[setting] = newKey + "," + w.Settings[setting]
	out, err = w.Run(t.Context(), "merchant", "reseal")
	require.NoError(t, err)
	assert.Contains(t, string(out), "Seeds sealed under the first key: 2.")
	w.Settings[setting] = newKey
	require.NoError(t, w.Nodes[0].Start(t.Context()))
	d.playRound("under the new key", 2)
	d.verify(d.seeds.Chosen[2], 2)
	d.playRound("with the seed that was next", 1)
	d.verify(d.seeds.Chosen[3], 1)
}

// verifyAsAPlayer saves the files of an active seed that has drawn three rounds, and gives them to "slotd verify".
func verifyAsAPlayer(c *casino, game ids.Game, keeper *bot.SeedKeeper) {
	t, dir, notes := c.t, c.t.TempDir(), keeper.Chosen[0]
	save := func(name, path string) string {
		status, answer := c.get(keeper.Token, path)
		require.Equal(t, http.StatusOK, status, answer)
		return saveFile(t, dir, name, []byte(answer))
	}
	post := func(path, body string) {
		status, answer := c.world.post(t, path, http.Header{"Authorization": {"Bearer " + keeper.Token}}, body)
		require.Equal(t, http.StatusOK, status, answer)
	}
	active, recordPath := read[seeds.State](c, keeper.Token, "/seeds").Active, fmt.Sprint("/seed_record?commitment=", notes.Commitment)
	save("paytable.json", fmt.Sprint("/math/", active.Paytable))
	save("strips.json", fmt.Sprint("/math/", active.Strips))
	secret := save("secret.json", recordPath)
	post("/seeds", fmt.Sprintf(`{"commitment": %q, "clientSeed": %q}`, notes.Commitment, notes.ClientSeed)) // A repeat, which changes nothing.
	post("/reveal_seed", fmt.Sprintf(`{"commitment": %q}`, notes.Commitment))
	whole := save("record.json", recordPath)

	edited := func(name string, edit func(*fair.Record)) string {
		record := read[fair.Record](c, keeper.Token, recordPath)
		edit(&record)
		text, err := json.Marshal(record)
		require.NoError(t, err)
		return saveFile(t, dir, name, text)
	}
	otherMath, files := t.TempDir(), testbed.Blank.Files(t, game)
	saveFile(t, otherMath, "paytable.json", files.Paytable)
	saveFile(t, otherMath, "strips.json", files.Strips)

	noted := strings.Fields(fmt.Sprint("--whole --rounds 3 --commitment ", notes.Commitment, " --client-seed ", notes.ClientSeed))
	for _, test := range []struct {
		record, math string
		exit         int
		says         string
	}{
		{whole, dir, 0, "3 of the seed's 3, which bet 300"},
		{edited("win.json", func(r *fair.Record) { r.Rounds[1].Win++ }), dir, 1, "FAULT: round 2 paid"},
		{edited("short.json", func(r *fair.Record) { r.Rounds = r.Rounds[:2] }), dir, 1, "FAULT: round 3 is missing"},
		{whole, otherMath, 1, "it was played on other math"},
		{secret, dir, 1, "not revealed yet"},
	} {
		exit, stdout, stderr := slotd(t, cluster.Environment(), append([]string{"verify", test.record, "--math", test.math}, noted...)...)
		assert.Equal(t, test.exit, exit, stdout+stderr)
		assert.Contains(t, stdout+stderr, test.says)
		assert.Equal(t, strings.HasPrefix(test.says, "FAULT"), strings.Contains(stdout, "FAULT"), "only a false record is accused: %s", stdout)
	}
}
