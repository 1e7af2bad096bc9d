package office_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// unanswered sends a cash-out of 5000 and some goods to a wallet that mishandles both.
func (d desk) unanswered(fault fixture.Fault) (cashier.Transfer, luckydraw.AwardID) {
	d.f.Wallet.Fail(merchant.Credit, fault)
	d.f.Wallet.Fail(luckydraw.Action, fault)
	award := d.p.Draw(d.f.AddCampaign(`"awards": [{"code": "coin", "name": "Hat", "kind": "goods", "amount": 1, "weight": 1}]`))
	require.NotEqual(d.t, promo.Done, fixture.Stage(d.f, d.f.Campaigns().Deliver, award.ID))
	return d.f.Attempt(*d.f.Drain(d.p.Close())), award.ID
}

func (d desk) askToMove(from *fixture.Wallet) (office.Request, error) {
	return d.MoveCalls(d.t.Context(), ann, testbed.Name(), office.Move{Merchant: d.f.Merchant, From: from.URL, To: d.f.Wallet.URL})
}

func (d desk) atEarlierAddresses() (found []walletcall.Unfinished) {
	all, err := d.EarlierAddresses(d.t.Context())
	require.NoError(d.t, err)
	for _, u := range all {
		if u.Merchant == d.f.Merchant {
			found = append(found, u)
		}
	}
	return found
}

func TestGoodsStayWithTheWalletThatTheyWereSentTo(t *testing.T) {
	d := open(t)
	_, award := d.unanswered(fixture.LoseReply)
	old := d.f.ChangeWalletURL()
	old.Fail(luckydraw.Action, fixture.NoFault)
	require.NoError(t, d.f.Campaigns().Retry(t.Context(), ann, award))

	assert.Equal(t, promo.Done, fixture.Stage(d.f, d.f.Campaigns().Deliver, award))
	assert.Equal(t, []int{1, 0}, []int{old.Goods(), d.f.Wallet.Goods()})
}

func TestMovingCallsTakesTwoPeopleAndSendsThemAtOnce(t *testing.T) {
	d := open(t)
	cashout, award := d.unanswered(fixture.LoseRequest)
	_, err := d.askToMove(d.f.Wallet)
	require.ErrorContains(t, err, "no unfinished call waits")
	old := d.f.ChangeWalletURL()
	assert.Equal(t, []walletcall.Unfinished{{
		Address: walletcall.Address{Merchant: d.f.Merchant, URL: old.URL}, Transfers: 1, FeatureCalls: 1,
		Amount: 5000, Owed: map[string]money.Amount{"USD": 5000},
	}}, d.atEarlierAddresses())
	_, err = d.MoveCalls(t.Context(), ann, testbed.Name(), office.Move{Merchant: d.f.Merchant, From: old.URL, To: "https://elsewhere.example"})
	require.ErrorContains(t, err, "only to the merchant's present wallet URL")

	d.ApprovalLimit = 1_000_000
	request, err := d.askToMove(old)
	require.NoError(t, err)
	require.Equal(t, office.Waiting, request.Status)
	_, err = d.Approve(t.Context(), ann, request.ID)
	require.ErrorContains(t, err, "somebody else must approve")
	d.f.Attempt(cashout)
	require.Empty(t, d.f.Wallet.Calls())

	_, err = d.Approve(t.Context(), bob, request.ID)
	require.NoError(t, err)
	assert.Empty(t, d.atEarlierAddresses())
	cashout, err = d.Cashier.Attempt(t.Context(), cashout)
	require.NoError(t, err)
	assert.Equal(t, cashier.TransferDone, cashout.Status)
	assert.Equal(t, promo.Done, fixture.Stage(d.f, d.f.Campaigns().Deliver, award))
	assert.Equal(t, []merchant.Action{merchant.Query, merchant.Credit, luckydraw.Action}, d.f.Wallet.Calls())
	assert.EqualValues(t, 5000, d.f.Wallet.Total())
	awards, err := d.f.Campaigns().Awards(t.Context(), testbed.Get[luckydraw.CampaignID](t, d.DB, `SELECT campaign_id FROM draw_award WHERE id = ?`, award), 0)
	require.NoError(t, err)
	assert.Equal(t, luckydraw.Delivered, awards.Items[0].Status)
	assert.Equal(t, d.f.Wallet.URL, awards.Items[0].SentTo)
	d.f.RequireCleanAudit()
}

func TestOldWalletCannotRefuseADebitThatHasBeenMoved(t *testing.T) {
	d := open(t)
	p := d.f.Launch(d.p.Game, 700)
	d.f.Wallet.Fail(merchant.Debit, fixture.LoseRequest)
	debit := d.f.Attempt(p.Arrive())
	old := d.f.ChangeWalletURL()
	p.TopUp(700)
	request, err := d.askToMove(old)
	require.NoError(t, err)

	old.Fail(merchant.Debit, fixture.Reject)
	old.OnCall(func() { _, _ = d.Approve(t.Context(), bob, request.ID) }) // The second call finds it done.
	assert.Equal(t, cashier.TransferSent, d.f.Attempt(debit).Status)
	assert.EqualValues(t, 700, d.f.Attempt(debit).Amount)
}

func TestOldWalletsYesAfterAMoveIsBookedAndLogged(t *testing.T) {
	d := open(t)
	cashout := d.stuckCashout(700)
	old := d.f.ChangeWalletURL()
	request := d.must(d.askToMove(old))

	old.OnCall(func() { d.must(d.Approve(t.Context(), bob, request.ID)) })
	assert.Equal(t, cashier.TransferDone, d.f.Attempt(cashout).Status)
	assert.Empty(t, d.f.Wallet.Calls())
	assert.Equal(t, []auditlog.Action{auditlog.Moved, auditlog.BookedElsewhere},
		testbed.Column[auditlog.Action](t, d.DB, `SELECT action FROM audit_log WHERE target = ? ORDER BY id`, cashout.ID))
}

func TestMoveWaitsForTheResolutionOfWhatTheOldWalletBooked(t *testing.T) {
	d := open(t)
	booked := d.stuckCashout(2000)
	d.unanswered(fixture.LoseRequest)
	old := d.f.ChangeWalletURL()
	d.signal(booked, 2000)
	resolution, move := d.waitingFor(booked), d.must(d.askToMove(old))
	assert.Equal(t, idsOf(resolution), idsOf(move.Others...))
	_, err := d.Approve(t.Context(), bob, move.ID)
	require.ErrorContains(t, err, "waits to resolve one of these transfers")

	d.must(d.Approve(t.Context(), bob, resolution.ID))
	d.must(d.Approve(t.Context(), bob, move.ID))
	assert.Equal(t, old.URL, d.f.Attempt(booked).WalletURL)
	assert.Equal(t, []walletcall.Unfinished{{Address: walletcall.Address{Merchant: d.f.Merchant, URL: old.URL}, Owed: map[string]money.Amount{}, Unconfirmed: 1}}, d.atEarlierAddresses())
}
