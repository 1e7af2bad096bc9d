package reconcile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestTopUpIsReconciledAsADebit(t *testing.T) {
	w := newWorld(t)
	p := w.Admit(w.game, 1000)
	p.TopUp(500)
	w.Attempt(p.AskForTopUp())
	testbed.Exec(t, w.DB, `UPDATE transfer SET created_at = ?, finished_at = ? WHERE uid = ?`, "2026-03-04 12:00:00", "2026-03-04 12:00:00", p.ID)
	rows := testbed.Column[string](t, w.DB,
		`SELECT CONCAT(id, ',debit,,', amount, ',USD,', merchant_uid, ',done,2026-03-04 12:00:00\n') FROM transfer WHERE uid = ? ORDER BY top_up`, p.ID)
	for listed := 1; listed <= 2; listed++ {
		result := w.mustCompare(header+strings.Join(rows[:listed], ""), "UTC", "2026-03-04", "2026-03-04")
		assert.Equal(t, []int{listed, 2 - listed}, []int{result.Agreed, result.Discrepancies()}, result.Text())
	}
}
