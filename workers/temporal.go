package workers

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync/atomic"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
	"golang.org/x/sync/semaphore"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

// Temporal is the connection to Temporal. It is made when first needed, so that
// slotd starts, and its players play, while Temporal is down.
type Temporal struct {
	client    client.Client
	namespace string
	log       *zap.Logger

	connecting *semaphore.Weighted
	connected  atomic.Bool

	attributes attributes

	deposits, retries *batcher[cashier.Transfer, ids.Transfer]
	cashouts          *batcher[cashier.SessionRef, uuid.UUID]
	life              context.Context // It ends with Close.
	end               context.CancelFunc
}

// TemporalOptions says where Temporal is, and how to get in.
type TemporalOptions struct {
	Address, Namespace string
	TLS                *tls.Config // nil is plain text.
	APIKey             string
}

// NewTemporal calls nobody yet.
func NewTemporal(o TemporalOptions, logger *zap.Logger) (*Temporal, error) {
	quiet := logger.Named("temporal").WithOptions(zap.IncreaseLevel(max(zap.WarnLevel, logger.Level())))
	meter, err := sdkMetrics()
	if err != nil {
		return nil, fmt.Errorf("set up the Temporal client's metrics: %w", err)
	}
	options := client.Options{
		MetricsHandler:    meter,
		HostPort:          o.Address,
		Namespace:         o.Namespace,
		ConnectionOptions: client.ConnectionOptions{TLS: o.TLS},
		HeadersProvider:   namespaceHeader(o.Namespace),
		Logger:            log.NewStructuredLogger(slog.New(zapslog.NewHandler(quiet.Core(), zapslog.AddStacktraceAt(slog.LevelError+1)))),
	}
	if o.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(o.APIKey)
	}
	if tracer := tracing.Tracer(); tracer != nil {
		spans, err := newTracing(tracer)
		if err != nil {
			return nil, fmt.Errorf("set up the Temporal client's tracing: %w", err)
		}
		options.Interceptors = append(options.Interceptors, spans) // A worker takes it over from its client.
	}
	lazy, err := client.NewLazyClient(options)
	if err != nil {
		return nil, fmt.Errorf("set up the Temporal client: %w", err)
	}
	t := &Temporal{client: lazy, namespace: o.Namespace, log: logger, connecting: semaphore.NewWeighted(1)}
	t.life, t.end = context.WithCancel(context.Background())
	transferID := func(transfer cashier.Transfer) ids.Transfer { return transfer.ID }
	t.deposits, t.retries = newBatcher(t, transferID, credit), newBatcher(t, transferID, retry)
	t.cashouts = newBatcher(t, func(session cashier.SessionRef) uuid.UUID { return session.UUID }, cashout)
	return t, nil
}

// namespaceHeader is what Temporal Cloud routes by. The SDK leaves it off calls that name no namespace.
type namespaceHeader string

// GetHeaders implements the SDK's HeadersProvider.
func (n namespaceHeader) GetHeaders(context.Context) (map[string]string, error) {
	return map[string]string{"temporal-namespace": string(n)}, nil
}

// connect comes before any other use of the client. The SDK's lazy client has a
// data race if its first calls overlap, so until one succeeds they take turns.
func (t *Temporal) connect(ctx context.Context) error {
	if t.connected.Load() {
		return nil
	}
	if err := t.connecting.Acquire(ctx, 1); err != nil {
		return fmt.Errorf("reach Temporal: %w", err)
	}
	defer t.connecting.Release(1)
	if t.connected.Load() {
		return nil
	}
	// Not CheckHealth, which Temporal Cloud refuses to a namespace's API key.
	if _, err := t.client.DescribeTaskQueue(ctx, workflows.TaskQueue, enums.TASK_QUEUE_TYPE_WORKFLOW); err != nil {
		return fmt.Errorf("reach Temporal: %w", err)
	}
	t.connected.Store(true)
	return nil
}

// Ping checks that Temporal answers, lets us in and has the namespace.
func (t *Temporal) Ping(ctx context.Context) error {
	if err := t.connect(ctx); err != nil {
		return err
	}
	_, err := t.client.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: t.namespace})
	return err
}

// Close ends the connection.
func (t *Temporal) Close() {
	t.end()
	t.client.Close()
}
