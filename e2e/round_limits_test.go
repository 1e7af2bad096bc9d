package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

func (c *casino) addFiles(files catalog.Files) error {
	c.t.Helper()
	dir := c.t.TempDir()
	require.NoError(c.t, os.WriteFile(filepath.Join(dir, "paytable.json"), files.Paytable, 0o600))
	require.NoError(c.t, os.WriteFile(filepath.Join(dir, "strips.json"), files.Strips, 0o600))
	_, err := c.world.Run(c.t.Context(), "game", "add", dir)
	return err
}

func TestGameAddRefusesTooLargeARoundWithTheCause(t *testing.T) {
	c := newCasino(t)
	assert.ErrorContains(t, c.addFiles(testbed.Flood(ids.Game(uniqueName("flood")), 5000)), "the limit is 16 MiB")
}

func TestLongRoundIsReplayedWholeAndItsLastStepSaysThatTheCapCutIt(t *testing.T) {
	c := newCasino(t)
	game, p := ids.Game(uniqueName("capped")), c.player("ann", 1000)
	// A step of 100 and one of 600, then free spins of two steps and 200 each. The 51st is paid half.
	files := testbed.Capped(t, game, 10_800)
	files.Paytable = []byte(strings.Replace(string(files.Paytable), `"spins": 2`, `"spins": 60`, 1))
	require.NoError(t, c.addFiles(files))
	pass := p.token(game)
	d := c.enter(pass)
	var seen []protocol.Step
	for reply := d.spin("a", 100); !reply.Settled; reply = d.ack(reply.Step) {
		seen = append(seen, reply.Step)
		require.Equal(t, !reply.HasNext, reply.Capped)
	}
	require.Len(t, seen, 104)
	last := seen[len(seen)-1]
	assert.EqualValues(t, 100, last.StepWin)

	path := fmt.Sprint("/replay?roundId=", last.Round)
	assert.Equal(t, seen, read[history.Replay](c, pass, path).Steps)
	_, answer := c.get(pass, path)
	assert.Equal(t, 1, strings.Count(answer, `"capped"`), "other steps leave it out")

	for i := range seen {
		seen[i].Balance = 0
	}
	round := apitest.BodyAs[office.Round](sharedOperator(t, staff.Viewer).Get(fmt.Sprint("/rounds/", last.Round)))
	assert.Equal(t, seen, round.Steps)
	assert.Empty(t, round.Difference)

	for i := range seen {
		seen[i].ReqID = ""
	}
	_, ticket, _ := strings.Cut(apitest.BodyAs[token.Link](c.merchantAPI("replay_link", object{"roundId": last.Round})).URL, "#replay=")
	assert.Equal(t, seen, read[history.Replay](c, ticket, "/shared_replay").Steps)
}
