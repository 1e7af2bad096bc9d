package cashier_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// open begins a parallel test on the shared database, with a player who has 1000 at the merchant.
func open(t *testing.T) (*fixture.Fixture, *fixture.Player) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	return f, f.Launch(f.Game(testbed.Saga), 1000)
}

type calls = []merchant.Action

func stopWaiting(t *testing.T, f *fixture.Fixture, p *fixture.Player) {
	testbed.Exec(t, f.DB, `UPDATE session SET wait_until = NOW(6) - INTERVAL 1 SECOND WHERE open_uid = ?`, p.ID)
}

func TestRacedAndRepeatedDepositCreditsOnce(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	require.Equal(t, deposit, p.Arrive(), "a second connect finds the same transfer")
	testbed.Race(6, func(int) {
		after, err := f.Cashier.Attempt(t.Context(), deposit)
		assert.NoError(t, err)
		assert.Equal(t, cashier.TransferDone, after.Status)
	})
	made := f.Wallet.Calls()
	assert.EqualValues(t, 1000, f.Attempt(deposit).Amount)
	assert.Equal(t, cashier.Admitted, p.Connect())
	assert.Equal(t, made, f.Wallet.Calls(), "neither a repeat nor a reconnect calls the merchant")
	assert.EqualValues(t, 1000, p.Balance())
	assert.Equal(t, []string{"credited"}, p.Sessions())
	f.RequireCleanAudit()
}

func TestRacedConnectsOpenOneSessionForOneClient(t *testing.T) {
	f, p := open(t)
	devices := []fixture.Player{*p, *p, *p, *p}
	verdicts := make([]cashier.Verdict, len(devices))
	testbed.Race(len(devices), func(i int) {
		var err error
		verdicts[i], err = devices[i].ConnectBy(func(ctx context.Context, deposit cashier.Transfer) error {
			_, err := f.Cashier.Attempt(ctx, deposit)
			return err
		})
		assert.NoError(t, err)
	})
	holder := testbed.Get[string](t, f.DB, `SELECT client FROM session WHERE uid = ?`, p.ID)
	for i, verdict := range verdicts {
		if string(devices[i].Client) == holder {
			assert.Equal(t, cashier.Admitted, verdict)
		}
	}
	assert.Equal(t, []string{"credited"}, p.Sessions())
	assert.EqualValues(t, 1000, p.Balance())
}

func TestConnectThatIsOvertakenWhileItWaitsIsNotAdmitted(t *testing.T) {
	_, p := open(t)
	second := *p
	verdict, err := p.ConnectBy(func(context.Context, cashier.Transfer) error {
		assert.Equal(t, cashier.Admitted, second.Connect())
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, cashier.Overtaken, verdict)
}

func TestUnsentDepositThatNobodyWaitsForFailsWithoutACall(t *testing.T) {
	f, p := open(t)
	abandoned := p.Arrive()
	stopWaiting(t, f, p)
	assert.Equal(t, cashier.TransferFailed, f.Attempt(abandoned).Status)

	next := p.Arrive()
	assert.NotEqual(t, abandoned.ID, next.ID)
	assert.Equal(t, cashier.TransferFailed, f.Attempt(abandoned).Status)
	assert.Empty(t, f.Wallet.Calls())
	assert.Equal(t, []string{"failed abandoned", "pending"}, p.Sessions())

	stopWaiting(t, f, p)
	assert.Equal(t, cashier.Admitted, p.Connect(), "a new connect waits for the same deposit again")
	assert.Equal(t, []string{"failed abandoned", "credited"}, p.Sessions())
}

func TestSentDepositIsNeverGivenUpForNotFound(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	f.Wallet.Fail(merchant.Debit, fixture.LoseRequest)
	f.Attempt(deposit)
	stopWaiting(t, f, p)
	after := f.Attempt(deposit)
	assert.Equal(t, cashier.TransferSent, after.Status)
	assert.Equal(t, "debit: HTTP status 502", after.LastError)
	assert.Equal(t, []string{"pending"}, p.Sessions())

	f.Wallet.Fail(merchant.Debit, fixture.NoFault)
	assert.Equal(t, cashier.TransferDone, f.Attempt(deposit).Status)
	assert.Equal(t, calls{"debit", "query", "debit", "query", "debit"}, f.Wallet.Calls())
	assert.EqualValues(t, 1000, p.Balance())
}

func TestLostDebitReplyIsLearnedByQueryOrBySendingAgain(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		query fixture.Fault
		calls calls
	}{
		"query works": {fixture.NoFault, calls{"debit", "query"}},
		"query fails": {fixture.LoseRequest, calls{"debit", "query", "debit"}},
	} {
		t.Run(name, func(t *testing.T) {
			f, p := open(t)
			deposit := p.Arrive()
			f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
			require.Equal(t, cashier.TransferSent, f.Attempt(deposit).Status)
			require.Zero(t, p.Balance()+p.AtMerchant())

			f.Wallet.Fail(merchant.Debit, fixture.NoFault)
			f.Wallet.Fail(merchant.Query, c.query)
			assert.Equal(t, cashier.TransferDone, f.Attempt(deposit).Status)
			assert.Equal(t, c.calls, f.Wallet.Calls())
			assert.EqualValues(t, 1000, p.Balance())
		})
	}
}

