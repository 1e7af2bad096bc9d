package e2e

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/chaos"
	"github.com/slotd/slotd/internal/dev/cluster"
)

func TestShortChaosRunFiresEveryFaultAndFindsNothing(t *testing.T) {
	// A race in any of its processes ends that process, which the run reports.
	environment := append(cluster.Environment(), "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	run := exec.CommandContext(t.Context(), raceBinary, "chaos", "--seed", "1", "--for", "63s", "--players", "8", "--json")
	var stdout, stderr bytes.Buffer
	run.Env, run.Stdout, run.Stderr = environment, &stdout, &stderr
	// It is not parallel: its stack fills two cores, and on less no ticket reaches the provider before its deadline.
	require.NoError(t, run.Run(), "%s\n%s", &stdout, &stderr)

	var report chaos.Report
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &report))
	assert.Empty(t, report.Violations)
	assert.Len(t, report.Faults, 45)
	assert.Positive(t, report.Checked["transfers"])
	for _, paid := range []string{"gifts", "tournamentPrizes", "boardRewards", "draws", "freezes", "roundsEndedWithoutAck", "freeRounds", "topUps", "demoRounds", "seamlessRounds", "betsRolledBack", "betsOvertaken"} {
		assert.Positive(t, report.Checked[paid], paid)
	}
	for _, played := range []string{"roundsOf:moon_bakery", "roundsOf:amber_express", "roundsInMode:buy", "roundsInMode:ante", "modesRefused", "stepsWithExtras"} {
		assert.Positive(t, report.Checked[played], played)
	}
	for _, betting := range []string{"bets", "betsLive", "betsAccumulators", "corrections", "debts", "ticketsCancelled", "cancelsRefused"} {
		assert.Positive(t, report.Checked[betting], betting)
	}
	for _, proved := range []string{"fairRounds", "fairRoundsInMode", "fairFreeRounds", "seedsChanged", "seedChangesRefused", "seedsRetired", "seedsVerified"} {
		assert.Positive(t, report.Checked[proved], proved)
	}
	assert.Positive(t, report.Checked["restored:lost_stay"])
	assert.Positive(t, report.Checked["restored:lost_rounds"])
	assert.Positive(t, report.Checked["erasures"])
	assert.Positive(t, report.Checked["roundsWithStepsDropped"])
	assert.Equal(t, 9, report.Checked["statements"], "one for each currency of each merchant")
}
