package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/engine"
)

func TestEndlessCascadeIsRefused(t *testing.T) {
	const draw, strip = oneLine + `"cascade": {"enabled": true}`, oneLine + `"cascade": {"enabled": true, "refill": "strip"}`
	long := strings.Repeat("x ", 30)
	for name, s := range map[string]sketch{
		"one symbol":       {rules: draw, reels: "A | A | A"},
		"under a win cap":  {rules: draw + `, "maxWinX": 500`, reels: "A | A | A"},
		"in refills only":  {rules: draw, reels: "x A | y A | A z", cascadeReels: "W | A | A"},
		"on long strips":   {rules: draw, reels: long + "A A A A A A | A A A A A A " + long + "| A " + long, cascadeReels: "A | A | A"},
		"from a few stops": {rules: strings.Replace(strip, `"A": `, `"B": {"3": 1}, "A": `, 1), reels: "A B | B A | A B"},
		"in free spins":    {rules: strip + `, "feature": {"freeSpin": {"scatter": 3, "spins": 1}}`, reels: "S | S | S", freeReels: "A | A | A"},
		"of scatters":      {rules: oneLine + `"scatterPays": {"1": 1}, "cascade": {"enabled": true, "scatters": "every"}`, reels: "x | S | x"},
	} {
		_, err := engine.Load(s.files())
		if assert.ErrorContains(t, err, "a cascade can go on for ever", name) {
			assert.Regexp(t, `^strips\.json:1:\d+: tables\["calm.mid"\]: `, err.Error())
		}
	}
}

func TestOneStripCopiedToEveryReelIsRefused(t *testing.T) {
	// Only one spin in 13 million has these reels in step.
	p := paytableFile{GameID: "copied", Version: 1, Ways: 1}
	p.Pays, p.Cascade.Enabled = map[string]map[int]int64{}, true
	p.Grid.Rows, p.Grid.Cols = 1, 5
	for i := range 60 {
		p.Symbols = append(p.Symbols, fmt.Sprint("s", i))
		p.Pays[p.Symbols[i]] = map[int]int64{5: 100}
	}
	strip := p.Symbols
	_, err := engine.Load(mustJSON(p), tableFile{Reels: reels{strip, strip, strip, strip, strip}}.strips())
	assert.ErrorContains(t, err, "for ever: from stops [0 0 0 0 0] and refill cursors [0 0 0 0 0]")
}

func TestLongCascadeThatEndsIsAccepted(t *testing.T) {
	s := sketch{rules: oneLine + `"cascade": {"enabled": true, "refill": "strip"}`, reels: "A x " + strings.Repeat("A ", 98) + "| A | A"}
	assert.Len(t, s.draw(t, 100).Steps, 100)
}

func TestCascadeThatOnlyScattersCanBreakIsRefusedWithoutRetrigger(t *testing.T) {
	// In the main spin the scatter leaves, and puts the first reel out of step.
	_, err := engine.Load(sketch{
		rows: 4,
		rules: `"paylines": [[2, 2, 2]], "pays": {"A": {"3": 100}, "B": {"3": 100}},
			"cascade": {"enabled": true, "scatters": "every"},
			"feature": {"freeSpin": {"scatter": 1, "spins": 1, "retrigger": false}}`,
		reels: "B A A S | B A A x | B A A x", cascadeReels: "A | A | A",
	}.files())
	assert.ErrorContains(t, err, "in free spins, a cascade can go on for ever")
}
