package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
)

// FreezeBoardsID is the id of a day's FreezeBoards workflow.
func FreezeBoardsID(id ids.BoardDay) string { return fmt.Sprintf("boards-%d", id) }

// FreezeBoards makes a day's four boards final, together.
func FreezeBoards(ctx workflow.Context, id ids.BoardDay) error {
	return runStages(ctx, FreezeBoards, id,
		steps.CloseDay,
		steps.VerifyResults,
		steps.FreezeDay,
	)
}
