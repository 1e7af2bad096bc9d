package cashier

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
)

// ErrInTransit says that a payment must wait, because the player's money is on
// its way to or from the merchant. The caller keeps a row by which the sweeper finds it.
var ErrInTransit = errors.New("the player's money is in transit")

// Payment is money for a player, wherever they are.
type Payment struct {
	// Key belongs to this payment alone, and is the same after a database restore, which
	// a row's number is not. Paid again then, it reaches the merchant under the same id.
	Key     []byte
	Game    ids.Game
	Entries []ledger.Entry
}

// paymentSessions is the UUID namespace of the sessions that payments make. It must never change.
var paymentSessions = uuid.MustParse("6f0c1d52-8f4b-4e0a-9a57-3b1f6d2c7e94")

// Pay posts a payment to a locked wallet; the caller then
// writes the wallet. It is the one way to pay outside of a player's own commands.
//
// Money in a wallet needs an open session. For a player who is away Pay makes
// one only to cash it out, and returns it for the caller to start the
// cash-out. An old session is never opened again, since a repeated step of its
// own cash-out could close it with the money inside.
func Pay(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, p Payment) (*SessionRef, error) {
	l, err := readLocked(ctx, tx, wallet)
	if err != nil {
		return nil, err
	}
	s := l.open
	switch {
	case s != nil && s.status != SessionCredited:
		return nil, ErrInTransit
	case s != nil:
		return nil, wallet.Post(s.ID, p.Entries...)
	case !slices.ContainsFunc(p.Entries, func(e ledger.Entry) bool { return e.Amount != 0 }):
		return nil, nil
	}
	if s, err = l.newSession(ctx, uuid.NewSHA1(paymentSessions, p.Key), p.Game, SessionCashingOut, ReasonPayment); err != nil {
		return nil, err
	}
	return &s.SessionRef, wallet.Post(s.ID, p.Entries...)
}
