package cashier_test

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestSeamlessConnectAsksTheMerchantAndMovesNothing(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.SharedDB(t))
	p := f.Launch(f.Game(testbed.Blank), 0)
	f.Wallet.Fail(merchant.Balance, fixture.LoseRequest)
	verdict, err := p.ConnectBy(nil)
	require.Error(t, err)
	assert.Equal(t, cashier.Retry, verdict)
	f.Wallet.Fail(merchant.Balance, fixture.Reject)
	assert.Equal(t, cashier.Blocked, p.Connect())
	assert.Empty(t, p.Sessions())

	f.Wallet.Fail(merchant.Balance, fixture.NoFault)
	assert.Equal(t, cashier.AdmittedSeamless, p.Connect(), "even with nothing")
	ref, err := f.Cashier.StartTopUp(t.Context(), p.ID, "", nil)
	require.NoError(t, err)
	assert.True(t, ref.Seamless)
	assert.Equal(t, []string{"credited"}, p.Sessions())
	assert.Empty(t, p.Transfers())
}

func TestKickDuringTheCallForABalanceKeepsThePlayerOut(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.SharedDB(t))
	p := f.Launch(f.Game(testbed.Blank), 100)
	f.Wallet.OnCall(sync.OnceFunc(func() {
		_, err := f.Cashier.Kick(t.Context(), testbed.Author, p.ID, f)
		assert.NoError(t, err)
	}))
	assert.Equal(t, cashier.SentAway, p.Connect())
	assert.Empty(t, p.Sessions())
}

func TestGiftsAndTheRebateReachASeamlessWalletAsCredits(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.DB(t))
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 100}} })
	p := f.Admit(f.Game(testbed.Blank), 1000)
	p.Finish(p.Spin(100))
	p.AwaitTransfers("bet done 100", "win done 0")
	give := func(amount money.Amount) {
		_, err := f.Office().Adjust(t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: p.ID, Subject: "gift", Amount: amount})
		require.NoError(t, err)
	}
	for _, amount := range []money.Amount{10, 20} {
		give(amount)
		testbed.Race(3, func(int) {
			_, err := f.Cashier.Forward(t.Context(), 10)
			assert.NoError(t, err)
		})
	}
	f.Attempt(p.Unfinished()[0])
	assert.Equal(t, []string{"credited"}, p.Sessions())

	give(30)
	p.Close()
	testbed.Exec(t, f.DB, `UPDATE session SET updated_at = updated_at - INTERVAL 1 MINUTE`)
	overdue, err := f.Cashier.OverdueCashouts(t.Context(), 10)
	require.NoError(t, err)
	assert.Equal(t, []cashier.SessionRef{p.Session()}, overdue, "a forward does not count as its drain")
	p.CashOut()
	p.AttemptAll()
	assert.Equal(t, []string{"cashout done 10", "cashout done 20", "cashout done 30", "rebate done 1"}, p.Transfers()[2:])
	assert.EqualValues(t, 961, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestStuckWinsAndRollbacksAreSweptListedAndResolved(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Saga), 1000)
	f.Wallet.Fail(merchant.Win, fixture.LoseReply)
	p.Finish(p.Spin(100))
	p.AwaitTransfers("bet done 100", "win sent 1100")
	f.Wallet.Fail(merchant.Bet, fixture.LoseReply)
	f.Wallet.Fail(merchant.Rollback, fixture.LoseRequest)
	fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "b", Bet: 100})
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		overdue, err := f.Cashier.OverdueTransfers(t.Context(), 10)
		assert.NoError(c, err)
		assert.Len(c, overdue, 2)
	}, cashier.Patience, cashier.Patience/100, "the next sweep gives each a workflow")

	p.AttemptAll()
	stuck, err := f.Cashier.StuckTransfers(t.Context())
	require.NoError(t, err)
	require.Len(t, stuck, 2)
	for _, call := range stuck {
		assert.ErrorContains(t, cashier.Booking{Outcome: merchant.Rejected}.Check(call), "resolves only as done")
		require.NoError(t, f.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
			return f.Cashier.ResolveIn(ctx, tx, testbed.Author, call, cashier.Booking{Outcome: merchant.Done, Amount: &call.Amount})
		}))
	}
	assert.Empty(t, p.Unfinished())

	testbed.Exec(t, f.DB, `UPDATE transfer SET confirm_at = created_at WHERE confirm_at IS NOT NULL`)
	require.NoError(t, f.Cashier.ConfirmResolved(t.Context()))
	disputes, err := f.Cashier.OpenDisputes(t.Context())
	require.NoError(t, err)
	require.Len(t, disputes, 1, "the merchant has the win, and never got the rollback")
	assert.Equal(t, cashier.Rollback, disputes[0].Kind)
	assert.ErrorContains(t, cashier.Booking{Outcome: merchant.Done}.Check(cashier.Transfer{Kind: cashier.Bet}), "never resolved by hand")
	f.RequireCleanAudit()
}
