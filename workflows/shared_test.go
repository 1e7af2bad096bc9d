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
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/activities"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

func TestEachMemberOfASharedCashoutGoesItsOwnWay(t *testing.T) {
	const back, leftAgain, missing, stuck, parked = 1, 2, 3, 4, 5
	env := newEnvironment()
	workflows.Register(env)
	var sessions []cashier.SessionRef
	for id := range ids.Session(100) {
		sessions = append(sessions, cashier.SessionRef{ID: id})
	}
	env.OnActivity(steps.GraceLeft, mock.Anything, mock.Anything).Return(3*time.Second, nil).Once()
	env.OnActivity(steps.CloseIfGone, mock.Anything, mock.Anything).Return(func(_ context.Context, s cashier.SessionRef) (cashier.Absence, error) {
		switch s.ID {
		case back:
			return cashier.Absence{}, nil
		case leftAgain:
			return cashier.Absence{Wait: time.Second}, nil
		case missing:
			return cashier.Absence{}, temporal.NewNonRetryableApplicationError("no such session", activities.NoSuchRow, nil)
		}
		return cashier.Absence{Closed: true}, nil
	})
	env.OnActivity(steps.Disconnect, mock.Anything, mock.Anything).Return(struct{}{}, nil)
	env.OnActivity(steps.DrainWallet, mock.Anything, mock.Anything).Return(func(_ context.Context, s cashier.SessionRef) (cashier.Drained, error) {
		return cashier.Drained{Transfer: &cashier.Transfer{ID: ids.Transfer(fmt.Sprint(s.ID)), Session: s.ID}}, nil
	})
	env.OnActivity(steps.AttemptTransfer, mock.Anything, mock.Anything).Return(func(_ context.Context, t cashier.Transfer) (cashier.Transfer, error) {
		if t.Parked = t.Session == parked; !t.Parked && t.Session != stuck {
			t.Status = cashier.TransferDone
		}
		return t, nil
	}).Times(97)
	var handedOver []string
	env.OnWorkflow(workflows.Cashout, mock.Anything, mock.Anything).Return(nil)
	env.OnWorkflow(workflows.TransferRetry, mock.Anything, mock.Anything).Return(nil)
	env.SetOnChildWorkflowStartedListener(func(child *workflow.Info, _ workflow.Context, _ converter.EncodedValues) {
		handedOver = append(handedOver, child.WorkflowExecution.ID)
	})

	env.ExecuteWorkflow(workflows.Cashouts, sessions)
	require.ErrorContains(t, env.GetWorkflowError(), "no such session")
	env.AssertExpectations(t)
	assert.ElementsMatch(t, []string{"cashout-2", "transfer-4"}, handedOver)
}
