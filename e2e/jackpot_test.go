package e2e

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestTwoJackpotHitsAtOnceDoNotWinTheSameMoney(t *testing.T) {
	c := newCasino(t)
	game := c.game(testbed.Lucky, "--jackpot-seed", "100000")
	// From now on the house puts in less, so the first hit is worth more than the second.
	c.exec(`UPDATE game SET jackpot_seed = 7000 WHERE id = ?`, game)
	players := []*player{c.player("ann", 1000), c.world.casino(t).player("bob", 1000)}
	devices := []*device{players[0].join(game), players[1].join(game)}

	// Both spins wait for the pool, and are let go together.
	pool := c.hold(`SELECT shard FROM jackpot_pool WHERE game_id = ? FOR UPDATE`, game)
	replies, errs := make([]bot.Reply, 2), make([]error, 2)
	var spinning sync.WaitGroup
	for i, d := range devices {
		spinning.Go(func() { replies[i], errs[i] = d.Spin(t.Context(), "hit", 1000) })
	}
	pool.awaitWaiters(2)
	pool.release()
	spinning.Wait()
	require.Equal(t, []error{nil, nil}, errs)

	// Each bet adds 12.5, and the half stays behind for the second.
	assert.ElementsMatch(t, []money.Amount{100_012, 7013}, []money.Amount{replies[0].JackpotWin, replies[1].JackpotWin})
	assert.EqualValues(t, 7000, devices[0].recover().Jackpot)
	for i, d := range devices {
		assert.Equal(t, 1000+replies[i].JackpotWin, d.finish(replies[i].Step))
		assert.Equal(t, fmt.Sprintf("101:1000 -201:-1000 201:1000 202:%d", replies[i].JackpotWin), players[i].entries())
	}
}

func TestJackpotIsBroadcastOnceASecondAndAtOnceOnAHit(t *testing.T) {
	w := newWorld(t, cluster.Options{Nodes: [][]string{{"lobby"}, {"game"}, {"game"}, {"worker"}, {"worker"}}})
	c := w.casino(t)
	quiet, lucky := c.game(testbed.Miser), c.game(testbed.Lucky, "--jackpot-seed", "5000")
	d, winner, watcher := c.player("ann", 100_000_000).join(quiet), c.player("bob", 1000).join(lucky), c.player("cy", 1).join(lucky)

	var pushes []protocol.Envelope[protocol.Jackpot]
	for round := 0; len(pushes) < 4; round++ {
		d.finish(d.spin(fmt.Sprint(round), 1000).Step)
		if len(d.Pushes()) > 0 {
			pushes = append(pushes, protocol.Envelope[protocol.Jackpot]{})
			require.NoError(t, json.Unmarshal(d.push(protocol.CodeJackpot).Raw, &pushes[len(pushes)-1]))
		}
	}
	for i, push := range pushes[1:] {
		assert.GreaterOrEqual(t, push.TS-pushes[i].TS, int64(1000))
		assert.Greater(t, push.Data.Jackpot, pushes[i].Data.Jackpot)
	}

	// With no worker there is no loop, so this push can only be the hit's own.
	require.NoError(t, errors.Join(w.Nodes[3].Stop(), w.Nodes[4].Stop()))
	assert.EqualValues(t, 2503, winner.spin("hit", 500).JackpotWin, "half of the full bet wins half of 5006.25")
	for watcher.push(protocol.CodeJackpot).Data.Jackpot != 5003 {
		t.Log("passing over a push from before the hit")
	}
}
