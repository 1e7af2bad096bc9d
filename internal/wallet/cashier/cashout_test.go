package cashier_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestRacedCashoutStepsPayOnce(t *testing.T) {
	f, p := open(t)
	p.Connect()
	session := p.Close()
	assert.Equal(t, cashier.Retry, p.Connect(), "the door is shut")
	testbed.Race(6, func(int) {
		drained, err := f.Cashier.Drain(t.Context(), session)
		transfer := drained.Transfer
		if assert.NoError(t, err) && transfer != nil {
			_, err = f.Cashier.Attempt(t.Context(), *transfer)
			assert.NoError(t, err)
		}
	})
	assert.EqualValues(t, 1000, p.AtMerchant())
	assert.Zero(t, p.Balance())
	assert.Equal(t, []string{"cashed_out left"}, p.Sessions())
	f.RequireCleanAudit()
}

func TestEmptyWalletClosesWithoutACall(t *testing.T) {
	f, p := open(t)
	p.Connect()
	p.Spin(1000)
	assert.Nil(t, f.Drain(p.Close()))
	assert.Equal(t, []string{"cashed_out left"}, p.Sessions())
	assert.Equal(t, calls{"debit"}, f.Wallet.Calls())
}

func TestCreditStaysOwedUntilItIsDone(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault  fixture.Fault
		status cashier.TransferStatus
		calls  calls
	}{
		"rejected":     {fixture.Reject, cashier.TransferRejected, calls{"debit", "credit", "query", "credit"}},
		"request lost": {fixture.LoseRequest, cashier.TransferSent, calls{"debit", "credit", "query", "credit"}},
		"reply lost":   {fixture.LoseReply, cashier.TransferSent, calls{"debit", "credit", "query"}},
	} {
		t.Run(name, func(t *testing.T) {
			f, p := open(t)
			p.Connect()
			f.Wallet.Fail(merchant.Credit, c.fault)
			owed := f.Attempt(*f.Drain(p.Close()))
			assert.Equal(t, c.status, owed.Status)
			assert.Equal(t, owed.ID, f.Drain(p.Session()).ID, "an empty wallet does not end the session")
			assert.Equal(t, cashier.Retry, p.Connect())
			assert.Equal(t, []string{"cashing_out left"}, p.Sessions())

			f.Wallet.Fail(merchant.Credit, fixture.NoFault)
			assert.Equal(t, cashier.TransferDone, f.Attempt(owed).Status)
			assert.Equal(t, c.calls, f.Wallet.Calls())
			assert.EqualValues(t, 1000, p.AtMerchant())
			assert.Equal(t, []string{"cashed_out left"}, p.Sessions())
		})
	}
}

func TestOldSessionsStepsCannotTouchALaterSessionsMoney(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	f.Attempt(deposit)
	old := p.Close()
	cashout := *f.Drain(old)
	f.Attempt(cashout)
	repeatAll := func(want string) {
		t.Helper()
		absence, err := f.Cashier.CloseIfGone(t.Context(), old)
		require.NoError(t, err)
		assert.Zero(t, absence)
		assert.Nil(t, f.Drain(old))
		f.Attempt(deposit)
		f.Attempt(cashout)
		assert.EqualValues(t, 1000, p.Balance())
		assert.Equal(t, []string{"cashed_out left", want}, p.Sessions())
	}
	p.Connect()
	assert.Nil(t, f.Drain(p.Session()), "nor is a session drained before it is closed")
	repeatAll("credited")
	restored := p.Close()
	repeatAll("cashing_out left")

	// After a database restore, a history may name this session's number with another's UUID.
	restored.UUID = uuid.New()
	_, err := f.Cashier.Drain(t.Context(), restored)
	assert.True(t, db.IsMissing(err), err)
	assert.Equal(t, calls{"debit", "credit", "debit"}, f.Wallet.Calls())
}

func TestSessionStaysOpenUntilThePlayerIsKnownToBeGone(t *testing.T) {
	f, p := open(t)
	p.Connect()
	after := func(minutesAway any) cashier.Absence {
		testbed.Exec(t, f.DB, `UPDATE session SET missing_since = NOW(6) - INTERVAL ? MINUTE WHERE uid = ?`, minutesAway, p.ID)
		absence, err := f.Cashier.CloseIfGone(t.Context(), p.Session())
		require.NoError(t, err)
		require.False(t, absence.Closed)
		return absence
	}
	assert.Zero(t, after(nil))
	assert.InDelta(t, 20*time.Minute, after(40).Wait, float64(time.Minute))
	after(61) // Centrifugo is down, and "could not ask" is not "nobody is there".
	assert.Equal(t, []string{"credited"}, p.Sessions())

	p.Connect()
	absence, err := f.Cashier.CloseIfGone(t.Context(), p.Session())
	require.NoError(t, err)
	assert.Zero(t, absence)
	assert.True(t, testbed.Get[bool](t, f.DB, `SELECT missing_since IS NULL FROM session WHERE uid = ?`, p.ID))
}

func TestSweeperFindsEveryUnfinishedStepInMySQL(t *testing.T) {
	f, p := open(t)
	overdue := func() (found []string) {
		testbed.Exec(t, f.DB, `
			UPDATE transfer SET next_try_at = next_try_at - INTERVAL 1 MINUTE WHERE uid = ?;
			UPDATE session SET updated_at = updated_at - INTERVAL 1 MINUTE WHERE uid = ?`, p.ID, p.ID)
		transfers, err := f.Cashier.OverdueTransfers(t.Context(), 1000)
		require.NoError(t, err)
		for _, transfer := range transfers {
			if transfer.Player == p.ID {
				found = append(found, string(transfer.Kind))
			}
		}
		sessions, err := f.Cashier.OverdueCashouts(t.Context(), 1000)
		require.NoError(t, err)
		if slices.Contains(sessions, p.Session()) {
			found = append(found, "drain")
		}
		return found
	}
	deposit := p.Arrive()
	assert.Empty(t, overdue(), "a connect starts a deposit that was never sent")
	f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	f.Attempt(deposit)
	assert.Equal(t, []string{"deposit"}, overdue())
	f.Attempt(deposit)
	assert.Empty(t, overdue())
	session := p.Close()
	assert.Equal(t, []string{"drain"}, overdue())
	cashout := *f.Drain(session)
	assert.Equal(t, []string{"cashout"}, overdue())
	f.Wallet.Fail(merchant.Credit, fixture.Reject)
	f.Attempt(cashout)
	assert.Equal(t, []string{"cashout"}, overdue())
	f.Wallet.Fail(merchant.Credit, fixture.NoFault)
	f.Attempt(cashout)
	assert.Empty(t, overdue())
}
