package play_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
)

func await(pending []<-chan play.Reply) (replies []protocol.Payload, errs []error) {
	for _, next := range pending {
		reply := <-next
		replies, errs = append(replies, reply.Payload), append(errs, reply.Err)
	}
	return replies, errs
}

// admitAll returns players of a game, and a spin of each.
func admitAll(f *fixture.Fixture, game ids.Game, count int) (players []*fixture.Player, spins []play.Request) {
	for range count {
		p := f.Admit(game, 1000)
		players, spins = append(players, p), append(spins, p.Request(protocol.Spin{ReqID: "r", Bet: 100}))
	}
	return players, spins
}

// hold locks rows as a stalled server would, until release is called.
func hold(t *testing.T, f *fixture.Fixture, lockingRead string, args ...any) (release func()) {
	tx, err := f.DB.BeginTx(context.Background(), nil)
	require.NoError(t, err)
	release = func() { _ = tx.Rollback() }
	t.Cleanup(release)
	_, err = tx.Exec(lockingRead, args...)
	require.NoError(t, err)
	return release
}

func holdWallet(t *testing.T, f *fixture.Fixture, p *fixture.Player) (release func()) {
	return hold(t, f, `SELECT uid FROM wallet WHERE uid = ? FOR UPDATE`, p.ID)
}

// transactions counts those that started a game's rounds, as each has one time for all of its rows.
func transactions(t *testing.T, f *fixture.Fixture, game ids.Game) int {
	return testbed.Get[int](t, f.DB, `SELECT COUNT(DISTINCT created_at) FROM round WHERE game_id = ?`, game)
}

func TestCommandsThatArriveTogetherShareATransaction(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Saga)
	players, requests := admitAll(f, game, 5)
	replies, errs := await(f.Dealer.Enqueue(t.Context(), requests...))
	require.Equal(t, make([]error, 5), errs)
	assert.Equal(t, 1, transactions(t, f, game))

	// One group then pays a different step for each player, and the last step for one.
	requests = nil
	for i, p := range players {
		step := stepOf(t, replies[i])
		for range []int{0, 1, 3, 5, 6}[i] {
			step = p.Next(step)
		}
		requests = append(requests, p.Request(ackOf(step)))
	}
	_, errs = await(f.Dealer.Enqueue(t.Context(), requests...))
	require.Equal(t, make([]error, 5), errs)
	assert.Equal(t, []string{"open 1 100 1000 0", "open 2 700 1600 0", "open 4 900 1800 0", "open 6 1100 2000 0", "settled 6 1100 2000 1"},
		testbed.Column[string](t, f.DB, `
			SELECT CONCAT_WS(' ', status, revealed_step, paid_win, balance, settled_at <=> updated_at)
			FROM round JOIN wallet USING (uid) WHERE game_id = ? ORDER BY uid`, game))
	f.RequireCleanAudit()
}

func TestWalletLockedElsewhereHoldsUpOnlyItsOwnCommandsAndTheyKeepTheirOrder(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Blank)
	players, spins := admitAll(f, game, 4)
	stuck := players[0]
	release := holdWallet(t, f, stuck)
	later := []play.Request{stuck.Request(protocol.Spin{ReqID: "second", Bet: 200}), stuck.Request(protocol.Recover{})}
	pending := f.Dealer.Enqueue(t.Context(), slices.Concat(spins[:1], later, spins[1:])...)

	others, errs := await(pending[3:])
	require.Equal(t, make([]error, 3), errs)
	players[1].Finish(stepOf(t, others[0]))
	assert.Equal(t, 1, transactions(t, f, game), "the others stayed together")
	assert.Empty(t, pending[0])

	release()
	replies, errs := await(pending[:3])
	require.Equal(t, make([]error, 3), errs)
	first := stepOf(t, replies[0])
	assert.Equal(t, protocol.Refusal{ReqID: "second", Reason: protocol.ReasonRoundOpen, Balance: 900, Round: first.Round, RevealedStep: new(0)}, replies[1])
	assert.Equal(t, protocol.Recovered{Balance: 900, Round: &first, Session: protocol.Session{Net: -100}}, untimed(replies[2]))
}

