package play_test

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
	shipped "github.com/slotd/slotd/math"
)

func addGame(t *testing.T, f *fixture.Fixture, files catalog.Files) ids.Game {
	t.Helper()
	added, err := f.Catalog.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)
	return added.ID
}

func liveBytes() int {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

// It is not parallel, since it weighs the heap.
func TestStoredGameBeyondTheLimitPlaysOnAndHoldsUpOnlyItself(t *testing.T) {
	f := fixture.New(t, testbed.DB(t))
	flood := addGame(t, f, testbed.Flood("flood", 1))
	// It allows rounds beyond the limit, and draws ones of 6 MB, which a slow machine can still write in time.
	testbed.Exec(t, f.DB, `UPDATE math_version SET paytable = ?`,
		strings.Replace(string(testbed.Flood(flood, 250).Paytable), `"maxSpins": 250`, `"maxSpins": 5000`, 1))
	players, spins := admitAll(f, flood, play.MaxAlone+1)
	light, long := f.Admit(f.Game(testbed.Blank), 1000), f.Admit(addGame(t, f, testbed.Flood("long", 10)), 1000)

	// A spin waits here when all of its steps have been sent, which is when it has held the most.
	release := hold(t, f, `INSERT INTO open_round (uid, game_id, round_id) VALUES (?, ?, -1)`, players[0].ID, flood)
	before := liveBytes()
	pending := f.Dealer.Enqueue(t.Context(), spins...)
	require.Eventually(t, func() bool {
		return testbed.Get[bool](t, f.DB, `SELECT COUNT(*) > 0 FROM performance_schema.data_locks WHERE object_schema = DATABASE() AND lock_status = 'WAITING'`)
	}, time.Minute, 10*time.Millisecond)
	assert.Less(t, liveBytes()-before, 4<<20)
	assert.LessOrEqual(t, f.DB.Stats().InUse, 2, "the lock's connection, and the game's one")
	light.Spin(100)
	long.Spin(100)
	release()

	replies, errs := await(pending)
	require.Equal(t, append([]error{nil}, slices.Repeat([]error{protocol.ErrBusy}, play.MaxAlone)...), errs)
	assert.EqualValues(t, 1000, players[1].Balance())
	next := players[1].Spin(100).Round
	assert.Equal(t, stepOf(t, replies[0]).Round+3, next, "a spin that is turned away was never drawn")

	round := players[0].AgePastTimeout(players[0].Next(stepOf(t, replies[0])).Round)
	players[0].CashOut()
	_, err := f.Dealer.SettleRound(t.Context(), round)
	require.NoError(t, err)
	assert.EqualValues(t, 250*256*100, players[0].Balance())
	f.RequireCleanAudit()
}

func TestLargeRoundsOfAGameWaitForEachOtherAndNoneIsDropped(t *testing.T) {
	f := open(t)
	files := testbed.Flood(ids.Game(testbed.Name()), 3)
	// Only free spins show eight of them in a row.
	files.Paytable = []byte(strings.Replace(string(files.Paytable), `"pays"`, `"jackpot": {"contribution": 100, "trigger": {"symbol": "A", "count": 8}}, "pays"`, 1))
	players, spins := admitAll(f, addGame(t, f, files), 4)
	replies, errs := await(f.Dealer.Enqueue(t.Context(), spins...))
	require.Equal(t, make([]error, len(spins)), errs)
	assert.Equal(t, len(spins), transactions(t, f, players[0].Game))
	for i, p := range players {
		first := stepOf(t, replies[i])
		second := p.Next(first)
		assert.Zero(t, first.JackpotWin)
		assert.EqualValues(t, 100_001, second.JackpotWin)
		p.Finish(second)
	}
	f.RequireCleanAudit()
}

func TestSpinIsBusyWhileLargeMathLoadsAndItsGroupGoesOn(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	files := testbed.Blank.Files(t, "bulky")
	files.Strips = append(files.Strips, strings.Repeat(" ", 4<<20)...)
	bulky, spins := admitAll(f, addGame(t, f, files), 1)
	_, others := admitAll(f, f.Game(testbed.Blank), 1)
	f.Dealer.Catalog = testbed.Catalog(f.DB) // As a server that has just started.

	_, errs := await(f.Dealer.Enqueue(t.Context(), spins[0], others[0]))
	require.Equal(t, []error{protocol.ErrBusy, nil}, errs)
	_, err := f.Dealer.Catalog.Settings(t.Context(), f.Merchant, "", "bulky")
	require.NoError(t, err)
	assert.EqualValues(t, 900, bulky[0].Spin(100).Balance)
}

func TestStepsAreStoredAsAJSONEncoderWritesThem(t *testing.T) {
	all := []catalog.Files{testbed.Flood("flood", 1), testbed.Braid.Files(t, "braid"), testbed.Sprawl.Files(t, "sprawl"), testbed.Shop.Files(t, "shop")}
	doubled := testbed.Dice.Files(t, "doubled")
	doubled.Paytable = bytes.Replace(doubled.Paytable, []byte(`"pays"`), []byte(`"wilds": {"wild": {"multiplier": 2}}, "pays"`), 1)
	all = append(all, doubled)
	versions, err := shipped.Shipped()
	require.NoError(t, err)
	for _, v := range versions {
		all = append(all, catalog.Files{Paytable: v.Paytable, Strips: v.Strips})
	}
	for _, files := range all {
		game, err := engine.Load(files.Paytable, files.Strips)
		require.NoError(t, err)
		for _, table := range append(game.Tables()[0].Modes(), game.Tables()[0]) {
			bet := 1000 * table.Rules().BetStep
			for n := range byte(50) {
				drawn := table.Draw(engine.Seed{n}, bet).Steps
				stored := slices.Collect(play.Steps(1, table, engine.Seed{n}, money.Amount(bet)))
				require.Len(t, stored, len(drawn))
				for i, step := range drawn {
					want, err := json.Marshal([]any{step.Grid, step.Wins, step.Extras})
					require.NoError(t, err)
					require.Equal(t, string(want), "["+stored[i].Grid+","+stored[i].Wins+","+cmp.Or(stored[i].Extras, "{}")+"]")
				}
			}
		}
	}
}
