package sim

import (
	"cmp"
	"fmt"
	"math"
)

// Confidence is the level of an interval, in percent. 0 stands for [DefaultConfidence].
type Confidence float64

// The usual level, and the range of those that may be asked for.
const (
	DefaultConfidence Confidence = 95
	MinConfidence     Confidence = 50
	MaxConfidence     Confidence = 99.9999
)

// OrDefault returns the level that c stands for.
func (c Confidence) OrDefault() Confidence { return cmp.Or(c, DefaultConfidence) }

// Check refuses a level that is out of range.
func (c Confidence) Check() error {
	if level := c.OrDefault(); level >= MinConfidence && level <= MaxConfidence {
		return nil
	}
	return fmt.Errorf("want a confidence level of %v to %v percent, not %v", MinConfidence, MaxConfidence, c)
}

// Z returns the standard errors either side that hold so much of a normal distribution, to six decimals as tables give it.
func (c Confidence) Z() float64 {
	return math.Round(1e6*math.Sqrt2*math.Erfinv(float64(c.OrDefault())/100)) / 1e6
}

// wilson returns the interval of a chance that came up so often. Unlike the normal interval, it holds for a few sightings.
func (c Confidence) wilson(seen, tries float64) (least, most float64) {
	square := c.Z() * c.Z()
	centre, half := seen+square/2, c.Z()*math.Sqrt(seen*(1-seen/tries)+square/4)
	return (centre - half) / (tries + square), min(1, (centre+half)/(tries+square))
}
