package cashier

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// locked is a transaction that holds one player's wallet, with the facts as they were once it had the lock.
type locked struct {
	tx *db.Tx
	*ledger.Wallet
	cashier  *Cashier
	account  account
	open     *session  // Nil if the player has no open session.
	transfer *Transfer // The one that the step names, if there is such a row.
}

// account is what a step needs to know of its player and of the deployment.
type account struct {
	player      ids.Player
	merchant    ids.Merchant
	merchantUID string
	tokenEpoch  int
	currency    string
	frozen      bool
	erased      bool
	held        bool // By walletcall.SetHold, or by a restore.
	awaited     catalog.Awaited
}

// lockedPlayers has an entry for each player of a group. One without a wallet is not to be trusted.
type lockedPlayers map[ids.Player]*locked

// lockPlayers locks the steps' wallets and then reads their facts, in one round trip.
func (c *Cashier) lockPlayers(ctx context.Context, tx *db.Tx, steps []*step, how ledger.Locking) (lockedPlayers, error) {
	all := make(lockedPlayers, len(steps))
	var players []ids.Player
	var transfers, toLock []ids.Transfer
	for _, s := range steps {
		all[s.player], players = &locked{tx: tx, cashier: c}, append(players, s.player)
		if t := s.transfer; t != nil && t.needsRowLock() {
			toLock = append(toLock, t.ID)
		} else if t != nil {
			transfers = append(transfers, t.ID)
		}
	}
	reads := []db.Read{how.Read(players, func(w *ledger.Wallet) { all[w.Player].Wallet = w }), all.accounts(players), all.sessions(players)}
	if len(transfers) > 0 {
		reads = append(reads, all.transfers(steps, transfers, ""))
	}
	if len(toLock) > 0 {
		reads = append(reads, all.transfers(steps, toLock, how))
	}
	if err := db.Together(ctx, tx, reads...); err != nil {
		return nil, fmt.Errorf("lock and read players: %w", err)
	}
	return all, nil
}

// readLocked is for a wallet that the caller's own transaction has locked.
func (c *Cashier) readLocked(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet) (locked, error) {
	l, player := &locked{tx: tx, Wallet: wallet, cashier: c}, []ids.Player{wallet.Player}
	one := lockedPlayers{wallet.Player: l}
	if err := db.Together(ctx, tx, one.accounts(player), one.sessions(player)); err != nil {
		return *l, fmt.Errorf("read player %d: %w", wallet.Player, err)
	}
	return *l, nil
}

func (all lockedPlayers) accounts(players []ids.Player) db.Read {
	list, args := db.List(players)
	return db.NewRead(
		func(a *account) []any {
			return []any{&a.player, &a.merchant, &a.merchantUID, &a.tokenEpoch, &a.currency, &a.frozen, &a.erased, &a.held, &a.awaited}
		},
		func(a *account) error { all[a.player].account = *a; return nil }, `
		SELECT uid, merchant_id, merchant_uid, token_epoch, player.currency, frozen OR staff_frozen, erased_at IS NOT NULL, transfers_held OR restore_awaits = 'books', restore_awaits
		FROM deployment STRAIGHT_JOIN player FORCE INDEX (PRIMARY) STRAIGHT_JOIN merchant FORCE INDEX (PRIMARY) ON merchant.id = merchant_id WHERE uid IN `+list, args...)
}

func (all lockedPlayers) sessions(players []ids.Player) db.Read {
	list, args := db.List(players)
	return db.NewRead(sessionFields, func(s *session) error { all[s.Player].open = s; return nil },
		selectSession+`FORCE INDEX (session_one_open) WHERE open_uid IN `+list, args...)
}

func (all lockedPlayers) transfers(steps []*step, transfers []ids.Transfer, lock ledger.Locking) db.Read {
	list, args := db.List(transfers)
	return db.NewRead(transferFields, func(t *Transfer) error {
		// After a restore, a workflow may know its transfer's player by a number that is now somebody else's.
		if slices.ContainsFunc(steps, func(s *step) bool { return s.transfer != nil && s.transfer.ID == t.ID && s.player == t.Player }) {
			all[t.Player].transfer = t
		}
		return nil
	}, selectTransfer+`FORCE INDEX (PRIMARY) WHERE id IN `+list+` `+string(lock), args...)
}
