package app

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/slotd/slotd/internal/base/tracing"
)

func traceSettingsOf(line string) traceSettings {
	variables := environment{}
	for pair := range strings.FieldsSeq(line) {
		name, value, _ := strings.Cut(pair, "=")
		variables["OTEL_"+name] = value
	}
	return parseTraceSettings(variables)
}

func TestTracingIsOnOnlyWhenAskedFor(t *testing.T) {
	const endpoint = "EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:0 "
	for line, on := range map[string]bool{
		"": false,
		"SERVICE_NAME=slots TRACES_SAMPLER=always_on": false,
		"EXPORTER_OTLP_ENDPOINT=":                     false,
		endpoint + "TRACES_EXPORTER=none":             false,
		endpoint + "SDK_DISABLED=TRUE":                false,
		"TRACES_EXPORTER=otlp SDK_DISABLED=true":      false,

		endpoint:                        true,
		endpoint + "SDK_DISABLED=false": true,
		"EXPORTER_OTLP_ENDPOINT=localhost:0 EXPORTER_OTLP_PROTOCOL=grpc": true,
		"TRACES_EXPORTER=otlp": true,
		"EXPORTER_OTLP_TRACES_ENDPOINT=http://127.0.0.1:0/v1/traces": true,
	} {
		if s := traceSettingsOf(line); assert.Equal(t, on, s.on(), line) && on {
			assert.NoError(t, s.check(), line)
		}
	}
	assert.Equal(t, "grpc", traceSettingsOf("EXPORTER_OTLP_PROTOCOL=http/json EXPORTER_OTLP_TRACES_PROTOCOL=grpc").protocol)
}

func TestBadTraceSettingIsNamedAndLeavesTracingOff(t *testing.T) {
	for line, name := range map[string]string{
		"TRACES_EXPORTER=zipkin": "OTEL_TRACES_EXPORTER",
		"EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:0 EXPORTER_OTLP_PROTOCOL=thrift": "OTEL_EXPORTER_OTLP_PROTOCOL",
		"EXPORTER_OTLP_ENDPOINT=127.0.0.1:0":                                      "OTEL_EXPORTER_OTLP_ENDPOINT",
		"EXPORTER_OTLP_TRACES_ENDPOINT=user:password@127.0.0.1:0":                 "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
	} {
		core, logs := observer.New(zap.InfoLevel)
		stop := startTraces(t.Context(), traceSettingsOf(line), zap.New(core))
		assert.False(t, tracing.On(), line)
		stop()
		require.Equal(t, 1, logs.Len(), line)
		assert.Contains(t, logs.All()[0].ContextMap()["error"], name)
		assert.NotContains(t, logs.All()[0].ContextMap()["error"], "password")
	}
}
