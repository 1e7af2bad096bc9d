package sheet

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/slotd/slotd/internal/base/money"
)

// Mark is what comes before the decimals.
type Mark string

// The decimal marks.
const (
	Point Mark = "point"
	Comma Mark = "comma"
)

var (
	markOf = map[byte]Mark{'.': Point, ',': Comma}
	other  = map[Mark]Mark{Point: Comma, Comma: Point}

	lookalikes = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‒", "-", "‐", "-", "’", "'")
	// numberParts are what is before the digits, the digits with their marks, an exponent, and what is after.
	numberParts = regexp.MustCompile(`^(\D*?\pL\.|\D*?)([.,]?\d(?:[\d.,' ]*\d)?)(?:[eE]([+-]?\d{1,3}))?(\D*)$`)
	// Thousands, or lakhs and crores.
	grouped = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}((,\d{3})+|(\.\d{3})+|( \d{3})+|('\d{3})+)|[1-9]\d?(,\d\d)+,\d{3})$`)

	errNoNumber   = errors.New("is not an amount")
	errLostDigits = errors.New("has lost its last digits to scientific notation: format the column as a number, and export it again from the source")
	errTooFine    = errors.New("has a fraction of a minor unit: check --units and --decimal")
	errTooLarge   = errors.New("is larger than any transfer can be")
)

// number is an amount as it is written.
type number struct {
	digits     string // With their marks.
	currency   string
	exponent   int
	scientific bool
	negative   bool
}

func parseNumber(cell string, ours Decimals) (number, error) {
	if isDigits(cell) {
		return number{digits: cell}, nil
	}
	parts := numberParts.FindStringSubmatch(lookalikes.Replace(norm.NFKC.String(cell)))
	if parts == nil {
		return number{}, errNoNumber
	}
	n := number{digits: parts[2], scientific: parts[3] != ""}
	n.exponent, _ = strconv.Atoi(parts[3]) // 0 if there is none.
	signs := ""
	n.currency = strings.TrimSpace(strings.Map(func(r rune) rune {
		if !strings.ContainsRune("+-()", r) {
			return r
		}
		signs += string(r)
		return -1
	}, parts[1]+" "+parts[4]))
	n.negative = signs == "-" || (signs == "()" && strings.Contains(parts[1], "(") && strings.Contains(parts[4], ")"))
	if (signs != "" && signs != "+" && !n.negative) || (n.currency != "" && !ours.isCurrency(n.currency)) || (!n.fits(Point) && !n.fits(Comma)) {
		return n, errNoNumber
	}
	return n, nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

func (n number) split(mark Mark) (whole, fraction string) {
	if i := strings.LastIndexAny(n.digits, ".,"); i >= 0 && markOf[n.digits[i]] == mark {
		return n.digits[:i], n.digits[i+1:]
	}
	return n.digits, ""
}

// fits reports whether the number is well formed if mark is the decimal one.
func (n number) fits(mark Mark) bool {
	if isDigits(n.digits) {
		return true
	}
	whole, fraction := n.split(mark)
	if i := strings.IndexAny(whole, ".,"); i >= 0 && (markOf[whole[i]] == mark || n.scientific) {
		return false
	}
	return grouped.MatchString(whole) && (fraction == "" || isDigits(fraction))
}

// scaled returns the number times 10^decimals, without its sign. It works on digits, since floats round.
func (n number) scaled(mark Mark, decimals int) (money.Amount, error) {
	whole, fraction := n.split(mark)
	all := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, whole+fraction)
	shift := n.exponent + decimals - len(fraction)
	switch {
	case strings.Trim(all, "0") == "":
		return 0, nil
	case shift > 0 && n.scientific:
		return 0, errLostDigits
	case shift < 0 && len(all)-len(strings.TrimRight(all, "0")) < -shift:
		return 0, errTooFine
	case shift < 0:
		all = all[:len(all)+shift]
	default:
		all += strings.Repeat("0", shift)
	}
	value, err := strconv.ParseUint(all, 10, 53)
	if err != nil {
		return 0, errTooLarge
	}
	return money.Amount(value), nil
}
