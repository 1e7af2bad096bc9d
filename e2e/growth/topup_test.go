package growth_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func topUp(t *testing.T, w *world) {
	p := w.Admit(w.cascades, 1000)
	for range cashier.PageTopUpsPerMinute - 1 {
		p.TopUp(10)
		w.Attempt(p.AskForTopUp())
	}
	ref, err := w.Cashier.StartTopUp(t.Context(), p.ID, p.Client, fixture.TransferStarter(func(context.Context, cashier.Transfer) error { return nil }))
	require.NoError(t, err)
	result, err := w.Cashier.AwaitTopUp(t.Context(), ref, 0)
	require.NoError(t, err)
	require.Equal(t, cashier.TopUpPending, result.Status)
	p.CashOut()
}
