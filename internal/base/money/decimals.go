package money

import (
	"slices"
	"strings"
)

var unusualDecimals = map[int][]string{
	0: strings.Fields("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"),
	3: strings.Fields("BHD IQD JOD KWD LYD OMR TND"),
	4: strings.Fields("CLF UYW"),
}

// Decimals returns how many digits of a major unit are minor units, as ISO 4217
// and the game page have it. A code that is not three letters has no major unit.
func Decimals(currency string) int {
	if len(currency) != 3 || strings.ContainsAny(currency, "0123456789") {
		return 0
	}
	for decimals, codes := range unusualDecimals {
		if slices.Contains(codes, currency) {
			return decimals
		}
	}
	return 2
}
