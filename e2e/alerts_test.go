package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/slotd/slotd/internal/dev/cluster"
)

// trouble is something that happens to slotd, and the alert that it must raise.
type trouble struct {
	alert string
	// says is part of the alert's summary, in which {id} is the merchant's.
	says string
	// cause returns what mends it, or nil if only staff or time could.
	cause func(scene) (mend func())
}

// scene is a new merchant in a world of two nodes, which Prometheus watches.
type scene struct {
	*casino
	prometheus     prometheus
	server, worker *cluster.Node
}

// troubles has one for each alternative of each alert. Those of a group share a world, one after another.
var troubles = map[string][]trouble{
	"merchants": {
		{"SlotdCashoutsSlow", "not getting their money back", cashoutArrivesLate}, // First, since other cash-outs would lower the median.
		{"SlotdTransferStuck", "A cashout of merchant {id} has", merchantIsDownForWeeks},
		{"SlotdCreditRejected", "Merchant {id} is refusing", merchantRejectsACredit},
		{"SlotdTransferContradicted", "contradicts", resolutionWasMistaken},
		{"SlotdBreakerOpen", "Merchant {id} is not answering", merchantFailsManyPlayers},
		{"SlotdBreakerOpen", "Merchant {id} is not answering", nobodyProbesABreaker},
	},
	"play": {
		{"SlotdSeamlessCallsFailing", "bet calls to merchant {id} get", seamlessWalletFails},
		{"SlotdCommandsSlow", "over half a second", seamlessWalletIsSlow},
		{"SlotdCommandsFailing", "unknown outcome", roundsCannotCommit},
		{"SlotdWaterLevelAdrift", "level of blank_", hugeBetIsLost},
		{"SlotdTableDrifted", "stingy calm.mid is", tableNeverPays},
	},
	"servers": {
		{"SlotdTransfersHeld", "on hold", operatorHoldsTransfers},
		{"SlotdPresenceUntrusted", "cannot be trusted", centrifugoDies},
		{"SlotdServerDown", "cannot reach redis", redisDies},
		{"SlotdRoleMissing", "No worker", func(s scene) func() { return s.kill(s.worker) }},
		{"SlotdRoleMissing", "no admin", func(s scene) func() { return s.kill(s.server) }},
		{"SlotdCashoutsSlow", "not getting their money back", nobodyDrainsAWallet},
		{"SlotdCompetitionOverdue", "not being settled", nobodyEndsATournament},
	},
	"loops": {
		{"SlotdLoopStalled", "the outbox loop", outboxCannotCommit},
		{"SlotdLoopStalled", "the uploads loop", uploadsNeverFinishATurn},
		{"SlotdReportsBehind", "behind", outboxIsOld},
	},
	"features": {
		{"SlotdAwardStuck", "undelivered", goodsAreNotConfirmed},
		{"SlotdBetLate", "for its decision", providerIsMute},
		{"SlotdBetsUnsettled", "not being settled", nobodySettlesAResult},
		{"SlotdBetsUnsettled", "or paid", returnWaitsForAStuckCashout},
		{"SlotdBetsUnsettled", "or paid", payoutCannotCommit},
		{"SlotdOddsFeedDown", "silent", producerFallsSilent},
		{"SlotdResultDisputed", "disagree", producersDisagree},
		{"SlotdErasuresUnredacted", "slotd redact", func(s scene) func() { s.launched("ann").merchantAction("erase").OK(); return nil }},
	},
}

// shippedAlerts returns each one's expression.
func shippedAlerts(t *testing.T) map[string]string {
	var file struct {
		Groups []struct {
			Rules []struct{ Alert, Expr string }
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(readText(t, alertsFile)), &file))
	alerts := map[string]string{}
	for _, group := range file.Groups {
		for _, r := range group.Rules {
			alerts[r.Alert] = r.Expr
		}
	}
	return alerts
}

func TestEachAlternativeOfEachAlertHasATrouble(t *testing.T) {
	alternatives, caused := map[string]int{}, map[string]int{}
	for name, expression := range shippedAlerts(t) {
		alternatives[name] = len(regexp.MustCompile(`\sor\s`).Split(expression, -1))
	}
	for _, group := range troubles {
		for _, tr := range group {
			caused[tr.alert]++
		}
	}
	assert.Equal(t, alternatives, caused)
}

func TestEveryAlertFiresOnItsTrouble(t *testing.T) {
	t.Parallel()
	for name, group := range troubles {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, cluster.Options{TapSQL: true, Nodes: [][]string{{"lobby", "game", "admin"}, {"worker"}}})
			p := w.startPrometheus(t)
			for _, tr := range group {
				t.Run(tr.alert, func(t *testing.T) { tr.check(scene{w.casino(t), p, w.Nodes[0], w.Nodes[1]}) })
			}
		})
	}
}

func (tr trouble) check(s scene) {
	says := strings.ReplaceAll(tr.says, "{id}", fmt.Sprint(s.ID))
	await := func(what string, holds func(quickened, shipped rule) bool) {
		since := time.Now()
		eventually(s.t, tr.alert+" "+what, func() bool {
			rules := s.prometheus.rules(s.t)
			return rules[quick+tr.alert].Evaluated.After(since) && holds(rules[quick+tr.alert], rules[tr.alert])
		})
	}
	awaitQuiet := func() {
		// A scrape that fails would silence most alerts too.
		s.prometheus.await(s.t, "min(min_over_time(up[3s])) == 1")
		await("is quiet", func(quickened, _ rule) bool { return quickened.State == "inactive" })
	}

	awaitQuiet()
	mend := tr.cause(s)
	await("fires, and says "+says, func(quickened, shipped rule) bool {
		return quickened.raises(says, "firing") && shipped.raises(says, "pending", "firing")
	})
	if mend != nil {
		mend()
		awaitQuiet()
	}
}

// It runs alone, since beside the other tests commands can be slow, and an alert rightly says so.
func TestNoAlertIsEvenPendingWhilePlayGoesWell(t *testing.T) {
	w := ownWorld(t, cluster.Options{Host: shared.Stack})
	p, day := w.startPrometheus(t), w.newDay(t)
	eventually(t, "every alert is quiet while its series move", func() bool {
		day.pass()
		// Without these, a rate would be quiet for want of anything to measure.
		for _, name := range []string{"slotd_command_seconds_count", "slotd_wallet_call_seconds_count", "slotd_cashout_delay_seconds_count"} {
			if len(p.query(t, "sum(rate("+name+"["+quickRange+"])) > 0", false)) == 0 {
				return false
			}
		}
		rules := p.rules(t)
		for name := range shippedAlerts(t) {
			if state := rules[quick+name].State; state != "inactive" {
				t.Log(name, "is", state)
				return false
			}
		}
		return true
	})
}
