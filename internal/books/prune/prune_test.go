package prune_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/books/prune"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const atOnce = time.Microsecond

func addGame(t *testing.T, f *fixture.Fixture, files catalog.Files) ids.Game {
	added, err := f.Catalog.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)
	return added.ID
}

func pastOf(f *fixture.Fixture) history.History { return history.History{DB: f.DB, Catalog: f.Catalog} }

func encode[T any](t *testing.T, value T) string {
	text, err := json.Marshal(value, json.Deterministic(true))
	require.NoError(t, err)
	return string(text)
}

func allSteps(t *testing.T, steps play.ShownSteps) (text string) {
	require.NoError(t, steps.EachStep(t.Context(), func(s *protocol.Step) error { text += encode(t, s); return nil }))
	return text
}

// readEverything returns each round as its player, a replay link and staff get it.
func readEverything(t *testing.T, f *fixture.Fixture) map[ids.Round]string {
	read := map[ids.Round]string{}
	for _, id := range testbed.Column[ids.Round](t, f.DB, `SELECT id FROM round`) {
		player := testbed.Get[ids.Player](t, f.DB, `SELECT uid FROM round WHERE id = ?`, id)
		own, err := pastOf(f).Replay(t.Context(), player, id)
		require.NoError(t, err)
		require.NotEmpty(t, own.Steps)
		shared, err := pastOf(f).Replay(t.Context(), player, id)
		require.NoError(t, err)
		shared.Anonymise()
		staffs, err := f.Office().Round(t.Context(), id)
		require.NoError(t, err)
		require.Empty(t, staffs.Difference)
		wins, difference, err := audit.DrawnWins(t.Context(), f.DB, f.Catalog, []ids.Round{id})
		require.NoError(t, err)
		read[id] = fmt.Sprint(encode(t, own), allSteps(t, own.ShownSteps), allSteps(t, shared.ShownSteps),
			encode(t, staffs), allSteps(t, staffs.ShownSteps), wins, difference)
	}
	return read
}

func withSteps(t *testing.T, f *fixture.Fixture) []ids.Round {
	return testbed.Column[ids.Round](t, f.DB, `SELECT DISTINCT round_id FROM round_step ORDER BY round_id`)
}

func timeOut(t *testing.T, f *fixture.Fixture, p *fixture.Player, round ids.Round) {
	p.CashOut()
	_, err := f.Dealer.SettleRound(t.Context(), p.AgePastTimeout(round))
	require.NoError(t, err)
}

func TestEveryKindOfRoundReadsTheSameWithoutItsSteps(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	for _, game := range []ids.Game{
		f.Game(testbed.Blank), f.Game(testbed.Saga), f.Game(testbed.Lucky), f.Game(testbed.Braid), addGame(t, f, testbed.Capped(t, "capped", 300)),
	} {
		p := f.Admit(game, 1000)
		p.Finish(p.Spin(100))
		p.Finish(p.SpinFree(p.GrantFreeRounds(1, 100)))
	}
	buyer := f.Admit(f.Game(testbed.Shop), 100_000)
	settings, err := f.Catalog.FreshSettings(t.Context(), f.Merchant, "", buyer.Game)
	require.NoError(t, err)
	for _, mode := range []string{"ante", "buy"} {
		prices, _ := settings.Prices(mode)
		buyer.Finish(buyer.SpinIn(mode, prices[0]))
	}
	late := f.Admit(f.Game(testbed.Saga), 1000)
	timedOut := late.Next(late.Next(late.Spin(100))).Round
	timeOut(t, f, late, timedOut)
	playing := f.Admit(late.Game, 1000)
	open := playing.Next(playing.Spin(100))

	before := readEverything(t, f)
	require.Contains(t, fmt.Sprint(before), `"capped":true`)
	require.Contains(t, fmt.Sprint(before), `"extras":{`)
	f.DropSteps(atOnce)
	assert.Equal(t, []ids.Round{open.Round}, withSteps(t, f))
	assert.Equal(t, before, readEverything(t, f))
	assert.Equal(t, 2, testbed.Get[int](t, f.DB, `SELECT acked FROM dropped_steps WHERE round_id = ?`, timedOut))
	f.RequireCleanAudit()

	playing.Finish(open)
	f.DropSteps(atOnce)
	assert.Empty(t, withSteps(t, f), "a round that was open when the others went is not passed over")
}

