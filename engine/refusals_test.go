package engine_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// Beginnings of a paytable for 2 rows and 3 reels.
const (
	eightWays = `"ways": 8, "pays": {"A": {"3": 100}}, `
	anywhere  = `"wins": "anywhere", "pays": {"A": {"3": 100}}, `
	cashOfZ   = `"feature": {"holdAndWin": {"symbol": "z", "count": 3, "values": 100, "chance": 1}}`
	cascading = `"cascade": {"enabled": true}, `
)

func freeSpins(keys string) string {
	return `"feature": {"freeSpin": {"scatter": 3, "spins": 5` + keys + `}}`
}

func TestPartsThatCannotWorkAreRefusedWithPlaceAndCause(t *testing.T) {
	const drawn, fixed = `{"1": 1, "2": 1}`, `[1, 2, 1]`
	for _, c := range []struct{ heights, rules, want string }{
		{"", oneLine + `"wins": "anywhere"`, `wins: a game has either wins, ways or lines`},
		{"", eightWays + `"wins": "clusters"`, `wins: a game has either wins, ways or lines`},
		{"", anywhere + `"direction": "both"`, `direction: only lines and ways have a direction`},
		{"", `"wins": "anywhere", "pays": {"A": {"7": 100}}`, `pays.A: want a count from 1 to 6`},

		{"", eightWays + `"groups": {"g": {"symbols": ["A"]}}`, `groups: groups need paylines`},
		{"", oneLine + `"groups": {"B": {"symbols": ["A"]}}`, `groups: "B" is the name of a symbol`},
		{"", oneLine + `"groups": {"g": {"symbols": ["Q"]}}`, `groups.g.symbols[0]: unknown symbol "Q"`},
		{"", oneLine + `"groups": {"g": {"symbols": ["y"]}}, "wilds": {"y": {}}`, `wilds: the group g lists y, which is a wild`},

		{`3`, oneLine + `"betUnits": 1`, `grid.heights: want a whole number from 1 to 2`},
		{`[1, 2]`, oneLine + `"betUnits": 1`, `grid.heights: want 3`},
		{fixed, eightWays + `"betUnits": 1`, `ways: says 8, but the reels' greatest heights make 2 ways`},
		{drawn, `"paylines": [[0, 1, 0]], "pays": {}`, `paylines[0][1]: reel 2 may be only 1 high`},
		{fixed, `"wins": "clusters", "pays": {}`, `wins: clusters need reels of one height`},
		{fixed, oneLine + `"large": {"reels": [2, 3]}`, `large: large symbols need reels of one height`},
		{fixed, oneLine + `"wilds": {"wild": {"expands": "row"}}`, `wilds.wild.expands: on reels of different heights, a wild can expand only over its reel`},
		{drawn, oneLine + `"wilds": {"wild": {"sticky": true}}, ` + freeSpins(""), `wilds.wild.sticky: a sticky wild cannot stay in place`},
		{drawn, oneLine + cascading + `"multiplierCells": {"multipliers": [2]}`, `multiplierCells: a multiplier cell cannot stay in place`},
		{drawn, oneLine + cashOfZ, `feature.holdAndWin: cash cannot stay in place`},
		{"", oneLine + cascading + `"large": {"reels": [2, 3]}`, `large: large symbols cannot cascade`},
		{"", oneLine + `"large": {"reels": [1, 3]}`, `large.reels: reels that turn as one must be neighbours`},
		{"", oneLine + `"large": {"reels": [2, 3]}, "wildReels": [2]`, `large.reels: one of these is among the wildReels`},
		{"", oneLine + `"wildReels": [2, 2]`, `wildReels[1]: repeated reel 2`},
		{"", oneLine + `"wildReels": [0]`, `wildReels[0]: want a whole number from 1 to 3`},
		{"", eightWays + `"wildReels": [1]`, `wildReels`},

		{"", eightWays + `"wildMultipliers": "sum"`, `wildMultipliers: ways take only the product`},
		{"", eightWays + `"wilds": {"wild": {"multiplier": 10000}}`, `wilds: the wilds of one way could multiply it by more than 1000000000`},
		{"", oneLine + `"wilds": {"wild": {"multiplier": {"2": 1, "3": 1}, "expands": "row"}}`, `wilds.wild.expands: a wild whose multiplier is drawn can expand only over its reel`},
		{"", oneLine + `"wilds": {"wild": {"sticky": true, "expands": "around"}}, ` + freeSpins(""), `wilds.wild.sticky: a wild that expands around itself cannot be sticky`},
		{"", oneLine + `"wilds": {"wild": {"sticky": true}}`, `wilds.wild.sticky: needs free spins`},
		{"", oneLine + `"wilds": {"wild": {"multiplier": {"2": 0}}}`, `wilds.wild.multiplier.2: want a whole number from 1 to 1000000`},
		{"", oneLine + `"wilds": {"wild": {"except": ["Q"]}}`, `wilds.wild.except[0]: unknown symbol "Q"`},

		{"", oneLine + `"scatters": {"y": {"count": "reels"}}`, `scatters.y: it brings nothing`},
		{"", oneLine + `"scatters": {"y": {"spins": {"3": 5}}}`, `scatters.y.spins: needs free spins`},
		{"", oneLine + `"scatters": {"y": {"count": "reels", "pays": {"4": 5}}}`, `scatters.y.pays: want a count from 1 to 3`},
		{"", oneLine + `"scatters": {"y": {"pays": {"3": 5}, "unless": "y"}}`, `scatters.y.unless: want another scatter`},
		{"", oneLine + `"scatters": {"y": {"pays": {"3": 5}, "unless": "B"}}`, `scatters.y.unless: want another scatter`},
		{"", oneLine + `"scatters": {"y": {"pays": {"3": 5}, "betUnits": 3}}`, `scatters.y.betUnits: want a divisor of the game's betUnits`},
		{"", oneLine + `"scatters": {"y": {"picks": {"3": 1}}}`, `scatters.y.prizes: missing`},
		{"", oneLine + `"scatters": {"y": {"picks": {"3": 3}, "prizes": [1, 2]}}`, `scatters.y.picks: it gives 3 picks, but there are only 2 prizes`},
		{"", oneLine + `"scatters": {"y": {"picks": {"3": 1}, "prizes": {"5": 1}, "stops": 1}}`, `scatters.y.stops: stops lie among boxes`},
		{"", oneLine + `"scatters": {"scatter": {"pays": {"3": 5}}}, "scatterPays": {"3": 5}`, `scatters: scatterPays or the free spins' awards already say what "scatter" does`},
		{"", oneLine + `"scatters": {"A": {"pays": {"3": 5}}, "B": {"pays": {"3": 5}}, "x": {"pays": {"3": 5}}, "y": {"pays": {"3": 5}}, "z": {"pays": {"3": 5}}}, "scatterPays": {"3": 5}`, `scatters: want at most 5 scatters, found 6`},

		{"", oneLine + `"multiplierSymbol": {"symbol": "A", "values": 2}`, `multiplierSymbol.symbol: a multiplier symbol can have no pay and no other role`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "wild", "values": 2}`, `multiplierSymbol.symbol: a multiplier symbol can have no pay and no other role`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "z", "values": 2}, ` + cashOfZ, `no other role`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "y", "values": 2}, "groups": {"g": {"symbols": ["y"]}}`, `no other role`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "y", "values": 2}, "scatters": {"x": {"with": ["y"], "pays": {"3": 5}}}`, `no other role`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "y", "values": 1}`, `multiplierSymbol.values: want a whole number from 2 to 10000`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "y", "values": 2, "keep": true}, ` + freeSpins(""), `multiplierSymbol.keep: needs "applies": "spin"`},
		{"", oneLine + `"multiplierSymbol": {"symbol": "y", "values": 2, "applies": "spin", "keep": true}`, `multiplierSymbol.keep: needs free spins`},
		{"", oneLine + `"multiplierCells": {"multipliers": [2]}`, `multiplierCells: no win could ever meet a marked cell`},
		{"", oneLine + `"multiplierCells": {"multipliers": [2], "keep": true}`, `multiplierCells.keep: needs free spins`},
		{"", oneLine + `"cascade": {"enabled": true, "keep": true}`, `cascade.keep: needs free spins`},
		{"", oneLine + `"fullReels": {"symbols": ["A"], "multipliers": {"4": 2}}`, `fullReels.multipliers: want a count from 1 to 3`},

		{"", oneLine + `"feature": {"freeSpin": {"multiplier": 2}}`, `feature.freeSpin: nothing starts the free spins`},
		{"", oneLine + freeSpins(`, "retrigger": false, "rules": {"awards": {"3": 5}}`), `feature.freeSpin.rules.awards: free spins award nothing while retrigger is false`},
		{"", oneLine + freeSpins(`, "rules": {"paylines": [[1, 1, 1]]}`), `feature.freeSpin.rules: unknown key "paylines"`},
		{"", oneLine + cascading + freeSpins(`, "rules": {"large": {"reels": [2, 3]}}`), `feature.freeSpin.rules.large: large symbols cannot cascade`},
		{"", eightWays + freeSpins(`, "chosen": {"symbols": ["A"]}`), `feature.freeSpin.chosen: a chosen symbol pays once for each payline, so it needs paylines`},
		{"", oneLine + cascading + freeSpins(`, "chosen": {"symbols": ["A"]}`), `feature.freeSpin.chosen: a chosen symbol cannot expand in free spins that cascade`},
		{"", oneLine + freeSpins(`, "chosen": {"symbols": ["B"]}`), `feature.freeSpin.chosen.symbols: want symbols that pay in free spins and are no wilds, found B`},

		{"", `"paylines": [[0, 0, 0]], "pays": {"z": {"3": 5}}, ` + cashOfZ, `pays: "z" is the cash symbol`},
		{"", oneLine + `"wilds": {"z": {}}, ` + cashOfZ, `wilds: the cash symbol can have no other role`},
		{"", oneLine + `"scatters": {"z": {"pays": {"3": 5}}}, ` + cashOfZ, `scatters: the cash symbol can have no other role`},
		{"", oneLine + `"groups": {"g": {"symbols": ["z"]}}, ` + cashOfZ, `no other role`},
		{"", oneLine + `"scatters": {"x": {"with": ["z"], "pays": {"3": 5}}}, ` + cashOfZ, `no other role`},
		{"", oneLine + `"feature": {"holdAndWin": {"symbol": "wild", "count": 3, "values": 100, "chance": 1}}`, `feature.holdAndWin.symbol: the cash symbol can have no other role`},
		{"", oneLine + `"feature": {"holdAndWin": {"symbol": "z", "count": 7, "values": 100, "chance": 1}}`, `feature.holdAndWin.count: want a whole number from 1 to 6`},

		{"", oneLine + `"betModes": {"Buy": {"cost": 200}}`, `betModes: want a mode's name of 1 to 10 of a-z, 0-9 and _, found "Buy"`},
		{"", oneLine + `"betModes": {"a": {"cost": 100}}`, `betModes.a.cost: want a whole number from 101 to 1000000`},
		{"", oneLine + `"betModes": {"a": {"cost": 200, "buys": "freeSpin"}}`, `betModes.a.buys: the game has no feature.freeSpin to buy`},
		{"", oneLine + `"betModes": {"a": {"cost": 200, "buys": "holdAndWin"}}`, `betModes.a.buys: the game has no feature.holdAndWin to buy`},
		{"", oneLine + `"betModes": {"a": {"cost": 200}, "b": {"cost": 200}, "c": {"cost": 200}, "d": {"cost": 200}, "e": {"cost": 200}}`, `betModes: want at most 4 modes`},
	} {
		paytable, _ := sketch{rows: 2, heights: c.heights, rules: c.rules, reels: "x | x | x"}.files()
		if _, err := engine.LoadPaytable(paytable); assert.ErrorContains(t, err, c.want, c.rules) {
			assert.Regexp(t, `^paytable\.json:\d+:\d+: `, err.Error())
		}
	}
}

