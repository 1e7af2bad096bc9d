package e2e

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// The client shows each of Saga's seven steps for a second, which is longer than a connection lasts that answers no ping.
func TestTheDocumentedNodeClientWaitsForItsDepositAndPlaysARound(t *testing.T) {
	c := newWorld(t, cluster.Options{}).casino(t) // The shared cluster pings too seldom to show that.
	p, game := c.player("ann", 1000), c.game(testbed.Saga, "--bets", "100,200")
	ctx, cancel := context.WithTimeout(t.Context(), waitLimit)
	defer cancel()

	// Node 20 has its WebSocket only with this flag.
	client := exec.CommandContext(ctx, testbed.Node(t), "--experimental-websocket", documentedClient(t), p.name, string(game))
	client.Env = append(os.Environ(), "SLOTD_PUBLIC_URL="+c.world.URL, fmt.Sprint("MERCHANT_ID=", c.ID), "REQUEST_SECRET="+string(c.RequestSecret))
	var complaints strings.Builder
	client.Stderr = &complaints
	output, err := client.StdoutPipe()
	require.NoError(t, err)

	c.SetFault(cluster.Down)
	require.NoError(t, client.Start())
	var printed []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		printed = append(printed, lines.Text())
		c.SetFault(nil)
	}
	err = client.Wait()
	require.NoError(t, err, "%q\n%s", printed, complaints.String())

	assert.Equal(t, []string{
		"retry",
		"step 0 wins 100", "step 1 wins 600", "step 2 wins 0", "step 3 wins 200", "step 4 wins 0", "step 5 wins 200", "step 6 wins 0",
		"balance 2000",
	}, slices.Compact(printed))
	p.awaitCashedOut(2000)
}

// documentedClient saves the page's program, and returns its file.
func documentedClient(t *testing.T) string {
	program := regexp.MustCompile("(?s)```js\n(.*?)```").FindStringSubmatch(readText(t, "../docs/integrate/node-client.md"))
	require.NotNil(t, program, "the page has no program")
	assert.LessOrEqual(t, strings.Count(program[1], "\n"), 30, "the manual promises 30 lines")
	file := filepath.Join(t.TempDir(), "client.mjs")
	require.NoError(t, os.WriteFile(file, []byte(program[1]), 0o600))
	return file
}