func TestLongRoundReadsTheSameEvenIfItsStepsGoWhileItIsSent(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(addGame(t, f, testbed.Flood("flood", 205)), 1000)
	round := p.Spin(100).Round
	timeOut(t, f, p, round)
	read := func() play.ShownSteps {
		replay, err := pastOf(f).Replay(t.Context(), p.ID, round)
		require.NoError(t, err)
		require.True(t, replay.HasMoreSteps())
		return replay.ShownSteps
	}
	want, begun := allSteps(t, read()), read()
	f.DropSteps(atOnce)
	require.Empty(t, withSteps(t, f))
	assert.True(t, want == allSteps(t, begun), "one that was begun before")
	assert.True(t, want == allSteps(t, read()), "one that was begun after")
}

func TestProvablyFairRecordIsTheSameWithSomeStepsDropped(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.BeProvablyFair()
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	p.ChooseSeed("mine")
	p.Finish(p.Spin(100))
	p.Finish(p.Spin(100))
	f.Follow()
	p.Finish(p.Spin(100))
	seed, err := f.Seeds().Reveal(t.Context(), p.ID, p.Commitment, nil)
	require.NoError(t, err)
	record := func() []fair.Round {
		rounds, err := pastOf(f).FairRounds(t.Context(), seed, 1, 10)
		require.NoError(t, err)
		return rounds
	}
	before := record()
	require.NoError(t, prune.Steps{DB: f.DB, Catalog: f.Catalog, After: atOnce}.Drop(t.Context()))
	require.Len(t, withSteps(t, f), 1)
	assert.Equal(t, before, record())
	assert.EqualValues(t, 3, p.VerifySeed(p.Commitment))
}

func TestOnlyRoundsPastTheAgeLoseTheirStepsAndNoStatementChanges(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	f := fixture.NewSeamless(t, testbed.Open(t, dsn))
	evening := time.Date(2030, 1, 1, 23, 50, 0, 0, time.UTC)
	f.At(dsn, evening)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	overnight := p.Next(p.Spin(100))
	f.At(dsn, evening.Add(20*time.Minute))
	p.Finish(overnight)
	p.AwaitTransfers("bet done 100", "win done 1100")
	f.At(dsn, evening.Add(48*time.Hour))
	young := p.Finish(p.Spin(100)).Round
	days := func() []report.Day {
		statement, err := f.Follow().Statement(t.Context(), f.Merchant, "", "2030-01-01", "2030-01-02", report.ForStaff)
		require.NoError(t, err)
		return statement.Days
	}
	before := days()
	require.EqualValues(t, 100, before[0].OpenRounds.WinsToSend)
	require.EqualValues(t, 1000, *before[0].OpenRounds.UnpaidWins)

	for _, keepsAll := range []time.Duration{0, 48 * time.Hour} {
		f.DropSteps(keepsAll)
		require.Len(t, withSteps(t, f), 2, keepsAll)
	}
	f.DropSteps(24 * time.Hour)
	assert.Equal(t, []ids.Round{young}, withSteps(t, f))
	assert.Equal(t, before, days())
}

func TestResultOnTheBoardsIsVerifiedWithoutItsSteps(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	f := fixture.New(t, testbed.Open(t, dsn))
	noon := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	f.At(dsn, noon)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	f.OfferBoards(p.Game)
	p.Attempt(board.Easy, 1)
	p.Finish(p.Spin(100))
	f.At(dsn, noon.Add(time.Minute))
	f.DropSteps(atOnce)
	require.Empty(t, withSteps(t, f))
	f.FollowCompetitions()
	assert.Equal(t, "verified", testbed.Get[string](t, f.DB, `SELECT status FROM board_attempt`))
}

func TestRoundThatDiffersKeepsItsStepsAndIsReported(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Lucky), 10_000)
	var damaged []ids.Round
	for _, damage := range []string{
		`UPDATE round_step SET grid = '[]' WHERE round_id = ?`,
		`UPDATE round_step SET jackpot_win = jackpot_win + 1 WHERE round_id = ?`,
		`UPDATE round_step SET paid_at = NULL WHERE round_id = ?`,
		`UPDATE round SET total_win = total_win + 1, paid_win = total_win WHERE id = ?`,
		`UPDATE wallet_log SET amount = amount + 1 WHERE subject_code = 202 AND cause_id = ?`,
	} {
		damaged = append(damaged, p.Finish(p.Spin(100)).Round)
		testbed.Exec(t, f.DB, damage, damaged[len(damaged)-1])
		p.Finish(p.Spin(100))
	}
	f.Follow()
	core, logged := observer.New(zap.ErrorLevel)
	steps := prune.Steps{DB: f.DB, Catalog: f.Catalog, Log: zap.New(core), After: atOnce}
	testbed.Race(4, func(int) { assert.NoError(t, steps.Drop(t.Context())) })
	assert.Equal(t, damaged, withSteps(t, f))
	assert.Equal(t, len(damaged), logged.Len(), "each once, though four servers went at them")

	testbed.Exec(t, f.DB, `UPDATE round_step SET paid_at = NOW(6); DELETE FROM step_cursor`)
	f.DropSteps(atOnce)
	assert.Len(t, withSteps(t, f), len(damaged)-1, "going through them again takes the one that was mended")
}