func TestManyLockedWalletsLeaveConnectionsForTheRest(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t)) // A pool of its own to use up.
	game := f.Game(testbed.Blank)
	_, spins := admitAll(f, game, 3*play.MaxAlone)
	free := f.Admit(game, 1000)
	release := hold(t, f, `SELECT uid FROM wallet WHERE uid < ? ORDER BY uid LIMIT ? FOR UPDATE`, free.ID, len(spins))
	ctx, hangUp := context.WithCancel(t.Context())
	pending := f.Dealer.Enqueue(ctx, spins...)
	require.Eventually(t, func() bool { return f.DB.Stats().InUse > play.MaxAlone }, time.Minute, time.Millisecond)

	free.Finish(free.Spin(100))
	hangUp()
	release()
	_, errs := await(pending)
	assert.Equal(t, make([]error, len(spins)), errs, "a round that has been drawn is played, even if nobody waits for it")
}

func TestCommandThatMySQLRefusesFailsAlone(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	players, spins := admitAll(f, f.Game(testbed.Miser), 4)
	testbed.Exec(t, f.DB, fmt.Sprintf(`ALTER TABLE open_round ADD CONSTRAINT cursed CHECK (uid <> %d)`, players[1].ID))
	spins[2].Game = "no_such_game"

	replies, errs := await(f.Dealer.Enqueue(t.Context(), spins...))
	assert.ErrorContains(t, errs[1], "cursed")
	assert.ErrorContains(t, errs[2], "no_such_game")
	for _, i := range []int{0, 3} {
		require.NoError(t, errs[i])
		assert.EqualValues(t, 900, players[i].Finish(stepOf(t, replies[i])).Balance)
	}
	assert.EqualValues(t, 1000, players[1].Balance())
	f.RequireCleanAudit()
}

func TestGroupsStuckOnOneGamesJackpotDoNotStopAnother(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Miser)
	_, spins := admitAll(f, game, 2)
	other := f.Admit(f.Game(testbed.Blank), 1000)
	release := hold(t, f, `SELECT shard FROM jackpot_pool WHERE game_id = ? FOR UPDATE`, game)
	pending := slices.Concat(f.Dealer.Enqueue(t.Context(), spins[0]), f.Dealer.Enqueue(t.Context(), spins[1]))

	other.Finish(other.Spin(100))
	release()
	_, errs := await(pending)
	assert.Equal(t, []error{nil, nil}, errs)
}

func TestOverloadIsRefusedAsBusyAndChangesNothing(t *testing.T) {
	f := open(t)
	players, spins := admitAll(f, f.Game(testbed.Blank), 2)
	release := holdWallet(t, f, players[0])
	head := f.Dealer.Enqueue(t.Context(), spins[0])

	_, err := players[0].Send(protocol.Recover{})
	require.ErrorIs(t, err, protocol.ErrBusy, "after waiting too long")

	ctx, hangUp := context.WithCancel(t.Context())
	backlog := f.Dealer.Enqueue(ctx, slices.Repeat([]play.Request{players[0].Request(protocol.Recover{})}, play.MaxWaiting)...)
	_, err = players[1].Send(spins[1].Command)
	require.ErrorIs(t, err, protocol.ErrBusy, "while the queue is full")
	assert.EqualValues(t, 1000, players[1].Balance())

	hangUp()
	release()
	_, errs := await(slices.Concat(head, backlog))
	assert.Equal(t, append([]error{nil}, slices.Repeat([]error{protocol.ErrBusy}, play.MaxWaiting)...), errs, "nor is work done for callers who have gone")
	assert.EqualValues(t, 900, players[1].Spin(100).Balance)
}
