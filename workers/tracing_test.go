package workers

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.temporal.io/api/common/v1"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/workflows"
)

const traceID = "0af7651916cd43dd8448eb211c80319c"

func recordSpans(t *testing.T) ([]interceptor.WorkerInterceptor, *tracetest.SpanRecorder) {
	recorder := tracetest.NewSpanRecorder()
	spans, err := newTracing(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test"))
	require.NoError(t, err)
	return []interceptor.WorkerInterceptor{spans}, recorder
}

// tracedEnvironment runs a workflow that was started with the given traceparent.
func tracedEnvironment(t *testing.T, parent string) (*testsuite.TestWorkflowEnvironment, *tracetest.SpanRecorder) {
	interceptors, recorder := recordSpans(t)
	payload, err := converter.GetDefaultDataConverter().ToPayload(map[string]string{"traceparent": parent})
	require.NoError(t, err)
	env := new(testsuite.WorkflowTestSuite).NewTestWorkflowEnvironment()
	env.SetWorkerOptions(worker.Options{Interceptors: interceptors})
	env.SetHeader(&common.Header{Fields: map[string]*common.Payload{traceHeader: payload}})
	return env, recorder
}

func TestSavedHistoriesReplayWithTracingOn(t *testing.T) {
	files, err := filepath.Glob("../workflows/testdata/*/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		interceptors, recorder := recordSpans(t)
		replayer, err := worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{Interceptors: interceptors})
		require.NoError(t, err)
		workflows.Register(replayer)
		assert.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(nil, file), file)
		assert.NotEmpty(t, recorder.Started(), file)
	}
}

func goesOn(ctx workflow.Context) error { return workflow.NewContinueAsNewError(ctx, goesOn) }

func TestOnlyAWorkflowsFirstRunContinuesItsStartersTrace(t *testing.T) {
	for _, run := range []struct {
		parent, earlierRun string
		continues          bool
	}{
		{"00-" + traceID + "-b7ad6b7169203331-01", "", true},
		{"00-" + traceID + "-b7ad6b7169203331-01", "earlier", false},
		{"malformed", "", false},
	} {
		env, recorder := tracedEnvironment(t, run.parent)
		env.SetContinuedExecutionRunID(run.earlierRun)
		env.ExecuteWorkflow(goesOn)
		require.True(t, workflow.IsContinueAsNewError(env.GetWorkflowError()))
		require.Len(t, recorder.Ended(), 1)
		span := recorder.Ended()[0]
		assert.Equal(t, run.continues, span.SpanContext().TraceID().String() == traceID, run)
		assert.Equal(t, codes.Unset, span.Status().Code, "continuing as new is no failure")
	}
}

func TestSpanOfAFailedStepLacksTheErrorsText(t *testing.T) {
	env, recorder := tracedEnvironment(t, "00-"+traceID+"-b7ad6b7169203331-01")
	env.ExecuteWorkflow(func(ctx workflow.Context) error {
		ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{StartToCloseTimeout: time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}})
		return workflow.ExecuteLocalActivity(ctx, func(context.Context) error { return errors.New("no account for Annabel") }).Get(ctx, nil)
	})
	require.ErrorContains(t, env.GetWorkflowError(), "Annabel")
	failed := 0
	for _, span := range recorder.Ended() {
		assert.NotContains(t, fmt.Sprint(span.Status(), span.Events(), span.Attributes()), "Annabel")
		if span.Status().Code == codes.Error {
			failed++
		}
	}
	assert.Equal(t, 2, failed, "the step and its workflow")
}
