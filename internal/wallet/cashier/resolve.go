package cashier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// MaxResolutionBytes bounds an Order's JSON.
const MaxResolutionBytes = 8 << 10

// Order asks for a transfer to be resolved.
type Order struct {
	Transfer Transfer `json:"transfer"`
	// JSON is a resolution as the operator typed it.
	JSON string `json:"json"`
}

// Check refuses an order that is wrong whatever has happened since its transfer was read.
func (o Order) Check() error {
	r, err := ReadResolution(o.JSON)
	if o.Transfer.Status == TransferNew {
		o.Transfer.Status = TransferSent
	}
	return cmp.Or(err, r.Booking.Check(o.Transfer))
}

// Booking is an outcome that the merchant has booked under a transfer's id.
type Booking struct {
	Outcome merchant.Status `json:"outcome"`
	Amount  *money.Amount   `json:"amount"`
	TxID    wire.ID         `json:"merchant_tx_id"`
}

// Resolution is a Booking on an operator's word.
type Resolution struct {
	auditlog.Author
	Booking
}

// Receipt says what came of an Order.
type Receipt struct {
	Transfer Transfer `json:"transfer"`
	// Note begins with "resolved", "refused" or "waiting". After a refusal nothing has changed.
	Note string `json:"note"`
}

// Refused reports whether the order came to nothing.
func (r Receipt) Refused() bool { return strings.HasPrefix(r.Note, "refused") }

// Resolve books an operator's resolution as if it were the merchant's answer,
// and logs it in the same transaction. The merchant is asked again later; see ConfirmResolved.
func (c *Cashier) Resolve(ctx context.Context, order Order) (receipt Receipt, err error) {
	receipt.Transfer, err = c.withTransfer(ctx, order.Transfer, func(ctx context.Context, l locked, t *Transfer) error {
		receipt.Note, err = l.execute(ctx, t, order.JSON)
		return err
	})
	if err != nil {
		return Receipt{}, fmt.Errorf("resolve transfer %s: %w", order.Transfer.ID, err)
	}
	c.Log.Warn("resolve signal", zap.String("transfer", string(order.Transfer.ID)), zap.String("result", receipt.Note))
	return receipt, nil
}

// ResolveIn is Resolve within the caller's transaction, which must hold no wallet yet.
func (c *Cashier) ResolveIn(ctx context.Context, tx *db.Tx, by auditlog.Author, t Transfer, booking Booking) error {
	wallet, err := ledger.Lock(ctx, tx, t.Player)
	if err != nil {
		return err
	}
	if t, err = db.One(ctx, tx, transferFields, selectTransfer+`WHERE id = ? FOR UPDATE`, t.ID); err != nil {
		return err
	}
	if err := booking.Check(t); err != nil {
		return err
	}
	l, err := c.readLocked(ctx, tx, wallet)
	if err != nil {
		return err
	}
	if err := l.checkNoRestore(); err != nil {
		return refusal.Conflict.Wrap(err)
	}
	if err := l.resolve(ctx, &t, Resolution{by, booking}); err != nil {
		return err
	}
	ledger.Write(tx, wallet)
	return nil
}

// Check refuses a Booking that cannot be the outcome of the transfer as it stands.
func (b Booking) Check(t Transfer) error {
	if t.Finished() {
		return refusal.Conflict.Errorf("the transfer is already %s", t.Status)
	}
	return refusal.Invalid.Wrap(b.fits(t))
}

func (l locked) execute(ctx context.Context, t *Transfer, text string) (note string, err error) {
	if t.Finished() {
		note = fmt.Sprintf("refused: the transfer is already %s", t.Status)
		earlier, found, err := auditlog.Find(ctx, l.tx, auditlog.Resolved, string(t.ID))
		if found {
			note += fmt.Sprintf(", as %s resolved it", earlier.By)
		}
		return note, err
	}
	r, objection := ReadResolution(text)
	if objection = cmp.Or(objection, r.fits(*t), l.checkNoRestore()); objection == nil {
		return r.Note(), l.resolve(ctx, t, r)
	}
	return fmt.Sprint("refused: ", objection), nil
}

func (l locked) checkNoRestore() error {
	if l.account.awaited == catalog.Books {
		return errors.New("a restore is waiting for this merchant's books, which will say how the transfer ended")
	}
	return nil
}

func (l locked) resolve(ctx context.Context, t *Transfer, r Resolution) error {
	before := *t
	answer := merchant.Answer{Status: r.Outcome, TxID: string(r.TxID), Reason: "resolved by hand"} // The merchant reads this.
	if r.Amount != nil {
		answer.Amount = *r.Amount
	}
	if err := l.finish(ctx, t, answer); err != nil {
		return err
	}
	if !l.account.erased { // Their merchant has never heard of it.
		l.confirmAt(t, new(l.Now.Add(firstConfirmation)))
	}
	return auditlog.AppendOnce(l.tx, r.Author, auditlog.Resolved, string(t.ID), before, *t)
}

// Note is that of the Receipt for a Resolution that has been booked.
func (r Resolution) Note() string { return fmt.Sprintf("resolved as %s by %s", r.Outcome, r.By) }

// ReadResolution reads the JSON of an Order.
func ReadResolution(text string) (r Resolution, err error) {
	if len(text) > MaxResolutionBytes {
		return r, fmt.Errorf("the signal is too large: the limit is %d bytes", MaxResolutionBytes)
	}
	if text == "" {
		return r, errors.New("the signal needs JSON: {by, reason, outcome, amount, merchant_tx_id}")
	}
	if r, err = wire.DecodeExact[Resolution]([]byte(text)); err != nil {
		return r, err
	}
	return r, r.Author.Check()
}

func (b Booking) fits(t Transfer) error {
	switch {
	case t.Kind == Bet:
		return errors.New("a bet is never resolved by hand: retry it, and it is rolled back")
	case b.Outcome != merchant.Done && b.Outcome != merchant.Rejected:
		return fmt.Errorf("outcome must be %q or %q", merchant.Done, merchant.Rejected)
	case b.Outcome == merchant.Rejected && t.Kind != Deposit:
		return errors.New("this money is owed to the player, so it resolves only as done")
	case b.Outcome == merchant.Rejected && b.Amount != nil && *b.Amount != 0:
		return errors.New("a rejected debit moved no money, so it has no amount")
	case b.Outcome == merchant.Rejected:
		return nil
	case t.Kind == Deposit && t.Status == TransferNew:
		return errors.New("this debit was never sent, so the merchant cannot have booked it")
	case b.Amount == nil:
		return errors.New("amount is missing")
	case *b.Amount < 0 || *b.Amount > money.Max:
		return fmt.Errorf("amount must be 0 to %d", money.Max)
	case t.Kind != Deposit && *b.Amount != t.Amount:
		return fmt.Errorf("amount must be the %d that is owed, not %d", t.Amount, *b.Amount)
	}
	return wire.CheckLength("merchant_tx_id", b.TxID, 0, walletcall.MaxNoteLength)
}
