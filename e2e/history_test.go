package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

var historyDir = flag.String("save-histories", "", "a folder in which to save workflow histories for the replay test")

// machineNames is the fields that name the machine or the build.
var machineNames = regexp.MustCompile(`"(identity|buildId|binaryChecksum|workerInstanceKey)":\s*"[^"]*"|"name":\s*"[^"]*:[0-9a-f-]{36}"`)

// keepHistory checks that a history holds no secret, and saves it if that was asked for.
func keepHistory(t *testing.T, w workflow, name string, flags ...string) {
	t.Helper()
	exported, decoded := w.history(flags...)
	require.Contains(t, decoded, `"ActivityType":`, "the payloads were decoded")
	require.NoError(t, w.world.checkForSecrets("the history of "+w.id, []byte(decoded)))
	if *historyDir == "" {
		return
	}
	saved := jsontext.Value(machineNames.ReplaceAllStringFunc(exported, func(field string) string {
		return regexp.MustCompile(`^"\w+"`).FindString(field) + `:"test"`
	}))
	require.NoError(t, saved.Compact())
	require.NoError(t, os.MkdirAll(*historyDir, 0o750))
	require.NoError(t, os.WriteFile(filepath.Join(*historyDir, name+".json"), append(saved, '\n'), 0o600))
}

func TestHistoriesHoldNoSecret(t *testing.T) {
	c := newCasino(t)
	keep := func(id, name string) {
		t.Helper()
		c.world.awaitWorkflowEnd(t, id)
		keepHistory(t, workflow{c, id}, name)
	}
	game, calm, unlucky := c.game(testbed.Saga), c.player("ann", 1000), c.player("bob", 100)

	d := calm.join(game)
	keep("credit-"+calm.column("transfer", "id"), "credit_done")
	d.Close()
	calm.awaitMissing()
	d = calm.join(game)
	keep("cashout-"+calm.column("session", "id"), "cashout_player_back")
	d.Close()
	calm.awaitCashedOut(1000)
	keep("cashout-"+calm.column("session", "id"), "cashout_done")

	c.SetFault(cluster.Once(merchant.Debit, cluster.Down))
	d = unlucky.join(game)
	keep("credit-"+unlucky.column("transfer", "id"), "credit_handed_over")
	keep("transfer-"+unlucky.column("transfer", "id"), "retry_by_itself")
	d.spin("a", 100)
	d.Close()
	unlucky.awaitCashedOut(0)
	keep("cashout-"+unlucky.column("session", "id"), "cashout_empty")

	c.SetFault(cluster.Once(merchant.Credit, cluster.Down))
	unlucky.ageRounds()
	unlucky.awaitRounds("timed_out")
	unlucky.awaitCashedOut(1100)
	keep("settle-"+unlucky.column("round", "id"), "settle_away")
	keep("cashout-"+unlucky.column("session", "IF(reason = 'payment', id, NULL)"), "cashout_handed_over")
}
