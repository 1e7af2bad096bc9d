package money

import (
	"strings"

	"github.com/bojanz/currency"
)

// Decimals returns how many digits of a major unit are minor units, as ISO 4217
// and the game page have it. A code that is not three letters has no major unit.
func Decimals(code string) int {
	if len(code) != 3 || strings.ContainsAny(code, "0123456789") {
		return 0
	}
	if digits, known := currency.GetDigits(code); known {
		return int(digits)
	}
	return 2
}
