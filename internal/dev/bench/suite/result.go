package suite

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/bench"
)

// Result is what one scenario measured.
type Result struct {
	Scenario string   `json:"scenario"`
	Players  int      `json:"players"`
	Figures  []Figure `json:"figures"`
	Goals    []Goal   `json:"goals"`

	// Errors counts the players who met one, and the commands that were refused as busy.
	Errors      int               `json:"errors"`
	Busy        int               `json:"busy"`
	FirstErrors []string          `json:"firstErrors"`
	Violations  []audit.Violation `json:"violations"`

	// Plays and Visits hold the histograms, in the order in which they were taken.
	Plays  []bench.Play  `json:"plays"`
	Visits []bench.Visit `json:"visits"`

	leading  int // How many of the figures are headlines.
	profiles int // How many runs have been profiled.
}

// Figure is one quantity, over all runs.
type Figure struct {
	Name   string    `json:"name"`
	Unit   string    `json:"unit"`
	Median float64   `json:"median"`
	Min    float64   `json:"min"`
	Max    float64   `json:"max"`
	Runs   []float64 `json:"runs"`
}

// Goal is something that the platform should achieve.
type Goal struct {
	Text string `json:"text"`
	Met  bool   `json:"met"`
}

// Clean reports whether nothing went wrong. A missed goal is only slow.
func (r *Result) Clean() bool { return r.Errors == 0 && len(r.Violations) == 0 }

// add records one run's value of a figure.
func (r *Result) add(name, unit string, value float64) {
	if r.find(name) < 0 {
		r.Figures = append(r.Figures, Figure{Name: name, Unit: unit})
	}
	f := &r.Figures[r.find(name)]
	f.Runs = append(f.Runs, math.Round(value*1000)/1000)
	sorted, n := slices.Sorted(slices.Values(f.Runs)), len(f.Runs)
	f.Min, f.Median, f.Max = sorted[0], (sorted[(n-1)/2]+sorted[n/2])/2, sorted[n-1]
}

// lead is add for a figure that belongs at the top.
func (r *Result) lead(name, unit string, value float64) {
	if r.find(name) < 0 {
		r.Figures = slices.Insert(r.Figures, r.leading, Figure{Name: name, Unit: unit})
		r.leading++
	}
	r.add(name, unit, value)
}

func (r *Result) find(name string) int {
	return slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Name == name })
}

func (r *Result) median(name string) float64 { return r.Figures[r.find(name)].Median }

func (r *Result) goal(text string, met bool) { r.Goals = append(r.Goals, Goal{text, met}) }

func (r *Result) addVisit(v bench.Visit) {
	r.Visits = append(r.Visits, v)
	r.Errors, r.Busy = r.Errors+v.Errors+v.Busy, r.Busy+v.Busy
	r.FirstErrors = append(r.FirstErrors, v.FirstErrors...)
}

// Text is the result for a person.
func (r *Result) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%-40s %9s  %-13s %s\n", fmt.Sprintf("%s, players: %d", r.Scenario, r.Players), "median", "", "range")
	for _, f := range r.Figures {
		line := fmt.Sprintf("  %-38s %9s  %-13s", f.Name, number(f.Median), f.Unit)
		if len(f.Runs) > 1 {
			line += fmt.Sprintf(" %s to %s", number(f.Min), number(f.Max))
		}
		fmt.Fprintln(&text, strings.TrimRight(line, " "))
	}
	fmt.Fprintf(&text, "  %d errors, of which %d were busy refusals; %d audit violations\n", r.Errors, r.Busy, len(r.Violations))
	for _, message := range r.FirstErrors {
		fmt.Fprintf(&text, "    %s\n", message)
	}
	for _, v := range r.Violations {
		fmt.Fprintf(&text, "    %s: %s\n", v.Rule, v.Detail)
	}
	for _, g := range r.Goals {
		verdict := "MISSED"
		if g.Met {
			verdict = "met"
		}
		fmt.Fprintf(&text, "  Goal %-7s %s\n", verdict+":", g.Text)
	}
	return text.String() + "\n"
}

// number shows about three digits.
func number(x float64) string {
	switch {
	case x >= 100 || x == math.Trunc(x):
		return fmt.Sprintf("%.0f", x)
	case x >= 10:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}
