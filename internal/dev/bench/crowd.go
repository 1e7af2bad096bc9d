package bench

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/dev/bench/histogram"
	"github.com/slotd/slotd/internal/dev/sandbox"
)

const (
	// fewAtOnce keeps the stages that only prepare a run from becoming a storm.
	fewAtOnce = 16
	allAtOnce = -1
	// leastPollRate is how many accounts are read each second. Many more would delay the cash-outs that they time.
	leastPollRate = 50
)

// Crowd is some players on one visit: they connect, play any number of times, and leave.
type Crowd struct {
	players []*player
	tally
}

// tally is what the players count together over a visit.
type tally struct {
	connects, recovers, cashouts histogram.Histogram
	busy                         atomic.Int64
}

// Gather tops up the named players and launches the game for them. Nobody connects yet.
func Gather(ctx context.Context, merchant sandbox.Client, game string, names []string, oldClients bool) *Crowd {
	c := &Crowd{}
	for _, name := range names {
		c.players = append(c.players, &player{name: name, merchant: merchant, old: oldClients, tally: &c.tally})
	}
	c.each(fewAtOnce, func(_ int, p *player) error { return p.launch(ctx, game) })
	return c
}

// Join connects the players, a few at a time and at most perSecond.
func (c *Crowd) Join(ctx context.Context, perSecond int) {
	turns := time.NewTicker(time.Second / time.Duration(perSecond))
	defer turns.Stop()
	c.each(fewAtOnce, func(_ int, p *player) error {
		if err := await(ctx, turns.C); err != nil {
			return err
		}
		return p.connect(ctx, time.Now())
	})
}

// Storm connects all of the players at once, and times each from the same instant.
func (c *Crowd) Storm(ctx context.Context) {
	start := time.Now()
	c.each(allAtOnce, func(_ int, p *player) error { return p.connect(ctx, start) })
}

// Arrive has the players come at a steady rate, whatever the platform does, until all have
// come. Those who are still outside then give up, and are dropped. It returns the admissions a second.
func (c *Crowd) Arrive(ctx context.Context, perSecond float64) float64 {
	start, gap := time.Now(), time.Duration(float64(time.Second)/perSecond)
	window := gap * time.Duration(len(c.players))
	open, cancel := context.WithTimeout(ctx, window)
	defer cancel()
	c.each(allAtOnce, func(i int, p *player) error {
		due := start.Add(gap * time.Duration(i))
		err := sleep(open, time.Until(due))
		if err == nil {
			err = p.enter(open, due)
		}
		if time.Since(start) < window {
			return err
		}
		return nil
	})
	c.players = slices.DeleteFunc(c.players, func(p *player) bool { return p.conn == nil && p.err == nil })
	return float64(c.connects.Summary().Count) / window.Seconds()
}

// Play returns when the last round of the schedule has ended.
func (c *Crowd) Play(ctx context.Context, s Schedule) Play {
	var times roundTimes
	start := time.Now()
	c.each(allAtOnce, func(i int, p *player) error {
		return s.follow(ctx, start, s.phase(i, len(c.players)), func(due time.Time) error { return p.playRound(ctx, due, &times) })
	})
	played := time.Since(start)
	if s.Pace > 0 && !s.cutShort() {
		played = max(played, s.For) // The last round may be due well before the end.
	}
	return summarisePlay(&times, played)
}

// Leave closes the connections evenly over some time, and waits for the merchant to have everyone's money.
func (c *Crowd) Leave(ctx context.Context, over time.Duration) Visit {
	polls := time.NewTicker(time.Second / time.Duration(max(leastPollRate, len(c.players)/10)))
	defer polls.Stop()
	c.each(allAtOnce, func(i int, p *player) error {
		return p.leave(ctx, over*time.Duration(i)/time.Duration(len(c.players)), polls.C)
	})
	return c.summarise()
}

// each has the players act. One who fails sits out the later stages.
func (c *Crowd) each(atOnce int, act func(int, *player) error) {
	var acting errgroup.Group
	acting.SetLimit(atOnce)
	for i, p := range c.players {
		if p.err == nil {
			acting.Go(func() error {
				p.fail(act(i, p))
				return nil
			})
		}
	}
	_ = acting.Wait() // Each player keeps their own error.
}

func sleep(ctx context.Context, d time.Duration) error { return await(ctx, time.After(d)) }

func await(ctx context.Context, moment <-chan time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-moment:
		return nil
	}
}
