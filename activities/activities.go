// Package activities is the steps that workflows take. Each is a thin call
// into the domain, and may be run again after it has finished.
//
// Histories record these methods' names and JSON, so both stay as they are.
package activities

import (
	"context"
	"errors"

	"go.temporal.io/sdk/temporal"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// NoSuchRow is the type of the error of a step whose row MySQL does not have, or has as it was earlier, as after a restore.
const NoSuchRow = "NoSuchRow"

// Activities holds what the steps need.
type Activities struct {
	Cashier *cashier.Cashier
	Dealer  *play.Dealer
	all.Features
	// Approvals, if set, holds a resolve signal to the back office's rule of a second person.
	Approvals *office.Office
	// Searchable reports whether Temporal has all of slotd's search attributes, and UsableAttributes names those that it has.
	Searchable       func(context.Context) bool
	UsableAttributes func(context.Context) []string
}

// result passes a step's result on, and marks the one error that trying again cannot mend.
func result[T any](value T, err error) (T, error) {
	if db.IsMissing(err) || errors.Is(err, promo.ErrOutOfTurn) {
		err = temporal.NewNonRetryableApplicationError(err.Error(), NoSuchRow, nil)
	}
	return value, err
}
