package chaos

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/sandbox"
)

// playDemos has one visitor after another try the first merchant's games, and returns how many rounds they finished.
// Nothing is kept of what they see: if any of it reached real money, the audit, a feed or a statement shows that.
func (r *run) playDemos(ctx context.Context) (rounds int) {
	m := r.merchants[0]
	for n := 0; sleep(ctx, time.Second); n++ {
		launch, err := ask[sandbox.Launch](ctx, r, m.Merchant, "launch",
			fmt.Sprintf(`"req_id": %d, "mode": "demo", "gameId": %q, "currency": %q`, n, games[n%len(games)], m.currencies[n%len(m.currencies)]))
		if err == nil {
			rounds += playDemo(ctx, launch)
		}
	}
	return rounds
}

func playDemo(ctx context.Context, launch sandbox.Launch) (rounds int) {
	conn, err := bot.Dial(ctx, launch.WSURL, launch.Token)
	if err != nil {
		return 0
	}
	defer conn.Close()
	for ; rounds < 10 && sleep(ctx, 50*time.Millisecond); rounds++ {
		reply, err := conn.Spin(ctx, fmt.Sprint(rounds), conn.Welcome.BetLevels[0])
		for err == nil && reply.Reason == "" && !reply.EndsRound() {
			reply, err = conn.Ack(ctx, reply.Step)
		}
		if err != nil || reply.Reason != "" {
			break
		}
	}
	return rounds
}
