package growth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func playFair(t *testing.T, w *world) {
	w.BeProvablyFair()
	defer w.EditTerms(func(t *catalog.Terms) { t.Market.FixedRTP, t.Market.ProvablyFair = false, false })
	p := w.Admit(w.cascades, 1000)
	first := p.ChooseSeed("one").Active.Commitment
	round := p.Finish(p.Spin(100)).Round
	p.ChooseSeed("two")
	_, _, err := history.History{DB: w.DB}.SeedOf(t.Context(), p.ID, round)
	require.NoError(t, err)
	require.EqualValues(t, 1, p.VerifySeed(first))
	_, err = w.Seeds().Retire(t.Context(), testbed.Author)
	require.NoError(t, err)
	p.CashOut()
}
