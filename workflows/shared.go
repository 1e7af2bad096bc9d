package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/wallet/cashier"
)

// atOnce is how many members of a shared workflow are worked on at a time.
const atOnce = 32

// batch is the coroutines of a shared workflow.
type batch struct {
	running workflow.WaitGroup
	errs    []error
}

// concurrently does the work of each member in a coroutine, so that one who is slow, or fails, stops no other.
func concurrently[T any](ctx workflow.Context, members []T, work func(workflow.Context, *batch, T) error) error {
	b := &batch{running: workflow.NewWaitGroup(ctx)}
	for range min(len(members), atOnce) {
		b.running.Go(ctx, func(ctx workflow.Context) {
			for len(members) > 0 {
				next := members[0]
				members = members[1:]
				b.note(work(ctx, b, next))
			}
		})
	}
	b.running.Wait(ctx)
	return errors.Join(b.errs...)
}

func (b *batch) note(err error) { b.errs = append(b.errs, err) }

// inBackground is for starting a child. That takes until the other members' steps pause, and the next member should not wait for it.
func (b *batch) inBackground(ctx workflow.Context, start func(workflow.Context) error) {
	b.running.Go(ctx, func(ctx workflow.Context) { b.note(start(ctx)) })
}

// startRetry leaves a parked transfer to the revive loop, whose pace spares Temporal a flood.
func (b *batch) startRetry(ctx workflow.Context, t cashier.Transfer) error {
	if !t.Parked {
		b.inBackground(ctx, func(ctx workflow.Context) error { return startRetry(ctx, t) })
	}
	return nil
}
