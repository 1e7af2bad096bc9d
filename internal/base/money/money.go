// Package money has the units of account. All of them are integers.
package money

import "fmt"

// Amount is money in the currency's minor units.
type Amount int64

// Max is the largest balance or transfer: the last integer that every JSON
// reader holds exactly.
const Max Amount = 1<<53 - 1

// Rate is a share in hundredths of a percent: 9750 is 97.5%.
type Rate int64

// Whole is 100%.
const Whole Rate = 10_000

// Percent returns the rate for people, as in "97.50%".
func (r Rate) Percent() string { return fmt.Sprintf("%d.%02d%%", r/100, r%100) }

// SubUnits is money in 1/10000 of a minor unit, in which a Rate of an Amount is exact.
type SubUnits int64

// At returns the given share of a. The engine's bounds on bets and wins keep it from overflowing.
func (a Amount) At(r Rate) SubUnits { return SubUnits(a) * SubUnits(r) }

// SubUnits returns all of a.
func (a Amount) SubUnits() SubUnits { return a.At(Whole) }

// Amount returns the whole minor units in f.
func (f SubUnits) Amount() Amount { return Amount(f / SubUnits(Whole)) }
