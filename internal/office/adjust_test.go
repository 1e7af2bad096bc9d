package office_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var ann, bob = auditlog.Author{By: "ann", Reason: "a complaint"}, auditlog.Author{By: "bob", Reason: "checked"}

// desk is an office whose limit is 1000, and a player who is connected with 5000.
type desk struct {
	*office.Office
	t *testing.T
	f *fixture.Fixture
	p *fixture.Player
}

func open(t *testing.T) desk {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	return desk{f.Office(), t, f, f.Admit(f.Game(testbed.Blank), 5000)}
}

func (d desk) tryAdjust(key string, amount money.Amount) (office.Request, error) {
	return d.Adjust(d.t.Context(), ann, key, office.Adjustment{Player: d.p.ID, Subject: "adjustment", Amount: amount})
}

func (d desk) adjust(amount money.Amount) office.Request {
	d.t.Helper()
	request, err := d.tryAdjust(testbed.Name(), amount)
	require.NoError(d.t, err)
	return request
}

func TestOneKeyPaysOnceAndOtherContentConflicts(t *testing.T) {
	d, key := open(t), testbed.Name()
	testbed.Race(10, func(int) {
		request, err := d.tryAdjust(key, 300)
		assert.NoError(t, err)
		assert.Equal(t, office.Done, request.Status)
	})
	_, err := d.tryAdjust(key, 301)
	require.ErrorContains(t, err, "asks for something else")
	assert.EqualValues(t, 5300, d.p.Balance())
}

func TestLargeAdjustmentWaitsForSomebodyElseAndIsPaidOnce(t *testing.T) {
	d := open(t)
	request := d.adjust(1001)
	require.Equal(t, office.Waiting, request.Status)
	_, err := d.Approve(t.Context(), ann, request.ID)
	require.ErrorContains(t, err, "somebody else must approve")
	assert.EqualValues(t, 5000, d.p.Balance())

	var approved atomic.Int64
	testbed.Race(10, func(int) {
		if _, err := d.Approve(t.Context(), bob, request.ID); err == nil {
			approved.Add(1)
		} else {
			assert.ErrorContains(t, err, "already done")
		}
	})
	assert.EqualValues(t, 1, approved.Load())

	rejected, err := d.Reject(t.Context(), ann, d.adjust(2000).ID)
	require.NoError(t, err)
	_, err = d.Approve(t.Context(), bob, rejected.ID)
	require.ErrorContains(t, err, "already rejected")
	assert.EqualValues(t, 6001, d.p.Balance())
	d.f.RequireCleanAudit()
}

func TestLimitCannotBePassedInSlices(t *testing.T) {
	d := open(t)
	testbed.Race(10, func(int) {
		_, err := d.tryAdjust(testbed.Name(), 250)
		assert.NoError(t, err)
	})
	assert.EqualValues(t, 6000, d.p.Balance())
}

func TestTakingMoneyNeverGoesBelowZeroOrWaits(t *testing.T) {
	d := open(t)
	all := d.adjust(-5000)
	d.p.Finish(d.p.Spin(100))
	_, err := d.Approve(t.Context(), bob, all.ID)
	require.ErrorContains(t, err, "the balance here is 4900, so 5000 cannot be taken")
	d.adjust(-900)

	session := d.p.Close()
	_, err = d.tryAdjust(testbed.Name(), -1)
	require.ErrorContains(t, err, "in transit")
	d.f.Attempt(*d.f.Drain(session))
	_, err = d.tryAdjust(testbed.Name(), -1)
	require.ErrorContains(t, err, "the balance here is 0")
	_, err = d.Adjust(t.Context(), ann, testbed.Name(), office.Adjustment{Player: d.p.ID, Subject: "gift", Amount: -1})
	require.ErrorContains(t, err, "a gift cannot be negative")
	assert.EqualValues(t, 4000, d.p.AtMerchant())
}

func TestGiftWaitsOutACashOutAndThenFollowsIt(t *testing.T) {
	d := open(t)
	cashout := *d.f.Drain(d.p.Close())
	d.adjust(70)
	sweep := func() {
		_, err := d.Cashier.PayWaiting(t.Context())
		assert.NoError(t, err)
	}
	sweep()
	account, err := d.Account(t.Context(), d.p.ID)
	require.NoError(t, err)
	assert.Equal(t, []money.Amount{0, 70}, []money.Amount{account.Balance, account.WaitingPayments})

	d.f.Attempt(cashout)
	testbed.Race(5, func(int) { sweep() })
	d.f.Attempt(*d.f.Drain(d.p.Session()))
	sweep()
	assert.EqualValues(t, 5070, d.p.AtMerchant())
	assert.Equal(t, []string{"cashed_out left", "cashed_out payment"}, d.p.Sessions())
	d.f.RequireCleanAudit()
}

func TestLargeResolutionNeedsASecondPersonAndATransferThatIsStillStuck(t *testing.T) {
	d := open(t)
	d.f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
	stuck := d.f.Attempt(*d.f.Drain(d.p.Close()))
	resolve := func(amount money.Amount) (office.Request, error) {
		return d.Resolve(t.Context(), ann, testbed.Name(), office.Resolution{Transfer: stuck.ID, Booking: cashier.Booking{Outcome: merchant.Done, Amount: &amount}})
	}
	_, err := resolve(1000)
	require.ErrorContains(t, err, "must be the 5000 that is owed")
	first, err := resolve(5000)
	require.NoError(t, err)
	second, err := resolve(5000)
	require.NoError(t, err)
	assert.Equal(t, []string{"cashing_out left"}, d.p.Sessions())

	_, err = d.Approve(t.Context(), bob, first.ID)
	require.NoError(t, err)
	assert.Equal(t, []string{"cashed_out left"}, d.p.Sessions())
	_, err = d.Approve(t.Context(), bob, second.ID)
	require.ErrorContains(t, err, "the transfer is already done")
	d.f.RequireCleanAudit()
}

func TestNobodyWritesOffASentDepositAlone(t *testing.T) {
	d := open(t)
	d.f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	stuck := d.f.Attempt(d.f.Launch(d.p.Game, 5_000_000).Arrive())
	request, err := d.Resolve(t.Context(), ann, testbed.Name(), office.Resolution{Transfer: stuck.ID, Booking: cashier.Booking{Outcome: merchant.Rejected}})
	require.NoError(t, err)
	require.Equal(t, office.Waiting, request.Status)

	_, err = d.Approve(t.Context(), bob, request.ID)
	require.NoError(t, err)
	seen, err := d.f.Follow().Transfer(t.Context(), d.f.Merchant, stuck.ID)
	require.NoError(t, err)
	assert.Equal(t, "rejected: resolved by hand", seen.LastError, "the staff's reasons stay with the staff")
}
