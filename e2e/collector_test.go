package e2e

import (
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/slotd/slotd/internal/dev/devstack"
)

const collectorKey = "the-collectors-own-key"

// collector receives spans over OTLP.
type collector struct {
	collectorpb.UnimplementedTraceServiceServer
	mu    sync.Mutex
	spans []span
	raw   []byte // Every request, whole.
}

type span struct {
	*tracepb.Span
	// attributes has its resource's too.
	attributes map[string]string
}

// spanRef is a trace's id and a span's, as in the middle of a traceparent.
type spanRef string

func refOf(traceID, spanID []byte) spanRef {
	return spanRef(hex.EncodeToString(traceID) + "-" + hex.EncodeToString(spanID))
}

func refIn(traceparent string) spanRef {
	return spanRef(strings.TrimSuffix(strings.TrimPrefix(traceparent, "00-"), "-01"))
}

func (r spanRef) trace() string {
	id, _, _ := strings.Cut(string(r), "-")
	return id
}

// overHTTP returns the URL of a receiver that insists on collectorKey.
func (c *collector) overHTTP(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/v1/traces "+collectorKey, r.URL.Path+" "+r.Header.Get("X-Api-Key"))
		body, _ := io.ReadAll(r.Body)
		var request collectorpb.ExportTraceServiceRequest
		if assert.NoError(t, proto.Unmarshal(body, &request)) {
			_, _ = c.Export(r.Context(), &request)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (c *collector) overGRPC(t *testing.T) string {
	listener, err := devstack.Listen(0)
	require.NoError(t, err)
	server := grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(server, c)
	go func() { _ = server.Serve(listener) }() // It ends only when stopped.
	t.Cleanup(server.Stop)
	return "http://" + listener.Addr().String()
}

// Export implements collectorpb.TraceServiceServer.
func (c *collector) Export(_ context.Context, request *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	raw, err := proto.Marshal(request)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.raw = append(c.raw, raw...)
	for _, process := range request.ResourceSpans {
		for _, scope := range process.ScopeSpans {
			for _, s := range scope.Spans {
				c.spans = append(c.spans, span{s, asText(slices.Concat(process.Resource.Attributes, s.Attributes))})
			}
		}
	}
	return &collectorpb.ExportTraceServiceResponse{}, err
}

func asText(attributes []*commonpb.KeyValue) map[string]string {
	text := map[string]string{}
	for _, a := range attributes {
		text[a.Key] = a.Value.GetStringValue()
		if number, ok := a.Value.Value.(*commonpb.AnyValue_IntValue); ok {
			text[a.Key] = fmt.Sprint(number.IntValue)
		}
	}
	return text
}

func (c *collector) received() (spans []span, raw []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.spans), slices.Clone(c.raw)
}

func (c *collector) await(t *testing.T, ref spanRef) span {
	t.Helper()
	var spans []span
	at := -1
	eventually(t, "the collector has span "+string(ref), func() bool {
		spans, _ = c.received()
		at = slices.IndexFunc(spans, func(s span) bool { return refOf(s.TraceId, s.SpanId) == ref })
		return at >= 0
	})
	return spans[at]
}

// lineage is a span and its ancestors, the oldest first.
type lineage struct {
	spans []span
	// fromMerchant says that the oldest is under a merchant's span.
	fromMerchant bool
}

// merchantSpan is the id that tests give every span of a merchant's own.
const merchantSpan = "00f067aa0ba902b7"

func (c *collector) lineage(t *testing.T, ref spanRef) (l lineage) {
	t.Helper()
	for {
		s := c.await(t, ref)
		l.spans = slices.Insert(l.spans, 0, s)
		if l.fromMerchant = hex.EncodeToString(s.ParentSpanId) == merchantSpan; l.fromMerchant || len(s.ParentSpanId) == 0 {
			return l
		}
		ref = refOf(s.TraceId, s.ParentSpanId)
	}
}

func (l lineage) String() string {
	var names []string
	if l.fromMerchant {
		names = append(names, "merchant")
	}
	for _, s := range l.spans {
		names = append(names, s.Name)
	}
	return strings.Join(names, " > ")
}
