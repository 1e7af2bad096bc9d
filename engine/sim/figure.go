package sim

import "math"

// Basis says how far a figure is known.
type Basis string

// The bases.
const (
	Counted   Basis = "exact"
	Estimated Basis = "estimated"
	AtMost    Basis = "atMost"
	AtLeast   Basis = "atLeast"
	Unknown   Basis = "unknown"
)

// Figure is a number with how it is known.
type Figure struct {
	Basis Basis   `json:"basis"`
	Value float64 `json:"value"`
	// Margin is half the width of an estimate's interval, if it has one.
	Margin float64 `json:"margin,omitzero"`
	// Why says what keeps it from being exact.
	Why string `json:"why,omitempty"`
}

func exactly(value float64) Figure { return Figure{Basis: Counted, Value: value} }

func unknown(why string) Figure { return Figure{Basis: Unknown, Why: why} }

// estimate fills in a figure that is unknown.
func (f *Figure) estimate(value, margin float64) {
	if f.Basis == Unknown {
		f.Basis, f.Value, f.Margin = Estimated, value, margin
	}
}

// Largest is the largest win that is possible, under the cap. It is never merely the largest of a sample.
type Largest struct {
	Figure
	Odds *Rarity `json:"odds,omitzero"`
}

// Rarity is odds of one in so many.
type Rarity struct {
	Basis Basis `json:"basis"`
	// OneIn is left out beyond 10^300. Log10 is its logarithm, whatever its size.
	OneIn float64 `json:"oneIn,omitzero"`
	Log10 float64 `json:"log10,omitzero"`
	// From and To are an estimate's interval. If the win was never seen, there is only From.
	From float64 `json:"from,omitzero"`
	To   float64 `json:"to,omitzero"`
}

// newRarity takes the natural logarithm of a chance.
func newRarity(basis Basis, logChance float64) *Rarity {
	const most = 300
	r := &Rarity{Basis: basis, Log10: max(0, -logChance/math.Ln10)}
	switch {
	case math.IsInf(logChance, -1): // The chance of a single spin was too small for a float64.
		r.Basis, r.Log10, r.OneIn = AtLeast, most, 1e300
	case r.Log10 <= most:
		r.OneIn = max(1, math.Exp(-logChance))
	}
	return r
}
