package e2e

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const (
	purse money.Amount = 10_000_000
	stake money.Amount = 1000
)

func (p *player) joinAt(hub *devstack.Centrifugo, game ids.Game) *device {
	p.t.Helper()
	token := p.token(game)
	var conn *bot.Conn
	eventually(p.t, p.name+" is in", func() bool {
		var err error
		conn, err = bot.Join(p.t.Context(), hub.WSURL, token, 1)
		return err == nil
	})
	p.t.Cleanup(conn.Close)
	return &device{conn, p.t}
}

// regular is a player in a game whose every round loses.
type regular struct {
	*player
	device *device
	// The rounds that they asked for, and those that they saw begin.
	asked, seen atomic.Int64
}

// play goes on through any failure, as a client would, until ctx ends.
func (r *regular) play(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if state, err := r.device.Recover(ctx); err != nil {
			continue
		} else if state.Open != nil {
			_, _ = r.device.Ack(ctx, *state.Open)
			continue
		}
		r.asked.Add(1)
		if _, err := r.device.Spin(ctx, rand.Text(), stake); err == nil {
			r.seen.Add(1)
		}
	}
}

func (r *regular) awaitRounds(more int64) {
	r.t.Helper()
	goal := r.seen.Load() + more
	eventually(r.t, r.name+" has played on", func() bool { return r.seen.Load() >= goal })
}

// awaitCashedOut checks that the player has paid for each stored round, and for nothing else, in one stay.
func (r *regular) awaitCashedOut() {
	r.t.Helper()
	eventually(r.t, r.name+" is cashed out", func() bool { return r.sessions() == "cashed_out" })
	rounds := testbed.Get[int64](r.t, r.world.DB, `SELECT COUNT(*) FROM round WHERE uid = ?`, r.uid())
	assert.GreaterOrEqual(r.t, rounds, r.seen.Load())
	assert.LessOrEqual(r.t, rounds, r.asked.Load())
	r.player.awaitCashedOut(purse - stake*money.Amount(rounds))
}

func TestTwoOfEverythingShareThePlayersAndOutliveOneOfEach(t *testing.T) {
	// The first four start first, so their worker holds the leases when they are killed.
	w := newWorld(t, cluster.Options{NodeBinary: raceBinary, SecondHub: true, Nodes: [][]string{
		{"worker"}, {"lobby"}, {"game"}, {"admin"}, {"worker"}, {"lobby"}, {"game"}, {"admin"},
	}})
	c, doomedHub, livingHub := w.casino(t), w.Centrifugo, w.SecondHub
	game := c.game(testbed.Miser)
	seat := func(name string, hub *devstack.Centrifugo) *regular {
		p := c.player(name, purse)
		return &regular{player: p, device: p.joinAt(hub, game)}
	}
	// A command clears an absence, so only the idle show that presence itself is right.
	lostBusy, lostIdle := seat("ann", doomedHub), seat("bob", doomedHub)
	busy, idle, mover := seat("cy", livingHub), seat("di", livingHub), seat("ed", doomedHub)

	phone := mover.device
	mover.device = mover.joinAt(livingHub, game)
	assert.Equal(t, protocol.Kicked, phone.closedWith())

	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for _, r := range []*regular{lostBusy, busy} {
		playing.Go(func() { r.play(ctx) })
	}
	lostBusy.awaitRounds(5)
	busy.awaitRounds(5)
	for _, node := range []*cluster.Node{w.Nodes[2], w.Nodes[6]} {
		_, metrics := fetch(t, http.MethodGet, "http://"+node.Address("admin")+"/metrics", http.Header{}, "")
		assert.Regexp(t, `slotd_command_seconds_count{.*outcome="answered"} [1-9]`, metrics, node.Name)
	}
	for _, r := range []*regular{lostIdle, idle} {
		start := r.device.push(protocol.CodeJackpot).Data.Jackpot
		eventually(t, r.name+" sees the pool grow", func() bool { return r.device.push(protocol.CodeJackpot).Data.Jackpot > start })
	}

	require.NoError(t, errors.Join(w.Nodes[2].Kill(), w.Nodes[0].Kill(), w.Nodes[1].Kill(), w.Nodes[3].Kill()))
	doomedHub.Kill()
	busy.awaitRounds(5)
	stop()
	playing.Wait()
	newcomer := seat("flo", livingHub)

	lostBusy.awaitCashedOut()
	lostIdle.awaitCashedOut()
	stayed := []*regular{busy, idle, mover, newcomer}
	for _, r := range stayed {
		assert.Equal(t, "credited", r.sessions(), r.name)
		r.device.recover()
		r.device.Close()
	}
	for _, r := range stayed {
		r.awaitCashedOut()
	}
}
