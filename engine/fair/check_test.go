package fair_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
)

const rounds = 60

// server plays a shipped game, with every third round in a bet mode. Tests make it cheat.
type server struct {
	t    *testing.T
	game *engine.Game
	mode string
}

func load(t *testing.T, folder, mode string) server {
	paytable, err := os.ReadFile("../../math/" + folder + "/paytable.json")
	require.NoError(t, err)
	strips, err := os.ReadFile("../../math/" + folder + "/strips.json")
	require.NoError(t, err)
	game, err := engine.Load(paytable, strips)
	require.NoError(t, err)
	return server{t, game, mode}
}

func encode[T any](t *testing.T, value T) []byte {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return text
}

func (s server) record(secret fair.Hex, clientSeed, table string) fair.Record {
	math := fair.MathOf(s.game, table)
	record := fair.Record{Format: fair.Version, Seed: fair.Seed{Commitment: fair.Commit(secret, math), Math: math, ClientSeed: clientSeed, ServerSeed: &secret, Rounds: rounds}}
	for counter := int64(1); counter <= rounds; counter++ {
		record.Rounds = append(record.Rounds, s.round(counter, table, fair.Key(secret, clientSeed, counter)))
	}
	return record
}

func (s server) round(counter int64, tableID string, key engine.Seed) fair.Round {
	r := fair.Round{Counter: counter, Key: fair.Hex(key), Bet: 100}
	table, _ := s.game.Table(tableID)
	if counter%3 == 0 {
		table, _ = table.InMode(s.mode)
		r.Mode, r.Bet = s.mode, table.Mode().Cost
	}
	drawn := table.Draw(key, r.Bet)
	r.Table, r.Win = table.ID(), drawn.Win
	for _, d := range drawn.Steps {
		step := fair.Step{Phase: d.Phase, FreeNo: d.FreeNo, FreeTotal: d.FreeTotal, Grid: encode(s.t, d.Grid), Wins: encode(s.t, d.Wins), Multiplier: d.Multiplier, Win: d.Win}
		if !d.Extras.IsZero() {
			step.Extras = encode(s.t, d.Extras)
		}
		r.Steps = append(r.Steps, step)
	}
	return r
}

// honest returns a true record, and what its player noted.
func (s server) honest() (fair.Record, fair.Notes) {
	record := s.record(fair.Hex{1}, "mine", "calm.mid")
	return record, fair.Notes{Commitment: record.Seed.Commitment, ClientSeed: "mine", Rounds: rounds, Whole: true}
}

func (s server) check(notes fair.Notes, records ...fair.Record) fair.Report {
	checker := fair.NewChecker(s.game, notes)
	for _, record := range records {
		read, err := fair.ReadRecord(encode(s.t, record))
		require.NoError(s.t, err)
		require.NoError(s.t, checker.Add(read))
	}
	return checker.Report()
}

func part(record fair.Record, from, to int) fair.Record {
	record.Rounds = record.Rounds[from-1 : to]
	return record
}

func TestTrueRecordsPassWholeOrInParts(t *testing.T) {
	for _, s := range []server{load(t, "moon_bakery/v1", "buy"), load(t, "amber_express/v1", "ante")} {
		record, notes := s.honest()
		whole := s.check(notes, record)
		assert.Empty(t, whole.Faults)
		assert.EqualValues(t, rounds, whole.Checked)
		assert.Positive(t, whole.Wins)
		assert.Equal(t, whole, s.check(notes, part(record, 31, rounds), part(record, 1, 35)))

		notes.Whole = false
		one := s.check(notes, part(record, 7, 7))
		assert.Empty(t, one.Faults)
		assert.EqualValues(t, 1, one.Checked)
	}
}

