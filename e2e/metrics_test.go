package e2e

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// metrics scrapes every node.
func (w *world) metrics(t *testing.T) string {
	var all strings.Builder
	for _, node := range w.Nodes {
		status, text := fetch(t, http.MethodGet, "http://"+node.Address("admin")+"/metrics", http.Header{}, "")
		require.Equal(t, http.StatusOK, status, text)
		all.WriteString(text)
	}
	return all.String()
}

func readText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestMetricsAlertsAndTheirDocsAgree(t *testing.T) {
	c := newCasino(t)
	d := c.player("bob", 1000).join("fortune_ox")
	d.finish(d.spin("a", 20).Step)
	d.Close()
	eventually(t, "bob is home", func() bool { return len(c.Calls("bob")) == 2 })
	c.stuckCashout(cluster.RejectCredits)
	seamless := c.world.casino(t)
	seamless.setWalletKind(merchant.SeamlessWallet)
	seamless.player("ann", 1000).join("fortune_ox").Close()

	scraped := c.world.metrics(t)
	stuck := fmt.Sprintf(`kind="cashout",merchant="%d",state="rejected"} `, c.ID)
	backlog := `{currency="USD",` + stuck
	for _, pattern := range []string{
		`slotd_transfers` + backlog + `1\n`,
		`slotd_transfers_amount` + backlog + `1250\n`,
		`slotd_transfers_oldest_seconds` + backlog + `1\.81\d+e\+06\n`, // Three weeks.
		`slotd_transfer_attempts_total{` + stuck + `[1-9]`,
		`slotd_command_seconds_count{command="round_spin",outcome="answered"} [1-9]`,
		fmt.Sprintf(`slotd_wallet_call_seconds_count{action="balance",merchant="%d",outcome="done"} [1-9]`, seamless.ID),
		`slotd_connect_seconds_count{outcome="admitted"} [1-9]`,
		`slotd_cashout_delay_seconds_count [1-9]`,
		`slotd_loop_heartbeat_timestamp_seconds{loop="sweeper"} 1\.\d+e\+09`,
		`slotd_server_up{server="mysql"} 1`,
	} {
		assert.True(t, regexp.MustCompile(pattern).MatchString(scraped), pattern)
	}

	alerts, runbook, reference := readText(t, alertsFile), readText(t, "../docs/operate/runbook.md"), readText(t, "../docs/operate/monitoring.md")
	for _, name := range regexp.MustCompile(`slotd_\w+`).FindAllString(alerts+reference, -1) {
		assert.True(t, regexp.MustCompile(`\n(# TYPE )?`+name+`[ {]`).MatchString(scraped), "%s is not exported", name)
	}
	for _, match := range regexp.MustCompile(`# TYPE (slotd_\w+)`).FindAllStringSubmatch(scraped, -1) {
		assert.True(t, strings.Contains(reference, "`"+match[1]+"`"), "%s is not documented", match[1])
	}
	for _, match := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(alerts, -1) {
		assert.True(t, strings.Contains(runbook, "\n### "+match[1]+"\n"), "%s has no runbook entry", match[1])
	}
	status, _ := fetch(t, http.MethodGet, c.world.URL+"/metrics", http.Header{}, "")
	assert.Equal(t, http.StatusNotFound, status, "the public listener has no metrics")
}
