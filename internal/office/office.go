// Package office is the work of the back office that spans the other packages:
// what needs a second person, and what staff look up.
//
// It is safe because a request is carried out in the transaction that marks it
// done, under the lock of its row; and MySQL refuses one that its asker approves.
package office

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const signalTimeout = 3 * time.Second

// Workflows reaches those that carry transfers.
type Workflows interface {
	cashier.CashoutStarter
	// Retry has a transfer tried now, and Wake has its workflow read it again.
	Retry(ctx context.Context, t cashier.Transfer) error
	Wake(ctx context.Context, t cashier.Transfer) error
}

// Office does that work. Set its fields before use.
type Office struct {
	DB        *db.DB
	Catalog   *catalog.Catalog
	Cashier   *cashier.Cashier
	Workflows Workflows
	Features  feature.Feature
	Log       *zap.Logger
	// ApprovalLimit is the most that one person moves alone: in a resolution, or by one kind of request for one player in a day.
	// It is given in the deployment's first currency, and follows the scale of each other.
	ApprovalLimit money.Amount
}

// aboveLimit reports whether an amount is more than one person moves alone.
func (o *Office) aboveLimit(ctx context.Context, r db.Reader, amount money.Amount, currency string) (bool, error) {
	return feature.Gains{currency: amount}.Above(ctx, r, o.ApprovalLimit)
}

// Retry has an unfinished transfer tried now, even past an open breaker.
func (o *Office) Retry(ctx context.Context, by auditlog.Author, id ids.Transfer) error {
	t, err := o.Cashier.Transfer(ctx, id)
	if err != nil {
		return err
	}
	if t.Finished() {
		return refusal.Conflict.Errorf("the transfer is already %s", t.Status)
	}
	// The line comes first: a signal whose reply is lost has still been sent.
	err = o.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		return auditlog.Append(tx, by, auditlog.Retried, string(t.ID), t, t)
	})
	if err != nil {
		return fmt.Errorf("log a retry: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, signalTimeout)
	defer cancel()
	return o.Workflows.Retry(ctx, t)
}

// wake has the workflows of transfers read them again now. Otherwise each does at its next try.
func (o *Office) wake(ctx context.Context, transfers ...cashier.Transfer) {
	for _, t := range transfers {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), signalTimeout)
		err := o.Workflows.Wake(ctx, t)
		if cancel(); err != nil {
			o.Log.Warn("workflow not woken", zap.String("transfer", string(t.ID)), zap.Error(err))
			return
		}
	}
}
