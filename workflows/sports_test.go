package workflows_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/workflows"
)

func TestALiveBetSleepsOutItsDelayAndIsShownToNobody(t *testing.T) {
	env := newEnvironment()
	began := env.Now()
	env.OnActivity(steps.AttemptBet, mock.Anything, bet.ID(7)).Return(bet.Progress{Placement: bet.Pending, WaitMs: 5000}, nil).Once()
	env.OnActivity(steps.AttemptBet, mock.Anything, bet.ID(7)).Return(bet.Progress{Placement: bet.Accepted}, nil).Once()
	env.OnUpsertMemo(mock.Anything).Return(errFailing).Maybe()
	env.ExecuteWorkflow(workflows.DecideBet, bet.ID(7))
	require.NoError(t, env.GetWorkflowError())
	assert.Equal(t, 5*time.Second, env.Now().Sub(began).Round(time.Second))
	env.AssertExpectations(t)
}

func TestARetrySignalCallsTheProviderBeforeItsTime(t *testing.T) {
	env := newEnvironment()
	began := env.Now()
	env.OnActivity(steps.AttemptBet, mock.Anything, mock.Anything).Return(bet.Progress{Placement: bet.Pending, WaitMs: 30_000}, nil).Once()
	env.OnActivity(steps.ForceBet, mock.Anything, mock.Anything).Return(bet.Progress{Placement: bet.Rejected}, nil).Once()
	env.RegisterDelayedCallback(func() { env.SignalWorkflow(workflows.RetrySignal, nil) }, time.Second)
	env.ExecuteWorkflow(workflows.DecideBet, bet.ID(7))
	require.NoError(t, env.GetWorkflowError())
	assert.Equal(t, time.Second, env.Now().Sub(began).Round(time.Second))
}

func TestABetThatStaysPendingOrFailingContinuesAsNew(t *testing.T) {
	for _, failure := range []error{nil, errFailing} {
		env := newWoken()
		env.OnActivity(steps.AttemptBet, mock.Anything, mock.Anything).Return(func(context.Context, bet.ID) (bet.Progress, error) {
			return bet.Progress{Placement: bet.Pending, WaitMs: 30_000, Late: true}, failure
		})
		env.ExecuteWorkflow(workflows.DecideBet, bet.ID(7))
		assert.True(t, workflow.IsContinueAsNewError(env.GetWorkflowError()), "%v", env.GetWorkflowError())
	}
}
