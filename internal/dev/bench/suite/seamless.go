package suite

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// addedDelay is what a wallet that is far away adds to each call.
	addedDelay = 100 * time.Millisecond
	// steadyPace leaves the machine time to spare, so that waiting shows and queueing does not.
	steadyPace = 8 * time.Second

	figureSeamless  = "seamless, of transfer's speed"
	figureAdded     = "a slow wallet adds to spin p50"
	figureNeighbour = "and to another merchant's"
	figureWorkflows = "workflows started during play"
)

// seamless plays on both kinds of wallet in turn, and then on both at once while the seamless one is quick, and while it is slow.
func (t *trial) seamless(ctx context.Context) error {
	m, err := t.cluster.AddMerchant(ctx, "seamless", "--wallet-kind", string(merchant.SeamlessWallet))
	if err != nil {
		return err
	}
	guests := t.gather(ctx, m, bench.NewNames(t.Players))
	wallet, err := t.answerFromMemory(ctx, m)
	if err != nil {
		return err
	}
	err = t.visit(ctx, bench.NewNames(t.Players), func(neighbours *bench.Crowd) error {
		guests.Join(ctx, bench.JoinRate)
		t.warmUp(ctx, neighbours, 0)
		t.warmUp(ctx, guests, 0)
		before, err := t.countWorkflows(ctx)
		if err != nil {
			return err
		}
		if err := t.compare(figureSeamless,
			func() (bench.Play, error) { return t.play(ctx, neighbours, 0, "transfer: ") },
			func() (bench.Play, error) { return t.play(ctx, guests, 0, "seamless: ") }); err != nil {
			return err
		}
		for range t.Runs {
			t.quickAndSlow(ctx, wallet, guests, neighbours)
		}
		after, err := t.countWorkflows(ctx)
		t.result.lead(figureWorkflows, "", float64(after-before))
		return err
	})
	if err := errors.Join(err, wallet.store(ctx, t.cluster.DB)); err != nil {
		return err
	}
	t.leave(ctx, guests)
	t.result.goal("40% of the transfer wallet's rounds a second", t.result.median(figureSeamless) >= 40)
	t.result.goal("no round starts a workflow", t.result.median(figureWorkflows) == 0)
	t.result.goal("a spin takes under 1.2 calls' time more", t.result.median(figureAdded) < 1.2*float64(addedDelay.Milliseconds()))
	t.result.goal("another merchant's spins take under 1 ms more", t.result.median(figureNeighbour) < 1)
	return t.inspect(ctx)
}

func (t *trial) quickAndSlow(ctx context.Context, wallet *memoryWallet, guests, neighbours *bench.Crowd) {
	var theirs, others [2]bench.Play
	for i, delay := range []time.Duration{0, addedDelay} {
		t.say("both merchants play, with %s added to each seamless call", delay)
		wallet.delay.Store(int64(delay))
		schedule := bench.Schedule{For: t.For, Pace: steadyPace}
		var both sync.WaitGroup
		both.Go(func() { theirs[i] = guests.Play(ctx, schedule) })
		both.Go(func() { others[i] = neighbours.Play(ctx, schedule) })
		both.Wait()
		t.result.add(fmt.Sprint("+", delay, ": seamless spin p50"), "ms", theirs[i].SpinP50Ms)
		t.result.add(fmt.Sprint("+", delay, ": neighbours' spin p50"), "ms", others[i].SpinP50Ms)
		t.result.add(fmt.Sprint("+", delay, ": neighbours' spin p99"), "ms", others[i].SpinP99Ms)
	}
	wallet.delay.Store(0)
	t.result.lead(figureAdded, "ms", theirs[1].SpinP50Ms-theirs[0].SpinP50Ms)
	t.result.lead(figureNeighbour, "ms", others[1].SpinP50Ms-others[0].SpinP50Ms)
}

func (t *trial) countWorkflows(ctx context.Context) (int64, error) {
	temporal, err := client.DialContext(ctx, client.Options{HostPort: t.cluster.Temporal.Addr, Namespace: t.cluster.Namespace, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return 0, fmt.Errorf("reach Temporal: %w", err)
	}
	defer temporal.Close()
	counted, err := temporal.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{})
	if err != nil {
		return 0, fmt.Errorf("count the workflows: %w", err)
	}
	return counted.GetCount(), nil
}
