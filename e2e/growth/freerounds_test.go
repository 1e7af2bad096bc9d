package growth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
)

func playFree(t *testing.T, w *world) {
	p := w.Admit(w.cascades, 1000)
	grant := p.GrantFreeRounds(2, 100)
	_, err := w.Office().GrantFreeRounds(t.Context(), testbed.Author, testbed.Name(), p.ID, grant.Offer, 1)
	require.NoError(t, err)
	_, err = p.Send(protocol.Recover{})
	require.NoError(t, err)
	round := p.Finish(p.SpinFree(grant)).Round
	_, err = w.Office().CancelFreeRounds(t.Context(), testbed.Author, grant.ID)
	require.NoError(t, err)
	finds(items(w.Features().FreeRounds.Of(t.Context(), p.ID, 0)))(t)

	past := history.History{DB: w.DB}
	page, err := past.Rounds(t.Context(), p.ID, 0)
	finds(page.Items, err)(t)
	replay, err := past.Replay(t.Context(), p.ID, round)
	finds(replay.Steps, err)(t)
	p.CashOut()
	w.Follow()
}
