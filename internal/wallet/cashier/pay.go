package cashier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// Pay posts a payment to a locked wallet; the caller then writes the wallet. For a player who
// is away it returns a new session, for the caller to start its cash-out. Whereabouts pays many at once.
func Pay(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, p Payment) (opened *SessionRef, _ error) {
	where, err := Locate(ctx, tx, []ids.Player{wallet.Player})
	if err != nil {
		return nil, err
	}
	if where.InTransit(wallet.Player) {
		return nil, ErrInTransit
	}
	payee := Payee{Wallet: wallet, Key: p.Key}
	prepaid, err := ReadPrepaid(ctx, tx, payee)
	if err != nil {
		return nil, err
	}
	if where.Away(wallet.Player) && slices.ContainsFunc(p.Entries, func(e ledger.Entry) bool { return e.Amount != 0 }) {
		if err := where.open(ctx, tx, p.Game, ReasonPayment, []Payee{prepaid.ForTheRest(payee)}); err != nil {
			return nil, err
		}
		opened = &where[wallet.Player].SessionRef
	}
	session, before := where.Session(wallet.Player), wallet.Balance()
	if err := wallet.Post(session, p.Entries...); err != nil {
		return nil, err
	}
	_, err = prepaid.Take(ctx, tx, payee, session, wallet.Balance()-before)
	return opened, err
}

// Whereabouts has the open sessions of some players whose wallets are locked.
// It is the one way to pay outside of a player's own commands.
type Whereabouts map[ids.Player]*session

// Locate reads them.
func Locate(ctx context.Context, tx *db.Tx, players []ids.Player) (Whereabouts, error) {
	w := make(Whereabouts, len(players))
	return w, w.read(ctx, tx, players)
}

func (w Whereabouts) read(ctx context.Context, tx *db.Tx, players []ids.Player) error {
	list, args := db.List(players)
	err := db.Together(ctx, tx,
		db.NewRead(sessionFields, func(s *session) error { w[s.Player] = s; return nil },
			selectSession+`FORCE INDEX (session_one_open) WHERE open_uid IN `+list, args...),
		db.NewRead(db.Value[ids.Player], func(player *ids.Player) error {
			w[*player] = cmp.Or(w[*player], &session{})
			w[*player].held = true
			return nil
		}, `SELECT uid FROM player FORCE INDEX (PRIMARY) STRAIGHT_JOIN merchant FORCE INDEX (PRIMARY) ON merchant.id = merchant_id
			WHERE uid IN `+list+` AND restore_awaits = 'books'`, args...))
	if err != nil {
		return fmt.Errorf("find the players' sessions: %w", err)
	}
	return nil
}

// Payable is the SQL condition that no restore holds the money of the player in a column. A loop needs it to pass over those whom one does.
func Payable(player string) string {
	return ` (SELECT pm.restore_awaits <> 'books' FROM player pp FORCE INDEX (PRIMARY)
		STRAIGHT_JOIN merchant pm FORCE INDEX (PRIMARY) ON pm.id = pp.merchant_id WHERE pp.uid = ` + player + `) `
}

// Away reports whether a player has no open session, and so needs OpenToPay.
func (w Whereabouts) Away(player ids.Player) bool { return w[player] == nil }

// InTransit reports whether a payment must wait. Money can be taken all the same, if the wallet has any and is not Held.
func (w Whereabouts) InTransit(player ids.Player) bool {
	return w.Held(player) || (!w.Away(player) && w[player].status != SessionCredited)
}

// Held reports whether a restore has yet to learn a player's true balance. Nothing may be taken from the one that they have.
func (w Whereabouts) Held(player ids.Player) bool { return !w.Away(player) && w[player].held }

// In reports whether a player is playing the given game.
func (w Whereabouts) In(player ids.Player, game ids.Game) bool {
	return !w.Away(player) && !w.InTransit(player) && w[player].game == game
}

// Session returns the one under which to post, or 0 for a player who is away.
func (w Whereabouts) Session(player ids.Player) ids.Session {
	if w.Away(player) {
		return 0
	}
	return w[player].ID
}

// Payee is a wallet, and the key of what it is to be paid, which is as a Payment's.
type Payee struct {
	Wallet *ledger.Wallet
	Key    []byte
	// LaterKeys, if set, returns those of the next few payments that could correct this one.
	LaterKeys func() [][]byte
}

func (p Payee) laterKeys() [][]byte {
	if p.LaterKeys == nil {
		return nil
	}
	return p.LaterKeys()
}

// OpenToPay gives each payee, who must be away, a session only to cash it out, when NextPayouts comes to it. Money in a
// wallet needs an open session, and an old one is never opened again: a repeated step of its own
// cash-out could close it with the money inside. Once this transaction ends, the payees are in transit.
func (w Whereabouts) OpenToPay(ctx context.Context, tx *db.Tx, game ids.Game, payees ...Payee) error {
	return w.open(ctx, tx, game, ReasonPayout, payees)
}

func (w Whereabouts) open(ctx context.Context, tx *db.Tx, game ids.Game, reason Reason, payees []Payee) error {
	if len(payees) == 0 {
		return nil
	}
	players := make([]ids.Player, len(payees))
	for i, p := range payees {
		players[i] = p.Wallet.Player
		tx.Insert(`session (uuid, uid, game_id, status, reason, opening_net, created_at, updated_at)`,
			uuid.NewSHA1(paymentSessions, p.Key), p.Wallet.Player, game, SessionCashingOut, reason, p.Wallet.PlayNet(), p.Wallet.Now, p.Wallet.Now)
	}
	return w.read(ctx, tx, players)
}
