package fair

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine"
)

// maxFaults keeps a report readable when one fault breaks every round.
const maxFaults = 100

// ErrNotRevealed is the error of a record whose server seed is still secret.
var ErrNotRevealed = errors.New("its server seed is not revealed yet: change or reveal the seed, and fetch the record again")

// Notes is what the player wrote down while they played. A zero field is not checked.
//
// Without them a record can only be shown to agree with itself, as would one that the server made up afterwards.
type Notes struct {
	Commitment Hex    `json:"commitment,omitzero"`
	ClientSeed string `json:"clientSeed,omitzero"`
	Table      string `json:"table,omitzero"`
	// Rounds is the highest counter that the player saw.
	Rounds int64 `json:"rounds,omitzero"`
	// Whole asks for every one of the seed's rounds.
	Whole bool `json:"whole,omitzero"`
}

// Kind says what a Fault is about.
type Kind string

// The kinds of fault.
const (
	OtherSeed    Kind = "seed"    // A seed is not the one that was committed to, or chosen.
	OtherTable   Kind = "table"   // A round was played on another table than was committed to.
	SkippedRound Kind = "counter" // A round is missing, repeated or out of place.
	OtherKey     Kind = "key"     // A round's key does not come from the seeds and its counter.
	OtherStep    Kind = "step"    // A step is not what the key draws.
	OtherWin     Kind = "win"     // A round paid other than its steps win.
)

// Fault is one way in which a record is not true.
type Fault struct {
	Kind Kind `json:"kind"`
	// Counter is the round's, if the fault is of one.
	Counter int64  `json:"counter,omitzero"`
	Message string `json:"message"`
}

// Report is what a Checker has found. The rounds are fair if it has no faults.
type Report struct {
	Seed Seed `json:"seed"`
	// Checked is how many rounds were drawn again. Bets and Wins are their totals, apart from the jackpot and free rounds' bets.
	Checked int64 `json:"checked"`
	Bets    int64 `json:"bets"`
	Wins    int64 `json:"wins"`
	// Jackpots are those that the seeds drew. Their amounts come from a pool, so they are for the player to judge.
	Jackpots []Jackpot `json:"jackpots"`
	// Faults has the first 100.
	Faults []Fault `json:"faults"`
}

// Jackpot is a round that shows one, and what the record says it paid.
type Jackpot struct {
	Counter int64 `json:"counter"`
	Paid    int64 `json:"paid"`
	// Free is the record's reason for paying nothing.
	Free bool `json:"free,omitzero"`
}

// Checker checks the records of one seed, in any order.
type Checker struct {
	game   *engine.Game
	notes  Notes
	report Report
	seen   map[int64]bool // By counter. Nil before the first record.
}

// NewChecker begins a check against a game's published math.
func NewChecker(game *engine.Game, notes Notes) *Checker { return &Checker{game: game, notes: notes} }

// Add checks a record. Its error says that the record cannot be checked, and accuses nobody.
func (c *Checker) Add(record Record) error {
	seed, first := record.Seed, c.report.Seed
	switch {
	case seed.ServerSeed == nil:
		return ErrNotRevealed
	case c.seen == nil:
		if given := MathOf(c.game, seed.Table); given != seed.Math {
			return fmt.Errorf("it was played on other math: want the paytable %s and the strips %s, found %s and %s", seed.Paytable, seed.Strips, given.Paytable, given.Strips)
		}
		c.report.Seed, c.seen = seed, map[int64]bool{}
		c.checkSeed(seed)
	case seed.Commitment != first.Commitment:
		return fmt.Errorf("it is of the commitment %s, and those before it are of %s: check one seed at a time", seed.Commitment, first.Commitment)
	case *seed.ServerSeed != *first.ServerSeed || seed.Math != first.Math || seed.ClientSeed != first.ClientSeed || seed.Rounds != first.Rounds:
		c.report.add(OtherSeed, 0, "two records differ in what they say of the seed")
	}
	for i, r := range record.Rounds {
		if i > 0 && r.Counter <= record.Rounds[i-1].Counter {
			c.report.add(SkippedRound, r.Counter, "round %d comes after round %d", r.Counter, record.Rounds[i-1].Counter)
		}
		c.checkRound(r)
	}
	return nil
}

func (c *Checker) checkSeed(seed Seed) {
	if Commit(*seed.ServerSeed, seed.Math) != seed.Commitment {
		c.report.add(OtherSeed, 0, "the server seed, the math and the table do not give the commitment %s", seed.Commitment)
	}
	if noted := c.notes.Commitment; noted != (Hex{}) && noted != seed.Commitment {
		c.report.add(OtherSeed, 0, "the commitment is %s, and you noted %s", seed.Commitment, noted)
	}
	if noted := c.notes.ClientSeed; noted != "" && noted != seed.ClientSeed {
		c.report.add(OtherSeed, 0, "the client seed is %.64q, and you chose %.64q", seed.ClientSeed, noted)
	}
	if noted := c.notes.Table; noted != "" && noted != seed.Table {
		c.report.add(OtherTable, 0, "the commitment is to the table %.40q, and you noted %.40q", seed.Table, noted)
	} else if !strings.HasSuffix(seed.Table, "."+string(engine.Mid)) {
		c.report.add(OtherTable, 0, "the commitment is to the table %.40q, and only a middle table may be played", seed.Table)
	}
	if c.notes.Rounds > seed.Rounds {
		c.report.add(SkippedRound, 0, "the seed is said to have drawn %d rounds, and you saw round %d", seed.Rounds, c.notes.Rounds)
	}
}

