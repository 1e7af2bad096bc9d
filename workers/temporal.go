package workers

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/workflows"
)

// Temporal is the connection to Temporal. It is made when first needed, so that
// slotd starts, and its players play, while Temporal is down.
type Temporal struct {
	client    client.Client
	namespace string

	greeting *semaphore.Weighted
	greeted  atomic.Bool
}

// NewTemporal calls nobody yet.
func NewTemporal(address, namespace string, logger *zap.Logger) (*Temporal, error) {
	quiet := logger.Named("temporal").WithOptions(zap.IncreaseLevel(max(zap.WarnLevel, logger.Level())))
	lazy, err := client.NewLazyClient(client.Options{
		HostPort:  address,
		Namespace: namespace,
		Logger:    log.NewStructuredLogger(slog.New(zapslog.NewHandler(quiet.Core(), zapslog.AddStacktraceAt(slog.LevelError+1)))),
	})
	if err != nil {
		return nil, fmt.Errorf("set up the Temporal client: %w", err)
	}
	return &Temporal{client: lazy, namespace: namespace, greeting: semaphore.NewWeighted(1)}, nil
}

// greet comes before any other use of the client. The SDK's lazy client has a
// data race if its first calls overlap, so until one succeeds they take turns.
func (t *Temporal) greet(ctx context.Context) error {
	if t.greeted.Load() {
		return nil
	}
	if err := t.greeting.Acquire(ctx, 1); err != nil {
		return fmt.Errorf("reach Temporal: %w", err)
	}
	defer t.greeting.Release(1)
	if _, err := t.client.CheckHealth(ctx, nil); err != nil {
		return fmt.Errorf("reach Temporal: %w", err)
	}
	t.greeted.Store(true)
	return nil
}

// Ping checks that Temporal answers.
func (t *Temporal) Ping(ctx context.Context) error {
	if err := t.greet(ctx); err != nil {
		return err
	}
	_, err := t.client.CheckHealth(ctx, nil)
	return err
}

// Close ends the connection.
func (t *Temporal) Close() { t.client.Close() }

// registerSearchAttributes adds those that the namespace lacks. It is a loop, because Temporal may be wiped.
func (t *Temporal) registerSearchAttributes(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	operator := t.client.OperatorService()
	known, err := operator.ListSearchAttributes(ctx, &operatorservice.ListSearchAttributesRequest{Namespace: t.namespace})
	if err != nil {
		return fmt.Errorf("list search attributes: %w", err)
	}
	missing := map[string]enums.IndexedValueType{}
	for _, key := range workflows.SearchAttributes {
		if _, ok := known.GetCustomAttributes()[key.GetName()]; !ok {
			missing[key.GetName()] = key.GetValueType()
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if _, err := operator.AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{Namespace: t.namespace, SearchAttributes: missing}); err != nil {
		return fmt.Errorf("add search attributes: %w", err)
	}
	return nil
}
