package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/base/money"
)

// roundCount is a flag that takes a large number as people write it. It is 0 until it is set.
type roundCount int64

var exponents = map[string]string{"k": "e3", "m": "e6", "b": "e9", "g": "e9"}

func (c *roundCount) Set(text string) error {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	for suffix, exponent := range exponents {
		if number, ok := strings.CutSuffix(text, suffix); ok {
			text = number + exponent
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n != math.Trunc(n) || n < 1 || n > float64(sim.MaxRounds) {
		return fmt.Errorf("want a whole number from 1 to %g, written like 200000000, 200_000_000, 2e8 or 200M", float64(sim.MaxRounds))
	}
	*c = roundCount(n)
	return nil
}

func (c *roundCount) String() string { return strconv.FormatInt(int64(*c), 10) }
func (*roundCount) Type() string     { return "count" }

// targetList is a flag that gathers RTPs given in percent.
type targetList []money.Rate

func (l *targetList) Set(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		percent, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "%"), 64)
		hundredths := math.Round(100 * percent)
		switch {
		// Up to 1 it was surely meant as a fraction.
		case err != nil || math.IsNaN(percent) || percent <= 1 || percent > 100:
			return errors.New("want a percentage above 1 and up to 100, such as 96.5")
		case math.Abs(100*percent-hundredths) > 1e-6:
			return errors.New("want at most two decimals, as the server keeps no more")
		case !slices.Contains(*l, money.Rate(hundredths)):
			*l = append(*l, money.Rate(hundredths))
		}
	}
	return nil
}

func (l *targetList) String() string {
	var percents []string
	for _, target := range *l {
		percents = append(percents, fmt.Sprint(float64(target)/100))
	}
	return strings.Join(percents, ",")
}

func (*targetList) Type() string { return "percent" }
