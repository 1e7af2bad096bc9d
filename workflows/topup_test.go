package workflows_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

func TestTopUpThatWaitedForADepositIsStartedAsThatFinishes(t *testing.T) {
	for name, run := range map[string]func(workflow.Context, cashier.Transfer) error{"at once": workflows.Credit, "after retries": workflows.TransferRetry} {
		env := newEnvironment()
		workflows.Register(env)
		first := cashier.Transfer{ID: "first", Kind: cashier.Deposit, Status: cashier.TransferSent, NextTryAt: new(env.Now())}
		done := cashier.Transfer{ID: "first", Status: cashier.TransferDone, Next: &cashier.Transfer{ID: "second"}}
		env.OnActivity(steps.AttemptTransfer, mock.Anything, mock.MatchedBy(func(t cashier.Transfer) bool { return t.ID == first.ID })).Return(done, nil)
		env.OnActivity(steps.AttemptTransfer, mock.Anything, mock.Anything).Return(cashier.Transfer{Status: cashier.TransferDone}, nil)
		env.OnActivity(steps.ListUsableAttributes, mock.Anything, mock.Anything).Return([]string{}, nil)
		var started []string
		env.SetOnChildWorkflowStartedListener(func(info *workflow.Info, _ workflow.Context, _ converter.EncodedValues) {
			started = append(started, info.WorkflowExecution.ID)
		})
		env.ExecuteWorkflow(run, first)
		require.NoError(t, env.GetWorkflowError(), name)
		assert.Equal(t, []string{workflows.CreditID("second")}, started, name)
	}
}
