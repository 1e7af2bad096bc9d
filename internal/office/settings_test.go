package office_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Every setting that staff can change, each at a value that would hurt work under way if that read it again.
// The wallet URL is changed apart, to a real second wallet.
const (
	harshTerms = `{"enabled": false, "tokenSeconds": 1, "returnUrl": "https://elsewhere.example", "cashierUrl": "app://pay", "appSchemes": ["app"],
		"walletKind": "seamless", "rebate": {"levels": [], "cap": 0}, "otherCurrencies": [],
		"market": {"fixedRtp": true, "provablyFair": true, "minSpinMs": 60000, "maxBet": 1, "noAutoplay": true, "noTurbo": true, "noFeatureBuy": true, "noAnte": true, "dailyLossLimit": 1,
			"sessionClock": true, "netPosition": true, "realityCheckMinutes": 1, "breakMinutes": 5}}`
	harshConfig  = `{"betLevels": [1000], "style": "calm", "mode": "water", "target": 9000, "thresholdBets": 1, "referenceBet": 1, "maintenance": true}`
	harshListing = `{"name": "Gone", "orientation": "portrait", "listed": false, "jackpotSeed": 0}`
)

// fieldsOf lists the names in a JSON object, at any depth.
func fieldsOf(t *testing.T, text []byte) (names []string) {
	var object map[string]any
	require.NoError(t, json.Unmarshal(text, &object))
	for name, value := range object {
		if inner, nested := value.(map[string]any); nested {
			names = slices.AppendSeq(names, maps.Keys(inner))
		}
		names = append(names, name)
	}
	return names
}

// changeAll fails once a setting is added that the change leaves out.
func changeAll[T any](t *testing.T, change string, apart ...string) func(*T) error {
	all, err := json.Marshal(new(T))
	require.NoError(t, err)
	require.Subset(t, append(fieldsOf(t, []byte(change)), apart...), fieldsOf(t, all))
	return func(settings *T) error { return wire.Patch([]byte(change), settings) }
}

func TestUnfinishedWorkEndsAsItBeganWhateverStaffChange(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Saga)
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 200}} })
	const afterRound = 1000 - 100 + 1100 + 2 // With the round's wins and its rebate.

	playing := f.Admit(game, 1000)
	shown := playing.Spin(100)
	away := f.Admit(game, 1000)
	neglected := away.AgePastTimeout(away.Spin(100).Round)
	away.CashOut()
	leaving, arriving := f.Admit(game, 1000), f.Launch(game, 1000)
	f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
	f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	credit, debit := f.Attempt(*f.Drain(leaving.Close())), f.Attempt(arriving.Arrive())
	_, err := f.Office().Adjust(t.Context(), ann, "gift", office.Adjustment{Player: leaving.ID, Subject: "gift", Amount: 70})
	require.NoError(t, err)

	old := f.ChangeWalletURL()
	require.NoError(t, f.Catalog.Configure(t.Context(), bob, f.Merchant, game, changeAll[catalog.Config](t, harshConfig)))
	require.NoError(t, f.Catalog.EditGame(t.Context(), bob, game, changeAll[catalog.Listing](t, harshListing)))
	require.NoError(t, f.Catalog.EditMerchant(t.Context(), bob, f.Merchant, changeAll[catalog.Terms](t, harshTerms, "walletUrl")))
	_, err = f.Catalog.RotateSecrets(t.Context(), bob, f.Merchant, 0)
	require.NoError(t, err)
	for _, p := range []*fixture.Player{playing, away, leaving, arriving} {
		_, err := f.Catalog.ChangeFreeze(t.Context(), bob, p.ID, func(freeze *catalog.Freeze) { freeze.ByStaff = true })
		require.NoError(t, err)
	}
	f.Dealer.Catalog = testbed.Catalog(f.DB)

	playing.Finish(shown)
	playing.CashOut()
	paying, err := f.Dealer.SettleRound(t.Context(), neglected)
	require.NoError(t, err)
	f.Attempt(*f.Drain(*paying))
	require.Equal(t, cashier.TransferDone, f.Attempt(credit).Status)
	_, err = f.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
	f.Attempt(*f.Drain(leaving.Session()))
	require.Equal(t, cashier.TransferDone, f.Attempt(debit).Status)
	arriving.CashOut()

	assert.Equal(t, money.Amount(2*afterRound+1070+1000), old.Total()+f.Wallet.Total())
	assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT COUNT(open_uid) FROM session`))
	f.RequireCleanAudit()
}
