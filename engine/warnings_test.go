package engine_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLikelySlipIsWarnedOfWithItsPlace(t *testing.T) {
	const five, line = "A | A | A | A | A", `"paylines": [[0, 0, 0, 0, 0]], `
	for want, s := range map[string]sketch{
		`paylines[2]: it repeats paylines[0], so that line pays twice`: {rows: 2, rules: `"paylines": [[0, 1, 0], [1, 1, 1], [0, 1, 0]], "pays": {}`},
		`pays.A: 5 pay less than 4`:                                    {reels: five, rules: line + `"pays": {"A": {"3": 10, "4": 50, "5": 40}}`},
		`pays.A: 6 pay less than 5`:                                    {rows: 2, rules: `"wins": "anywhere", "pays": {"A": {"3": 50, "6": 40}}`},
		`scatterPays: 3 pay less than 2`:                               {rules: oneLine + `"scatterPays": {"2": 50, "3": 40}`},
		`rules.pays.A: 3 pay less than 2`:                              {rules: oneLine + freeSpins(`, "rules": {"pays": {"A": {"2": 50, "3": 40}}}`)},
		`it awards 5 free spins, but maxSpins allows a round only 4`:   {rules: oneLine + freeSpins(`, "maxSpins": 4`)},
		`tables["calm.mid"]: freeReels is not used`:                    {rules: oneLine + `"betUnits": 1`, freeReels: "x | x | x"},
		`tables["calm.mid"]: cascadeReels is not used`:                 {rules: oneLine + `"betUnits": 1`, cascadeReels: "x | x | x"},
		`tables["calm.mid"]: z is on no reel`:                          {rules: oneLine + cashOfZ},
	} {
		s.reels = cmp.Or(s.reels, "A S x | A S x | A S x")
		if warnings := s.load(t).Warnings(); assert.Len(t, warnings, 1, want) {
			assert.Contains(t, warnings[0].String(), want)
			assert.Regexp(t, `^(paytable\.json:\d+:\d+|strips\.json): `, warnings[0].Place)
		}
	}
}

func TestSoundGameHasNoWarning(t *testing.T) {
	for name, s := range map[string]sketch{
		"equal pays":                     {rules: `"paylines": [[0, 0, 0]], "pays": {"A": {"2": 50, "3": 50}}`, reels: "A | A | A"},
		"a symbol only in free spins":    {rules: oneLine + freeSpins(""), reels: "S | S | S", freeReels: "A | A | A"},
		"a symbol only in a bet mode":    {rules: oneLine + `"betModes": {"ante": {"cost": 125}}`, reels: "x | x | x", modes: map[string]tableFile{"ante": {Reels: parseReels("A | A | A")}}},
		"a wild only on a wild reel":     {rules: `"paylines": [[0, 0, 0]], "pays": {"wild": {"1": 5, "2": 5, "3": 5}}, "wildReels": [1]`, reels: "x | x | x"},
		"refills only of the free spins": {rules: oneLine + freeSpins(`, "rules": {"cascade": {"enabled": true}}`), reels: "A S | A S | A S", cascadeReels: "x | x | x"},
	} {
		assert.Empty(t, s.load(t).Warnings(), name)
	}
}
