package growth_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func erase(t *testing.T, w *world) {
	p := w.Admit(w.Game(testbed.Blank), 1000)
	p.Finish(p.Spin(100))
	p.CashOut()
	p.Erase()
	require.NoError(t, w.Eraser().GoOn(t.Context()))
	_, err := w.Catalog.SavePlayer(t.Context(), w.Merchant, p.Record().MerchantUID, catalog.Profile{})
	require.NoError(t, err)
}

// dropSteps takes those of the past, and of all that the earlier paths have finished.
func dropSteps(t *testing.T, w *world) {
	w.DropSteps(time.Microsecond)
	require.True(t, testbed.Get[bool](t, w.DB, `SELECT COUNT(*) FROM dropped_steps WHERE round_id = ?`, w.round))
	_, err := history.History{DB: w.DB, Catalog: w.Catalog}.Replay(t.Context(), w.veteran, w.round)
	require.NoError(t, err)
}
