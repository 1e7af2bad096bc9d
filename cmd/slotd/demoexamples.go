package main

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var byDemo = auditlog.CommandLine("demo")

// examples gives the demo's sandbox merchant one of each promotion.
type examples struct {
	*platform
	merchant ids.Merchant
}

func newExamples(ctx context.Context, p *platform) (examples, error) {
	sandbox, err := registerSandbox(ctx, p.settings, p.catalog)
	if err != nil {
		return examples{}, err
	}
	e := examples{p, sandbox.ID}
	return e, e.offer(ctx)
}

func (e examples) offer(ctx context.Context) (err error) {
	for _, example := range e.features.Joined.Examples {
		err = errors.Join(err, example(ctx, byDemo, e.merchant))
	}
	return err
}

func (e examples) keepRunning(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(30 * time.Second):
		}
		if err := e.offer(ctx); err != nil && ctx.Err() == nil {
			e.log.Warn("examples not renewed", zap.Error(err))
		}
	}
}
