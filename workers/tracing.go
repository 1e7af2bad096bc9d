package workers

import (
	"context"

	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"go.temporal.io/sdk/contrib/opentelemetry"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/workflow"
)

// traceHeader is the field of a workflow's header that has its parent. It is the one that all of Temporal's SDKs use.
const traceHeader = "_tracer-data"

// newTracing gives workflows and their steps spans. It adds only headers to a history, which
// a replay does not compare. So a run may go back and forth between workers with and without it.
func newTracing(tracer trace.Tracer) (interceptor.Interceptor, error) {
	spans, err := opentelemetry.NewTracingInterceptor(opentelemetry.TracerOptions{
		Tracer: tracer, TextMapPropagator: propagation.TraceContext{}, HeaderKey: traceHeader, DisableBaggage: true,
		// A header that cannot be read would otherwise fail its workflow.
		AllowInvalidParentSpans: true,
		// These only wake a workflow or look at it. What it then does has spans.
		DisableSignalTracing: true, DisableQueryTracing: true, DisableUpdateTracing: true,
		SpanStarter: func(ctx context.Context, t trace.Tracer, name string, options ...trace.SpanStartOption) trace.Span {
			_, span := t.Start(ctx, name, options...)
			return withoutErrorText{span}
		},
	})
	return traceByRun{spans}, err
}

// withoutErrorText says only that a step failed, since an error may quote a player's name. The history has the text.
type withoutErrorText struct{ trace.Span }

// RecordError implements trace.Span.
func (s withoutErrorText) RecordError(err error, _ ...trace.EventOption) {
	if err != nil && !workflow.IsContinueAsNewError(err) {
		s.Span.SetStatus(codes.Error, "")
	}
}

// SetStatus implements trace.Span. RecordError has done so.
func (withoutErrorText) SetStatus(codes.Code, string) {}

// traceByRun begins a new trace when a workflow continues as new. A transfer that is stuck for weeks would otherwise be one.
type traceByRun struct{ interceptor.Interceptor }

// InterceptWorkflow implements interceptor.WorkerInterceptor.
func (t traceByRun) InterceptWorkflow(ctx workflow.Context, next interceptor.WorkflowInboundInterceptor) interceptor.WorkflowInboundInterceptor {
	return tracedRun{t.Interceptor.InterceptWorkflow(ctx, next)}
}

type tracedRun struct {
	interceptor.WorkflowInboundInterceptor
}

// ExecuteWorkflow implements interceptor.WorkflowInboundInterceptor.
func (r tracedRun) ExecuteWorkflow(ctx workflow.Context, in *interceptor.ExecuteWorkflowInput) (any, error) {
	if workflow.GetInfo(ctx).ContinuedExecutionRunID != "" {
		delete(interceptor.WorkflowHeader(ctx), traceHeader)
	}
	return r.WorkflowInboundInterceptor.ExecuteWorkflow(ctx, in)
}
