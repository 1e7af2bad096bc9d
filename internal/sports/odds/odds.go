// Package odds is the arithmetic of a fixed-odds bet. It is exact: no float takes part, and a return is rounded once.
package odds

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/slotd/slotd/internal/base/money"
)

// Odds are decimal odds times 10,000: 19000 is 1.90.
type Odds int64

const (
	// One returns the stake and no more, so only odds above it are offered.
	One Odds = 10_000
	// Max is 100,000.00.
	Max = 100_000 * One
)

// decimal bounds the digits and the exponent, so that no text makes a huge number.
var decimal = regexp.MustCompile(`^([0-9]{1,20}(\.[0-9]{0,20})?|\.[0-9]{1,20})([eE][-+]?[0-9])?$`)

func parseDecimal(text string) (*big.Rat, error) {
	if text = strings.TrimSpace(text); !decimal.MatchString(text) {
		return nil, errors.New("must be a decimal number such as 1.5")
	}
	value, _ := new(big.Rat).SetString(text)
	return value, nil
}

// Parse reads decimal odds such as "1.90". Digits after the fourth decimal are dropped.
func Parse(text string) (Odds, error) {
	value, err := parseDecimal(text)
	if err != nil {
		return 0, err
	}
	if value.Cmp(Max.rat()) > 0 {
		return 0, fmt.Errorf("must be at most %d", Max/One)
	}
	return Odds(floor(value.Mul(value, big.NewRat(int64(One), 1))).Int64()), nil
}

func (o Odds) rat() *big.Rat { return big.NewRat(int64(o), int64(One)) }

func floor(r *big.Rat) *big.Int { return new(big.Int).Quo(r.Num(), r.Denom()) }

// Share is a decimal from 0 to 1, in its shortest form, so that equal shares are equal text.
type Share string

// The shares that most results have.
const (
	None Share = "0"
	All  Share = "1"
)

// ParseShare reads a decimal such as "0.5", and keeps every digit.
func ParseShare(text string) (Share, error) {
	value, err := parseDecimal(text)
	if err != nil {
		return "", err
	}
	if value.Cmp(big.NewRat(1, 1)) > 0 {
		return "", errors.New("must be from 0 to 1")
	}
	digits, _ := value.FloatPrec()
	return Share(value.FloatString(digits)), nil
}

func (s Share) rat() *big.Rat {
	value, _ := new(big.Rat).SetString(string(s))
	return value
}

// Result is what became of an outcome.
type Result struct {
	Won bool `json:"won"`
	// Void is the share of the stake that is given back. The rest wins or loses.
	Void Share `json:"void"`
	// DeadHeat is the share of a win that is paid, when several outcomes tie.
	DeadHeat Share `json:"deadHeat"`
}

// The plain results.
var (
	Win    = Result{Won: true, Void: None, DeadHeat: All}
	Loss   = Result{Void: None, DeadHeat: All}
	Refund = Result{Void: All, DeadHeat: All}
)

// Plain drops what makes no difference to any return, so that results which pay the same are equal.
func (r Result) Plain() Result {
	switch {
	case r.Void == All:
		return Refund
	case !r.Won || r.DeadHeat == None:
		return Result{Void: r.Void, DeadHeat: All}
	}
	return r
}

// Leg is one selection of a bet, with its result.
type Leg struct {
	Odds   Odds
	Result Result
}

// factor is void + (1 - void) × result × odds × deadHeat.
func (l Leg) factor() *big.Rat {
	void := l.Result.Void.rat()
	if !l.Result.Won {
		return void
	}
	rest := new(big.Rat).Sub(big.NewRat(1, 1), void)
	rest.Mul(rest, l.Odds.rat()).Mul(rest, l.Result.DeadHeat.rat())
	return rest.Add(rest, void)
}

// Return is the stake times every leg's factor, rounded down, and at most the cap. It includes the stake.
func Return(stake, limit money.Amount, legs ...Leg) money.Amount {
	product := big.NewRat(int64(stake), 1)
	for _, leg := range legs {
		product.Mul(product, leg.factor())
	}
	if product.Cmp(big.NewRat(int64(limit), 1)) > 0 {
		return limit
	}
	return money.Amount(floor(product).Int64())
}
