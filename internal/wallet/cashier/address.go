package cashier

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// send notes that a wallet may hear of the transfer, unless one may have already.
func (t *Transfer) send(to merchant.Wallet) {
	if t.WalletURL = to.At(t.WalletURL).URL; t.Status == TransferNew {
		t.Status = TransferSent
	}
}

// SentElsewhere reports whether the transfer was sent to another address than the wallet has now.
func (t Transfer) SentElsewhere(w merchant.Wallet) bool {
	return t.WalletURL != "" && t.WalletURL != w.URL
}

// AtEarlierAddresses returns the transfers that wait for an address which their merchant no longer has. An address can come several times.
func AtEarlierAddresses(ctx context.Context, r db.Reader) ([]walletcall.Unfinished, error) {
	const elsewhere = ` STRAIGHT_JOIN merchant m ON m.id = t.merchant_id WHERE t.wallet_url NOT IN ('', m.wallet_url) AND `
	all, err := db.All(ctx, r, func(u *walletcall.Unfinished) []any {
		return []any{&u.Merchant, &u.URL, &u.Transfers, db.JSON(&u.Owed), &u.Amount, &u.Unconfirmed}
	}, `
		SELECT t.merchant_id, t.wallet_url, COUNT(*), JSON_OBJECT(t.currency, LEAST(SUM(amount * (kind <> 'bet')), ?)),
			LEAST(SUM(amount * (kind <> 'bet' AND t.currency = m.currency)), ?), 0
		FROM transfer t FORCE INDEX (transfer_due)`+elsewhere+`next_try_at IS NOT NULL GROUP BY 1, 2, t.currency
		UNION ALL
		SELECT t.merchant_id, t.wallet_url, 0, JSON_OBJECT(), 0, COUNT(*)
		FROM transfer t FORCE INDEX (transfer_unconfirmed)`+elsewhere+`confirm_at IS NOT NULL GROUP BY 1, 2`, money.Max, money.Max)
	if err != nil {
		return nil, fmt.Errorf("count the transfers at earlier addresses: %w", err)
	}
	return all, nil
}

// MoveTransfers has the oldest unfinished transfers of an address go on at another, at once, and returns them.
func MoveTransfers(ctx context.Context, tx *db.Tx, m walletcall.Move) ([]Transfer, error) {
	const sentThere = `next_try_at IS NOT NULL AND merchant_id = ? AND wallet_url = ?`
	found, err := db.All(ctx, tx, transferFields,
		selectTransfer+`FORCE INDEX (transfer_due) WHERE `+sentThere+` ORDER BY created_at LIMIT ?`, m.From.Merchant, m.From.URL, walletcall.MaxMoved)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	var players []ids.Player
	var transfers []ids.Transfer
	for _, t := range found {
		players, transfers = append(players, t.Player), append(transfers, t.ID)
	}
	if _, err := ledger.LockAll(ctx, tx, players); err != nil {
		return nil, err
	}
	// Some may have finished before their locks were ours.
	list, args := db.List(transfers)
	tx.Write(`UPDATE transfer FORCE INDEX (PRIMARY) SET wallet_url = ?, moved_by = ?, next_try_at = NOW(6) WHERE id IN `+list+` AND `+sentThere,
		slices.Concat([]any{m.To, m.Request}, args, []any{m.From.Merchant, m.From.URL})...)
	moved, err := db.All(ctx, tx, transferFields, selectTransfer+`FORCE INDEX (PRIMARY) WHERE id IN `+list+` AND moved_by = ?`, append(args, m.Request)...)
	type logged struct {
		URL     string `json:"walletUrl"`
		Request int64  `json:"request,omitzero"`
	}
	for i := 0; err == nil && i < len(moved); i++ {
		err = auditlog.Append(tx, m.By, auditlog.Moved, string(moved[i].ID), logged{URL: m.From.URL}, logged{m.To, m.Request})
	}
	return moved, err
}

// noteBookedElsewhere logs an answer from the address that a transfer has been moved from.
// Unless the two wallets share their books, that is the only sign that both may have booked it.
func (l locked) noteBookedElsewhere(asked Transfer, answer merchant.Answer) error {
	by := auditlog.Author{By: fmt.Sprint("merchant ", asked.Merchant), Reason: "the earlier address answered done after the transfer was moved"}
	return auditlog.Append(l.tx, by, auditlog.BookedElsewhere, string(asked.ID), auditlog.Nothing, struct {
		URL    string       `json:"walletUrl"`
		Amount money.Amount `json:"amount"`
	}{asked.WalletURL, answer.Amount})
}
