package lobby

import (
	"context"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/tenant/token"
)

// A request gets a span only once its signature or its token has passed, so a stranger can neither add to a trace nor flood the collector.

// launchTraceLasts allows for a slow page and the waiting room. A token works for a day, which would be no use as one trace.
const launchTraceLasts = 5 * time.Minute

var asServer = trace.WithSpanKind(trace.SpanKindServer)

// startMerchantSpan continues the merchant's own trace, if it has sent one.
func startMerchantSpan(r *http.Request, merchant ids.Merchant, arrived time.Time) (context.Context, trace.Span) {
	return tracing.Parent(r.Header.Get(tracing.Header)).Start(r.Context(), r.Method+" "+r.URL.Path,
		asServer, ofRoute(r), trace.WithTimestamp(arrived), trace.WithAttributes(tracing.Merchant(merchant)))
}

// startPlayerSpan begins a trace for what a player posts. What they only read leads to no other work.
func startPlayerSpan(r *http.Request, claims token.Claims) (context.Context, trace.Span) {
	if r.Method != http.MethodPost {
		return r.Context(), tracing.None
	}
	return tracing.Start(r.Context(), r.Method+" "+r.URL.Path, asServer, ofRoute(r), ofPlayer(claims), claims.Trace.Link())
}

func startConnectSpan(ctx context.Context, claims token.Claims) (context.Context, trace.Span) {
	if time.Since(claims.Issued) < launchTraceLasts {
		return claims.Trace.Start(ctx, "connect", asServer, ofPlayer(claims))
	}
	return tracing.Start(ctx, "connect", asServer, ofPlayer(claims), claims.Trace.Link())
}

// ofRoute takes the path for the route, since none that is posted to has a parameter.
func ofRoute(r *http.Request) trace.SpanStartOption {
	return trace.WithAttributes(attribute.String("http.request.method", r.Method), attribute.String("http.route", r.URL.Path))
}

func ofPlayer(claims token.Claims) trace.SpanStartOption {
	return trace.WithAttributes(tracing.Merchant(claims.Merchant), tracing.Player(claims.Player), tracing.Game(claims.Game))
}

// endRequest takes an error's code, and leaves its message, which may quote the request.
func endRequest(span trace.Span, err error) {
	answer := api.Error{Status: http.StatusOK, Code: "ok"}
	if err != nil {
		answer, _ = api.ErrorOf(err)
	}
	span.SetAttributes(attribute.Int("http.response.status_code", answer.Status))
	tracing.End(span, answer.Code, answer.Status >= http.StatusInternalServerError)
}
