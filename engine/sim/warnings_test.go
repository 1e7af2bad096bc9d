package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/sim"
)

func TestDefaultMaxSpinsIsWarnedOfOnlyWhereItLowersTheRTP(t *testing.T) {
	t.Parallel()
	// On the hot table 9 spins in 10 award two more, so most features would run on to the step limit.
	warnings := func(keys string) []string {
		var all []string
		for _, w := range sim.Warnings(sketch(t, `"pays": {}, "scatterPays": {"2": 50, "3": 40}, "feature": {"freeSpin": {`+keys+`}}`,
			"calm.mid: scatter x x x x x x x x x | x | x", "hot.mid: scatter scatter scatter scatter scatter scatter scatter scatter scatter x | x | x")) {
			all = append(all, w.String())
		}
		return all
	}
	got := warnings(`"scatter": 1, "spins": 2`)
	require.Len(t, got, 2)
	assert.Contains(t, got[0], "scatterPays: 3 pay less than 2")
	assert.Contains(t, got[1], `strips.json: tables["hot.mid"]: the paytable leaves out maxSpins, and the default of 100 takes away 98% of the free spins`)

	assert.Len(t, warnings(`"scatter": 1, "spins": 2, "maxSpins": 100`), 1)
	assert.Len(t, warnings(`"scatter": 1, "spins": 2, "retrigger": false`), 1)
}
