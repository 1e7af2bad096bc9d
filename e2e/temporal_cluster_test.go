//go:build cluster

package e2e

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// temporalTools is where "make test-cluster" builds the server and its schema tool.
const temporalTools = "../bin/temporal"

// temporalCluster is Temporal's real server, as three processes on the cluster's MySQL.
type temporalCluster struct {
	t        *testing.T
	mysql    *mysql.Config
	frontend string            // Its port.
	doomed   *devstack.Process // One of the two history nodes.
}

func freePort(t *testing.T) string {
	listener, err := devstack.Listen(0)
	require.NoError(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	require.NoError(t, err)
	return port
}

// replace puts the cluster in the place of the cluster's development server.
func (c *temporalCluster) replace(r *cluster.Cluster) error {
	r.Temporal.Kill()
	c.createSchema(r, "temporal")
	c.createSchema(r, "visibility")
	c.frontend = freePort(c.t)
	c.doomed = c.start("history")
	// Nodes that start together on an empty database race to set it up, and all but one exit.
	eventually(c.t, "the cluster has begun", func() bool {
		return testbed.Get[int](c.t, r.DB, `SELECT COUNT(*) FROM temporal.cluster_membership`) > 0
	})
	c.start("history")
	c.start("frontend", "matching", "worker")

	r.Temporal.Addr = "127.0.0.1:" + c.frontend
	r.Settings["SLOTD_TEMPORAL_ADDRESS"] = r.Temporal.Addr
	w := &world{Cluster: r}
	for _, command := range []string{"operator namespace create --namespace default", "workflow list"} {
		eventually(c.t, command, func() bool {
			_, err := w.temporal(c.t, strings.Fields(command)...)
			return err == nil
		})
	}
	return nil
}

func (c *temporalCluster) createSchema(r *cluster.Cluster, name string) {
	dsn, err := r.MySQL.CreateDatabase(c.t.Context(), name)
	require.NoError(c.t, err)
	c.mysql, err = mysql.ParseDSN(dsn)
	require.NoError(c.t, err)
	host, port, err := net.SplitHostPort(c.mysql.Addr)
	require.NoError(c.t, err)
	for _, step := range []string{"setup-schema --version 0.0", "update-schema --schema-name mysql/v8/" + name} {
		tool := exec.CommandContext(c.t.Context(), temporalTools+"/sql", strings.Fields(step)...)
		tool.Env = []string{"SQL_PLUGIN=mysql8", "SQL_HOST=" + host, "SQL_PORT=" + port, "SQL_USER=root", "SQL_PASSWORD=" + c.mysql.Passwd, "SQL_DATABASE=" + name}
		out, err := tool.CombinedOutput()
		require.NoError(c.t, err, "%s", out)
	}
}

func (c *temporalCluster) start(services ...string) *devstack.Process {
	template, err := os.ReadFile("temporal/node.yaml")
	require.NoError(c.t, err)
	known := map[string]string{"mysql": c.mysql.Addr, "password": c.mysql.Passwd, "frontend": c.frontend}
	dir := c.t.TempDir()
	config, log := filepath.Join(dir, "node.yaml"), filepath.Join(dir, "log")
	require.NoError(c.t, os.WriteFile(config, []byte(os.Expand(string(template), func(name string) string { return cmp.Or(known[name], freePort(c.t)) })), 0o600))

	args := []string{"--config-file", config, "--allow-no-auth", "start"}
	for _, service := range services {
		args = append(args, "--service", service)
	}
	process, err := devstack.StartProcess(devstack.Command{Name: fmt.Sprint(services), Path: temporalTools + "/server", Args: args, Env: []string{}, LogFile: log})
	require.NoError(c.t, err)
	c.t.Cleanup(func() {
		process.Kill()
		if text, _ := os.ReadFile(log); c.t.Failed() {
			c.t.Logf("%s: %s", services, text[max(0, len(text)-3000):])
		}
	})
	return process
}

func TestOnARealCluster(t *testing.T) {
	servers := &temporalCluster{t: t}
	w := ownWorld(t, cluster.Options{Prepare: servers.replace})

	t.Run("a visit", func(t *testing.T) {
		c := w.casino(t)
		p := c.player("ann", 1000)
		d := p.join(c.game(testbed.Saga))
		d.finish(d.spin("a", 100).Step)
		d.Close()
		p.awaitCashedOut(2000)
		w.awaitWorkflowEnd(t, "cashout-"+p.column("session", "IF(status = 'cashed_out', id, NULL)"))
	})

	t.Run("a stuck transfer", func(t *testing.T) {
		c := w.casino(t)
		s := c.stuckCashout(cluster.Say("<html>"))
		eventually(t, "it is listed", func() bool {
			s.signal("retry") // The attributes may be newer than its last try.
			list, _ := w.temporal(t, "workflow", "list", "--query", fmt.Sprint("SlotdMerchant = ", c.ID))
			return strings.Contains(list, s.id)
		})
		_, err := w.temporal(t, "workflow", "update", "execute", "--workflow-id", s.id, "--name", "resolve",
			"--input", `{"by":"olga","reason":"they rang","outcome":"done","amount":1250}`)
		require.NoError(t, err)
		s.player.awaitCashedOut(1250)
	})

	t.Run("a storm that loses a history node", func(t *testing.T) {
		const players = 200
		c := w.casino(t)
		crowd := bench.Gather(t.Context(), c.Client, "fortune_ox", bench.NewNames(players), false)
		over := make(chan struct{})
		go func() {
			defer close(over)
			crowd.Storm(t.Context())
		}()
		admitted := func() int {
			return testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM transfer WHERE merchant_id = ? AND status = 'done'`, c.ID)
		}
		eventually(t, "the first are in", func() bool { return admitted() > 0 })
		servers.doomed.Kill()
		require.Less(t, admitted(), players, "the storm was over before the kill")
		<-over

		v := crowd.Leave(t.Context(), time.Second)
		assert.Empty(t, v.FirstErrors)
		assert.Equal(t, players, v.Balanced)
		t.Logf("the last admission took %.1f s and the last cash-out %.1f s; the page would have turned %d away", v.Connect.MaxMs/1000, v.Cashout.MaxMs/1000, v.TurnedAway)
	})
}
