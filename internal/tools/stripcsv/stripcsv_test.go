package stripcsv_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/tools/stripcsv"
)

// waysGame has three reels, of which the first can hold no wild.
func waysGame(t *testing.T, symbols string) *engine.Rules {
	t.Helper()
	names := strings.Fields(symbols)
	paytable, err := engine.LoadPaytable(fmt.Appendf(nil, `{"gameId": "g", "version": 1, "grid": {"rows": 1, "cols": 3}, "ways": 1,
		"symbols": ["%s"], "pays": {%q: {"3": 100}}}`, strings.Join(names, `", "`), names[0]))
	require.NoError(t, err)
	return new(paytable.Rules())
}

const (
	fruit = "bell plum 7 wild"
	clean = "bell,plum,7\nplum,wild,bell\n7,,plum\n,,bell\n"
	named = "Stop,Reel 1,Reel 2,Reel 3\n1,bell,plum,7\n2,plum,wild,bell\n3,7,,plum\n4,,,bell\n"
)

var cleanReels = [][]string{{"bell", "plum", "7"}, {"plum", "wild"}, {"7", "bell", "plum", "bell"}}

func TestEverySaveOfASheetGivesTheSameReels(t *testing.T) {
	with := func(file string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(file) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with(named, ",", "\t"))
	require.NoError(t, err)
	for name, file := range map[string]string{
		"bare":                     clean,
		"header and stops":         named,
		"header":                   "R1,R2,R3\n" + clean,
		"header from zero":         "reel_0,reel_1,reel_2\n" + clean,
		"header of numbers":        "1,2,3\n" + clean,
		"stops":                    "0,bell,plum,7\n1,plum,wild,bell\n2,7,,plum\n3,,,bell\n",
		"stops past the end":       named + "5,,,\n6\n",
		"reels in another order":   "Walze 3;Walze 1;Walze 2\n7;bell;plum\nbell;plum;wild\nplum;7\nbell\n",
		"mark and CRLF":            "\uFEFF" + with(clean, "\n", "\r\n"),
		"CR":                       with(clean, "\n", "\r"),
		"double spaced":            with(clean, "\n", "\r\r\n"),
		"semicolons":               with(named, ",", ";"),
		"separator line":           "sep=:\n" + with(clean, ",", ":"),
		"UTF-16 with tabs":         utf16,
		"empty cells around":       ",,,,,\n," + with(clean, "\n", ",,\n,") + ",,,,\n",
		"short rows":               "bell,plum,7\nplum,wild,bell\n7,,plum\n,,bell",
		"quotes and spaces":        with(clean, "bell", ` "bell" `, "plum", "\u00A0plum ", "7", `="7"`),
		"capitals and decimals":    with(named, "bell", "BELL", "wild", "Wild", "7", "7.00", "\n2", "\n2.0"),
		"dashes for the short":     with(clean, ",,bell", "-,#N/A,bell", ",,", ",-,"),
		"titles":                   "Fruit; base game, v2\n\nVersion,7\n" + named,
		"title without a header":   "Base game\n\n" + clean,
		"empty row between stops":  with(named, "\n3", "\n,,,\n3"),
		"note under the numbering": named + "\nchecked in May\n",
	} {
		sheet, err := stripcsv.Read([]byte(file), waysGame(t, fruit), stripcsv.DetectHeader)
		if assert.NoError(t, err, name) {
			assert.Equal(t, &stripcsv.Sheet{Reels: cleanReels}, sheet, name)
		}
	}
}

func TestAColumnBesideTheReelsIsLeftOutAndNamed(t *testing.T) {
	file := "R1,R2,R3,,Symbol\nbell,plum,7,,bell\nplum,wild,bell,,plum\n7,,plum,,7\n,,bell,,wild\n,,,,all\n"
	sheet, err := stripcsv.Read([]byte(file), waysGame(t, fruit), stripcsv.DetectHeader)
	require.NoError(t, err)
	assert.Equal(t, &stripcsv.Sheet{Reels: cleanReels, Notes: []string{`column E, "Symbol", is no reel and was left out`}}, sheet)
}

