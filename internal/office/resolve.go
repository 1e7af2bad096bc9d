package office

import (
	"context"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/auditlog"
	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
)

// Resolution books what a merchant says became of a transfer. It needs only MySQL.
type Resolution struct {
	Transfer ids.Transfer `json:"transferId"`
	cashier.Booking
}

// Resolve asks for a Resolution.
func (o *Office) Resolve(ctx context.Context, by auditlog.Author, key string, r Resolution) (Request, error) {
	return o.submit(ctx, by, key, KindResolution, &r)
}

func (r *Resolution) vet(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	t, err := cashier.LookUpTransfer(ctx, tx, r.Transfer)
	if err != nil {
		return false, err
	}
	// Only the merchant knows what a debit took, so one that was sent may be of any size, whatever amount is typed.
	mayBeLarge := t.Kind == cashier.Deposit && t.Status != cashier.TransferNew
	return mayBeLarge || t.Amount > o.ApprovalLimit, r.Check(t)
}

func (r *Resolution) carryOut(ctx context.Context, o *Office, tx *db.Tx, request Request) error {
	t, err := cashier.LookUpTransfer(ctx, tx, r.Transfer)
	if err != nil {
		return err
	}
	tx.AfterCommit(func() { go o.wake(ctx, t) })
	return cashier.ResolveIn(ctx, tx, request.Asked, t, r.Booking)
}

// wake ends a resolved transfer's workflow now. Otherwise it ends at its next try.
func (o *Office) wake(ctx context.Context, t cashier.Transfer) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), signalTimeout)
	defer cancel()
	if err := o.Workflows.Wake(ctx, t); err != nil {
		o.Log.Warn("workflow not told of a resolution", zap.String("transfer", string(t.ID)), zap.Error(err))
	}
}
