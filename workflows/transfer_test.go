package workflows_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

// stuckTransfer plays MySQL and a merchant who is down, for one TransferRetry and the runs that continue it.
type stuckTransfer struct {
	*testsuite.TestWorkflowEnvironment
	row    cashier.Transfer
	backAt time.Time
	// calls is when the merchant was called, and orders what operators' words were booked.
	calls  []time.Time
	orders []string
}

const retryEvery = 5 * time.Minute

func newStuckTransfer(downFor time.Duration) *stuckTransfer {
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	s := &stuckTransfer{backAt: start.Add(downFor)}
	s.row = cashier.Transfer{ID: "t", Kind: cashier.Cashout, Status: cashier.TransferSent, Amount: 70, Attempts: 1, NextTryAt: new(start.Add(retryEvery))}
	s.newRun(start)
	return s
}

func (s *stuckTransfer) newRun(start time.Time) {
	s.TestWorkflowEnvironment = newEnvironment()
	s.SetStartTime(start)
	before := len(s.calls)
	attempt := func(forced bool) func(context.Context, cashier.Transfer) (cashier.Transfer, error) {
		return func(context.Context, cashier.Transfer) (cashier.Transfer, error) {
			if now := s.Now(); !s.row.Finished() && (forced || !now.Before(*s.row.NextTryAt)) {
				s.calls, s.row.Attempts, s.row.NextTryAt = append(s.calls, now), s.row.Attempts+1, new(now.Add(retryEvery))
				if !now.Before(s.backAt) {
					s.row.Status = cashier.TransferDone
				}
			}
			s.SetCurrentHistoryLength(10 * (len(s.calls) - before)) // This environment keeps no history.
			return s.row, nil
		}
	}
	s.OnActivity(steps.AttemptTransfer, mock.Anything, mock.Anything).Return(attempt(false))
	s.OnActivity(steps.ForceTransfer, mock.Anything, mock.Anything).Return(attempt(true))
	s.OnActivity(steps.ListUsableAttributes, mock.Anything, mock.Anything).Return([]string{}, nil)
	s.OnActivity(steps.ResolveTransfer, mock.Anything, mock.Anything).Return(func(_ context.Context, order cashier.Order) (cashier.Receipt, error) {
		s.orders, s.row.Status = append(s.orders, order.JSON), cashier.TransferDone
		return cashier.Receipt{Transfer: s.row, Note: "resolved"}, nil
	})
}

// finish runs the workflow to its end, and returns how many runs that took.
func (s *stuckTransfer) finish(t *testing.T) (runs int) {
	for input := s.row; ; s.newRun(s.Now()) {
		runs++
		s.ExecuteWorkflow(workflows.TransferRetry, input)
		continued, ok := errors.AsType[*workflow.ContinueAsNewError](s.GetWorkflowError())
		if !ok {
			require.NoError(t, s.GetWorkflowError())
			return runs
		}
		require.NoError(t, converter.GetDefaultDataConverter().FromPayloads(continued.Input, &input))
	}
}

func TestTransferOutlastsADayLongOutageAndMissesNoTry(t *testing.T) {
	s := newStuckTransfer(24 * time.Hour)
	assert.Greater(t, s.finish(t), 10, "it continues as new")
	require.Len(t, s.calls, int(24*time.Hour/retryEvery))
	assert.WithinDuration(t, s.backAt, s.calls[len(s.calls)-1], 0)
	assert.Equal(t, cashier.TransferDone, s.row.Status)
}

func TestRetrySignalsThatComeTogetherMakeOneCallAtOnce(t *testing.T) {
	s := newStuckTransfer(time.Second)
	asked := s.Now().Add(time.Minute)
	s.RegisterDelayedCallback(func() {
		s.SignalWorkflowSkippingWorkflowTask(workflows.RetrySignal, "any input")
		s.SignalWorkflow(workflows.RetrySignal, nil)
	}, time.Minute)
	s.finish(t)
	require.Len(t, s.calls, 1)
	assert.WithinDuration(t, asked, s.calls[0], 0)
}

func TestWakeMakesNoCallThatIsNotDue(t *testing.T) {
	s := newStuckTransfer(time.Second)
	due := *s.row.NextTryAt
	s.RegisterDelayedCallback(func() { s.SignalWorkflow(workflows.WakeSignal, nil) }, time.Minute)
	s.finish(t)
	require.Len(t, s.calls, 1)
	assert.WithinDuration(t, due, s.calls[0], 0)
}

func TestResolveOutranksARetryThatCameWithItAndEachResolveIsAnswered(t *testing.T) {
	s := newStuckTransfer(time.Hour)
	s.RegisterDelayedCallback(func() {
		s.SignalWorkflowSkippingWorkflowTask(workflows.RetrySignal, nil)
		s.SignalWorkflowSkippingWorkflowTask(workflows.ResolveSignal, "first")
		s.SignalWorkflow(workflows.ResolveSignal, "second")
	}, time.Minute)
	s.finish(t)
	assert.Empty(t, s.calls)
	assert.Equal(t, []string{`"first"`, `"second"`}, s.orders)
}

func TestResolveThatComesAsTheRunIsAboutToContinueIsNotLost(t *testing.T) {
	s := newStuckTransfer(time.Hour)
	s.RegisterDelayedCallback(func() {
		s.SetCurrentHistoryLength(1000)
		s.SignalWorkflowSkippingWorkflowTask(workflows.ResolveSignal, "first")
		s.SignalWorkflow(workflows.ResolveSignal, "second")
	}, time.Minute)
	assert.Equal(t, 1, s.finish(t))
	assert.Len(t, s.orders, 2)
}

func TestResolveOutlastsMostOfADayWithoutMySQL(t *testing.T) {
	env := newEnvironment()
	mended, booked := env.Now().Add(20*time.Hour), false
	env.OnActivity(steps.ListUsableAttributes, mock.Anything, mock.Anything).Return([]string{}, nil)
	env.OnActivity(steps.ResolveTransfer, mock.Anything, mock.Anything).Return(func(context.Context, cashier.Order) (cashier.Receipt, error) {
		if booked = env.Now().After(mended); !booked {
			// A long pause between a step's own tries spares the test thousands of them.
			return cashier.Receipt{}, temporal.NewApplicationErrorWithOptions("MySQL is down", "", temporal.ApplicationErrorOptions{NextRetryDelay: time.Hour})
		}
		return cashier.Receipt{Transfer: cashier.Transfer{Status: cashier.TransferDone}}, nil
	})
	env.RegisterDelayedCallback(func() { env.SignalWorkflow(workflows.ResolveSignal, nil) }, time.Minute)
	env.ExecuteWorkflow(workflows.TransferRetry, cashier.Transfer{ID: "t", Status: cashier.TransferSent, NextTryAt: new(env.Now().Add(time.Hour))})
	require.NoError(t, env.GetWorkflowError())
	assert.True(t, booked)
}
