package growth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func playSeamless(t *testing.T, w *world) {
	w.SetWalletKind(merchant.SeamlessWallet)
	defer w.SetWalletKind(merchant.TransferWallet)
	p := w.Admit(w.cascades, 1000)
	round := p.Finish(p.Spin(100)).Round
	p.AwaitTransfers("bet done 100", "win done 1100")
	_, err := w.Office().Round(t.Context(), round)
	require.NoError(t, err)

	w.Wallet.Fail(merchant.Bet, fixture.LoseReply)
	defer w.Wallet.Fail(merchant.Bet, fixture.NoFault)
	fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "a", Bet: 100})
	_, err = w.Office().Adjust(t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: p.ID, Subject: "gift", Amount: 5})
	require.NoError(t, err)
	forwarded, err := w.Cashier.Forward(t.Context(), sweepLimit)
	require.NoError(t, err)
	require.Len(t, forwarded, 1)
	p.AttemptAll()
	p.CashOut()
}
