package office_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// inYen is the desk with another player, whose currency has a limit of 2000.
func (d desk) inYen(balance money.Amount) desk {
	testbed.AddCurrencies(d.t, d.DB)
	d.f.EditTerms(func(t *catalog.Terms) { t.OtherCurrencies = []catalog.OtherCurrency{{Code: "JPY"}} })
	d.p = d.f.AdmitIn("JPY", d.f.Game(testbed.Blank), balance)
	return d
}

func TestAdjustmentMeetsTheLimitOfThePlayersCurrency(t *testing.T) {
	d := open(t).inYen(5000)
	assert.Equal(t, office.Done, d.adjust(2000).Status)
	waiting := d.adjust(1)
	assert.Equal(t, office.Waiting, waiting.Status)
	assert.Equal(t, "JPY", waiting.Concerns.Currency)
}

func TestResolutionMeetsTheLimitOfItsTransfersCurrency(t *testing.T) {
	d := open(t)
	for amount, want := range map[money.Amount]office.Status{2000: office.Done, 2001: office.Waiting} {
		cashout := d.f.Drain(d.inYen(amount).p.Close())
		request, err := d.Resolve(t.Context(), ann, testbed.Name(),
			office.Resolution{Transfer: cashout.ID, Booking: cashier.Booking{Outcome: merchant.Done, Amount: &amount}})
		require.NoError(t, err)
		assert.Equal(t, want, request.Status)
	}
}

func TestGainsNeedASecondPersonIfAnyOneIsAboveItsOwnLimit(t *testing.T) {
	database := testbed.SharedDB(t)
	testbed.AddCurrencies(t, database)
	above := func(gains feature.Gains) bool {
		is, err := gains.Above(t.Context(), database, 1000)
		require.NoError(t, err)
		return is
	}
	assert.False(t, above(feature.Gains{"USD": 1000, "JPY": 2000, "USDT": 10_000_000}))
	assert.True(t, above(feature.Gains{"USD": 1, "JPY": 2001}))
	assert.True(t, above(feature.Gains{"USD": 1001, "JPY": 1}))
}

func TestAuditLogGivesEachLineTheCurrencyOfItsTarget(t *testing.T) {
	d := open(t).inYen(5000)
	d.adjust(10)
	waiting := d.adjust(5000)
	cashout := d.f.Drain(d.p.Close())
	require.Error(t, d.Retry(t.Context(), ann, cashout.ID), "it is logged, though there is no Temporal to signal")
	for target, want := range map[string]string{
		catalog.PlayerTarget(d.p.ID): "JPY", auditlog.Target("request", waiting.ID): "JPY", string(cashout.ID): "JPY",
		catalog.MerchantTarget(d.f.Merchant): "USD",
	} {
		page, err := d.AuditLog(t.Context(), auditlog.Filter{Target: target}, 0)
		require.NoError(t, err)
		require.NotEmpty(t, page.Items, target)
		assert.Equal(t, want, page.Items[0].Currency, target)
	}
}

func TestWhatIsOwedAtAnEarlierAddressIsSummedByCurrency(t *testing.T) {
	d := open(t)
	for _, p := range []*fixture.Player{d.p, d.inYen(700).p, d.inYen(20).p} {
		testbed.Exec(t, d.DB, `UPDATE transfer SET status = 'sent', wallet_url = 'http://127.0.0.1:0/old' WHERE id = ?`, d.f.Drain(p.Close()).ID)
	}
	found := d.atEarlierAddresses()
	require.Len(t, found, 1)
	assert.Equal(t, map[string]money.Amount{"USD": 5000, "JPY": 720}, found[0].Owed)
	assert.EqualValues(t, 5000, found[0].Amount)
	assert.Equal(t, 3, found[0].Transfers)
}

func TestDemoPlayerIsInNoSearchAndTakesNoGift(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Blank)
	live, demo := f.Launch(game, 0), f.Launch(game, 0)
	testbed.Exec(t, f.DB, `UPDATE player SET realm = 'demo', merchant_uid = 'visitor' WHERE uid = ?`, demo.ID)
	d := desk{f.Office(), t, f, demo}
	found := func(text string) (players []ids.Player) {
		matches, err := d.Search(t.Context(), text)
		require.NoError(t, err)
		for _, m := range matches {
			players = append(players, m.Player)
		}
		return players
	}
	assert.Equal(t, []ids.Player{live.ID}, found(""))
	assert.Empty(t, found("visitor"))
	assert.Empty(t, found(fmt.Sprint(demo.ID)))

	_, err := d.tryAdjust(testbed.Name(), 1)
	assert.ErrorContains(t, err, "was not found")
}