func TestWhatCouldChangeTheOddsIsRefusedAtItsPlace(t *testing.T) {
	for file, want := range map[string]string{
		"":                                    "the file is empty",
		"R1,R2,R3\n":                          "reel 1 has no symbols",
		"PK\x03\x04":                          "save the sheet with the strips as CSV",
		"%PDF-1.7":                            "this is a PDF, not text: save the strips as CSV",
		"bell plum 7\n":                       "must be separated by commas",
		"bell,plum,7\nplum,plun,7\n":          `row 2, column B: "plun" is no symbol: the paytable has bell, plum, 7, wild`,
		"bel,plum,7\n" + clean:                `row 1, column A: "bel" is no symbol`,
		"bel,bel,bel\n" + clean:               `row 1, "bel | bel | bel", has no symbol of the paytable, and does not number the reels: if it is the header, pass --header yes`,
		"7,\"7\nor so\",7\n7,7,7\n":           `row 1, column B: "7\nor so" is no symbol`,
		"wild,plum,7\n":                       `row 1, column A: "wild" is a wild`,
		"bell,\"plum,7\n":                     "line 1, column 2: a quote opens here",
		clean + "bell,,\n":                    "row 4, column A: the empty cell could end reel 1, but that goes on in row 5",
		"7,7,7\n7,7,7\n\n7,7,7\n":             "row 3 has no symbols, and more follow in row 4",
		"7,7,7\n7,7,7,bell\n":                 `row 2, column D: "bell" is past the last of the game's 3 reels`,
		"R1,R2,R3\n7,7,7,bell\n":              `row 2, column D: "bell" is a symbol in a column that has no header`,
		"1,7,7\n2,7,7\n":                      "the game has 3 reels, but the file has columns for 2",
		"R1,R2,R3,R4\n7,7,7,7\n":              "row 1 names 4 reels, but the game has 3",
		"R1,R2,R4\n7,7,7\n":                   `row 1, column C: "R4" follows reel 2`,
		"R1,R2,R3,,R1,R2,R3\n7,7,7,,7,7,7\n":  `row 1, column E: "R1" names the same reel as column A`,
		"Weight,R1,R2,R3\n1,7,7,7\n2,7,7,7\n": `row 1, column A: "Weight" cannot be kept`,
		"1,7,7,7\n3,7,7,7\n":                  `row 2, column A: "3" follows stop 1`,
		named + "1,7,7,7\n":                   `row 6, column A: "1" follows stop 4`,
		named + "Total,3,2,4\n":               `row 6, column A: "Total" is no stop number`,
		strings.Repeat("7,7,7,7,7,7\n", 3):    "as if each reel were a row",
		strings.Repeat("7,7,7\n", 1001):       "row 1001, column A: \"7\" is one too many",
		"7,7,\x1b[2J\n":                       `"\x1b[2J" is no symbol`,
	} {
		_, err := stripcsv.Read([]byte(file), waysGame(t, fruit), stripcsv.DetectHeader)
		assert.ErrorContains(t, err, want)
	}
}

func TestNumbersThatAreSymbolsAreNeverGuessedAt(t *testing.T) {
	rules := waysGame(t, "1 2 3 4 a A Bb bB")
	read := func(file string, header stripcsv.Header) string {
		sheet, err := stripcsv.Read([]byte(file), rules, header)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(sheet.Reels)
	}
	assert.Contains(t, read("1,2,3\n4,4,4\n", stripcsv.DetectHeader), "row 1 could be the header or the first stop")
	assert.Equal(t, "[[4] [4] [4]]", read("1,2,3\n4,4,4\n", stripcsv.WithHeader))
	assert.Equal(t, "[[1 4] [2 4] [3 4]]", read("1,2,3\n4,4,4\n", stripcsv.NoHeader))
	assert.Equal(t, "[[4] [4] [4]]", read("Stop,1,2,3\n1,4,4,4\n", stripcsv.DetectHeader))
	assert.Equal(t, "[[2 4] [1 4] [3 4]]", read("2,1,3\n4,4,4\n", stripcsv.DetectHeader))
	assert.Equal(t, "[[4 3] [4 3] [4 3]]", read("1,4,4,4\n2,3,3,3\n", stripcsv.DetectHeader))
	assert.Contains(t, read("1,4,4\n2,4,4\n3,4,4\n", stripcsv.DetectHeader), "column A could be reel 1, or the stop numbers")
	assert.Equal(t, "[[a] [A] [Bb]]", read("Left,Middle,Right\na,A,Bb\n", stripcsv.WithHeader))
	assert.Contains(t, read("a,A,bb\n", stripcsv.DetectHeader), `row 1, column C: "bb" could be Bb or bB`)
}

func TestWrittenReelsReadBackAndHoldNoFormula(t *testing.T) {
	const awkward = "1 2 3 01 0 R1 R2 reel_3 stop - -1 -A1 NA null a A"
	rules, names, random := waysGame(t, awkward), strings.Fields(awkward), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		reels := make([][]string, 3)
		for col := range reels {
			for range 1 + random.IntN(6) {
				reels[col] = append(reels[col], names[random.IntN(len(names))])
			}
		}
		file := stripcsv.Write(reels)
		require.NotRegexp(t, `(?m)(^|,)[-=+@]`, string(file))
		sheet, err := stripcsv.Read(file, rules, stripcsv.DetectHeader)
		require.NoError(t, err, "%s", file)
		require.Equal(t, reels, sheet.Reels, "%s", file)
	}
}