func TestAuditStillCatchesDamageOnceStepsAreGone(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	reels := strings.Repeat(`["A", "B", "C", "D", "E", "F", "G", "H"],`, 7)
	// Its rounds all lose, so only their screens tell one seed's from another's.
	losing := f.Admit(addGame(t, f, catalog.Files{
		Paytable: []byte(`{"gameId": "losing", "version": 1, "grid": {"rows": 1, "cols": 8}, "symbols": ["A", "B", "C", "D", "E", "F", "G", "H"],
			"pays": {"A": {"8": 100}}, "lines": 1, "paylines": [[0, 0, 0, 0, 0, 0, 0, 0]]}`),
		Strips: []byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [` + reels + `["B"]]}}}`),
	}), 1000)
	reseeded := losing.Finish(losing.Spin(100)).Round
	damage, want := map[string]ids.Round{`UPDATE round SET seed = RANDOM_BYTES(32) WHERE id = ?`: reseeded}, []string{fmt.Sprintf("round %d: its seed no longer draws", reseeded)}
	p := f.Admit(f.Game(testbed.Saga), 1000)
	for statement, detail := range map[string]string{
		`DELETE FROM dropped_steps WHERE round_id = ?`:                                                      "the totals or the progress of round %d differ from its steps",
		`UPDATE round SET total_win = total_win + 1, paid_win = total_win WHERE id = ?`:                     "round %d: its totals are not",
		`UPDATE round SET steps = steps + 1 WHERE id = ?`:                                                   "round %d: its totals are not",
		`UPDATE round SET status = 'open' WHERE id = ?`:                                                     "the steps of round %d count as dropped",
		`UPDATE wallet_log SET cause_step = 2 WHERE subject_code = 201 AND cause_step = 1 AND cause_id = ?`: "round %d: its entries are not",
		`DELETE FROM wallet_log WHERE subject_code = 201 AND cause_step = 0 AND cause_id = ?`:               "round %d: its entries are not",
	} {
		damage[statement] = p.Finish(p.Spin(100)).Round
		want = append(want, fmt.Sprintf(detail, damage[statement]))
	}
	f.DropSteps(atOnce)
	const unmarked = `DELETE FROM round_step WHERE round_id = ?`
	damage[unmarked] = p.Finish(p.Spin(100)).Round
	want = append(want, fmt.Sprintf("round %d differ from its steps", damage[unmarked]))
	f.RequireCleanAudit()

	for statement, round := range damage {
		testbed.Exec(t, f.DB, statement, round)
	}
	found, err := all.Audit(t.Context(), f.DB, func(string) {})
	require.NoError(t, err)
	for _, detail := range want {
		assert.Contains(t, fmt.Sprint(found.Violations), detail)
	}
	_, err = pastOf(f).Replay(t.Context(), losing.ID, reseeded)
	assert.ErrorIs(t, err, play.ErrNotAsDropped, "its player is not shown screens that they never saw")
	shown, err := f.Office().Round(t.Context(), reseeded)
	require.NoError(t, err)
	assert.Equal(t, play.ErrNotAsDropped.Error(), shown.Difference)
}

// Stored digests must go on matching, so this value never changes.
func TestDigestIsFixed(t *testing.T) {
	step := play.Step{Round: 1, Index: 2, Phase: 3, FreeNo: 4, FreeTotal: 5, Multiplier: 6, Win: 7, JackpotWin: 8, Grid: "g", Wins: "w", Extras: "e"}
	assert.Equal(t, "5d7fa09227dcb12b1a467db6698c355a", fmt.Sprintf("%x", play.DigestOf(func(yield func(play.Step) bool) { yield(step) })))
}
