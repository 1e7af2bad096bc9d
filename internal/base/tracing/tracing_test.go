package tracing_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/slotd/slotd/internal/base/tracing"
)

const parent = tracing.Parent("00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")

func TestWhileOffASpanAllocatesNothingAndPassesNoTraceOn(t *testing.T) {
	header := http.Header{}
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		ctx, span := parent.Start(t.Context(), "work")
		tracing.Inject(ctx, header)
		tracing.End(span, "done", false)
	}))
	assert.Empty(t, header)
}

func TestAMalformedParentBeginsANewTrace(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	defer tracing.Use(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)))()
	parents := []tracing.Parent{parent, "", "ann", parent[:54], parent + "-ann", "00-00000000000000000000000000000000-b7ad6b7169203331-01"}
	for _, p := range parents {
		_, span := p.Start(t.Context(), "work")
		tracing.End(span, "done", false)
	}
	require.Len(t, recorder.Ended(), len(parents))
	for i, span := range recorder.Ended() {
		assert.Equal(t, i == 0, span.Parent().IsValid(), parents[i])
		assert.Empty(t, span.Links())
	}
}
