package app

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"

	"github.com/slotd/slotd/internal/base/tracing"
)

// flushTimeout is all that a dead collector adds to a shutdown.
const flushTimeout = 3 * time.Second

// traceSettings are the OTEL_* variables that Go's SDK leaves to the program. It reads the others itself.
type traceSettings struct {
	disabled           bool
	exporter, protocol string
	// endpoint is the value of the variable endpointName.
	endpoint, endpointName string
}

func parseTraceSettings(environment map[string]string) traceSettings {
	word := func(name string) string { return strings.ToLower(strings.TrimSpace(environment[name])) }
	s := traceSettings{
		disabled: word("OTEL_SDK_DISABLED") == "true", exporter: word("OTEL_TRACES_EXPORTER"),
		protocol:     cmp.Or(word("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"), word("OTEL_EXPORTER_OTLP_PROTOCOL"), "http/protobuf"),
		endpointName: "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
	}
	if word(s.endpointName) == "" {
		s.endpointName = "OTEL_EXPORTER_OTLP_ENDPOINT"
	}
	s.endpoint = word(s.endpointName)
	return s
}

// on departs from OpenTelemetry's default, which sends to localhost without being asked.
func (s traceSettings) on() bool {
	return !s.disabled && s.exporter != "none" && (s.exporter != "" || s.endpoint != "")
}

func (s traceSettings) check() error {
	switch {
	case s.exporter != "" && s.exporter != "otlp":
		return fmt.Errorf("OTEL_TRACES_EXPORTER must be otlp or none, not %.32q", s.exporter)
	case s.protocol != "grpc" && s.protocol != "http/protobuf" && s.protocol != "http/json":
		return fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf, http/json or grpc, not %.32q", s.protocol)
	}
	// gRPC also takes name:port. The SDK would replace what it cannot parse with localhost.
	if _, err := url.Parse(s.endpoint); s.endpoint == "" || (err == nil && s.protocol == "grpc") {
		return nil
	}
	return checkURL(s.endpointName, s.endpoint, "http", "https")
}

// newExporter calls nobody yet.
func (s traceSettings) newExporter(ctx context.Context) (sdktrace.SpanExporter, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	if s.protocol == "grpc" {
		return otlptracegrpc.New(ctx)
	}
	return otlptracehttp.New(ctx)
}

// startTraces returns what sends the last spans. A fault is only logged: these variables
// are often set for a whole fleet, and no money should wait for a trace.
func startTraces(ctx context.Context, s traceSettings, log *zap.Logger) (stop func()) {
	if !s.on() {
		return func() {}
	}
	log = log.Named("traces")
	otel.SetLogger(logr.FromSlogHandler(zapslog.NewHandler(log.Core())))
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("tracing failed", zap.Error(err)) }))
	exporter, err := s.newExporter(ctx)
	if err != nil {
		log.Error("tracing is off", zap.Error(err))
		return func() {}
	}
	// The environment comes last, and so wins.
	source, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "slotd"), attribute.String("service.version", Version().Release)),
		resource.WithTelemetrySDK(), resource.WithHost(), resource.WithProcessPID(), resource.WithFromEnv())
	if err != nil {
		log.Warn("spans lack some resource attributes", zap.Error(err))
	}
	// The batcher drops spans when its queue is full, and never makes their work wait.
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(source))
	off := tracing.Use(provider)
	log.Info("tracing is on", zap.String("protocol", s.protocol))
	return func() {
		off()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			log.Warn("the last spans were not sent", zap.Error(err))
		}
	}
}
