package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// The reasons for which Post refuses.
var (
	ErrOverdrawn = errors.New("the balance would fall below zero")
	ErrTooLarge  = errors.New("the balance would pass its limit")
	ErrWrongSign = errors.New("the amount and its subject have different signs")
)

// Wallet is a player's balance, locked for the length of one transaction. That
// lock also orders the player's sessions, transfers and rounds.
type Wallet struct {
	Player ids.Player
	// Now is MySQL's time when the lock was asked for. Every stored time and
	// deadline uses this one clock, so the servers' clocks need not agree.
	Now time.Time

	demo    bool
	balance money.Amount
	tally
	posted               []posting
	changed, debtChanged bool
}

type posting struct {
	Entry
	session      ids.Session
	balanceAfter money.Amount
}

// Create gives a player an empty wallet unless they have one.
func Create(tx *db.Tx, player ids.Player) {
	tx.Write(`INSERT INTO wallet (uid) VALUES (?) ON DUPLICATE KEY UPDATE uid = uid`, player)
}

// Lock waits for one player's wallet.
func Lock(ctx context.Context, tx *db.Tx, player ids.Player) (*Wallet, error) {
	wallets, err := LockAll(ctx, tx, []ids.Player{player})
	if err != nil {
		return nil, err
	}
	if wallets[player] == nil {
		return nil, fmt.Errorf("player %d has no wallet", player)
	}
	return wallets[player], nil
}

// LockAll waits for the wallets of one or more players.
func LockAll(ctx context.Context, tx *db.Tx, players []ids.Player) (map[ids.Player]*Wallet, error) {
	return Wait.lock(ctx, tx, players)
}

// LockFree is LockAll without the waiting: it leaves out the wallets that are in use.
func LockFree(ctx context.Context, tx *db.Tx, players []ids.Player) (map[ids.Player]*Wallet, error) {
	return Skip.lock(ctx, tx, players)
}

// Locking is what to do about a wallet that is in use.
type Locking string

// The ways to lock.
const (
	Wait Locking = "FOR UPDATE"
	Skip Locking = "FOR UPDATE SKIP LOCKED"
)

// Read locks wallets when a transaction sends it, and hands each to got.
func (how Locking) Read(players []ids.Player, got func(*Wallet)) db.Read {
	list, args := db.List(players)
	// Lowest key first, so two groups cannot deadlock.
	return db.NewRead(
		func(w *Wallet) []any {
			return []any{&w.Player, &w.Now, &w.balance, &w.playNet, &w.midnightNet, &w.lastBet, &w.rebate, &w.debt, &w.demo}
		},
		func(w *Wallet) error { got(w); return nil }, `
		SELECT uid, NOW(6), balance, play_net, IF(day < CURDATE(), play_net, midnight_net), last_bet_at, rebate_owed, debt, demo
		FROM wallet FORCE INDEX (PRIMARY) WHERE uid IN `+list+` ORDER BY uid `+string(how), args...)
}

func (how Locking) lock(ctx context.Context, tx *db.Tx, players []ids.Player) (map[ids.Player]*Wallet, error) {
	wallets := make(map[ids.Player]*Wallet, len(players))
	if err := db.Together(ctx, tx, how.Read(players, func(w *Wallet) { wallets[w.Player] = w })); err != nil {
		return nil, fmt.Errorf("lock wallets: %w", err)
	}
	return wallets, nil
}

// Balance returns the balance after everything posted so far.
func (w *Wallet) Balance() money.Amount { return w.balance }

// Post applies all of the entries or none, in memory; Write stores them. An
// entry of zero leaves no trace.
func (w *Wallet) Post(session ids.Session, entries ...Entry) error {
	balance, posted, counted := w.balance, w.posted, w.tally
	for _, e := range entries {
		if e.Amount == 0 {
			continue
		}
		if w.demo && !e.Subject.IsPlay() {
			return ErrPlayMoney
		}
		if err := check(balance, e); err != nil {
			return fmt.Errorf("post %d under subject %d for player %d: %w", e.Amount, e.Subject, w.Player, err)
		}
		balance += e.Amount
		posted = append(posted, posting{e, session, balance})
		counted.count(e, w.Now)
	}
	w.balance, w.posted, w.tally = balance, posted, counted
	return nil
}

func check(balance money.Amount, e Entry) error {
	switch {
	case (e.Amount > 0) != (e.Subject > 0):
		return ErrWrongSign
	case e.Amount < -balance:
		return ErrOverdrawn
	case e.Amount > money.Max-balance:
		return ErrTooLarge
	}
	return nil
}
