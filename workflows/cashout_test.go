package workflows_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

// cashout runs Cashout, for a player of whom each look finds the next absence. It returns what was done, and when.
func cashout(t *testing.T, stuck ids.Transfer, absences ...cashier.Absence) (done []string) {
	env := newEnvironment()
	workflows.Register(env)
	start := env.Now()
	note := func(what string) { done = append(done, fmt.Sprint(env.Now().Sub(start), " ", what)) }
	env.OnActivity(steps.CloseIfGone, mock.Anything, mock.Anything).Return(func(context.Context, cashier.SessionRef) (next cashier.Absence, _ error) {
		note("look")
		next, absences = absences[0], absences[1:]
		return next, nil
	})
	env.OnActivity(steps.Disconnect, mock.Anything, mock.Anything).Return(func(context.Context, cashier.SessionRef) (struct{}, error) {
		note("disconnect")
		return struct{}{}, nil
	})
	env.OnActivity(steps.DrainWallet, mock.Anything, mock.Anything).Return(func(context.Context, cashier.SessionRef) (cashier.Drained, error) {
		note("drain")
		return cashier.Drained{Transfer: &cashier.Transfer{ID: "balance"}, Rebate: &cashier.Transfer{ID: "rebate"}}, nil
	})
	env.OnActivity(steps.AttemptTransfer, mock.Anything, mock.Anything).Return(func(_ context.Context, transfer cashier.Transfer) (cashier.Transfer, error) {
		if note("send " + string(transfer.ID)); transfer.ID != stuck {
			transfer.Status = cashier.TransferDone
		}
		return transfer, nil
	})
	env.OnWorkflow(workflows.TransferRetry, mock.Anything, mock.Anything).Return(nil)
	var handedOver []string
	env.SetOnChildWorkflowStartedListener(func(child *workflow.Info, _ workflow.Context, _ converter.EncodedValues) {
		handedOver = append(handedOver, child.WorkflowExecution.ID)
	})
	env.ExecuteWorkflow(workflows.Cashout, cashier.SessionRef{ID: 1})
	require.NoError(t, env.GetWorkflowError())
	return append(done, handedOver...)
}

func TestCashoutWaitsOutEachAbsenceAndThenPays(t *testing.T) {
	assert.Equal(t, []string{"0s look", "3s look", "5s look", "5s disconnect", "5s drain", "5s send balance", "5s send rebate"},
		cashout(t, "", cashier.Absence{Wait: 3 * time.Second}, cashier.Absence{Wait: 2 * time.Second}, cashier.Absence{Closed: true}))
}

func TestCashoutLeavesAloneAPlayerWhoIsBack(t *testing.T) {
	assert.Equal(t, []string{"0s look", "3s look"}, cashout(t, "", cashier.Absence{Wait: 3 * time.Second}, cashier.Absence{}))
}

func TestStuckBalanceGetsItsOwnWorkflowAndHoldsUpNoRebate(t *testing.T) {
	assert.Equal(t, []string{"0s look", "0s disconnect", "0s drain", "0s send balance", "0s send rebate", "transfer-balance"},
		cashout(t, "balance", cashier.Absence{Closed: true}))
}

func TestCashoutOfAPlayerWhoComesAndGoesForEverContinuesAsNew(t *testing.T) {
	env := newEnvironment()
	env.OnActivity(steps.CloseIfGone, mock.Anything, mock.Anything).Return(cashier.Absence{Wait: time.Minute}, nil)
	env.RegisterDelayedCallback(func() { env.SetContinueAsNewSuggested(true) }, time.Hour)
	env.ExecuteWorkflow(workflows.Cashout, cashier.SessionRef{ID: 1})
	assert.True(t, workflow.IsContinueAsNewError(env.GetWorkflowError()))
}
