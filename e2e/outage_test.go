package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/breaker"
)

func inParallel(n, atOnce int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range n {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // None of them fails.
}

// crowd returns n players who each have 1000, and their tokens.
func (c *casino) crowd(n int) (players []*player, tokens []string) {
	for i := range n {
		p := c.player(fmt.Sprint("player-", i), 1000)
		players, tokens = append(players, p), append(tokens, p.token("fortune_ox"))
	}
	return players, tokens
}

func (w *world) awaitMetric(t *testing.T, line string) {
	t.Helper()
	eventually(t, "the metrics say "+line, func() bool { return strings.Contains(w.metrics(t), "\n"+line+"\n") })
}

func TestEmptiedRedisCashesOutNoneOfFiftyPlayersAndTheWaterLevelComesBack(t *testing.T) {
	// With so short a grace, only the guard stands between an empty presence and the cash-out.
	w := newWorld(t, cluster.Options{Settings: map[string]string{"SLOTD_CASHOUT_GRACE": "1s"}})
	c := w.casino(t)
	players, tokens := c.crowd(49)
	devices := make([]*device, len(players))
	inParallel(len(players), 5, func(i int) { devices[i] = c.enter(tokens[i]) })
	game := c.game(testbed.Blank)
	spinner := c.player("ann", 1000).join(game)
	spinner.finish(spinner.spin("a", 1000).Step)
	level := fmt.Sprintf(`slotd_water_level{currency="USD",game=%q,owner="0"} 970`, game)
	w.awaitMetric(t, "slotd_presence_trusted 1")
	sessions := testbed.Get[string](t, w.DB, `SELECT GROUP_CONCAT(id, status) FROM session`)

	require.NoError(t, w.EmptyRedis(t.Context()))
	w.awaitMetric(t, level)
	w.awaitMetric(t, "slotd_presence_trusted 1")
	devices[0].Close() // Once this one is home, presence has been checked for all the others.
	players[0].awaitCashedOut(1000)

	for _, d := range append(devices[1:], spinner) {
		d.recover()
	}
	assert.Equal(t, 1, testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM transfer WHERE kind = 'cashout'`), "before: %s", sessions)
}

func TestWithTemporalDownPlayGoesOnAndNewPlayersAreToldToRetry(t *testing.T) {
	w := newWorldApart(t, cluster.Options{})
	c := w.casino(t)
	game, inside, outside, leaver := c.game(testbed.Saga), c.player("ann", 1000), c.player("bob", 500), c.player("cy", 700)
	token := inside.token(game)
	d, leaving := c.enter(token), leaver.join(game)

	w.Temporal.Kill()
	leaving.Close()
	open := d.spin("a", 100)
	d.Close()
	d, err := c.dial(token)
	require.NoError(t, err)
	assert.EqualValues(t, 2000, d.finish(open.Step))

	// Past the budget, Centrifugo would answer for the lobby with an error of its own.
	_, err = c.dial(outside.token(game))
	require.ErrorIs(t, err, protocol.ErrRetry)

	// slotd also starts without Temporal, and then meets one that has forgotten everything.
	require.NoError(t, w.Nodes[0].Kill())
	require.NoError(t, w.Nodes[0].Start(t.Context()))
	assert.EqualValues(t, 2000, d.recover().Balance)
	require.NoError(t, w.Temporal.Wipe())
	require.NoError(t, w.Temporal.Restart(t.Context()))
	leaver.awaitCashedOut(700)
	outside.awaitCashedOut(500)
	assert.Empty(t, outside.actions(), "a deposit that nobody waits for is dropped without a call")
	assert.EqualValues(t, 500, outside.join(game).recover().Balance)
}

func TestBreakerOpensForAllServersAndOneProbeClosesIt(t *testing.T) {
	w := newWorld(t, cluster.Options{
		Nodes:    [][]string{{"lobby", "game", "worker", "admin"}, {"lobby", "worker"}},
		Settings: map[string]string{"SLOTD_BREAKER_OPEN_FOR": "1h"},
	})
	c, healthy := w.casino(t), w.casino(t)
	inside, late := c.player("inside", 1000), c.player("late", 1000)
	c.enter(inside.token("fortune_ox"))
	players, tokens := c.crowd(12)
	state := func(s breaker.State) string { return fmt.Sprintf(`slotd_breaker_state{merchant="%d"} %d`, c.ID, s) }

	c.SetFault(cluster.Down)
	eventually(t, "the breaker opens", func() bool {
		inParallel(len(tokens), len(tokens), func(i int) { _, _ = c.dial(tokens[i]) })
		return strings.Contains(w.metrics(t), state(breaker.Open))
	})
	for range 2 { // Once at each lobby.
		_, err := c.dial(late.token("fortune_ox"))
		require.ErrorIs(t, err, protocol.ErrRetry)
	}
	assert.Empty(t, late.sessions(), "no row is made for a call that cannot be sent")
	assert.EqualValues(t, 1000, inside.join("fortune_ox").recover().Balance, "money that is here can be played")
	assert.EqualValues(t, 5, healthy.player("bob", 5).join("fortune_ox").recover().Balance)

	// Its time is up, and every stuck player is back at once.
	var calls atomic.Int64
	probing, answer := make(chan struct{}), make(chan struct{})
	c.SetFault(func(call cluster.Call) {
		if calls.Add(1) == 1 {
			close(probing)
			<-answer
		}
		cluster.Honest(call)
	})
	require.NoError(t, w.Cache.Del(t.Context(), c.breakerKey("open")).Err())
	entered := make(chan struct{})
	go func() {
		defer close(entered)
		inParallel(len(tokens), len(tokens), func(i int) { c.enter(tokens[i]).Close() })
	}()
	receive(t, "the probe", probing)
	_, err := c.dial(late.token("fortune_ox"))
	require.ErrorIs(t, err, protocol.ErrRetry)
	assert.EqualValues(t, 1, calls.Load())
	close(answer)

	receive(t, "everyone to get in", entered)
	w.awaitMetric(t, state(breaker.Closed))
	for _, p := range players {
		p.awaitCashedOut(1000)
	}
}

func TestMerchantThatHangsDelaysNoOtherMerchant(t *testing.T) {
	w := newWorld(t, cluster.Options{Settings: map[string]string{"SLOTD_BREAKER_OPEN_FOR": "1h"}})
	slow, healthy := w.casino(t), w.casino(t)
	players, _ := slow.crowd(breaker.MaxInFlight + 16)
	slow.SetFault(cluster.Hang)
	// Each of its players has a deposit in doubt, which is more than a process will ask it about at once.
	slow.exec(`
		INSERT INTO session (uuid, uid, game_id, status, created_at, updated_at)
			SELECT UUID(), uid, 'fortune_ox', 'pending', NOW(), NOW() FROM player WHERE merchant_id = ?;
		INSERT INTO transfer (id, session_id, kind, status, uid, merchant_id, merchant_uid, game_id, currency, amount, next_try_at, created_at, wallet_url)
			SELECT UUID(), s.id, 'deposit', 'sent', uid, merchant_id, merchant_uid, game_id, 'USD', 0, NOW() - INTERVAL 1 MINUTE, NOW(), m.wallet_url
			FROM session s JOIN player USING (uid) JOIN merchant m ON m.id = merchant_id WHERE merchant_id = ?`, slow.ID, slow.ID)
	eventually(t, "calls are hanging", func() bool { return slices.ContainsFunc(players, func(p *player) bool { return p.actions() != nil }) })

	bob := healthy.player("bob", 1000)
	bob.join("fortune_ox").Close()
	bob.awaitCashedOut(1000)
	assert.Equal(t, len(players), testbed.Get[int](t, w.DB, `SELECT COUNT(next_try_at) FROM transfer`), "all the while, none of the others ended")
}

func TestServerThatFreezesInMidTransactionDoesNotKeepItsLocks(t *testing.T) {
	w := newWorld(t, cluster.Options{TapSQL: true})
	c := w.casino(t)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Miser))

	// MySQL sees a client that holds the wallet and the jackpot, and neither commits nor hangs up.
	var frozen atomic.Bool
	w.Tap.SetFault(func(statements string) *cluster.CommitOutcome {
		if !strings.Contains(statements, "UPDATE jackpot_pool") || frozen.Swap(true) {
			return nil
		}
		return &cluster.CommitOutcome{Then: func() { <-t.Context().Done() }}
	})
	eventually(t, "the spin goes through", func() bool {
		_, err := d.Spin(t.Context(), "a", 100)
		return err == nil
	})
	assert.True(t, frozen.Load())
	assert.Equal(t, "101:1000 -201:-100", p.entries())
}
