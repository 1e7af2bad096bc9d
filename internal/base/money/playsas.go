package money

import (
	"fmt"
	"math/big"
	"regexp"
)

var plainDecimal = regexp.MustCompile(`^\d{1,20}(\.\d{1,20})?$`)

// Ratio is how people state a Scale: the major units of a currency that one of the first currency's plays as, such as "150" yen for a dollar.
type Ratio struct{ FirstDecimals, Decimals int }

// step is what a Scale of 1 plays as.
func (r Ratio) step() *big.Rat {
	step, _ := new(big.Rat).SetString(fmt.Sprintf("1e%d", r.FirstDecimals-r.Decimals))
	return step.Quo(step, big.NewRat(int64(Unscaled), 1))
}

// Text states a Scale.
func (r Ratio) Text(s Scale) string {
	playsAs := new(big.Rat).Mul(r.step(), big.NewRat(int64(s), 1))
	digits, _ := playsAs.FloatPrec()
	return playsAs.FloatString(digits)
}

// Parse reads such a statement, of a Scale from 1 to most.
func (r Ratio) Parse(playsAs string, most Scale) (Scale, error) {
	if !plainDecimal.MatchString(playsAs) {
		return 0, fmt.Errorf("%.32q must be a number such as 150 or 0.25, without signs or separators", playsAs)
	}
	scale, _ := new(big.Rat).SetString(playsAs)
	switch scale.Quo(scale, r.step()); {
	case scale.Sign() == 0 || scale.Cmp(big.NewRat(int64(most), 1)) > 0:
		return 0, fmt.Errorf("it must be from %s to %s, not %s", r.Text(1), r.Text(most), playsAs)
	case !scale.IsInt():
		return 0, fmt.Errorf("it goes in steps of %s, so it cannot be %s", r.Text(1), playsAs)
	}
	return Scale(scale.Num().Int64()), nil
}

// Major writes an amount in major units, such as 1250 with two decimals as "12.50".
func (a Amount) Major(decimals int) string {
	major, _ := new(big.Rat).SetString(fmt.Sprintf("%de-%d", a, decimals))
	return major.FloatString(decimals)
}
