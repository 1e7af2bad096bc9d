package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/reconcile/sheet"
)

var several = sheet.Decimals{"EUR": 2, "JPY": 0, "KWD": 3, "USDT": 6, "USD": 2, "CAD": 2}

// amountsIn reads rows of an amount and a currency, for a merchant with several currencies.
func amountsIn(t *testing.T, title, rows string, o sheet.Options) (string, error) {
	text := "req_id|kind|" + title + "|currency"
	for row := range strings.SplitSeq(rows, "; ") {
		text += "\n" + idA + "|deposit|" + row
	}
	if o.Decimals == nil {
		o.Decimals = several
	}
	s, err := sheet.Read(t.Context(), strings.NewReader(text), o)
	if err != nil {
		return "", err
	}
	var read []string
	for _, row := range rowsOf(t, s) {
		read = append(read, strings.TrimSpace(fmt.Sprint(row.Amount, " ", row.Currency)))
	}
	return strings.Join(read, "; "), nil
}

func TestEachRowIsReadByTheDecimalsOfItsOwnCurrency(t *testing.T) {
	for _, c := range []struct {
		title, rows string
		options     sheet.Options
		want        string
	}{
		{"amount", "12.50|EUR; 1,500|JPY; 1.250|KWD; 3|usdt; 0.000001|USDT", sheet.Options{}, "1250 EUR; 1500 JPY; 1250 KWD; 3000000 USDT; 1 USDT"},
		{"amount", "12,50|EUR; 1.500|JPY; 1,250|KWD", sheet.Options{}, "1250 EUR; 1500 JPY; 1250 KWD"},
		{"amount", "€12|; ¥1500|; 2.5 USDT|", sheet.Options{}, "1200 EUR; 1500 JPY; 2500000 USDT"},
		{"amount", "$1.50|CAD; $1.50|USD; 1.50 CAD|$", sheet.Options{}, "150 CAD; 150 USD; 150 CAD"},
		{"amount", "$1.50|", sheet.Options{Currency: "CAD"}, "150 CAD"},
		{"amount", "€1.50|JPY; 1.50|GBP", sheet.Options{}, "150 EUR; 150 GBP"},
		{"amount", "1.5|; 1.5|EUR", sheet.Options{Currency: "USDT"}, "1500000 USDT; 150 EUR"},
		{"amount", "1.50|Euro; 1.50|GBP", sheet.Options{Currency: "JPY"}, "1500000 EURO; 150 GBP"},
		{"amount", "1500|JPY", sheet.Options{}, "1500 JPY"},
		{"Amount (USDT)", "1.5|", sheet.Options{}, "1500000 USDT"},
		{"amount_kwd", "1.5|", sheet.Options{}, "1500 KWD"},
		{"amount_minor", "1500|; 7|USDT", sheet.Options{}, "1500; 7 USDT"},
		{"amount", "1.5|", sheet.Options{Decimals: sheet.Decimals{"EUR": 2, "USD": 2}}, "150"},
		{"amount", "1.5|", sheet.Options{Decimals: sheet.Decimals{"USDT": 6}}, "1500000"},
	} {
		got, err := amountsIn(t, c.title, c.rows, c.options)
		require.NoError(t, err, c.rows)
		assert.Equal(t, c.want, got, c.rows)
	}
}

func TestCurrencyThatIsLeftOpenIsAskedFor(t *testing.T) {
	for rows, want := range map[string]string{
		"12.50|EUR; 12.50|":  `line 3, column 3 "amount": "12.50" has no currency, and the merchant's differ in their decimals: give --currency`,
		"$1.50|":             `"$1.50" may be in USD or CAD`,
		"1.50|$":             `"$" may be in USD or CAD`,
		"¥1500|; 1250|EUR":   `"1250" may be in minor or in major units of EUR`,
		"1.50|EUR; 1.50|JPY": "has a fraction of a minor unit",
	} {
		_, err := amountsIn(t, "amount", rows, sheet.Options{})
		assert.ErrorContains(t, err, want, rows)
	}
}
