package parsheet

import (
	"math"
	"strconv"
	"strings"
)

// none stands where a table has no such figure.
const none = "–"

// fixed writes a number with so many decimals, and commas between its thousands.
func fixed(x float64, decimals int) string {
	digits, fraction, hasFraction := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', decimals, 64), ".")
	if digits = withCommas(digits); hasFraction {
		digits += "." + fraction
	}
	if x < 0 && strings.Trim(digits, "0.") != "" {
		return "-" + digits
	}
	return digits
}

func withCommas[Digits ~string](digits Digits) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return string(digits)
}

// inPowers writes the number with a logarithm to four digits, such as 1.234 × 10^56.
func inPowers(log10 float64) string {
	power := math.Floor(log10 - math.Log10(0.99995)) // 9.99996 rounds to the next power.
	return fixed(math.Pow(10, log10-power), 3) + " × 10^" + strconv.Itoa(int(power))
}

func whole(n int64) string { return fixed(float64(n), 0) }

func percent(x float64, decimals int) string { return fixed(x, decimals) + "%" }

// plain writes a number with the decimals that it needs, up to six.
func plain(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(fixed(x, 6), "0"), ".")
}

// significant rounds to so many digits, for figures that span many magnitudes.
func significant(x float64, digits int) string {
	if x == 0 {
		return "0"
	}
	decimals := digits - 1 - int(math.Floor(math.Log10(math.Abs(x))))
	if decimals >= 0 {
		return fixed(x, decimals)
	}
	unit := math.Pow10(-decimals)
	return fixed(math.Round(x/unit)*unit, 0)
}

// share writes a rate in percent, with more decimals for one so small that two would hide it.
func share(rate float64) string {
	if rate >= 1 {
		return percent(rate, 2)
	}
	return significant(rate, 3) + "%"
}

// every writes the mean number of tries between events.
func every(tries float64) string {
	switch {
	case tries == 0:
		return none
	case tries < 100:
		return significant(tries, 3)
	}
	return fixed(tries, 0)
}

// oneIn writes a rate in percent as the tries that it takes.
func oneIn(rate float64) string { return every(ratio(100, rate)) }

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return whole(n) + " " + noun
}
