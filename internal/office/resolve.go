package office

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Resolution books what a merchant says became of a transfer. It needs only MySQL.
type Resolution struct {
	Transfer ids.Transfer `json:"transferId"`
	cashier.Booking
	// Signalled says that it came through Temporal, where nothing checks the asker's name.
	Signalled bool `json:"signalled,omitzero"`
}

// Resolve asks for a Resolution.
func (o *Office) Resolve(ctx context.Context, by auditlog.Author, key string, r Resolution) (Request, error) {
	return o.submit(ctx, by, key, KindResolution, &r)
}

// ResolveSignalled is cashier.Resolve under the rules of the back office: what one
// operator may not resolve there becomes a request that waits. It is safe to repeat.
func (o *Office) ResolveSignalled(ctx context.Context, order cashier.Order) (receipt cashier.Receipt, err error) {
	if receipt.Note, err = o.takeSignal(ctx, order); err != nil {
		return receipt, err
	}
	o.Log.Warn("resolve signal", zap.String("transfer", string(order.Transfer.ID)), zap.String("result", receipt.Note))
	receipt.Transfer, err = o.Cashier.Reread(ctx, order.Transfer)
	return receipt, err
}

func (o *Office) takeSignal(ctx context.Context, order cashier.Order) (note string, _ error) {
	signal, objection := cashier.ReadResolution(order.JSON)
	if objection != nil {
		return fmt.Sprint("refused: ", objection), nil
	}
	key := fmt.Sprintf("signal:%.24x", sha256.Sum256([]byte(string(order.Transfer.ID)+order.JSON)))
	r, err := o.Resolve(ctx, signal.Author, key, Resolution{order.Transfer.ID, signal.Booking, true})
	if objection, refused := errors.AsType[refusal.Error](err); refused {
		return fmt.Sprint("refused: ", objection), nil
	}
	switch {
	case err != nil:
		return "", err
	case r.Status == Done:
		return signal.Note(), nil
	}
	return r.signalNote(), nil
}

// signalNote tells the sender of a signal why its request is not done.
func (r Request) signalNote() string {
	if r.Status == Waiting {
		return fmt.Sprintf("waiting: this needs a second person, so it became request %d in the back office", r.ID)
	}
	return fmt.Sprintf("refused: the same signal became request %d, which was %s: %s", r.ID, r.Status, r.Decided.Reason)
}

func (r *Resolution) validate(ctx context.Context, o *Office, tx *db.Tx, request Request) (bool, error) {
	// Or a deposit could be sent between this look and its being written off.
	if _, err := ledger.Lock(ctx, tx, request.Concerns.Player); err != nil {
		return false, err
	}
	t, err := cashier.LookUpTransfer(ctx, tx, r.Transfer)
	if err != nil {
		return false, err
	}
	if err := r.Check(t); err != nil {
		return false, err
	}
	// Only the merchant knows what a debit took, so one that was sent may be of any size, whatever amount is typed.
	if t.Kind == cashier.Deposit && t.Status != cashier.TransferNew {
		return true, nil
	}
	return o.aboveLimit(ctx, tx, t.Amount, t.Currency)
}

func (r *Resolution) execute(ctx context.Context, o *Office, tx *db.Tx, request Request) error {
	t, err := cashier.LookUpTransfer(ctx, tx, r.Transfer)
	if err != nil {
		return err
	}
	if !r.Signalled || request.Decided.By != "" { // Otherwise this is a step of that very workflow.
		tx.AfterCommit(func() { go o.wake(ctx, t) })
	}
	return o.Cashier.ResolveIn(ctx, tx, request.Asked, t, r.Booking)
}
