package rng

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/slotd/slotd/engine"
)

const (
	// falseAlarms is about how often a sound source fails a report, whatever its number of tests.
	falseAlarms = 0.001

	// With fewer draws than these, in all or for each cell of a table, the statistic does not follow the chi-square distribution.
	leastDraws   = 10_000
	leastPerCell = 5
)

// Kind says what a test asks.
type Kind string

// The kinds of test.
const (
	// Uniform asks whether a reel's stops are equally likely.
	Uniform Kind = "uniform"
	// Neighbours asks whether a reel's stop is independent of that of the reel to its left.
	Neighbours Kind = "neighbours"
	// Successive asks whether a reel's stop is independent of its stop in the draw before.
	Successive Kind = "successive"
)

// Test is one of Pearson's chi-square tests.
type Test struct {
	Kind Kind `json:"kind"`
	// Reels counts from 1.
	Reels            []int   `json:"reels"`
	ChiSquare        float64 `json:"chiSquare"`
	DegreesOfFreedom int     `json:"degreesOfFreedom"`
	// P is the chance that a sound source gives a statistic at least as large.
	P      float64 `json:"p"`
	Passed bool    `json:"passed"`
}

// Report is all the tests of one sample.
type Report struct {
	Reels Reels `json:"reels"`
	Draws int64 `json:"draws"`
	// Threshold is the P below which a test fails.
	Threshold float64 `json:"threshold"`
	Tests     []Test  `json:"tests"`
	Passed    bool    `json:"passed"`
}

// LeastDraws returns the smallest sample that [ChiSquare] takes.
func (lengths Reels) LeastDraws() int64 {
	longest := int64(slices.Max(lengths))
	return max(leastDraws, leastPerCell*longest*longest)
}

// ChiSquare takes so many draws, and tests them. A reel of one stop has no tests.
func ChiSquare(draw Draw, lengths Reels, draws int64) (*Report, error) {
	if slices.Max(lengths) == 1 {
		return nil, errors.New("there is nothing to test, since no reel has more than one stop")
	}
	if least := lengths.LeastDraws(); draws < least {
		return nil, fmt.Errorf("the tests need at least %d draws on these reels, not %d", least, draws)
	}
	counts := countStops(draw, lengths, draws)
	r := &Report{Reels: lengths, Draws: draws, Passed: true}
	for i, reel := range counts {
		r.add(Uniform, uniformity(reel.stops, draws), lengths[i]-1, i+1)
	}
	for i := 1; i < len(counts); i++ {
		r.add(Neighbours, counts[i].byLeft.dependence(), (lengths[i-1]-1)*(lengths[i]-1), i, i+1)
	}
	for i, reel := range counts {
		r.add(Successive, reel.byLast.dependence(), (lengths[i]-1)*(lengths[i]-1), i+1)
	}
	r.Threshold = falseAlarms / float64(len(r.Tests))
	for i := range r.Tests {
		r.Tests[i].Passed = r.Tests[i].P >= r.Threshold
		r.Passed = r.Passed && r.Tests[i].Passed
	}
	return r, nil
}

func (r *Report) add(kind Kind, chiSquare float64, freedom int, reels ...int) {
	if freedom > 0 {
		r.Tests = append(r.Tests, Test{Kind: kind, Reels: reels, ChiSquare: chiSquare, DegreesOfFreedom: freedom, P: pValue(chiSquare, freedom)})
	}
}

// reelCounts has how often each of a reel's stops came: in all, by the stop to its left, and by its own last stop.
type reelCounts struct {
	stops          []int64
	byLeft, byLast pairCounts
}

type pairCounts [][]int64

func newPairCounts(rows, cols int) pairCounts {
	return slices.Collect(slices.Chunk(make([]int64, rows*cols), cols))
}

func countStops(draw Draw, lengths Reels, draws int64) []reelCounts {
	counts := make([]reelCounts, len(lengths))
	for i, length := range lengths {
		counts[i] = reelCounts{stops: make([]int64, length), byLast: newPairCounts(length, length)}
		if i > 0 {
			counts[i].byLeft = newPairCounts(lengths[i-1], length)
		}
	}
	var at, last engine.Positions
	for n := range draws {
		draw(&at)
		for i, stop := range at[:len(lengths)] {
			counts[i].stops[stop]++
			if i > 0 {
				counts[i].byLeft[at[i-1]][stop]++
			}
			if n > 0 {
				counts[i].byLast[last[i]][stop]++
			}
		}
		last = at
	}
	return counts
}

func uniformity(counts []int64, draws int64) (chiSquare float64) {
	for _, count := range counts {
		chiSquare += deviation(count, float64(draws)/float64(len(counts)))
	}
	return chiSquare
}

// dependence expects of each cell what the totals of its row and column imply, so that a bias alone does not show here.
func (pairs pairCounts) dependence() (chiSquare float64) {
	rows, cols, all := make([]float64, len(pairs)), make([]float64, len(pairs[0])), 0.0
	for row := range pairs {
		for col, count := range pairs[row] {
			rows[row] += float64(count)
			cols[col] += float64(count)
		}
		all += rows[row]
	}
	for row := range pairs {
		for col, count := range pairs[row] {
			chiSquare += deviation(count, rows[row]*cols[col]/all)
		}
	}
	return chiSquare
}

func deviation(count int64, expected float64) float64 {
	if expected == 0 {
		return 0
	}
	off := float64(count) - expected
	return off * off / expected
}

// pValue is the upper tail of the chi-square distribution, which for whole degrees of freedom is a finite sum.
func pValue(chiSquare float64, freedom int) (p float64) {
	x := chiSquare / 2
	if x == 0 {
		return 1
	}
	if freedom%2 == 1 {
		p = math.Erfc(math.Sqrt(x))
	}
	logX := math.Log(x)
	for k := float64(freedom)/2 - 1; k >= 0; k-- {
		logFactorial, _ := math.Lgamma(k + 1)
		p += math.Exp(k*logX - x - logFactorial)
	}
	return min(p, 1)
}

// Text is the report for a person.
func (r *Report) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d draws on reels of %s stops. A test fails if p is below %.2g.\n\n", r.Draws, join(r.Reels, ", "), r.Threshold)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Test\tReels\tChi-square\tDegrees of freedom\tp\tResult")
	for _, test := range r.Tests {
		result := "passed"
		if !test.Passed {
			result = "FAILED"
		}
		fmt.Fprintf(table, "%s\t%s\t%.1f\t%d\t%.3g\t%s\n", test.Kind, join(test.Reels, " and "), test.ChiSquare, test.DegreesOfFreedom, test.P, result)
	}
	_ = table.Flush() // A Builder never fails.
	return text.String()
}

func join(numbers []int, between string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", between)
}
