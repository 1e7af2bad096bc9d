package chaos

import (
	"context"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/dev/bot"
)

const (
	// crowdSize is several times the seats of the lobbies' waiting rooms.
	crowdSize, seats = 40, "4"
	rushMoves        = 3
	rushLimit        = 20 * time.Second
)

// rush has the crowd, which otherwise stays away, connect at one instant. Each tries until it has
// made a few moves, so they also leave at about the same time.
func rush(ctx context.Context, r *run, _ fault) error {
	limited, cancel := context.WithTimeout(ctx, rushLimit)
	defer cancel()
	var bots sync.WaitGroup
	for _, p := range r.crowd {
		bots.Go(func() {
			for moves := rushMoves; moves >= 0; {
				if p.visit(limited, games[0], func(*bot.Step) bool { moves--; return moves >= 0 }) != nil && !sleep(limited, time.Second) {
					return
				}
			}
		})
	}
	bots.Wait()
	return ctx.Err()
}
