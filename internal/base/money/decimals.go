package money

import (
	"strings"

	"github.com/bojanz/currency"
)

// Decimals returns how many digits of a major unit are minor units, for a code of which nobody has stated that.
// One that is not three letters has no major unit.
func Decimals(code string) int {
	if len(code) != 3 || strings.ContainsAny(code, "0123456789") {
		return 0
	}
	if digits, known := ISODecimals(code); known {
		return digits
	}
	return 2
}

// ISODecimals returns a currency's decimals, if ISO 4217 has it.
func ISODecimals(code string) (digits int, known bool) {
	n, known := currency.GetDigits(code)
	return int(n), known
}
