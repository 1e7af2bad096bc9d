package breaker

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
)

const (
	// MaxRoundCalls is how many calls one process makes to one seamless wallet at a time, for players who are waiting.
	MaxRoundCalls = 1024
	// trustFor is how long an answer lets further calls go without a word to Redis.
	trustFor = 100 * time.Millisecond
)

var rounds = Lane{"rounds", MaxRoundCalls, 0}

// mood is what a process remembers of a seamless wallet. Two trips to Redis for each call would cost as much as the
// round, so it counts only a few of a healthy wallet's answers. After one that is unknown it counts them all, for a whole window.
type mood struct{ trustedUntil, waryUntil time.Time }

// AsPlayer is what a seamless wallet's call counts as, in place of its own id. Each spin makes new calls, so
// one player for whom the wallet keeps failing could otherwise shut the others out.
func AsPlayer(player ids.Player) string { return fmt.Sprint("player ", player) }

// EnterRound is Enter for a call to a seamless wallet, whose player is waiting.
func (b *Breaker) EnterRound(ctx context.Context, m ids.Merchant, player ids.Player) (*Permit, error) {
	permit, err := b.EnterLane(ctx, m, rounds)
	if err != nil {
		return nil, err
	}
	permit.subject = AsPlayer(player)
	b.mu.Lock()
	trusted := time.Now().Before(b.moods[m].trustedUntil)
	b.mu.Unlock()
	if trusted {
		return permit, nil
	}
	return permit.pass(ctx, false)
}

func (b *Breaker) noteMood(p *Permit, result Result) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now := time.Now(); result == Unknown {
		b.moods[p.merchant] = mood{waryUntil: now.Add(window)}
	} else if result == Answered && now.After(b.moods[p.merchant].waryUntil) {
		b.moods[p.merchant] = mood{trustedUntil: now.Add(trustFor)}
	}
}
