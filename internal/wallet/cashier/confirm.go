package cashier

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

const (
	firstConfirmation = time.Minute
	confirmEvery      = time.Hour
	confirmFor        = 7 * 24 * time.Hour
	confirmAtOnce     = 16
)

// ConfirmResolved asks merchants about the transfers that were resolved by hand,
// until each gives a clear answer or a week has passed. It only queries, and moves no money.
func (c *Cashier) ConfirmResolved(ctx context.Context) error {
	due, err := db.All(ctx, c.DB, transferFields,
		selectTransfer+`FORCE INDEX (transfer_unconfirmed) WHERE confirm_at < NOW(6) ORDER BY confirm_at LIMIT ?`, confirmAtOnce)
	if err != nil {
		return fmt.Errorf("find resolved transfers: %w", err)
	}
	errs := make([]error, len(due))
	var asking sync.WaitGroup
	for i, t := range due {
		asking.Go(func() { errs[i] = c.confirm(ctx, t) })
	}
	asking.Wait()
	return errors.Join(errs...)
}

func (c *Cashier) confirm(ctx context.Context, t Transfer) error {
	answer, answered, err := c.query(ctx, t)
	if err != nil {
		return err
	}
	_, err = c.withTransfer(ctx, t, func(ctx context.Context, l locked, t *Transfer) error {
		// A debit that is not found may still land, so that does not confirm its rejection.
		if answered && (answer.Status != merchant.NotFound || t.Status == TransferDone) {
			return l.compare(ctx, t, answer)
		}
		l.tx.Write(`UPDATE transfer SET confirm_at = IF(finished_at > ?, ?, NULL) WHERE id = ?`, l.Now.Add(-confirmFor), l.Now.Add(confirmEvery), t.ID)
		return nil
	})
	return err
}

func (c *Cashier) query(ctx context.Context, t Transfer) (answer merchant.Answer, answered bool, err error) {
	owner, err := c.Catalog.Merchant(ctx, t.Merchant)
	if err != nil || (!t.SentElsewhere(owner.Wallet) && c.Breaker.State(ctx, t.Merchant).Blocks()) {
		return answer, false, err
	}
	request := t.request().Query()
	request.Amount, request.Round = 0, 0 // Here another amount is an answer, not a doubt.
	answer, doubt := c.Calls.Client.Call(ctx, owner.Wallet.At(t.WalletURL), request)
	return answer, doubt == nil, nil
}

func (l locked) confirmAt(t *Transfer, at *time.Time) {
	l.tx.Write(`UPDATE transfer SET confirm_at = ? WHERE id = ?`, at, t.ID)
}

// compare holds a merchant's answer against a finished transfer. One that
// differs changes no money: it opens a Dispute, once, which raises an alert.
func (l locked) compare(ctx context.Context, t *Transfer, answer merchant.Answer) error {
	l.confirmAt(t, nil)
	if (answer.Status == merchant.Done) == (t.Status == TransferDone) && answer.Amount == t.Amount {
		return nil
	}
	if _, known, err := auditlog.Find(ctx, l.tx, auditlog.Contradicted, string(t.ID)); err != nil || known {
		return err
	}
	l.tx.Insert(`dispute (transfer_id, their_status, their_amount, created_at)`, t.ID, answer.Status, answer.Amount, l.Now)
	cause := fmt.Sprintf("we hold it %s with amount %d, and the merchant says %s with amount %d", t.Status, t.Amount, answer.Status, answer.Amount)
	l.tx.AfterCommit(func() {
		l.cashier.Log.Error("transfer contradicted", zap.String("transfer", string(t.ID)), zap.String("cause", cause))
	})
	return auditlog.AppendOnce(l.tx, auditlog.Author{By: fmt.Sprint("merchant ", t.Merchant), Reason: cause}, auditlog.Contradicted, string(t.ID), *t, struct {
		Status merchant.Status `json:"status"`
		Amount money.Amount    `json:"amount"`
		TxID   string          `json:"merchantTxId"`
	}{answer.Status, answer.Amount, wire.Clip(answer.TxID, walletcall.MaxNoteLength)})
}
