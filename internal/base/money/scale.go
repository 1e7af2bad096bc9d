package money

import "math/bits"

// Scale is how many minor units of a currency play the part of a million in the deployment's first.
// It sizes settings, such as bet levels. It is no exchange rate, and no money is ever converted by it.
type Scale int64

// Unscaled is the first currency's own Scale.
const Unscaled Scale = 1_000_000

// Of sizes a setting, which must not be negative. It rounds to the nearest unit, but neither down to 0 nor above Max.
func (s Scale) Of(setting Amount) Amount {
	high, low := bits.Mul64(uint64(setting), uint64(s))
	low, carry := bits.Add64(low, uint64(Unscaled/2), 0)
	if high += carry; high >= uint64(Unscaled) {
		return Max
	}
	scaled, _ := bits.Div64(high, low, uint64(Unscaled))
	return max(Amount(min(scaled, uint64(Max))), min(setting, 1))
}
