package cashier_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestCreditStaysWithTheWalletThatItWasSentTo(t *testing.T) {
	f, p := open(t)
	require.Equal(t, cashier.Admitted, p.Connect())
	f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
	credit := f.Attempt(*f.Drain(p.Close()))

	old := f.ChangeWalletURL()
	assert.Equal(t, cashier.TransferDone, f.Attempt(credit).Status)
	assert.Equal(t, []money.Amount{1000, 0}, []money.Amount{old.Total(), f.Wallet.Total()})
	assert.Empty(t, f.Wallet.Calls())

	history, err := json.Marshal(credit)
	require.NoError(t, err)
	assert.NotContains(t, string(history), old.URL)
}

func TestDebitStaysWithItsWalletAndTheMoneyReturnsToTheNewOne(t *testing.T) {
	f, p := open(t)
	f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	debit := f.Attempt(p.Arrive())

	old := f.ChangeWalletURL()
	assert.EqualValues(t, 1000, f.Attempt(debit).Amount)
	p.CashOut()
	assert.Equal(t, []money.Amount{0, 1000}, []money.Amount{old.Total(), f.Wallet.Total()})
}

func TestResolvedTransferIsConfirmedWhereItWasSent(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
	credit := f.Attempt(*f.Drain(f.Admit(f.Game(testbed.Blank), 1000).Close()))
	resolve(t, f, credit, `{`+olga+`"outcome":"done","amount":1000}`)

	old := f.ChangeWalletURL()
	confirmNow(t, f)
	assert.Equal(t, calls{"debit", "credit", "query"}, old.Calls())
	assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM dispute`))
}

func TestDeadOldWalletAndTheBreakerLeaveEachOtherAlone(t *testing.T) {
	f, p := open(t)
	f.Wallet.Fail(merchant.Debit, fixture.LoseRequest)
	f.Wallet.Fail(merchant.Query, fixture.LoseRequest)
	var debits []cashier.Transfer
	for range 12 {
		debits = append(debits, f.Launch(p.Game, 1000).Arrive())
	}
	attemptAll := func() breaker.State {
		for _, debit := range debits {
			f.Attempt(debit)
		}
		return f.Cashier.Breaker.State(t.Context(), f.Merchant)
	}
	require.Equal(t, breaker.Open, attemptAll())

	old := f.ChangeWalletURL()
	old.Fail(merchant.Debit, fixture.NoFault)
	testbed.Exec(t, f.DB, `UPDATE transfer SET next_try_at = NOW(6) WHERE id = ?`, debits[0].ID)
	first, err := f.Cashier.Attempt(t.Context(), debits[0])
	require.NoError(t, err)
	assert.Equal(t, cashier.TransferDone, first.Status, "it does not wait for the new wallet's breaker")
	assert.Equal(t, breaker.Open, f.Cashier.Breaker.State(t.Context(), f.Merchant), "and does not close it")

	old.Fail(merchant.Debit, fixture.LoseRequest)
	require.NoError(t, f.Redis.FlushAll(t.Context()).Err())
	assert.Equal(t, breaker.Closed, attemptAll())
}
