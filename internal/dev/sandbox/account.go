package sandbox

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"time"
)

const (
	// maxAmount is the largest integer that every JSON parser reads exactly.
	maxAmount int64 = 1<<53 - 1

	maxListedTransfers = 100
)

var (
	errUnknownPlayer = &refusal{http.StatusNotFound, "unknown_player", "no such player; a top-up creates one"}
	errBalanceLimit  = &refusal{http.StatusBadRequest, "balance_limit", fmt.Sprint("a balance cannot exceed ", maxAmount)}
)

// Account is a player's balance and latest transfers, as of one moment.
type Account struct {
	Player   string `json:"player"`
	Currency string `json:"currency"`
	Balance  int64  `json:"balance"`
	// Barred is why the player's bets are rejected, if they are.
	Barred    string     `json:"barred,omitempty"`
	Transfers []Transfer `json:"transfers"` // newest first, at most 100
}

// Transfer is a call in the merchant's books.
type Transfer struct {
	ReqID  string `json:"req_id"`
	Action string `json:"action"` // debit, credit, bet, win or rollback
	Status string `json:"status"` // done or rejected
	Amount int64  `json:"amount"`
	// Change is what it did to the balance. For a rollback of a bet that took nothing it is 0, whatever the Amount.
	Change int64     `json:"change"`
	At     time.Time `json:"at"`
}

// account is a player's row, read under its lock.
type account struct {
	exists   bool
	currency string
	balance  int64
}

func (a account) hasRoomFor(amount int64) bool { return amount <= maxAmount-a.balance }

// lockAccount makes everyone else who wants this player's balance wait for tx.
func (m *Merchant) lockAccount(ctx context.Context, tx *sql.Tx, player string) (account, error) {
	a := account{exists: true}
	err := tx.QueryRowContext(ctx, `SELECT balance FROM account WHERE player = ? FOR UPDATE`, player).Scan(&a.balance)
	if errors.Is(err, sql.ErrNoRows) {
		return account{}, nil
	}
	if err != nil {
		return account{}, fmt.Errorf("lock the account: %w", err)
	}
	a.currency, err = m.currencyOf(ctx, tx, player)
	return a, err
}

func (m *Merchant) currencyOf(ctx context.Context, tx *sql.Tx, player string) (string, error) {
	currency := m.config.Currency
	err := tx.QueryRowContext(ctx, `SELECT currency FROM account_currency WHERE player = ?`, player).Scan(&currency)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", fmt.Errorf("read the account's currency: %w", err)
	}
	return currency, nil
}

func setBalance(ctx context.Context, tx *sql.Tx, player string, balance int64) error {
	if _, err := tx.ExecContext(ctx, `UPDATE account SET balance = ? WHERE player = ?`, balance, player); err != nil {
		return fmt.Errorf("set the balance: %w", err)
	}
	return nil
}

// openAccount does nothing if the player has one.
func openAccount(ctx context.Context, tx *sql.Tx, player, currency string) error {
	result, err := tx.ExecContext(ctx, `INSERT INTO account (player, balance) VALUES (?, 0) ON DUPLICATE KEY UPDATE balance = balance`, player)
	if err != nil {
		return err
	}
	if added, err := result.RowsAffected(); err != nil || added == 0 || currency == "" {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO account_currency (player, currency) VALUES (?, ?)`, player, currency)
	return err
}

// topUp adds play money, creating the player if need be, and returns the balance.
func (m *Merchant) topUp(ctx context.Context, player, currency string, amount int64) (int64, error) {
	return inTx(ctx, m.db, func(tx *sql.Tx) (int64, error) {
		if err := openAccount(ctx, tx, player, currency); err != nil {
			return 0, fmt.Errorf("create the account: %w", err)
		}
		acct, err := m.lockAccount(ctx, tx, player)
		if err != nil {
			return 0, err
		}
		if currency != "" && currency != acct.currency {
			return 0, &refusal{http.StatusConflict, "other_currency", "this player's money is in " + acct.currency}
		}
		if !acct.hasRoomFor(amount) {
			return 0, errBalanceLimit
		}
		balance := acct.balance + amount
		return balance, setBalance(ctx, tx, player, balance)
	})
}

// readAccount takes the lock too, so that the transfers agree with the balance.
func (m *Merchant) readAccount(ctx context.Context, player string) (Account, error) {
	return inTx(ctx, m.db, func(tx *sql.Tx) (Account, error) {
		acct, err := m.lockAccount(ctx, tx, player)
		if err != nil {
			return Account{}, err
		}
		if !acct.exists {
			return Account{}, errUnknownPlayer
		}
		transfers, err := listTransfers(ctx, tx, player)
		if err != nil {
			return Account{}, fmt.Errorf("list transfers: %w", err)
		}
		barred, err := whyBarred(ctx, tx, player)
		return Account{Player: player, Currency: acct.currency, Balance: acct.balance, Barred: barred, Transfers: transfers}, err
	})
}

func listTransfers(ctx context.Context, tx *sql.Tx, player string) ([]Transfer, error) {
	rows, err := tx.QueryContext(ctx, `
		SELECT req_id, action, status, amount, reason, created_at
		FROM transfer WHERE player = ? ORDER BY id DESC LIMIT ?`, player, maxListedTransfers)
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	transfers := []Transfer{} // [] in JSON, not null
	for rows.Next() {
		var t Transfer
		var reason string
		if err := rows.Scan(&t.ReqID, &t.Action, &t.Status, &t.Amount, &reason, &t.At); err != nil {
			return nil, err
		}
		switch what := action(t.Action); {
		case what == actionDebit || what == actionBet:
			t.Change = -t.Amount
		case reason != nothingTaken:
			t.Change = t.Amount
		}
		transfers = append(transfers, t)
	}
	return transfers, rows.Err()
}
