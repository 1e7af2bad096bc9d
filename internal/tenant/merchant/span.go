package merchant

import (
	"context"
	"net/url"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/slotd/slotd/internal/base/tracing"
)

// startCall names only the wallet's host, since a merchant may treat the path as a secret.
func startCall(ctx context.Context, wallet Wallet, action Action, reqID string) (context.Context, trace.Span) {
	if !tracing.On() {
		return ctx, tracing.None
	}
	ctx, span := tracing.Start(ctx, "POST /"+string(action), trace.WithSpanKind(trace.SpanKindClient),
		trace.WithAttributes(attribute.String("http.request.method", "POST")))
	if u, err := url.Parse(wallet.URL); err == nil {
		span.SetAttributes(attribute.String("server.address", u.Hostname()))
	}
	if reqID != "" {
		span.SetAttributes(tracing.ReqID(reqID))
	}
	return ctx, span
}

func noteStatus(ctx context.Context, code int) {
	if span := trace.SpanFromContext(ctx); span.IsRecording() {
		span.SetAttributes(attribute.Int("http.response.status_code", code))
	}
}

func endCall(span trace.Span, status Status, doubt error) {
	if doubt != nil {
		status = "unknown"
	}
	tracing.End(span, string(status), doubt != nil)
}
