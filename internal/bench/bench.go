// Package bench has bots play on a running platform, times them, and holds
// what each one saw against the merchant's books.
package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/sandbox"
)

// Options describes a run.
type Options struct {
	Merchant sandbox.Client
	Game     string
	Players  int
	// For is how long they play, without pause.
	For time.Duration
	// LeaveOver is the time over which they then close their connections, evenly.
	LeaveOver time.Duration
	Progress  func(stage string)
}

// Run plays the three stages. If ctx ends, the players stop and the report says what they missed.
func Run(ctx context.Context, o Options) Report {
	run := rand.Text()[:8]
	players := make([]*player, o.Players)
	for i := range players {
		players[i] = &player{name: fmt.Sprintf("bench-%s-%d", run, i), merchant: o.Merchant}
	}
	// A player who fails sits out the later stages.
	stage := func(name string, act func(int, *player) error) {
		o.Progress(name)
		var acting sync.WaitGroup
		for i, p := range players {
			if p.err == nil {
				acting.Go(func() { p.fail(act(i, p)) })
			}
		}
		acting.Wait()
	}

	stage(fmt.Sprintf("connecting %d players", o.Players), func(_ int, p *player) error { return p.join(ctx, o.Game) })
	start := time.Now()
	stage(fmt.Sprintf("playing for %s", o.For), func(_ int, p *player) error { return p.playUntil(ctx, start.Add(o.For)) })
	played := time.Since(start)
	stage("leaving, and waiting for the money", func(i int, p *player) error {
		return p.leave(ctx, o.LeaveOver*time.Duration(i)/time.Duration(o.Players))
	})
	return summarise(players, played)
}
