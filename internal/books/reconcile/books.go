package reconcile

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Transfer is one of ours.
type Transfer struct {
	ID         ids.Transfer           `json:"-"`
	Kind       cashier.Kind           `json:"kind"`
	Status     cashier.TransferStatus `json:"status"`
	Amount     money.Amount           `json:"amount"`
	Currency   string                 `json:"currency"`
	Player     string                 `json:"player"`
	CreatedAt  time.Time              `json:"createdAt"`
	FinishedAt *time.Time             `json:"finishedAt"`
	// Bet is the one that a seamless wallet's win or rollback ends.
	Bet ids.Transfer `json:"betId,omitzero"`
	// Erased says that Player is an alias, which the merchant's rows do not have.
	Erased bool `json:"-"`
}

// word returns its kind as the merchant knows it.
func (t *Transfer) word() sheet.Word {
	if t.Kind == cashier.Refund {
		return sheet.Rollback
	}
	return sheet.Word(t.Kind)
}

const selectTransfer = `SELECT id, kind, status, amount, currency, merchant_uid, created_at, finished_at, bet_id,
	merchant_uid LIKE '` + catalog.AliasPrefix + `%' AND (SELECT erased_at FROM player FORCE INDEX (PRIMARY) WHERE uid = transfer.uid) IS NOT NULL FROM transfer `

func transferFields(t *Transfer) []any {
	return []any{&t.ID, &t.Kind, &t.Status, &t.Amount, &t.Currency, &t.Player, &t.CreatedAt, &t.FinishedAt, &t.Bet, &t.Erased}
}

// books reads one merchant's transfers. Another's never leave the database, so they cannot read otherwise than unknown ones.
type books struct {
	db       db.Reader
	merchant ids.Merchant
}

// named asks even if no id can be ours, since MySQL drops a snapshot that is silent for long.
func (b books) named(ctx context.Context, rows []*sheet.Row) (map[ids.Transfer]*Transfer, error) {
	wanted := []ids.Transfer{""}
	for _, row := range rows {
		if uuid.Validate(string(row.ID)) == nil {
			wanted = append(wanted, row.ID)
		}
	}
	found := make(map[ids.Transfer]*Transfer, len(wanted))
	list, args := db.List(wanted)
	err := db.Each(ctx, b.db, transferFields, func(t *Transfer) error {
		found[t.ID] = new(*t)
		return nil
	}, selectTransfer+`FORCE INDEX (PRIMARY) WHERE id IN `+list+` AND merchant_id = ?`, append(args, b.merchant)...)
	if err != nil {
		return nil, fmt.Errorf("read the file's transfers: %w", err)
	}
	return found, nil
}

// during visits the transfers that finished in a period, and those begun by its end that still have not.
// Going by the finish gives one that was stuck for days a period too, in which it is no longer in flight.
func (b books) during(ctx context.Context, from, to time.Time, visit func(*Transfer) error) error {
	err := db.Each(ctx, b.db, transferFields, func(t *Transfer) error { return visit(new(*t)) },
		selectTransfer+`FORCE INDEX (transfer_finished)
		WHERE merchant_id = ? AND (finished_at IS NULL OR (finished_at >= ? AND finished_at < ?)) AND created_at < ?
		ORDER BY finished_at`, b.merchant, from.UTC(), to.UTC(), to.UTC())
	if err != nil {
		return fmt.Errorf("read the period's transfers: %w", err)
	}
	return nil
}