func (c *Checker) checkRound(r Round) {
	seed, report := c.report.Seed, &c.report
	if r.Counter < 1 || r.Counter > seed.Rounds {
		report.add(SkippedRound, r.Counter, "round %d is not among the seed's %d", r.Counter, seed.Rounds)
		return
	}
	if !c.seen[r.Counter] {
		c.seen[r.Counter] = true
		report.count(r)
	}
	table, ok := c.game.Table(seed.Table)
	if ok {
		table, ok = table.InMode(r.Mode)
	}
	key := Key(*seed.ServerSeed, seed.ClientSeed, r.Counter)
	switch {
	case !ok || table.ID() != r.Table:
		report.add(OtherTable, r.Counter, "round %d was played on the table %.40q, and the commitment is to %.40q", r.Counter, r.Table, seed.Table)
	case r.Free && r.Mode != "":
		report.add(OtherWin, r.Counter, "round %d is said to be free, which none in a bet mode is", r.Counter)
	case Hex(key) != r.Key:
		report.add(OtherKey, r.Counter, "round %d has the key %s, and the seeds give %s", r.Counter, r.Key, Hex(key))
	case table.CheckBet(r.Bet) != nil:
		report.add(OtherWin, r.Counter, "round %d has a bet of %d, which its game does not take", r.Counter, r.Bet)
	default:
		c.checkSteps(r, table, key)
	}
}

func (c *Checker) checkSteps(r Round, table *engine.Table, key engine.Seed) {
	steps, win := 0, int64(0)
	for drawn := range table.Steps(key, r.Bet) {
		if steps < len(r.Steps) {
			if part := r.Steps[steps].differs(drawn, r.Free); part != "" {
				c.report.add(OtherStep, r.Counter, "step %d of round %d differs in its %s from what the key draws", steps, r.Counter, part)
				return
			}
			if drawn.Jackpot {
				c.report.addJackpot(Jackpot{r.Counter, r.Steps[steps].JackpotWin, r.Free})
			}
		}
		steps, win = steps+1, win+drawn.Win
	}
	if steps != len(r.Steps) {
		c.report.add(OtherStep, r.Counter, "round %d has %d steps, and its key draws %d", r.Counter, len(r.Steps), steps)
	} else if win != r.Win {
		c.report.add(OtherWin, r.Counter, "round %d paid %d, and its steps win %d", r.Counter, r.Win, win)
	}
}

// differs names the first part of a step that is not as drawn, or returns "". A jackpot may pay anything, even the nothing of an empty pool.
func (s Step) differs(drawn engine.Step, free bool) string {
	switch {
	case !isJSONOf(s.Grid, drawn.Grid):
		return "screen"
	case s.Phase != drawn.Phase || s.FreeNo != drawn.FreeNo || s.FreeTotal != drawn.FreeTotal:
		return "phase or free spins"
	case !isJSONOf(s.Wins, drawn.Wins) || s.Multiplier != drawn.Multiplier || s.Win != drawn.Win:
		return "wins"
	case (len(s.Extras) > 0 || !drawn.Extras.IsZero()) && !isJSONOf(s.Extras, drawn.Extras):
		return "extras"
	case s.JackpotWin < 0 || (s.JackpotWin > 0 && (free || !drawn.Jackpot)):
		return "jackpot"
	}
	return ""
}

// isJSONOf allows for any spacing, and any order of keys.
func isJSONOf[T any](text jsontext.Value, value T) bool {
	want, err := json.Marshal(value)
	if err != nil || bytes.Equal(text, want) {
		return err == nil
	}
	wanted, found := jsontext.Value(want), text.Clone()
	return cmp.Or(wanted.Canonicalize(), found.Canonicalize()) == nil && bytes.Equal(wanted, found)
}

// Report returns what has been found so far. Rounds that are missing between others are a fault.
func (c *Checker) Report() Report {
	report := c.report
	report.Faults = slices.Clone(report.Faults)
	counters := slices.Sorted(maps.Keys(c.seen))
	if c.notes.Whole {
		counters = slices.Concat([]int64{0}, counters, []int64{report.Seed.Rounds + 1})
	}
	for i := 1; i < len(counters); i++ {
		if from, to := counters[i-1]+1, counters[i]-1; from == to {
			report.add(SkippedRound, from, "round %d is missing", from)
		} else if from < to {
			report.add(SkippedRound, from, "rounds %d to %d are missing", from, to)
		}
	}
	return report
}

func (r *Report) count(round Round) {
	if r.Checked, r.Wins = r.Checked+1, r.Wins+round.Win; !round.Free {
		r.Bets += round.Bet
	}
}

func (r *Report) addJackpot(j Jackpot) {
	if !slices.Contains(r.Jackpots, j) {
		r.Jackpots = append(r.Jackpots, j)
	}
}

func (r *Report) add(kind Kind, counter int64, format string, args ...any) {
	if len(r.Faults) < maxFaults {
		r.Faults = append(r.Faults, Fault{kind, counter, fmt.Sprintf(format, args...)})
	}
}
