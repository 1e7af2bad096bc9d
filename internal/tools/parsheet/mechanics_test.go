package parsheet_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

const (
	twoLines = `"paylines": [[0, 0, 0], [1, 1, 1]], "pays": {"a": {"3": 300}, "b": {"3": 100}}`
	byCounts = `"pays": {"a": {"3": 50, "5": 200}, "b": {"4": 25}}`
	tumbling = `"cascade": {"enabled": true, "refill": "strip"}`
	// boughtSpins needs the reels of buying.
	boughtSpins = `"feature": {"freeSpin": {"scatter": 3, "spins": 2, "maxSpins": 20}}, "betModes": {"buy": {"cost": 400, "buys": "freeSpin"}}`
	buying      = `, "modes": {"buy": {"reels": [["scatter", "a"], ["scatter", "a"], ["scatter", "a"]]}}`
)

// smallGame has 2 rows and 3 reels, on which are a, b, x and any more symbols. The reels differ in length, so that cascades end.
func smallGame(more, keys, tableKeys string) parsheet.Files {
	quoted := func(names string) string { return `["` + strings.Join(strings.Fields(names), `", "`) + `"]` }
	first := strings.NewReplacer("wild", "")
	if !strings.Contains(keys, `"ways"`) {
		first = strings.NewReplacer()
	}
	return parsheet.Files{
		Paytable: fmt.Appendf(nil, `{"gameId": "small", "version": 1, "grid": {"rows": 2, "cols": 3}, "symbols": %s, %s}`, quoted("a b x "+more), keys),
		Strips: fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [%s, %s, %s]%s}}}`,
			quoted("a b x x "+first.Replace(more)), quoted("a a x x b "+more), quoted("b a x x x b "+more), tableKeys),
	}
}

// mechanics has for each game what its report must say, and what would be false of it.
var mechanics = map[string]struct {
	files parsheet.Files
	says  []string
	never string
}{
	"anywhere": {
		smallGame("honey", `"wins": "anywhere", `+byCounts+`, `+tumbling+`, "multiplierSymbol": {"symbol": "honey", "values": {"2": 3, "5": 1}, "applies": "spin"},
			"jackpot": {"contribution": 100, "trigger": {"symbol": "a", "count": 3}}`, ""),
		[]string{
			"wins anywhere, cascades, multiplier symbols", "Symbol 3 4 5 or more a 0.5 0.5 2 b – 0.25 0.25", "a 3–4 0.5", "b 4+ 0.25",
			"Each honey has a value: ×2 (75%) or ×5 (25%)", "multiplies all that the spin's screens have won", "shows a on each of the first 3 reels",
		},
		`\b(line|payline|wild)s?\b|\b(a|or|each|\d) ways?\b`,
	},
	"clusters": {
		smallGame("", `"wins": "clusters", `+byCounts+`, `+tumbling+`, "multiplierCells": {"multipliers": [1, 2]}`, ""),
		[]string{"for each cluster", "a 3–4 0.5 ", "A cell counts ×1 and ×2 in turn"},
		`\blines?\b|\b(a|or|each|\d) ways?\b|cannot be counted`,
	},
	"groups from both sides": {
		smallGame("wild", `"paylines": [[0, 0, 0]], "direction": "both", "groups": {"ab": {"symbols": ["a", "b"]}, "xs": {"symbols": ["x"], "anywhere": true}},
			"pays": {"a": {"3": 300}, "ab": {"3": 50}, "xs": {"2": 25}}, "wilds": {"wild": {"multiplier": [1, 2, 3], "except": ["ab"]}}, "wildMultipliers": "sum"`, ""),
		[]string{
			"Symbol 2× 3× a – 3 ab – 0.5 xs 0.25 0.25", "read from both sides", "ab is a run in which each cell is a or b", "xs counts the cells of x anywhere",
			"their factors multiply its win", "does not stand in for ab", "by 1 on reel 1; 2 on reel 2; 3 on reel 3", "in one win add up", "any multiplier but those of wilds",
		},
		`from the left|pays once, for|Before any multiplier`,
	},
	"heights": {
		parsheet.Files{
			Paytable: []byte(`{"gameId": "tall", "version": 1, "grid": {"rows": 3, "cols": 3, "heights": [2, {"2": 1, "3": 1}, 3]}, "ways": 18, "direction": "any",
				"symbols": ["a", "b", "x"], "pays": {"a": {"2": 50, "3": 100}}, "spinMultiplier": {"1": 9, "4": 1}}`),
			Strips: smallGame("", "", "").Strips,
		},
		[]string{"3 reels of up to 3 rows and up to 18 ways", "2 on reel 1; 2 (50%) or 3 (50%) on reel 2", "wherever it starts", "4 × 5 × 6 stops, times 1 × 2 × 1 for the weights of the heights: 240 screens", "×1 (90%) or ×4 (10%), which is drawn"},
		`27 ways|shows 3 cells|from the left`,
	},
	"large symbols and full reels": {
		smallGame("wild", twoLines+`, "large": {"reels": [1, 2]}, "wildReels": [3], "fullReels": {"symbols": ["a"], "multipliers": {"2": 3}}`, ""),
		[]string{"Reels 1 to 2 turn as one", "2 rows tall", "Only wild shows on reel 3", "wholly a multiply the wins, apart from scatters': ×3 for 2 or more", "is played once", "The cycle is 5 × 1 × 1 stops"},
		`cannot be counted|refill`,
	},
	"book": {
		smallGame("book", twoLines+`, "wilds": {"book": {}}, "scatters": {"book": {"count": "reels", "pays": {"3": 200}, "spins": {"3": {"2": 1, "4": 1}}}},
			"feature": {"freeSpin": {"maxSpins": 50, "multiplier": {"1": 1, "2": 1}, "chosen": {"symbols": ["a", "b"], "lineWins": false}}}`, ""),
		[]string{
			"The symbol book is a wild", "book counts by the reels that show it", "2 (50%) or 4 (50%) spins for 3 or more book", "Count of book Pay 3 or more 2",
			"chosen: a (50%) or b (50%)", "no ordinary win", "drawn once, as they start", "Expansions", "2 to 4", "a 3 expanded 6", "First-screen prizes in free spins",
		},
		`anywhere on the screen|Free-spin reels`,
	},
	"other rules in free spins": {
		smallGame("wild scatter", twoLines+`, "scatterPays": {"3": 100}, "feature": {"freeSpin": {"scatter": 3, "spins": 3, "maxSpins": 30, "rules": {
			"awards": {"2": 1}, "pays": {"a": {"3": 900}}, "wilds": {"wild": {"expands": "reel", "sticky": true}}, `+tumbling+`}}}, "maxWinX": 5000`, ""),
		[]string{
			"Paytable in the main spin", "Paytable in free spins In multiples of the total bet, for each line. Symbol 3× a 9", "In free spins it is 1 spin for 2 or more scatters",
			"Wilds in free spins The wild covers its reel. It is held", "Cascades in free spins Winning cells go", "sticky wilds make each free spin depend", "No wild is taken to be held",
		},
		`Free-spin reels|Scatter pays in|Cascade lengths`,
	},
	"bonus": {
		smallGame("chest", twoLines+`, "scatters": {"chest": {"count": "run", "picks": {"2": 1, "3": 2}, "prizes": [100, 250], "stops": 1}}`, ""),
		[]string{"up to 1 pick for 2 chest and 2 picks for 3 or more", "hold, in bets, 1 and 2.5", "1 stop among them", "Each line is rewarded for its own run", "Bonus rate", "A bonus"},
		`(?i)free.spin|Scatter pays`,
	},
	"hold and win with an ante": {
		smallGame("coin", twoLines+`, "feature": {"holdAndWin": {"symbol": "coin", "count": 2, "values": {"100": 3, "500": 1}, "chance": 750, "fullScreen": 2000}},
			"betModes": {"ante": {"cost": 150}}, "maxWinX": 100000`, `, "modes": {"ante": {"reels": [["coin", "a", "x"], ["coin", "a", "x"], ["a", "x", "x"]]}}`),
		[]string{
			"2 or more coin on a spin's last screen start 3 respins", "chance of 7.5%", "in base bets, 1 (75%) or 5 (25%)", "A full screen pays 20 more",
			"ante costs 1.5 base bets, and plays on other reels", "reach 1,000 base bets", "leaves out the win cap of 1,000 base bets", "Hold-and-win rate",
		},
		`(?i)free.spin|total bet|scatter`,
	},
}

func TestReportIsTrueOfEachMechanic(t *testing.T) {
	for name, game := range mechanics {
		t.Run(name, func(t *testing.T) {
			sheet := study(t, game.files, parsheet.Options{Rounds: 5000, Exact: parsheet.ExactIfPossible, Bankroll: 1})
			report := words(page(t, sheet))
			for _, want := range game.says {
				assert.Contains(t, report, want)
			}
			assert.Empty(t, regexp.MustCompile(game.never+`|NaN|%!|ZgotmplZ`).FindAllString(report+sheet.Text(), -1))
			_, err := json.Marshal(sheet)
			assert.NoError(t, err)
		})
	}
}

// A part or a symbol that the sheet left out would make its rows fall short.
func TestTheRowsOfEachSplitAddUpToTheRTP(t *testing.T) {
	for name, game := range mechanics {
		sheet := study(t, game.files, parsheet.Options{Rounds: 5000, Tables: []string{"calm.mid"}})
		splits := regexp.MustCompile(`(?m)^RTP by \w+\n(  .*\n)+`).FindAllString(sheet.Text(), -1)
		require.Len(t, splits, 2, name)
		for _, split := range splits {
			var sum float64
			for _, found := range regexp.MustCompile(`([\d,.]+)%`).FindAllStringSubmatch(split, -1) {
				part, err := strconv.ParseFloat(strings.ReplaceAll(found[1], ",", ""), 64)
				require.NoError(t, err)
				sum += part
			}
			assert.InDelta(t, sheet.Tables[0].MonteCarlo.RTP, sum, 0.01, "%s: %s", name, split)
		}
	}
}

func TestABetModeIsATableWithItsOwnCostAndRTP(t *testing.T) {
	files := smallGame("scatter", twoLines+", "+boughtSpins, buying)
	sheet := study(t, files, parsheet.Options{Rounds: 1000, Exact: parsheet.ExactOrFail, Bankroll: 1})
	require.Len(t, sheet.Tables, 2)
	plain, bought := sheet.Tables[0], sheet.Tables[1]
	assert.Nil(t, plain.Mode)
	assert.Equal(t, &parsheet.Mode{Name: "buy", Cost: 4, Buys: "freeSpin"}, bought.Mode)
	// Each line shows three a once in eight, for 3 base bets of the 4 that it cost.
	assert.InDelta(t, 100*2*3.0/8/4, bought.Exact.Split.Base, 1e-9)

	chapter := section(t, page(t, sheet), "table-calm.mid.buy")
	for _, want := range []string{"Cost 4 base bets a round", "every round", "a bet is that whole cost", "a 3 3 2 4.00 18.750000%", "Free-spin reels"} {
		assert.Contains(t, chapter, want)
	}
	assert.Regexp(t, `(?s)calm\.mid\.buy\n.*Cost, in base bets +4\n.*costs 4 base bets, and always starts the free spins`, sheet.Text())

	assert.Len(t, study(t, files, parsheet.Options{Styles: []string{"calm"}}).Tables, 2)
	assert.Len(t, study(t, files, parsheet.Options{Tables: []string{"calm.mid"}}).Tables, 1)
	alone := study(t, files, parsheet.Options{Tables: []string{"calm.mid.buy"}, Rounds: 100, Bankroll: 1})
	assert.NotContains(t, page(t, alone), "Bankroll")
}

func TestABetModesStatedRTPIsChecked(t *testing.T) {
	files := smallGame("scatter", twoLines+", "+boughtSpins, strings.Replace(buying, `{"reels"`, `{"sim": {"rtp": 9600}, "reels"`, 1))
	sheet := study(t, files, parsheet.Options{Exact: parsheet.ExactOrFail})
	require.Equal(t, []parsheet.WarningKind{parsheet.Misstated}, kinds(sheet))
	assert.Equal(t, "calm.mid.buy", sheet.Warnings[0].Table)
}

func TestASlipInTheFilesIsWarnedOfWithItsPlace(t *testing.T) {
	sheet := study(t, smallGame("", `"paylines": [[0, 0, 0]], "pays": {"a": {"2": 100, "3": 50}}`, ""), parsheet.Options{})
	require.Equal(t, []parsheet.WarningKind{parsheet.Slip}, kinds(sheet))
	for _, form := range []string{sheet.Text(), words(page(t, sheet))} {
		assert.Regexp(t, `Warning: paytable\.json:1:\d+: pays\.a[:.] 3 pay less than 2`, form)
	}
}

func TestTheRTPToStateIsTheExactOneUnlessTheCapTakesAPart(t *testing.T) {
	figures := func(files parsheet.Files, change func(*sim.Result)) (string, error) {
		run := *study(t, files, parsheet.Options{Rounds: 1000}).Tables[0].MonteCarlo
		run.Rounds, run.Margin = 1_000_000, 0.3
		change(&run)
		return study(t, files, parsheet.Options{Exact: parsheet.ExactIfPossible, Measured: map[string]sim.Result{"calm.mid": run}}).Tables[0].Figures()
	}
	for want, change := range map[string]func(*sim.Result){
		`"spins": 1000000, "rtp": 2500,`: func(r *sim.Result) { r.RTP = 24 },
		`"spins": 10, "rtp": 2500,`:      func(r *sim.Result) { r.RTP, r.Rounds = 40, 10 },
		`"rtp": 2500,`:                   func(r *sim.Result) { r.RTP, r.Capped = 25.4, 10_000 },
		`"rtp": 2400,`:                   func(r *sim.Result) { r.RTP, r.Capped = 24, 10_000 },
	} {
		got, err := figures(plainWays(), change)
		require.NoError(t, err)
		assert.Contains(t, got, want)
	}
	_, err := figures(mechanics["other rules in free spins"].files, func(r *sim.Result) { r.Rounds = 1000 })
	assert.ErrorContains(t, err, "too short to state its RTP")
}
