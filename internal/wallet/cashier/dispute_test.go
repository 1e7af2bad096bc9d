package cashier_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func confirmNow(t *testing.T, f *fixture.Fixture) {
	testbed.Exec(t, f.DB, `UPDATE transfer SET confirm_at = NOW() - INTERVAL 1 SECOND WHERE confirm_at IS NOT NULL`)
	require.NoError(t, f.Cashier.ConfirmResolved(t.Context()))
}

func TestQueryWithAnotherAmountIsNotHiddenByTheResend(t *testing.T) {
	f, p := open(t)
	require.Equal(t, cashier.Admitted, p.Connect())
	f.Wallet.Fail(merchant.Credit, fixture.LoseRequest)
	credit := f.Attempt(*f.Drain(p.Close()))
	assert.Equal(t, "credit: HTTP status 502", f.Attempt(credit).LastError)

	f.Wallet.Rebook(credit.ID, 900)
	assert.Equal(t, "query: odd answer: amount 900 is not the 1000 that we sent; then credit: HTTP status 502", f.Attempt(credit).LastError)
}

func TestContradictedResolutionIsDisputedUntilStaffSettleIt(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Launch(f.Game(testbed.Blank), 1250)
	f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	debit := f.Attempt(p.Arrive())
	resolve(t, f, debit, `{`+olga+`"outcome":"done","amount":125}`)
	pat := auditlog.Author{By: "pat", Reason: "gave her the other 1125"}
	require.ErrorContains(t, f.Cashier.SettleDispute(t.Context(), pat, debit), "has not disputed")

	confirmNow(t, f)
	testbed.Exec(t, f.DB, `UPDATE dispute SET created_at = created_at - INTERVAL 1 YEAR`)
	shown := func() (counts [3]int, disputedInSession bool) {
		status, err := f.Cashier.Status(t.Context())
		require.NoError(t, err)
		all, err := f.Cashier.OpenDisputes(t.Context())
		require.NoError(t, err)
		account, err := f.Office().Account(t.Context(), p.ID)
		require.NoError(t, err)
		sessions, err := f.Office().Sessions(t.Context(), p.ID, 0)
		require.NoError(t, err)
		return [3]int{status.OpenDisputes, len(all), len(account.Disputes)}, sessions.Items[0].Transfers[0].Disputed
	}
	counts, disputed := shown()
	assert.Equal(t, [3]int{1, 1, 1}, counts)
	assert.True(t, disputed)

	require.ErrorContains(t, f.Cashier.SettleDispute(t.Context(), auditlog.Author{By: "pat"}, debit), "reason must have")
	require.NoError(t, f.Cashier.SettleDispute(t.Context(), pat, debit))
	require.ErrorContains(t, f.Cashier.SettleDispute(t.Context(), pat, debit), "pat has already settled")
	counts, disputed = shown()
	assert.Zero(t, counts)
	assert.False(t, disputed)
	dispute, err := f.Cashier.DisputeOver(t.Context(), debit.ID)
	require.NoError(t, err)
	assert.EqualValues(t, 125, dispute.OurAmount)
	assert.EqualValues(t, 1250, dispute.TheirAmount)
	assert.Equal(t, pat, dispute.Settled)
	assert.EqualValues(t, 125, p.Balance(), "settling moves no money")
	f.RequireCleanAudit()
}