func TestModeWhoseReelsDoNotFitItIsRefusedWithPlaceAndCause(t *testing.T) {
	buySpins := oneLine + freeSpins("") + `, "betModes": {"buy": {"cost": 8000, "buys": "freeSpin"}}`
	ante := oneLine + `"betModes": {"ante": {"cost": 125}}`
	buy := func(reels string) map[string]tableFile {
		return map[string]tableFile{"buy": {Reels: parseReels(reels)}}
	}
	for _, c := range []struct {
		rules string
		modes map[string]tableFile
		want  string
	}{
		{modes: nil, want: `.modes.buy: missing`},
		{modes: buy(""), want: `.modes.buy: the mode buys freeSpin, but 100% of its first screens do not start that`},
		{rules: ante, modes: map[string]tableFile{"ante": {Reels: parseReels("x | x | x")}}, want: `.modes.ante: it would cost more for the same reels`},
		{rules: ante, modes: map[string]tableFile{"ante": {FreeReels: parseReels("A | A | A")}}, want: `.modes.ante: it would cost more for the same reels`},
		{modes: map[string]tableFile{"buy": buy("S | S | S")["buy"], "ante": {}}, want: `.modes: unknown mode "ante"`},
		{modes: buy("S | S | S S S x"), want: `.modes.buy.reels: the mode buys freeSpin, but 25% of its first screens do not start that`},
		{
			rules: oneLine + cashOfZ + `, "betModes": {"buy": {"cost": 8000, "buys": "holdAndWin"}}`,
			modes: buy("z | z | z x"), want: `.modes.buy.reels: the mode buys holdAndWin, but 50% of its first screens do not start that`,
		},
	} {
		_, err := engine.Load(sketch{rules: cmp.Or(c.rules, buySpins), reels: "x | x | x", modes: c.modes}.files())
		require.ErrorContains(t, err, `tables["calm.mid"]`+c.want)
		assert.Regexp(t, `^strips\.json:\d+:\d+: `, err.Error())
	}
}

func TestModeThatCostsTheLargestWinIsRefused(t *testing.T) {
	_, err := engine.Load(sketch{rules: oneLine + `"maxWinX": 200, "betModes": {"ante": {"cost": 200}}`, reels: "x | x | x"}.files())
	assert.ErrorContains(t, err, "betModes.ante.cost: no round could win more than it cost, since maxWinX is 200")
}
