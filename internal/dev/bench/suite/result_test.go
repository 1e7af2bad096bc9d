package suite

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/bench"
)

func TestFigureIsTheMedianOfItsRunsWithTheirRange(t *testing.T) {
	var r Result
	for _, speed := range []float64{900, 100, 200} {
		r.add("speed", "rounds/s", speed)
	}
	r.lead("ratio", "times", 3)
	r.lead("ratio", "times", 2)
	r.goal("be fast", false)

	assert.Equal(t, []Figure{
		{Name: "ratio", Unit: "times", Median: 2.5, Min: 2, Max: 3, Runs: []float64{3, 2}},
		{Name: "speed", Unit: "rounds/s", Median: 200, Min: 100, Max: 900, Runs: []float64{900, 100, 200}},
	}, r.Figures)
	assert.Regexp(t, `speed +200 +rounds/s +100 to 900\n(?s:.*)MISSED: be fast`, r.Text())
	assert.True(t, r.Clean())
}

func TestErrorOrBusyRefusalOrViolationSpoilsAResult(t *testing.T) {
	for _, visit := range []bench.Visit{{Errors: 1}, {Busy: 1}} {
		var r Result
		r.addVisit(visit)
		r.addVisit(bench.Visit{})
		assert.False(t, r.Clean())
	}
	assert.False(t, (&Result{Violations: make([]audit.Violation, 1)}).Clean())
}

func TestCostIsSharedOutOverTheRounds(t *testing.T) {
	got := map[string]float64{}
	used := usage{"MySQL": 4, "slotd": 2, machineTotal: 10, machineIdle: 3, binlogBytes: 5000}
	used.perRound(1000, func(name, _ string, value float64) { got[name] = value })
	assert.Subset(t, got, map[string]float64{"CPU: MySQL": 4000, "CPU: all six": 6000, "idle": 30, "other work": 10, "MySQL: binary log": 5})
}
