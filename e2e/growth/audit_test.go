package growth_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/feature/all"
)

// auditStreams holds the audit to a few looks at each row, with no large sort or temporary table.
func auditStreams(t *testing.T, f *fixture.Fixture) {
	var report audit.Report
	costs := watch(t, f.DB, func() {
		var err error
		start := time.Now()
		report, err = all.Audit(t.Context(), f.DB, func(string) {})
		require.NoError(t, err)
		t.Logf("audit: %.2f s for %v", time.Since(start).Seconds(), report.Checked)
	})
	require.Empty(t, report.Violations)
	linear := 4 * int(report.Checked["wallet_log"])
	for _, c := range costs {
		if c.examined > linear || c.sorted > fewRows || c.temporaryOnDisk {
			t.Errorf("%d rows examined, %d sorted, temporary table on disk %t: %s", c.examined, c.sorted, c.temporaryOnDisk, c.statement)
		}
	}
}
