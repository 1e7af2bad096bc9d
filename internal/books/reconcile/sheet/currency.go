package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/slotd/slotd/internal/base/money"
)

// marks are the currencies that a sign can stand for.
var marks = map[string]string{
	"$":   "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU DOP JMD TTD BSD BBD BZD BMD FJD GYD KYD LRD NAD SRD XCD BND",
	"US$": "USD", "C$": "CAD NIO", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "MX$": "MXN", "R$": "BRL", "S$": "SGD", "HK$": "HKD", "NT$": "TWD",
	"€": "EUR", "£": "GBP EGP GIP", "¥": "JPY CNY", "円": "JPY", "元": "CNY TWD", "₹": "INR", "₩": "KRW", "₱": "PHP", "฿": "THB", "₫": "VND", "Đ": "VND",
	"₺": "TRY", "TL": "TRY", "₽": "RUB", "₴": "UAH", "₦": "NGN", "₪": "ILS", "₸": "KZT", "RS": "INR PKR LKR NPR", "RP": "IDR", "RM": "MYR", "R": "ZAR",
	"KR": "SEK NOK DKK ISK", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF", "FR": "CHF", "LEI": "RON", "S/": "PEN",
}

var (
	currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)
	// bracketed finds the USD of "Amount (USD)".
	bracketed = regexp.MustCompile(`[(\[]([^)\]]+)[)\]]`)
)

func markKey(text string) string { return strings.ToUpper(strings.TrimSuffix(text, ".")) }

// Decimals has, by code, those of each of a merchant's currencies.
type Decimals map[string]int

func (ours Decimals) isCurrency(text string) bool {
	_, isOurs := ours[markKey(text)]
	return isOurs || marks[markKey(text)] != "" || currencyCode.MatchString(text)
}

// ending returns the longest code with which a folded header ends, such as the EUR of amount_eur.
func (ours Decimals) ending(name string) (longest string) {
	for code := range ours {
		if len(code) > len(longest) && strings.HasSuffix(name, fold(code)) {
			longest = code
		}
	}
	return longest
}

// titleCurrency returns the currency that the amounts' header names, as it is written there.
func (t *table) titleCurrency() string {
	title := t.title(Amount) + t.title(Debits)
	if found := bracketed.FindStringSubmatch(title); found != nil && t.Decimals.isCurrency(found[1]) {
		return found[1]
	}
	if len(t.Decimals) == 1 {
		return ""
	}
	return t.Decimals.ending(fold(title))
}

// withCurrencies fills in what either of Currency and Decimals says of the other.
func (o Options) withCurrencies() Options {
	if len(o.Decimals) == 0 {
		o.Decimals = Decimals{o.Currency: money.Decimals(o.Currency)}
	} else if len(o.Decimals) == 1 {
		o.Currency = slices.Collect(maps.Keys(o.Decimals))[0]
	}
	return o
}

// currencyOf returns the merchant's currency that a sign stands for, and anything else as it is written.
// Of several that share the sign, it takes the one that the row has named already, or else the file's.
func (t *table) currencyOf(text, named string) (string, error) {
	key := markKey(norm.NFKC.String(text)) // An East Asian keyboard types ＵＳＤ.
	fitting := slices.DeleteFunc(strings.Fields(marks[key]), func(code string) bool { return !t.isOurs(code) })
	switch {
	case len(fitting) == 0 || t.isOurs(key):
		return key, nil
	case len(fitting) == 1:
		return fitting[0], nil
	case slices.Contains(fitting, named):
		return named, nil
	case slices.Contains(fitting, t.Currency):
		return t.Currency, nil
	}
	return "", fmt.Errorf("may be in %s: write the currency's code, or give --currency", strings.Join(fitting, " or "))
}

func (t *table) isOurs(code string) bool {
	_, ok := t.Decimals[code]
	return ok
}

// readCurrency goes by the currency's column, the amount's cell, the amount's header and the flag, in that order.
// But one that the amount's cell has against the column must show, unless the column's is foreign.
func (t *table) readCurrency(d *draft) (err error) {
	row, written := &d.row, d.figure.currency
	if row.Currency, err = t.currencyOf(d.value(Currency), markKey(written)); err != nil {
		return t.blame(d, Currency, "%v", err)
	}
	if row.Currency == "" {
		written = cmp.Or(written, t.amounts.titleCurrency)
	}
	if written != "" && (row.Currency == "" || t.isOurs(row.Currency)) {
		if row.Currency, err = t.currencyOf(written, row.Currency); err != nil {
			return t.blame(d, d.figure.field, "%v", err)
		}
	}
	if row.Currency == "" && len(t.Decimals) > 1 {
		row.Currency = t.Currency
	}
	return nil
}

// decimalsOf returns those of a row's currency. They are not known if it has none, and the merchant's differ.
func (t *table) decimalsOf(currency string) (decimals int, known bool) {
	switch iso, isISO := money.ISODecimals(currency); {
	case t.isOurs(currency):
		return t.Decimals[currency], true
	case len(t.Decimals) == 1:
		return t.Decimals[t.Currency], true
	case isISO:
		return iso, true
	case currency != "": // It will be listed as different whatever its amount, so it must not stop the reading.
		return t.amounts.mostDecimals, true
	}
	return t.amounts.mostDecimals, t.amounts.mostDecimals == t.amounts.fewestDecimals
}
