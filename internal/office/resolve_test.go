package office_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func (d desk) stuckCashout(balance money.Amount) cashier.Transfer {
	d.f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
	return d.f.Attempt(*d.f.Drain(d.f.Admit(d.p.Game, balance).Close()))
}

func (d desk) signal(t cashier.Transfer, amount money.Amount) cashier.Receipt {
	d.t.Helper()
	receipt, err := d.ResolveSignalled(d.t.Context(), cashier.Order{
		Transfer: t, JSON: fmt.Sprintf(`{"by": "Olga", "reason": "their ticket", "outcome": "done", "amount": %d}`, amount),
	})
	require.NoError(d.t, err)
	return receipt
}

func (d desk) waitingFor(t cashier.Transfer) office.Request {
	d.t.Helper()
	waiting, err := d.WaitingResolutions(d.t.Context())
	require.NoError(d.t, err)
	require.Len(d.t, waiting[t.ID], 1)
	return waiting[t.ID][0]
}

func TestSignalWithinOneOperatorsLimitIsBookedAtOnce(t *testing.T) {
	d := open(t)
	cashout := d.stuckCashout(1000)
	assert.Equal(t, "refused: amount must be the 1000 that is owed, not 999", d.signal(cashout, 999).Note)
	for range 2 {
		receipt := d.signal(cashout, 1000)
		assert.Equal(t, "resolved as done by Olga", receipt.Note)
		assert.Equal(t, cashier.TransferDone, receipt.Transfer.Status)
	}
}

func TestLargerSignalBecomesOneRequestThatItsSenderCannotApprove(t *testing.T) {
	d := open(t)
	cashout := d.stuckCashout(1001)
	d.signal(cashout, 1001)
	receipt := d.signal(cashout, 1001)
	request := d.waitingFor(cashout)
	assert.Regexp(t, fmt.Sprintf("^waiting: .* request %d in", request.ID), receipt.Note)
	assert.Equal(t, cashier.TransferSent, receipt.Transfer.Status)

	_, err := d.Approve(t.Context(), auditlog.Author{By: "olga", Reason: "it is mine"}, request.ID)
	require.ErrorContains(t, err, "somebody else must approve")
	d.must(d.Approve(t.Context(), bob, request.ID))
	assert.Equal(t, cashier.TransferDone, d.signal(cashout, 1001).Transfer.Status)
}

func TestSignalThatWasRejectedSaysSoWhenSentAgain(t *testing.T) {
	d := open(t)
	d.f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	debit := d.f.Attempt(d.f.Launch(d.p.Game, 5).Arrive())
	d.signal(debit, 5)
	d.must(d.Reject(t.Context(), bob, d.waitingFor(debit).ID))
	assert.Regexp(t, "^refused: .* which was rejected: checked", d.signal(debit, 5).Note)
}
