package reconcile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/testbed"
)

const noon = "2026-03-04 12:00:00"

// visitIn returns the rows of a deposit and a cash-out at noon, with their amount and currency as given.
func (w world) visitIn(currency string, balance money.Amount, written string) (deposit, cashout string) {
	p := w.AdmitIn(currency, w.game, balance)
	p.CashOut()
	testbed.Exec(w.t, w.DB, `UPDATE transfer SET created_at = ?, finished_at = ? WHERE uid = ?`, noon, noon, p.ID)
	both := testbed.Column[string](w.t, w.DB, `SELECT id FROM transfer WHERE session_id = ? ORDER BY kind`, p.Session().ID)
	return fmt.Sprintf("%s,debit,%s,%s\n", both[0], written, noon), fmt.Sprintf("%s,credit,%s,%s\n", both[1], written, noon)
}

func (w world) compareMixed(only, rows string) reconcile.Result {
	file, err := sheet.Read(w.t.Context(), strings.NewReader("req_id,action,amount,currency,date\n"+rows),
		sheet.Options{Currency: only, Decimals: sheet.Decimals{"USD": 2, "JPY": 0, "USDT": 6}})
	require.NoError(w.t, err)
	result, err := reconcile.Run(w.t.Context(), w.DB, file, reconcile.Options{Merchant: w.Merchant, Currencies: []string{"USD", "JPY", "USDT"}, Only: only})
	require.NoError(w.t, err)
	return result
}

func TestMixedFileHasATotalForEachCurrency(t *testing.T) {
	w := newWorld(t)
	w.GiveCurrencies("JPY", "USDT")
	usdIn, usdOut := w.visitIn("USD", 1250, "12.50,USD")
	yenIn, _ := w.visitIn("JPY", 1500, "1500,JPY")
	coinIn, coinOut := w.visitIn("USDT", 2_000_001, "2.000001,USDT")
	extra := fmt.Sprintf("%s,credit,1.00,USD,%[3]s\n%[2]s,credit,1.00,GBP,%[3]s\n", uuid.New(), uuid.New(), noon)

	result := w.compareMixed("", usdIn+usdOut+yenIn+coinIn+coinOut+extra)
	assert.Equal(t, []int{5, 1, 2, 0, 1}, []int{result.Agreed, result.Missing.Len(), result.Extra.Len(), result.Different.Len(), result.Untotalled})
	sums := func(ours, theirs money.Amount) reconcile.Sums { return reconcile.Sums{Ours: ours, Theirs: theirs} }
	assert.Equal(t, []reconcile.Total{
		{Currency: "USD", Debits: sums(1250, 1250), Credits: sums(1250, 1350)},
		{Currency: "JPY", Debits: sums(1500, 1500), Credits: sums(1500, 0)},
		{Currency: "USDT", Debits: sums(2_000_001, 2_000_001), Credits: sums(2_000_001, 2_000_001)},
	}, result.Totals)
	assert.Contains(t, result.Text(), "cashout of 1500 (JPY)")
	assert.Regexp(t, `JPY +1500 +1500 +1500 +0\n`, result.Text())
}

func TestFileOfOneCurrencyLacksNoneOfTheOthers(t *testing.T) {
	w := newWorld(t)
	w.GiveCurrencies("JPY", "USDT")
	usdIn, _ := w.visitIn("USD", 1500, "1500,")
	yenIn, yenOut := w.visitIn("JPY", 1500, "1500,")
	assert.Zero(t, w.compareMixed("JPY", yenIn+yenOut).Discrepancies())

	strayed := w.compareMixed("JPY", yenIn+yenOut+usdIn)
	require.Equal(t, 1, strayed.Discrepancies())
	assert.Equal(t, []reconcile.Difference{{Field: "currency", Ours: "USD", Theirs: "JPY"}}, strayed.Different.Head()[0].Differences)

	unsaid := w.compareMixed("", strings.ReplaceAll(yenIn+yenOut, ",,", ",JPY,"))
	assert.Equal(t, 2, unsaid.Missing.Len())
	assert.Contains(t, unsaid.Text(), "The file has nothing in USD. If it is meant to cover one currency, name that with --currency.")
}