func TestRejectedDebitDeniesAndIsNotSentAgain(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	f.Wallet.Fail(merchant.Debit, fixture.Reject)
	assert.Equal(t, cashier.Denied, p.Connect())
	assert.Equal(t, cashier.TransferFailed, f.Attempt(deposit).Status)
	assert.Equal(t, calls{"debit"}, f.Wallet.Calls())
	assert.Equal(t, []string{"failed rejected"}, p.Sessions())
}

func TestDepositOfNothingAdmitsOnlyAPlayerWithARoundToFinish(t *testing.T) {
	f, p := open(t)
	assert.Equal(t, cashier.NoBalance, f.Launch(p.Game, 0).Connect())

	p.Connect()
	step := p.Spin(1000)
	p.CashOut()
	require.Equal(t, cashier.Admitted, p.Connect())
	assert.EqualValues(t, 11_000, p.Finish(step).Balance)
	f.RequireCleanAudit()
}

func TestRetriesBackOffAndNeverEnd(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	f.Wallet.Fail(merchant.Debit, fixture.LoseRequest)
	now := func() time.Time { return testbed.Get[time.Time](t, f.DB, `SELECT NOW(6)`) }
	for _, seconds := range []int{1, 2, 5, 10, 30, 60, 300, 300} {
		wait, before := time.Duration(seconds)*time.Second, now()
		next := f.Attempt(deposit).NextTryAt
		assert.WithinRange(t, *next, before.Add(wait), now().Add(wait+wait/10))
		testbed.Exec(t, f.DB, `UPDATE transfer SET created_at = created_at - INTERVAL ? SECOND WHERE id = ?`, seconds, deposit.ID)
	}
}

func TestImpatientPlayerDoesNotLengthenTheWait(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	f.Wallet.Fail(merchant.Debit, fixture.LoseRequest)
	for range 10 {
		deposit = f.Attempt(deposit)
	}
	assert.Less(t, deposit.NextTryAt.Sub(*deposit.TriedAt), time.Minute)
}

func TestTransferIsNotAttemptedBeforeItsTimeAndAConnectBringsThatForward(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	f.Wallet.Fail(merchant.Debit, fixture.LoseRequest)
	f.Attempt(deposit)
	f.Wallet.Fail(merchant.Debit, fixture.NoFault)
	testbed.Exec(t, f.DB, `UPDATE transfer SET tried_at = NOW() - INTERVAL 1 MINUTE, next_try_at = NOW() + INTERVAL 1 HOUR WHERE id = ?`, deposit.ID)

	early, err := f.Cashier.Attempt(t.Context(), deposit)
	require.NoError(t, err)
	assert.Equal(t, 1, early.Attempts)
	assert.Equal(t, calls{"debit"}, f.Wallet.Calls())
	assert.Equal(t, cashier.Admitted, p.Connect())
}
