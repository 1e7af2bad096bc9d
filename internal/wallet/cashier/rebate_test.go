package cashier_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func withRebate(t *testing.T, rate money.Rate, balance money.Amount) (*fixture.Fixture, *fixture.Player) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: rate}} })
	return f, f.Admit(f.Game(testbed.Blank), balance)
}

func TestRebateCarriesItsFractionAndNeverPassesThroughTheWallet(t *testing.T) {
	f, p := withRebate(t, 75, 1000)
	for _, want := range []money.Amount{900, 801, 702, 603, 503} { // 0.75 a bet makes 0, 1, 2, 3 and 3.
		step := p.Spin(100)
		fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: step.ReqID, Bet: 100})
		fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "refused", Bet: 100})
		assert.Equal(t, step.Balance, p.Finish(step).Balance)
		p.CashOut()
		assert.Equal(t, want, p.AtMerchant())
		p.Connect()
	}
	assert.Equal(t, []int{-201, -101, 101}, testbed.Column[int](t, f.DB, `SELECT DISTINCT subject_code FROM wallet_log WHERE uid = ? ORDER BY 1`, p.ID))
}

func TestParallelDrainsMakeOneRebate(t *testing.T) {
	f, p := withRebate(t, 300, 1000)
	p.Finish(p.Spin(200))
	session := p.Close()
	testbed.Race(10, func(int) {
		drained, err := f.Cashier.Drain(t.Context(), session)
		assert.NoError(t, err)
		for _, transfer := range drained.Transfers() {
			_, err := f.Cashier.Force(t.Context(), transfer)
			assert.NoError(t, err)
		}
	})
	assert.EqualValues(t, 806, p.AtMerchant())
}

func TestStuckRebateOfAnEmptyWalletHoldsNoSessionOpen(t *testing.T) {
	f, p := withRebate(t, 300, 100)
	p.Finish(p.Spin(100))
	drained, err := f.Cashier.Drain(t.Context(), p.Close())
	require.NoError(t, err)
	require.Nil(t, drained.Transfer)
	f.Wallet.Fail(merchant.Credit, fixture.Reject)
	owed := f.Attempt(*drained.Rebate)
	assert.Equal(t, cashier.TransferRejected, owed.Status)

	p.TopUp(500)
	require.Equal(t, cashier.Admitted, p.Connect())
	f.Wallet.Fail(merchant.Credit, fixture.NoFault)
	assert.Equal(t, cashier.TransferDone, f.Attempt(owed).Status)
	assert.Equal(t, []string{"cashed_out left", "credited"}, p.Sessions(), "its end does not touch the new session")
	assert.EqualValues(t, 3, p.AtMerchant())
	assert.EqualValues(t, 500, p.Balance())
}