func TestEachKindOfCheatingIsCaught(t *testing.T) {
	s := load(t, "moon_bakery/v1", "buy")
	secret := fair.Hex{1}
	withExtras := func(r *fair.Record) *fair.Step {
		steps := r.Rounds[2].Steps
		return &steps[slices.IndexFunc(steps, func(s fair.Step) bool { return s.Extras != nil })]
	}
	for name, c := range map[string]struct {
		cheat   func(*fair.Record)
		kind    fair.Kind
		message string
	}{
		"another server seed under the old commitment": {func(r *fair.Record) {
			commitment := r.Seed.Commitment
			*r = s.record(fair.Hex{2}, "mine", "calm.mid")
			r.Seed.Commitment = commitment
		}, fair.OtherSeed, "do not give the commitment"},
		"another server seed with its own commitment": {func(r *fair.Record) { *r = s.record(fair.Hex{2}, "mine", "calm.mid") }, fair.OtherSeed, "you noted"},
		"another client seed":                         {func(r *fair.Record) { *r = s.record(secret, "theirs", "calm.mid") }, fair.OtherSeed, `you chose "mine"`},

		"a round left out":       {func(r *fair.Record) { r.Rounds = slices.Delete(r.Rounds, 9, 10) }, fair.SkippedRound, "round 10 is missing"},
		"the first left out":     {func(r *fair.Record) { r.Rounds = r.Rounds[2:] }, fair.SkippedRound, "rounds 1 to 2 are missing"},
		"the last left out":      {func(r *fair.Record) { r.Rounds = r.Rounds[:rounds-1] }, fair.SkippedRound, "round 60 is missing"},
		"the last denied":        {func(r *fair.Record) { r.Rounds, r.Seed.Rounds = r.Rounds[:rounds-1], rounds-1 }, fair.SkippedRound, "you saw round 60"},
		"a loss played twice":    {func(r *fair.Record) { r.Rounds = slices.Insert(r.Rounds, 4, r.Rounds[4]) }, fair.SkippedRound, "round 5 comes after round 5"},
		"a round before its own": {func(r *fair.Record) { r.Rounds[0].Counter = 0 }, fair.SkippedRound, "round 0 is not among"},
		"a counter passed over": {func(r *fair.Record) {
			r.Rounds[9] = s.round(10, "calm.mid", fair.Key(secret, "mine", 61))
		}, fair.OtherKey, "round 10 has the key"},

		"another table for all": {func(r *fair.Record) {
			commitment := r.Seed.Commitment
			*r = s.record(secret, "mine", "calm.low")
			r.Seed.Commitment = commitment
		}, fair.OtherSeed, "do not give the commitment"},
		"another table for one": {func(r *fair.Record) {
			r.Rounds[3] = s.round(4, "calm.low", fair.Key(secret, "mine", 4))
		}, fair.OtherTable, `round 4 was played on the table "calm.low"`},
		"another table, denied": {func(r *fair.Record) {
			r.Rounds[3] = s.round(4, "hot.low", fair.Key(secret, "mine", 4))
			r.Rounds[3].Table = "calm.mid"
		}, fair.OtherStep, "step 0 of round 4 differs in its screen"},
		"a buy played on plain reels": {func(r *fair.Record) { r.Rounds[2].Table = "calm.mid" }, fair.OtherTable, "round 3"},
		"an unknown mode":             {func(r *fair.Record) { r.Rounds[2].Mode = "super" }, fair.OtherTable, "round 3"},

		"an edited screen":     {func(r *fair.Record) { r.Rounds[2].Steps[1].Grid = r.Rounds[0].Steps[0].Grid }, fair.OtherStep, "step 1 of round 3 differs in its screen"},
		"an edited win":        {func(r *fair.Record) { r.Rounds[2].Steps[1].Win++ }, fair.OtherStep, "in its wins"},
		"an edited multiplier": {func(r *fair.Record) { r.Rounds[2].Steps[1].Multiplier += 100 }, fair.OtherStep, "in its wins"},
		"edited wins":          {func(r *fair.Record) { r.Rounds[2].Steps[1].Wins = jsontext.Value(`[{}]`) }, fair.OtherStep, "in its wins"},
		"fewer free spins":     {func(r *fair.Record) { r.Rounds[2].Steps[1].FreeTotal-- }, fair.OtherStep, "free spins"},
		"extras left out":      {func(r *fair.Record) { withExtras(r).Extras = nil }, fair.OtherStep, "in its extras"},
		"a jackpot made up":    {func(r *fair.Record) { r.Rounds[0].Steps[0].JackpotWin = 1 }, fair.OtherStep, "in its jackpot"},
		"a round cut short":    {func(r *fair.Record) { r.Rounds[2].Steps = r.Rounds[2].Steps[:2] }, fair.OtherStep, "round 3 has 2 steps"},
		"a step added":         {func(r *fair.Record) { r.Rounds[0].Steps = append(r.Rounds[0].Steps, r.Rounds[0].Steps[0]) }, fair.OtherStep, "round 1 has"},
		"a buy called free":    {func(r *fair.Record) { r.Rounds[2].Free = true }, fair.OtherWin, "said to be free"},
		"a round paid short":   {func(r *fair.Record) { r.Rounds[2].Win-- }, fair.OtherWin, "round 3 paid"},
		"an impossible bet":    {func(r *fair.Record) { r.Rounds[0].Bet = -1 }, fair.OtherWin, "a bet of -1"},
	} {
		record, notes := s.honest()
		c.cheat(&record)
		if faults := s.check(notes, record).Faults; assert.NotEmpty(t, faults, name) {
			assert.Equal(t, c.kind, faults[0].Kind, name)
			assert.Contains(t, faults[0].Message, c.message, name)
		}
	}
}

