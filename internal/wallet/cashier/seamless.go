package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// A seamless session holds no money. The merchant is asked for each bet (funding.go), and sent each
// win (win.go). Whatever else reaches the wallet, such as a prize, is sent on as a cash-out (forward.go).

// Patience is how long a player's request may spend on a seamless wallet. It leaves time for a commit within Centrifugo's 4 s.
const Patience = 3300 * time.Millisecond

// Customer is a player, as calls to a seamless wallet name them.
type Customer struct {
	Player      ids.Player
	Merchant    ids.Merchant
	MerchantUID string
	Currency    string
	Game        ids.Game
	LaunchReqID string
}

// AskBalance asks a seamless wallet. An error means that it gave no clear answer.
func (c *Cashier) AskBalance(ctx context.Context, who Customer) (merchant.Answer, error) {
	line, err := c.Calls.Open(ctx, who.Merchant, who.Player)
	if err != nil {
		return merchant.Answer{}, fmt.Errorf("ask for the balance of player %d: %w", who.Player, err)
	}
	defer line.Close(ctx)
	// A player who hangs up must not count against the merchant.
	reply := line.Call(context.WithoutCancel(ctx), "", merchant.Request{
		Action: merchant.Balance, ReqID: ids.Transfer(uuid.NewString()),
		MerchantUID: who.MerchantUID, Game: who.Game, Currency: who.Currency, LaunchReqID: who.LaunchReqID,
	})
	if reply.Doubt != nil {
		return merchant.Answer{}, fmt.Errorf("ask for the balance of player %d: %w", who.Player, reply.Doubt)
	}
	return reply.Answer, nil
}

// Seamless is a credited seamless session, read under its wallet's lock. Its methods change only memory, and WriteSeamless stores that.
type Seamless struct {
	player    ids.Player
	session   ids.Session
	walletURL string
	held      bool
	lastBet   ids.Transfer
	undecided *Transfer // The last bet, while it is neither a round nor over.
	// shown comes only from the answers to the player's own commands, which come one at a time. So it never goes back to an older one.
	shown money.Amount

	changed      bool
	added, ended []Transfer
	asking       *Funding // One that is to ask for the undecided bet, once that is committed.
	askingAgain  bool     // An earlier request made that bet.
}

// ReadSeamless hands got the session of each of these players who has such a one. It must follow the lock on their wallets.
func ReadSeamless(players []ids.Player, got func(ids.Player, *Seamless)) []db.Read {
	list, args := db.List(players)
	all := make(map[ids.Player]*Seamless, len(players))
	return []db.Read{
		db.NewRead(func(s *Seamless) []any {
			return []any{&s.player, &s.session, &s.lastBet, &s.shown, &s.walletURL, &s.held}
		},
			func(s *Seamless) error { all[s.player] = s; got(s.player, s); return nil }, `
			SELECT s.uid, s.id, s.last_bet, s.shown_balance, m.wallet_url, transfers_held
			FROM deployment STRAIGHT_JOIN session s FORCE INDEX (session_one_open) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = s.uid
				STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = p.merchant_id
			WHERE s.open_uid IN `+list+` AND s.seamless AND s.status = '`+string(SessionCredited)+`'`, args...),
		db.NewRead(transferFields, func(t *Transfer) error {
			if s := all[t.Player]; s != nil {
				s.undecided = t
			}
			return nil
		}, `SELECT `+transferColumns+` FROM session s FORCE INDEX (session_one_open) STRAIGHT_JOIN transfer FORCE INDEX (PRIMARY) ON transfer.id = s.last_bet
			WHERE s.open_uid IN `+list+` AND transfer.status = '`+string(TransferSent)+`'`, args...),
	}
}

// Balance returns the one to show.
func (s *Seamless) Balance() money.Amount { return s.shown }

// Show sets it. Nothing is decided by it.
func (s *Seamless) Show(balance money.Amount) {
	balance = min(balance, money.Max)
	s.shown, s.changed = balance, s.changed || balance != s.shown
}

// WriteSeamless stores what has been done to sessions, in the transaction that read them.
func WriteSeamless(tx *db.Tx, now time.Time, sessions ...*Seamless) {
	rows := db.NewChanges("session", "id", "shown_balance", "last_bet")
	var ended []Transfer
	for _, s := range sessions {
		AddTransfers(tx, s.added...)
		if ended = append(ended, s.ended...); s.changed {
			rows.Add(s.session, s.shown, s.lastBet)
		}
		if f := s.asking; f != nil {
			tx.AfterCommit(func() { f.bet, f.repeated = s.undecided, s.askingAgain })
		}
		if s.askingAgain {
			tx.Write(`UPDATE transfer SET next_try_at = ? WHERE id = ?`, s.undecided.NextTryAt, s.undecided.ID)
		}
	}
	tx.Update(rows, "")
	endTransfers(tx, now, ended)
}

// endTransfers is saveTransfer for many that have just finished, and were never parked.
func endTransfers(tx *db.Tx, now time.Time, transfers []Transfer) {
	rows, finished := db.NewChanges("transfer", "id", "status", "attempts", "merchant_tx_id", "last_error"), make([]ids.Transfer, len(transfers))
	for i, t := range transfers {
		rows.Add(t.ID, t.Status, t.Attempts, t.MerchantTxID, t.LastError)
		finished[i] = t.ID
	}
	tx.Update(rows, `tried_at = ?, finished_at = ?, next_try_at = NULL`, now, now)
	outbox.AddTransfers(tx, finished...)
}

// showBalance is Show for one client's answer. That of a device which has been taken over may be older than its successor's.
func showBalance(tx *db.Tx, session ids.Session, client ids.Client, balance money.Amount) {
	tx.Write(`UPDATE session SET shown_balance = ? WHERE id = ? AND client = ?`, balance, session, client)
}

// tellOfBalance has the page of a seamless session ask for its balance again.
func (l locked) tellOfBalance(ctx context.Context) {
	if s := l.open; s.isSeamless() {
		channel := protocol.UserChannel(s.game, s.Player)
		l.tx.AfterCommit(func() { go l.cashier.announce(context.WithoutCancel(ctx), channel, protocol.BalanceChanged{}) })
	}
}
