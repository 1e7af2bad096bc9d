package parsheet

import (
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// Figures returns what a strips file should state of the table, as the JSON of its key sim.
// It refuses a run that is too short to stand behind, since targets, rebates and alerts go by the stated RTP.
func (t *Table) Figures() (string, error) {
	run := t.MonteCarlo
	if run == nil {
		return "", fmt.Errorf("%s was not played", t.ID)
	}
	if t.endless || run.Endless > 0 {
		return "", fmt.Errorf("%s has no RTP, since a cascade can go on for ever", t.ID)
	}
	if why := tooShort(t); why != "" && (t.Exact == nil || run.Capped > 0) {
		return "", fmt.Errorf("the run of %s is too short to state its RTP: %s. Play more rounds", t.ID, why)
	}
	return run.Stated(t.bestRTP()), nil
}

// bestRTP is what can be counted, unless the limits, which counting leaves out, take away a part.
func (t *Table) bestRTP() float64 {
	run := t.MonteCarlo
	sharpened, _ := sim.Sharpen(t.table, run)
	counted := sharpened.Total()
	if t.Exact != nil {
		counted = t.Exact.RTP
	}
	if run.GivesWayTo(counted) {
		return counted
	}
	return run.RTP
}

// IsOf reports whether these are the very paytable and strips that were studied.
func (s *Sheet) IsOf(files Files) bool {
	return s.Inputs[0].SHA256 == hash(files.Paytable) && s.Inputs[1].SHA256 == hash(files.Strips)
}

// Restated returns the sheet of files that differ from its own only in the figures that they state.
func (s *Sheet) Restated(files Files) (*Sheet, error) {
	game, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return nil, err
	}
	s = new(*s)
	s.Tables = slices.Clone(s.Tables)
	s.Inputs = inputsOf(game, files)
	s.Warnings = slices.DeleteFunc(slices.Clone(s.Warnings), func(w Warning) bool { return w.Kind == Misstated })
	for i := range s.Tables {
		t := &s.Tables[i]
		table, ok := game.Table(t.ID)
		if !ok {
			return nil, fmt.Errorf("the strips no longer have the table %s", t.ID)
		}
		t.StatedRTP = statedRTP(table)
		s.reviewClaim(t)
	}
	return s, nil
}

func statedRTP(table *engine.Table) float64 {
	stated, _ := table.StatedRTP()
	return float64(stated) / 100
}
