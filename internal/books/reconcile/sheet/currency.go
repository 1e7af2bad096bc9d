package sheet

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// marks are the currencies that a sign can stand for.
var marks = map[string]string{
	"$":   "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU DOP JMD TTD BSD BBD BZD BMD FJD GYD KYD LRD NAD SRD XCD BND",
	"US$": "USD", "C$": "CAD NIO", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "MX$": "MXN", "R$": "BRL", "S$": "SGD", "HK$": "HKD", "NT$": "TWD",
	"€": "EUR", "£": "GBP EGP GIP", "¥": "JPY CNY", "円": "JPY", "元": "CNY TWD", "₹": "INR", "₩": "KRW", "₱": "PHP", "฿": "THB", "₫": "VND", "Đ": "VND",
	"₺": "TRY", "TL": "TRY", "₽": "RUB", "₴": "UAH", "₦": "NGN", "₪": "ILS", "₸": "KZT", "RS": "INR PKR LKR NPR", "RP": "IDR", "RM": "MYR", "R": "ZAR",
	"KR": "SEK NOK DKK ISK", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF", "FR": "CHF", "LEI": "RON", "S/": "PEN",
}

var currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

func markKey(text string) string { return strings.ToUpper(strings.TrimSuffix(text, ".")) }

func isCurrency(text, ours string) bool {
	return marks[markKey(text)] != "" || markKey(text) == ours || currencyCode.MatchString(text)
}

// currencyOf returns ours for a sign that can stand for it, and anything else as it is written.
func currencyOf(text, ours string) string {
	text = norm.NFKC.String(text) // An East Asian keyboard types ＵＳＤ.
	if strings.Contains(" "+marks[markKey(text)]+" ", " "+ours+" ") {
		return ours
	}
	return markKey(text)
}
