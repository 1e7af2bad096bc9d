package ledger

import (
	"context"
	"errors"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// ErrPlayMoney is why Post refuses a demo's wallet all but bets and wins: nothing real may enter or leave it.
var ErrPlayMoney = errors.New("a demo's wallet takes only bets and wins")

// LogTable names the table with the entries of real wallets, or of demos. The two have the same columns and indexes.
func LogTable(demo bool) string {
	if demo {
		return "demo_log"
	}
	return "wallet_log"
}

// CreateDemo gives a demo's player a wallet with play money in it.
func CreateDemo(ctx context.Context, tx *db.Tx, player ids.Player, balance money.Amount) error {
	tx.Write(`INSERT INTO wallet (uid, demo) VALUES (?, TRUE)`, player)
	w, err := Lock(ctx, tx, player)
	if err != nil {
		return err
	}
	w.balance, w.posted = balance, []posting{{Entry: Entry{Subject: Deposit, Cause: int64(player), Amount: balance}, balanceAfter: balance}}
	Write(tx, w)
	return nil
}

// TrimDemo deletes a demo's entries from before the given one.
func TrimDemo(tx *db.Tx, player ids.Player, entry int64) {
	tx.Write(`DELETE /*+ INDEX(demo_log wallet_log_player) */ FROM demo_log WHERE uid = ? AND id < ?`, player, entry)
}

// RemoveDemo deletes a demo's wallet and its entries. It cannot delete a real one.
func RemoveDemo(tx *db.Tx, player ids.Player) {
	tx.Write(`DELETE /*+ INDEX(demo_log wallet_log_player) */ FROM demo_log WHERE uid = ?`, player)
	tx.Write(`DELETE FROM wallet WHERE uid = ? AND demo`, player)
}
