package workflows_test

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/activities"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

var (
	steps      *activities.Activities
	errFailing = errors.New("the step fails")
)

// woken is a run that gets a wake every 2 s, as from the sweeper or a player who keeps connecting.
type woken struct {
	*testsuite.TestWorkflowEnvironment
	wakes int
}

func newEnvironment() *testsuite.TestWorkflowEnvironment {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	env.RegisterActivity(&activities.Activities{})
	return env
}

func newWoken() *woken {
	w := &woken{TestWorkflowEnvironment: newEnvironment()}
	w.OnActivity(steps.ListUsableAttributes, mock.Anything, mock.Anything).Return([]string{}, nil).Maybe()
	var wake func()
	wake = func() {
		if w.wakes++; w.wakes > 1000 {
			w.CancelWorkflow()
			return
		}
		w.SetCurrentHistoryLength(w.wakes) // At the least. This environment keeps no history.
		w.SignalWorkflow(workflows.WakeSignal, nil)
		w.RegisterDelayedCallback(wake, 2*time.Second)
	}
	w.RegisterDelayedCallback(wake, 2*time.Second)
	return w
}

func (w *woken) requireContinuedAsNew(t *testing.T) *workflow.ContinueAsNewError {
	t.Helper()
	var continued *workflow.ContinueAsNewError
	require.ErrorAs(t, w.GetWorkflowError(), &continued, "after %d signals", w.wakes)
	return continued
}

func TestStageThatKeepsFailingContinuesAsNewAfterFewSignals(t *testing.T) {
	for name, run := range map[string]func(*woken){
		"OpenTournament":  func(w *woken) { w.ExecuteWorkflow(workflows.Tournament, tournament.ID(1)) },
		"CloseDay":        func(w *woken) { w.ExecuteWorkflow(workflows.FreezeBoards, board.DayID(1)) },
		"AttemptDelivery": func(w *woken) { w.ExecuteWorkflow(workflows.DeliverAward, luckydraw.AwardID(1)) },
	} {
		w := newWoken()
		w.OnActivity(name, mock.Anything, mock.Anything).Return(time.Duration(0), errFailing)
		run(w)
		assert.NotNil(t, w.requireContinuedAsNew(t).Input)
		assert.Less(t, w.wakes, 300, name)
	}
}

func TestStageIsTakenAgainOnceItStopsFailing(t *testing.T) {
	w := newWoken()
	mended := w.Now().Add(3 * time.Minute)
	delivered := false
	w.OnActivity(steps.AttemptDelivery, mock.Anything, mock.Anything).Return(func(context.Context, luckydraw.AwardID) (time.Duration, error) {
		if delivered = w.Now().After(mended); !delivered {
			return 0, errFailing
		}
		return 0, nil
	})
	w.ExecuteWorkflow(workflows.DeliverAward, luckydraw.AwardID(1))
	require.NoError(t, w.GetWorkflowError())
	assert.True(t, delivered)
}

func failingTransfer(w *woken) cashier.Transfer {
	w.OnActivity(steps.AttemptTransfer, mock.Anything, mock.Anything).Return(cashier.Transfer{}, errFailing)
	return cashier.Transfer{ID: "t", Status: cashier.TransferSent, NextTryAt: new(w.Now().Add(time.Hour))}
}

func TestTransferWhoseStepKeepsFailingContinuesAsNewAndStaysDue(t *testing.T) {
	w := newWoken()
	w.ExecuteWorkflow(workflows.TransferRetry, failingTransfer(w))
	var next cashier.Transfer
	require.NoError(t, converter.GetDefaultDataConverter().FromPayloads(w.requireContinuedAsNew(t).Input, &next))
	assert.Less(t, w.wakes, 300)
	assert.EqualValues(t, "t", next.ID)
	assert.False(t, next.NextTryAt.After(w.Now()))
}

func TestResolveIsBookedWhileAttemptsKeepFailing(t *testing.T) {
	w := newWoken()
	transfer := failingTransfer(w)
	w.OnActivity(steps.ResolveTransfer, mock.Anything, mock.Anything).Return(cashier.Receipt{Transfer: cashier.Transfer{Status: cashier.TransferDone}}, nil).Once()
	w.RegisterDelayedCallback(func() { w.SignalWorkflow(workflows.ResolveSignal, struct{}{}) }, 10*time.Second)
	w.ExecuteWorkflow(workflows.TransferRetry, transfer)
	require.NoError(t, w.GetWorkflowError())
	w.AssertExpectations(t)
}

func TestRetrySignalOutlivesAFailingStepAndALongHistory(t *testing.T) {
	w := newWoken()
	transfer, mended := failingTransfer(w), w.Now().Add(10*time.Minute)
	w.OnActivity(steps.ForceTransfer, mock.Anything, mock.Anything).Return(func(context.Context, cashier.Transfer) (cashier.Transfer, error) {
		if w.Now().Before(mended) {
			return cashier.Transfer{}, errFailing
		}
		return cashier.Transfer{Status: cashier.TransferDone}, nil
	})
	w.RegisterDelayedCallback(func() { w.SignalWorkflow(workflows.RetrySignal, nil) }, 5*time.Minute)
	w.ExecuteWorkflow(workflows.TransferRetry, transfer)
	require.NoError(t, w.GetWorkflowError())
	assert.Greater(t, w.wakes, 200)
}
