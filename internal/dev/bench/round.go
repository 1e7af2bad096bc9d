package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/slotd/slotd/internal/dev/bench/histogram"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const (
	// busyPause is the game page's.
	busyPause = 300 * time.Millisecond
	busyTries = 100
)

type roundTimes struct {
	spins, acks histogram.Histogram
}

// playRound spins, and acknowledges each step at once. It checks the balance in every reply.
func (p *player) playRound(ctx context.Context, due time.Time, times *roundTimes) error {
	levels := p.conn.Welcome.BetLevels
	spin := protocol.Spin{ReqID: newReqID(), Bet: levels[rand.IntN(len(levels))]}
	reply, err := p.retryBusy(ctx, func() (bot.Reply, error) { return p.seeds.Spin(ctx, p.conn, spin) })
	if err != nil {
		return fmt.Errorf("spin: %w", err)
	}
	if reply.Reason != "" {
		return fmt.Errorf("spin refused: %s", reply.Reason)
	}
	times.spins.Record(time.Since(due))
	p.bets += spin.Bet

	for !reply.EndsRound() {
		if err := p.check("a step", reply.Balance); err != nil {
			return err
		}
		step, sent := reply.Step, time.Now()
		if reply, err = p.retryBusy(ctx, func() (bot.Reply, error) { return p.conn.Ack(ctx, step) }); err != nil {
			return fmt.Errorf("ack: %w", err)
		}
		times.acks.Record(time.Since(sent))
		p.wins += step.StepWin
	}
	return p.check("the last reply", reply.Balance)
}

// retryBusy sends a command again while it is refused as busy, and counts the refusals.
func (p *player) retryBusy(ctx context.Context, send func() (bot.Reply, error)) (bot.Reply, error) {
	for try := 1; ; try++ {
		reply, err := send()
		if !errors.Is(err, protocol.ErrBusy) {
			return reply, err
		}
		p.tally.busy.Add(1)
		if try == busyTries || sleep(ctx, busyPause) != nil {
			return reply, err
		}
	}
}

// newReqID has the game page's form, four random words in base 36, so that it lands in the index as a real one does.
func newReqID() string {
	id := make([]byte, 0, 32)
	for range 4 {
		id = append(strconv.AppendUint(id, uint64(rand.Uint32()), 36), '-')
	}
	return string(id[:len(id)-1])
}
