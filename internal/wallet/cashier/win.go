package cashier

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// gatherWins is how long confirmed wins wait to share a transaction. Nobody waits for it.
const gatherWins = 100 * time.Millisecond

// ReadBets returns bets by their ids, for making the calls that end them.
func ReadBets(ctx context.Context, r db.Reader, which []ids.Transfer) (map[ids.Transfer]*Transfer, error) {
	bets := make(map[ids.Transfer]*Transfer, len(which))
	if len(which) == 0 {
		return bets, nil
	}
	list, args := db.List(which)
	err := db.Each(ctx, r, transferFields, func(t *Transfer) error { bets[t.ID] = t; return nil },
		selectTransfer+`FORCE INDEX (PRIMARY) WHERE id IN `+list, args...)
	if missing := slices.IndexFunc(which, func(id ids.Transfer) bool { return bets[id] == nil }); err == nil && missing >= 0 {
		err = fmt.Errorf("there is no transfer %s", which[missing])
	}
	if err != nil {
		return nil, fmt.Errorf("read the bets that were paid by a seamless wallet: %w", err)
	}
	return bets, nil
}

// CallsOfRound returns a round's bet, and then the call that ends it. Only one of a seamless session has any.
func CallsOfRound(ctx context.Context, r db.Reader, session ids.Session, round ids.Round) ([]Transfer, error) {
	calls, err := db.All(ctx, r, transferFields, selectTransfer+`FORCE INDEX (transfer_one_of_a_kind)
		WHERE session_id = ? AND kind IN (?, ?, ?, ?) AND top_up = 0 AND forward = 0 AND round_id = ? ORDER BY kind`, session, Bet, Win, Rollback, Refund, round)
	if err != nil {
		return nil, fmt.Errorf("read the calls of round %d: %w", round, err)
	}
	return calls, nil
}

// Win returns the call that ends a bet's round, for AddTransfers. It goes to the merchant's address of that time.
func (t Transfer) Win(amount, jackpot money.Amount, now time.Time) Transfer {
	win := t.ending(Win, now)
	win.Amount, win.Jackpot = amount, jackpot
	return win
}

// Refund returns the call that gives back a bet which is done, for AddTransfers.
func (t Transfer) Refund(now time.Time) Transfer { return t.rollback(Refund, now) }

// rollback goes where its bet went, since only that address knows whether it booked it.
func (t Transfer) rollback(kind Kind, now time.Time) Transfer {
	back := t.ending(kind, now)
	back.Amount = t.Amount
	back.send(merchant.Wallet{URL: t.WalletURL})
	return back
}

// sharedByRound is how much of its id a bet shares with the call that ends it, so that they lie side by side.
const sharedByRound = len("01234567-89ab-cdef")

// EndingID returns the id of a bet's win or rollback. It follows from the bet's, so a database restore cannot replace it.
func EndingID(bet ids.Transfer, kind Kind) ids.Transfer {
	return bet[:sharedByRound] + ids.Transfer(uuid.NewSHA1(uuid.Nil, []byte(string(bet)+string(kind.Action()))).String()[sharedByRound:])
}

func (t Transfer) ending(kind Kind, now time.Time) Transfer {
	return Transfer{
		ID: EndingID(t.ID, kind), Kind: kind, Status: TransferNew, Session: t.Session, CreatedAt: now, NextTryAt: forSweeper(now),
		Player: t.Player, Merchant: t.Merchant, MerchantUID: t.MerchantUID, Game: t.Game, Currency: t.Currency, LaunchReqID: t.LaunchReqID,
		Round: t.Round, Bet: t.ID, Grant: t.Grant,
	}
}

// AddWin is AddTransfers for a win that the caller will give to SendWin. It returns the win as that needs it.
func (s *Seamless) AddWin(win Transfer) *Transfer {
	if !s.held {
		win.send(merchant.Wallet{URL: s.walletURL})
		win.NextTryAt = new(win.CreatedAt)
	}
	s.added = append(s.added, win)
	return &win
}

