package engine_test

import (
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// TestMain makes the property tests repeatable. To explore further:
//
//	go test ./engine -rapid.seed=0 -rapid.checks=5000
//	go test ./engine -run Mixed -first-game=10000 -games=5000
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// reels has a strip for each column.
type reels [][]string

// parseReels reads "A B | C D" as two strips of two cells. W is the wild and S
// the scatter.
func parseReels(text string) (strips reels) {
	if text == "" {
		return nil
	}
	for strip := range strings.SplitSeq(strings.NewReplacer("W", "wild", "S", "scatter").Replace(text), "|") {
		strips = append(strips, strings.Fields(strip))
	}
	return strips
}

// picture writes a grid reel by reel, in the notation of parseReels.
func picture(grid [][]string) string {
	columns := make([]string, len(grid[0]))
	for _, row := range grid {
		for col, name := range row {
			columns[col] = strings.TrimSpace(columns[col] + " " + name)
		}
	}
	return strings.NewReplacer("wild", "W", "scatter", "S").Replace(strings.Join(columns, " | "))
}

// A sketch is a small game in few words. Its symbols are W, S, A, B and the
// fillers x, y and z.
type sketch struct {
	rows                           int    // 1 if left out
	heights                        string // grid.heights
	rules                          string // the paytable's other keys
	reels, cascadeReels, freeReels string
	modes                          map[string]tableFile
}

func (s sketch) files() (paytable, strips []byte) {
	table := tableFile{Reels: parseReels(s.reels), CascadeReels: parseReels(s.cascadeReels), FreeReels: parseReels(s.freeReels), Modes: s.modes}
	heights := ""
	if s.heights != "" {
		heights = `, "heights": ` + s.heights
	}
	return fmt.Appendf(nil, `{"gameId": "sketch", "version": 1, "grid": {"rows": %d, "cols": %d%s},
		"symbols": ["wild", "scatter", "A", "B", "x", "y", "z"], %s}`, max(s.rows, 1), len(table.Reels), heights, s.rules), table.strips()
}

func (s sketch) load(t testing.TB) *engine.Game {
	t.Helper()
	game, err := engine.Load(s.files())
	require.NoError(t, err)
	return game
}

// A pick is where each of a set of reels is to stop.
type pick struct {
	reels string
	at    []int
}

func at(reels string, positions ...int) pick { return pick{reels, positions} }

// draw plays a round that begins with the given picks, by trying seeds until
// one has them. With no picks, the main spin stops every reel at 0.
func (s sketch) draw(t *testing.T, bet int64, picks ...pick) engine.Round {
	t.Helper()
	if picks == nil {
		picks = []pick{{s.reels, make([]int, len(parseReels(s.reels)))}}
	}
	var lengths, want []int
	for _, p := range picks {
		for _, strip := range parseReels(p.reels) {
			lengths = append(lengths, len(strip))
		}
		want = append(want, p.at...)
	}
	for n := uint64(0); ; n++ {
		dice, matched := newDice(seed(n)), 0
		for matched < len(want) && dice.roll(lengths[matched]) == want[matched] {
			matched++
		}
		if matched == len(want) {
			return midTable(t, s.load(t)).Draw(seed(n), bet)
		}
	}
}

func seed(n uint64) (s engine.Seed) {
	binary.LittleEndian.PutUint64(s[:], n)
	return s
}

func midTable(t require.TestingT, game *engine.Game) *engine.Table {
	table, ok := game.Table("calm.mid")
	require.True(t, ok)
	return table
}

// testdata returns the files of a game under testdata.
func testdata(t testing.TB, game string) (paytable, strips []byte) {
	t.Helper()
	paytable, err := os.ReadFile("testdata/" + game + "/paytable.json")
	require.NoError(t, err)
	strips, err = os.ReadFile("testdata/" + game + "/strips.json")
	require.NoError(t, err)
	return paytable, strips
}

// each returns one fact about every step of a round.
func each[T any](round engine.Round, fact func(engine.Step) T) (facts []T) {
	for _, step := range round.Steps {
		facts = append(facts, fact(step))
	}
	return facts
}

func screens(r engine.Round) []string {
	return each(r, func(s engine.Step) string { return picture(s.Grid) })
}

func stepWins(r engine.Round) []int64 {
	return each(r, func(s engine.Step) int64 { return s.Win })
}

// summary lists a step's wins as "symbol×count=win".
func summary(step engine.Step) string {
	var wins []string
	for _, w := range step.Wins {
		wins = append(wins, fmt.Sprintf("%s×%d=%d", w.Symbol, w.Count, w.Win))
	}
	return strings.Join(wins, " ")
}

func mustJSON[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func fromJSON[T any](data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		panic(err)
	}
	return value
}