func TestEveryJackpotThatTheSeedsDrawIsListedWithWhatItPaid(t *testing.T) {
	game, err := engine.Load([]byte(`{"gameId": "sure", "version": 1, "grid": {"rows": 1, "cols": 3}, "symbols": ["A"], "pays": {"A": {"3": 100}},
		"paylines": [[0, 0, 0]], "jackpot": {"contribution": 100, "trigger": {"symbol": "A", "count": 3}}}`),
		[]byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [["A"], ["A"], ["A"]]}}}`))
	require.NoError(t, err)
	s, math, secret := server{t: t, game: game}, fair.MathOf(game, "calm.mid"), fair.Hex{1}
	for _, c := range []struct {
		free       bool
		jackpotWin int64
	}{{false, 5000}, {false, 0}, {true, 0}} {
		r := s.round(1, "calm.mid", fair.Key(secret, "mine", 1))
		r.Free, r.Steps[0].JackpotWin = c.free, c.jackpotWin
		seed := fair.Seed{Commitment: fair.Commit(secret, math), Math: math, ClientSeed: "mine", ServerSeed: &secret, Rounds: 1}
		record := fair.Record{Format: 1, Seed: seed, Rounds: []fair.Round{r}}
		report := s.check(fair.Notes{}, record, record)
		assert.Empty(t, report.Faults, c)
		assert.Equal(t, []fair.Jackpot{{Counter: 1, Paid: c.jackpotWin, Free: c.free}}, report.Jackpots)
	}
}

func TestCommitmentToAnotherTableThanWasShownIsCaught(t *testing.T) {
	s := load(t, "amber_express/v1", "ante")
	for table, notes := range map[string]fair.Notes{"calm.low": {}, "hot.mid": {Table: "calm.mid"}} {
		faults := s.check(notes, s.record(fair.Hex{1}, "mine", table)).Faults
		require.Len(t, faults, 1)
		assert.Equal(t, fair.OtherTable, faults[0].Kind)
	}
}

func TestRecordsThatDisagreeOrLeaveAGapAreAFault(t *testing.T) {
	s := load(t, "amber_express/v1", "ante")
	record, _ := s.honest()
	assert.Equal(t, []fair.Fault{{Kind: fair.SkippedRound, Counter: 11, Message: "rounds 11 to 19 are missing"}},
		s.check(fair.Notes{}, part(record, 5, 10), part(record, 20, 30)).Faults)
	second := part(record, 11, 20)
	second.Seed.Rounds = 20
	assert.Equal(t, fair.OtherSeed, s.check(fair.Notes{}, part(record, 1, 10), second).Faults[0].Kind)
}

func TestWhatCannotBeCheckedIsAnErrorAndNoVerdict(t *testing.T) {
	s := load(t, "amber_express/v1", "ante")
	record, notes := s.honest()
	assert.ErrorContains(t, fair.NewChecker(load(t, "fortune_ox/v2", "").game, notes).Add(record), "played on other math")
	checker := fair.NewChecker(s.game, notes)
	require.NoError(t, checker.Add(record))
	assert.ErrorContains(t, checker.Add(s.record(fair.Hex{2}, "mine", "calm.mid")), "one seed at a time")
	record.Seed.ServerSeed = nil
	assert.ErrorIs(t, checker.Add(record), fair.ErrNotRevealed)

	for file, cause := range map[string]string{
		``: "no record", `{"error": {"code": "denied"}}`: `lacks "format"`, `{"format": 2, "seed": 1}`: "format 2",
		`{"format": 1, "seed": {"commitment": "abc"}}`: "64 hexadecimal digits", `{"format": 1, "format": 1}`: "duplicate",
	} {
		_, err := fair.ReadRecord([]byte(file))
		assert.ErrorContains(t, err, cause, file)
	}
}

func TestRecordThatWasSavedAgainChecksTheSame(t *testing.T) {
	s := load(t, "amber_express/v1", "ante")
	record, notes := s.honest()
	sorted := jsontext.Value(encode(t, record))
	require.NoError(t, sorted.Canonicalize())
	require.NoError(t, sorted.Indent())
	text := "\uFEFF" + string(bytes.ReplaceAll(sorted, []byte("\n"), []byte("\r\n")))
	wide, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(text)))
	require.NoError(t, err)
	for _, file := range [][]byte{[]byte(text), wide} {
		read, err := fair.ReadRecord(file)
		require.NoError(t, err)
		checker := fair.NewChecker(s.game, notes)
		require.NoError(t, checker.Add(read))
		assert.Equal(t, s.check(notes, record), checker.Report())
	}
}