// SendWin makes the first attempt at a win, for the client that ended its round, and without a workflow.
// Unless it reports that the win is done, the sweeper goes on with it.
func (c *Cashier) SendWin(ctx context.Context, win Transfer, client ids.Client) (balance *money.Amount, done bool) {
	if win.Status != TransferSent {
		return nil, false
	}
	line, err := c.Calls.Open(ctx, win.Merchant, win.Player)
	if err != nil {
		return nil, false
	}
	reply := line.Call(ctx, win.WalletURL, win.request())
	line.Close(ctx)
	if reply.Status == merchant.Done {
		win.Status, win.Attempts, win.MerchantTxID = TransferDone, 1, wire.Clip(reply.TxID, walletcall.MaxNoteLength)
		c.noteConfirmed(confirmedWin{win, client})
		return reply.Balance, true
	}
	go func() {
		if _, err := c.record(context.WithoutCancel(ctx), win, reply); err != nil {
			c.Log.Warn("attempt at a win not recorded", zap.Error(err))
		}
	}()
	return nil, false
}

// ShowBalance stores what SendWin returned, as the balance to show to the client that waited for it.
func (c *Cashier) ShowBalance(ctx context.Context, player ids.Player, client ids.Client, balance money.Amount) error {
	return c.withWallet(ctx, player, func(_ context.Context, l locked) error {
		if l.open.isSeamless() {
			showBalance(l.tx, l.open.ID, client, balance)
		}
		return nil
	})
}

// confirmedWins are done, and not yet stored so. If they are lost they are sent again, which changes nothing.
type confirmedWins struct {
	mu      sync.Mutex
	waiting []confirmedWin
}

type confirmedWin struct {
	Transfer
	told ids.Client // The one that gets the balance which includes it.
}

func (c *Cashier) noteConfirmed(win confirmedWin) {
	c.wins.mu.Lock()
	defer c.wins.mu.Unlock()
	if c.wins.waiting = append(c.wins.waiting, win); len(c.wins.waiting) == 1 {
		time.AfterFunc(gatherWins, c.storeConfirmed)
	}
}

// storeConfirmed takes no wallet, which the player's next spin would have to wait for. It changes no balance, and the rows' own locks
// order it with every other step; see needsRowLock. A win that any of those has touched is left to its workflow.
func (c *Cashier) storeConfirmed() {
	c.wins.mu.Lock()
	wins := c.wins.waiting
	c.wins.waiting = nil
	c.wins.mu.Unlock()

	byID, which := make(map[ids.Transfer]Transfer, len(wins)), make([]ids.Transfer, len(wins))
	for i, win := range wins {
		byID[win.ID], which[i] = win.Transfer, win.ID
	}
	list, args := db.List(which)
	ctx, cancel := context.WithTimeout(context.Background(), db.TxTimeout)
	defer cancel()
	err := c.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		var untouched []Transfer
		var now time.Time
		err := db.Each(ctx, tx, func(id *ids.Transfer) []any { return []any{id, &now} },
			func(id *ids.Transfer) error { untouched = append(untouched, byID[*id]); return nil }, `
			SELECT id, NOW(6) FROM transfer FORCE INDEX (PRIMARY)
			WHERE id IN `+list+` AND attempts = 0 AND next_try_at = created_at FOR UPDATE SKIP LOCKED`, args...)
		endTransfers(tx, now, untouched)
		return err
	})
	if err != nil {
		c.Log.Warn("confirmed wins not stored, so they will be sent again", zap.Int("wins", len(wins)), zap.Error(err))
	} else if err := c.tellSuccessors(ctx, wins); err != nil {
		c.Log.Warn("wins not announced", zap.Error(err))
	}
}

// tellSuccessors is for a connection that has taken over meanwhile, and may have been given the balance from before a win.
func (c *Cashier) tellSuccessors(ctx context.Context, wins []confirmedWin) error {
	told := map[ids.Player]ids.Client{}
	for _, win := range wins {
		switch other, known := told[win.Player]; {
		case win.Amount == 0:
		case known && other != win.told:
			told[win.Player] = "" // No connection has had both.
		default:
			told[win.Player] = win.told
		}
	}
	if len(told) == 0 {
		return nil
	}
	list, args := db.List(slices.Collect(maps.Keys(told)))
	return db.Each(ctx, c.DB, sessionFields, func(s *session) error {
		if s.isSeamless() && s.client != told[s.Player] {
			go c.announce(context.WithoutCancel(ctx), protocol.UserChannel(s.game, s.Player), protocol.BalanceChanged{})
		}
		return nil
	}, selectSession+`FORCE INDEX (session_one_open) WHERE open_uid IN `+list, args...)
}

// needsRowLock reports whether a step must lock the transfer's row. For any but a win, the wallet's lock is enough.
func (t Transfer) needsRowLock() bool { return t.Kind == Win }
