package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bench/suite"
	"github.com/slotd/slotd/internal/dev/cluster"
)

// The copying is SQL of its own, which a change to the schema or to the audit could leave behind.
func TestCopiedHistoryPassesTheAuditAndCanBePlayedOn(t *testing.T) {
	t.Parallel()
	args := "bench suite --only history --players 2 --runs 1 --for 200ms --warm-up 0s --few-rounds 400 --many-rounds 1000 --json"
	exit, stdout, stderr := slotd(t, cluster.Environment(), strings.Fields(args)...)
	require.Zero(t, exit, stdout+stderr)

	var results []suite.Result
	require.NoError(t, json.Unmarshal([]byte(stdout), &results))
	figures := results[0].Figures
	audited := figures[slices.IndexFunc(figures, func(f suite.Figure) bool { return f.Name == "audit: checked" })]
	assert.Greater(t, audited.Median, 1000.0)
}

// So is that of bets.
func TestCopiedBetsAreSettledAndPaidAndPassTheAudit(t *testing.T) {
	t.Parallel()
	args := "bench suite --only settlement --players 2 --runs 1 --for 200ms --warm-up 0s --bets 240"
	exit, stdout, stderr := slotd(t, cluster.Environment(), strings.Fields(args)...)
	require.Zero(t, exit, stdout+stderr)
	assert.Contains(t, stdout, "all: to the last cash-out")
}

func TestFairScenarioPlaysWithSeedsOnOneSideOnly(t *testing.T) {
	t.Parallel()
	args := "bench suite --only fair --players 2 --runs 1 --for 200ms --warm-up 0s"
	exit, stdout, stderr := slotd(t, cluster.Environment(), strings.Fields(args)...)
	require.Zero(t, exit, stdout+stderr)
	assert.Regexp(t, `off: rounds with a counter +0  %\s+on: rounds with a counter +100  %`, stdout)
}
