package parsheet

import "math"

// An axis places values between 0 and 100. The charts are laid out in percent
// and not scaled as pictures, so their type keeps its size on a phone.
type axis struct {
	from, to float64
	log      bool
	// down puts the highest value at 0, as SVG's y does.
	down  bool
	Ticks []tick
}

type tick struct {
	At    float64
	Label string
}

func (a *axis) at(value float64) float64 {
	part := ratio(value-a.from, a.to-a.from)
	if a.log {
		part = ratio(math.Log(value/a.from), math.Log(a.to/a.from))
	}
	if a.down {
		part = 1 - part
	}
	return 100 * part
}

func (a *axis) mark(value float64, label string) tick { return tick{tenths(a.at(value)), label} }

func tenths(x float64) float64 { return math.Round(10*x) / 10 }

// linear has ticks at about five round values.
func (a axis) linear(label func(float64) string) axis {
	if a.to <= a.from {
		a.to = a.from + 1
	}
	step := roundStep((a.to - a.from) / 5)
	for i := math.Ceil(a.from / step); i*step <= a.to; i++ {
		a.Ticks = append(a.Ticks, a.mark(i*step, label(i*step)))
	}
	return a
}

// roundStep is the least of 1, 2, 5, 10… or their fractions that is no smaller.
func roundStep(least float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*unit >= least {
			return factor * unit
		}
	}
	return 10 * unit
}

// logarithmic has a tick at each power of ten.
func (a axis) logarithmic(label func(float64) string) axis {
	a.log = true
	for value := 1.0; value <= a.to; value *= 10 {
		if value >= a.from {
			a.Ticks = append(a.Ticks, a.mark(value, label(value)))
		}
	}
	return a
}

// short writes a tick's number in few characters.
func short(x float64) string {
	switch size := math.Abs(x); {
	case size >= 1e9:
		return plain(x/1e9) + "B"
	case size >= 1e6:
		return plain(x/1e6) + "M"
	case size >= 1e3:
		return plain(x/1e3) + "k"
	}
	return plain(x)
}

func shortPercent(x float64) string { return plain(x) + "%" }
