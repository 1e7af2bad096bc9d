package growth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/history"
)

func playDemos(t *testing.T, w *world) {
	p := w.AdmitDemo("", w.jackpots)
	for range 2 * demoplay.KeptRounds {
		p.Finish(p.Spin(100))
	}
	open := p.Spin(100)
	fixture.Reply[protocol.Recovered](p, protocol.Recover{})
	past := history.History{DB: w.DB, Demo: true}
	_, err := past.Rounds(t.Context(), p.ID, 0)
	require.NoError(t, err)
	_, err = past.Replay(t.Context(), p.ID, open.Round)
	require.NoError(t, err)
	require.NoError(t, w.Demos().Tidy(t.Context()))
	testbed.Exec(t, w.DB, `UPDATE demo SET active_at = active_at - INTERVAL 1 DAY WHERE uid = ?`, p.ID)
	require.NoError(t, w.Demos().Tidy(t.Context()))
}
