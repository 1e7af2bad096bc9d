package workers

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"

	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/workflows"
)

// Dial returns a Temporal client that connects when it is first used, so that
// slotd starts, and its players play, while Temporal is down.
func Dial(address, namespace string, logger *zap.Logger) (client.Client, error) {
	quiet := logger.Named("temporal").WithOptions(zap.IncreaseLevel(max(zap.WarnLevel, logger.Level())))
	temporal, err := client.NewLazyClient(client.Options{
		HostPort:  address,
		Namespace: namespace,
		Logger:    log.NewStructuredLogger(slog.New(zapslog.NewHandler(quiet.Core(), zapslog.AddStacktraceAt(slog.LevelError+1)))),
	})
	if err != nil {
		return nil, fmt.Errorf("set up the Temporal client: %w", err)
	}
	return temporal, nil
}

// runWorkflows keeps a Temporal worker running until ctx ends.
func (w *Workers) runWorkflows(ctx context.Context) {
	for ctx.Err() == nil {
		if err := w.runWorker(ctx); err != nil {
			w.Log.Warn("Temporal worker is not running", zap.Error(err))
		}
		pause(ctx, time.Second)
	}
}

func (w *Workers) runWorker(ctx context.Context) error {
	failed := make(chan error, 1)
	temporalWorker := worker.New(w.Temporal, workflows.TaskQueue, worker.Options{
		// A workflow whose worker has died moves to another after this long.
		StickyScheduleToStartTimeout: time.Second,
		// Long enough for a merchant's answer to be booked.
		WorkerStopTimeout: merchant.Timeout + 2*time.Second,
		// Steps are local activities, so no activity poller is needed.
		LocalActivityWorkerOnly: true,
		OnFatalError:            func(err error) { failed <- err },
	})
	workflows.Register(temporalWorker)
	temporalWorker.RegisterActivity(w.Activities)

	// Start has no context, and blocks for a while when Temporal is down.
	if _, err := w.Temporal.CheckHealth(ctx, nil); err != nil {
		return err
	}
	if err := temporalWorker.Start(); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		temporalWorker.Stop()
		return nil
	case err := <-failed:
		return err // The worker stops itself.
	}
}
