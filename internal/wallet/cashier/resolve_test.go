package cashier_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

const olga = `"by":"olga","reason":"confirmed",`

func resolve(t *testing.T, f *fixture.Fixture, transfer cashier.Transfer, json string) string {
	receipt, err := f.Cashier.Resolve(t.Context(), cashier.Order{Transfer: transfer, JSON: json})
	assert.NoError(t, err)
	return receipt.Note
}

func logged(t *testing.T, f *fixture.Fixture, transfer cashier.Transfer) []auditlog.Action {
	return testbed.Column[auditlog.Action](t, f.DB, `SELECT action FROM audit_log WHERE target = ? ORDER BY id`, transfer.ID)
}

// sent returns a deposit that the merchant may have heard of, and has not.
func sent(t *testing.T, f *fixture.Fixture, p *fixture.Player) cashier.Transfer {
	deposit := p.Arrive()
	testbed.Exec(t, f.DB, `UPDATE transfer SET status = 'sent', wallet_url = ? WHERE id = ?`, f.Wallet.URL, deposit.ID)
	return deposit
}

func TestDepositThatWasNeverSentCannotBeResolvedAsDone(t *testing.T) {
	f, p := open(t)
	assert.Contains(t, resolve(t, f, p.Arrive(), `{`+olga+`"outcome":"done","amount":700}`), "refused: this debit was never sent")
	assert.Zero(t, p.Balance())
}

func TestMalformedResolutionChangesNothingAndSaysWhy(t *testing.T) {
	f, p := open(t)
	deposit := sent(t, f, p)
	for json, cause := range map[string]string{
		`{`:    "malformed JSON",
		`null`: "by must have",
		`{"by":" ","reason":"x","outcome":"rejected"}`:        "by must have",
		`{"by":"olga","outcome":"rejected"}`:                  "reason must have",
		`{` + olga + `"outcome":"not_found"}`:                 "outcome must be",
		`{` + olga + `"outcome":"done"}`:                      "amount is missing",
		`{` + olga + `"outcome":"done","amount":-1}`:          "amount must be 0 to",
		`{` + olga + `"outcome":"done","amount":9.5}`:         "amount must be an integer",
		`{` + olga + `"outcome":"done","amount":"9"}`:         "amount must be an integer",
		`{` + olga + `"outcome":"rejected","amount":9}`:       "has no amount",
		`{` + olga + `"outcome":"rejected","outcome":"done"}`: "duplicate",
		strings.Repeat(" ", 9000):                             "too large",
	} {
		assert.Regexp(t, "^refused: .*"+cause, resolve(t, f, deposit, json))
	}
	assert.Empty(t, logged(t, f, deposit))
	assert.Equal(t, []string{"pending"}, p.Sessions())
}

func TestRacedResolutionsAreBookedOnce(t *testing.T) {
	f, p := open(t)
	deposit := sent(t, f, p)
	testbed.Race(5, func(int) { resolve(t, f, deposit, `{`+olga+`"outcome":"done","amount":700}`) })
	assert.EqualValues(t, 700, p.Balance())
	assert.Equal(t, []auditlog.Action{auditlog.Resolved}, logged(t, f, deposit))
	f.RequireCleanAudit()
}

func TestAnswerThatWasOnItsWayWhenTheOperatorResolvedIsCompared(t *testing.T) {
	t.Parallel()
	for outcome, want := range map[string][]auditlog.Action{
		`"outcome":"done","amount":1000`: {auditlog.Resolved},
		`"outcome":"done","amount":999`:  {auditlog.Resolved, auditlog.Contradicted},
		`"outcome":"rejected"`:           {auditlog.Resolved, auditlog.Contradicted},
	} {
		t.Run(outcome, func(t *testing.T) {
			f, p := open(t)
			deposit := p.Arrive()
			f.Wallet.OnCall(func() { resolve(t, f, deposit, `{`+olga+outcome+`}`) })
			after := f.Attempt(deposit)
			assert.Equal(t, want, logged(t, f, deposit))
			assert.Equal(t, after.Amount, p.Balance(), "the late answer moves no money")
		})
	}
}

func TestResolvedTransferIsWatchedUntilTheMerchantIsClear(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Blank)
	rejected, invented := sent(t, f, f.Launch(game, 1000)), sent(t, f, f.Launch(game, 1000))
	resolve(t, f, rejected, `{`+olga+`"outcome":"rejected"}`)
	resolve(t, f, invented, `{`+olga+`"outcome":"done","amount":5}`)
	confirm := func() (watched int) {
		confirmNow(t, f)
		return testbed.Get[int](t, f.DB, `SELECT COUNT(confirm_at) FROM transfer`)
	}

	f.Wallet.Fail(merchant.Query, fixture.LoseRequest)
	assert.Equal(t, 2, confirm())
	f.Wallet.Fail(merchant.Query, fixture.NoFault)
	assert.Equal(t, 1, confirm(), "the merchant has never heard of either, but the rejected one may still land")
	assert.Equal(t, []auditlog.Action{auditlog.Resolved, auditlog.Contradicted}, logged(t, f, invented))

	testbed.Exec(t, f.DB, `UPDATE transfer SET finished_at = finished_at - INTERVAL 8 DAY`)
	assert.Zero(t, confirm())
	assert.Equal(t, []auditlog.Action{auditlog.Resolved}, logged(t, f, rejected))
	assert.NotContains(t, f.Wallet.Calls(), merchant.Debit)
}

func TestHoldSendsNothingAndForgetsThatADepositWasNeverSent(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Launch(f.Game(testbed.Blank), 1000)
	deposit := p.Arrive()
	stopWaiting(t, f, p)
	hold := func(held bool) bool {
		changed, err := walletcall.SetHold(t.Context(), f.DB, held, auditlog.Author{By: "olga", Reason: "restore"})
		require.NoError(t, err)
		return changed
	}

	assert.Equal(t, []bool{true, false}, []bool{hold(true), hold(true)})
	assert.Equal(t, cashier.TransferSent, f.Attempt(deposit).Status)
	assert.Equal(t, cashier.Retry, p.Connect())
	assert.Empty(t, f.Wallet.Calls())

	hold(false)
	assert.Equal(t, cashier.TransferDone, f.Attempt(deposit).Status)
	assert.Equal(t, calls{"query", "debit"}, f.Wallet.Calls())
}
