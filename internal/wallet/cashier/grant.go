package cashier

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
)

// Grant is money for a player that no round explains, or with a negative amount money from them.
type Grant struct {
	// Key belongs to this grant alone, as a Payment's does. MySQL refuses a second with the same.
	Key     string
	Subject ledger.Subject
	Amount  money.Amount
}

// Granted is what came of a Grant.
type Granted struct {
	// Waiting says that the player's money is in transit. PayWaiting pays the grant afterwards.
	Waiting bool
	// CashOut is the session that takes it to the merchant, for a player who is away.
	CashOut *SessionRef
}

// Give books a grant to a locked wallet; the caller then writes the wallet.
// Taking money never waits, and is refused unless the balance covers it now.
func Give(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, g Grant) (Granted, error) {
	if -g.Amount > wallet.Balance() {
		return Granted{}, refusal.Conflict.Errorf("the balance here is %d, so %d cannot be taken", wallet.Balance(), -g.Amount)
	}
	id, err := tx.InsertForID(ctx, `INSERT INTO payment (payment_key, uid, subject_code, amount, created_at, paid_at) VALUES (?, ?, ?, ?, ?, ?)`,
		g.Key, wallet.Player, g.Subject, g.Amount, wallet.Now, wallet.Now)
	if err != nil {
		return Granted{}, fmt.Errorf("store a payment: %w", err)
	}
	session, err := locked{tx: tx, Wallet: wallet}.payGrant(ctx, id, g)
	if !mustWait(err) {
		return Granted{CashOut: session}, err
	}
	if g.Amount < 0 {
		return Granted{}, refusal.Conflict.Wrap(err)
	}
	tx.Write(`UPDATE payment SET paid_at = NULL WHERE id = ?`, id)
	return Granted{Waiting: true}, nil
}

// mustWait covers a full wallet too, which its cash-out will empty.
func mustWait(err error) bool {
	return errors.Is(err, ErrInTransit) || errors.Is(err, ledger.ErrTooLarge)
}

func (l locked) payGrant(ctx context.Context, id int64, g Grant) (*SessionRef, error) {
	game, err := l.lastGame(ctx)
	if err != nil {
		return nil, err
	}
	return Pay(ctx, l.tx, l.Wallet, Payment{Key: []byte(g.Key), Game: game, Entries: []ledger.Entry{{Subject: g.Subject, Cause: id, Amount: g.Amount}}})
}

// lastGame is for a transfer that must name a game and has none: it returns the player's last, or any for one who has never played.
func (l locked) lastGame(ctx context.Context) (ids.Game, error) {
	game, err := db.One(ctx, l.tx, db.Value[ids.Game], `SELECT COALESCE(
		(SELECT game_id FROM session FORCE INDEX (session_player) WHERE uid = ? ORDER BY id DESC LIMIT 1), (SELECT MIN(id) FROM game))`, l.Player)
	if err != nil {
		return "", fmt.Errorf("find the player's game: %w", err)
	}
	return game, nil
}
