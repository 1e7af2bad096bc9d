// Package tracing starts OpenTelemetry spans, and carries a trace to where a context cannot go. Until Use is called it does nothing.
//
// A collector is trusted less than the logs, and nothing can be erased from it. So a span holds only slotd's own ids and words from
// fixed lists: never an error's text or anything else that a merchant or a player wrote. Only traceparent travels, without tracestate or baggage.
package tracing

import (
	"context"
	"net/http"
	"sync/atomic"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/slotd/slotd/internal/base/ids"
)

// Header is the W3C header that carries a Parent.
const Header = "traceparent"

var tracer atomic.Pointer[trace.Tracer]

// Use turns tracing on for the process, until stop is called.
func Use(provider trace.TracerProvider) (stop func()) {
	tracer.Store(new(provider.Tracer("github.com/slotd/slotd")))
	return func() { tracer.Store(nil) }
}

// Tracer returns nil while tracing is off.
func Tracer() trace.Tracer {
	if t := tracer.Load(); t != nil {
		return *t
	}
	return nil
}

// On spares a busy path from describing a span that nobody would record.
func On() bool { return tracer.Load() != nil }

// None is the span of work that is not traced.
var None trace.Span = noop.Span{}

// Start begins a span under ctx's, or else a trace.
func Start(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	return Parent("").Start(ctx, name, options...)
}

// End ends a span with a word for how its work went.
func End(span trace.Span, outcome string, failed bool) {
	if !span.IsRecording() {
		return
	}
	if span.SetAttributes(attribute.String("slotd.outcome", outcome)); failed {
		span.SetStatus(codes.Error, "")
	}
	span.End()
}

// Parent names a span as a traceparent header does. One that is empty or malformed names none.
type Parent string

// ParentOf returns ctx's span, or "".
func ParentOf(ctx context.Context) Parent {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return ""
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return Parent(carrier[Header])
}

// Inject names ctx's span, if it has one, in a request.
func Inject(ctx context.Context, header http.Header) {
	if p := ParentOf(ctx); p != "" {
		header.Set(Header, string(p))
	}
}

// Into returns a context whose spans begin under p's.
func (p Parent) Into(ctx context.Context) context.Context {
	if p == "" {
		return ctx
	}
	return propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{Header: string(p)})
}

// Start begins a span under p's, with a link to the one that ctx has. If p names none, the span goes under ctx's.
func (p Parent) Start(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	t := Tracer()
	if t == nil {
		return ctx, None
	}
	if p != "" {
		options = append([]trace.SpanStartOption{ParentOf(ctx).Link()}, options...)
	}
	return t.Start(p.Into(ctx), name, options...)
}

// Link leads from a span to p's, which may be in another trace.
func (p Parent) Link() trace.SpanStartOption {
	return trace.WithLinks(trace.LinkFromContext(p.Into(context.Background())))
}

// Merchant says whose work a span is.
func Merchant(id ids.Merchant) attribute.KeyValue {
	return attribute.Int64("slotd.merchant.id", int64(id))
}

// Player is the uid, which means nothing without slotd's database.
func Player(id ids.Player) attribute.KeyValue { return attribute.Int64("slotd.player.uid", int64(id)) }

// Game names the game, or the product.
func Game(id ids.Game) attribute.KeyValue { return attribute.String("slotd.game.id", string(id)) }

// ReqID is the id that slotd gave a transfer, or another call to a merchant.
func ReqID(id string) attribute.KeyValue { return attribute.String("slotd.req_id", id) }
