package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/promo/board"
)

// FreezeBoardsID is the id of a day's FreezeBoards workflow.
func FreezeBoardsID(id board.DayID) string { return board.Workflow.ID(int64(id)) }

// FreezeBoards makes a day's four boards final, together.
func FreezeBoards(ctx workflow.Context, id board.DayID) error {
	return runStages(ctx, FreezeBoards, id,
		steps.CloseDay,
		steps.VerifyResults,
		steps.FreezeDay,
	)
}
