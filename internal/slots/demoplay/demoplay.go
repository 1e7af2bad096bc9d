// Package demoplay starts, admits and removes demos: play for money that is worth nothing.
//
// It is safe because a demo lacks what the real paths go by. It has no session, so the cashier makes no
// transfer or workflow for it. Its rounds have no merchant and its entries a table of their own, so no
// statement, feed or promotion counts them. Package play runs its rounds as it does any others.
package demoplay

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// startingBets is a demo's play money, in its game's largest bets.
	startingBets = 100
	// GivesWayAfter is how long a demo must have been idle for a new one to take its place.
	GivesWayAfter = 2 * time.Minute
)

// ErrFull refuses a demo while all of its merchant's are in use.
var ErrFull = refusal.TooMany.Errorf("too many demos are being played: try again in a minute")

// Ended is how the connection of a demo that has been removed is closed.
var Ended = protocol.Denied("this demo has ended")

// Demos keeps them. Set its exported fields before use.
type Demos struct {
	DB  *db.DB
	Hub *centrifugo.Client
	Log *zap.Logger
	// PerMerchant is how many a merchant can have at once.
	PerMerchant int
}

// Start makes a demo of a game that has a bet level, and returns its player. The visitor is a merchant_uid, or "".
func (d *Demos) Start(ctx context.Context, merchant ids.Merchant, s *catalog.Settings, visitor, lang string) (player catalog.Player, err error) {
	var replaced []centrifugo.Eviction
	err = d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if replaced, err = d.makeRoom(ctx, tx, merchant); err != nil {
			return err
		}
		if player, err = catalog.AddDemoPlayer(ctx, tx, merchant, s.Currency.Code, lang); err != nil {
			return err
		}
		if err := ledger.CreateDemo(ctx, tx, player.ID, startingBets*slices.Max(s.BetLevels)); err != nil {
			return err
		}
		seed := s.JackpotSeed
		if _, has := s.Jackpot(); !has {
			seed = 0
		}
		tx.Write(`INSERT INTO demo (uid, merchant_id, game_id, visitor, jackpot, created_at, checked_at, active_at) VALUES (?, ?, ?, ?, ?, NOW(6), NOW(6), NOW(6))`,
			player.ID, merchant, s.ID, visitor, seed)
		return nil
	})
	if err != nil {
		return catalog.Player{}, fmt.Errorf("start a demo: %w", err)
	}
	d.disconnect(ctx, replaced)
	return player, nil
}

// makeRoom removes a full merchant's idlest demo, so that visitors who have gone keep nobody out.
func (d *Demos) makeRoom(ctx context.Context, tx *db.Tx, merchant ids.Merchant) ([]centrifugo.Eviction, error) {
	if err := tx.LockNamed(ctx, "demos"); err != nil {
		return nil, err
	}
	const ofMerchant = ` FROM demo FORCE INDEX (demo_merchant) WHERE merchant_id = ?`
	count, err := db.One(ctx, tx, db.Value[int], `SELECT COUNT(*)`+ofMerchant, merchant)
	if err != nil || count < d.PerMerchant {
		return nil, err
	}
	idlest, err := db.One(ctx, tx, db.Value[ids.Player], `SELECT uid`+ofMerchant+` ORDER BY active_at LIMIT 1`, merchant)
	if err != nil {
		return nil, err
	}
	removed, err := removeIfIdle(ctx, tx, idlest, GivesWayAfter)
	if err == nil && len(removed) == 0 {
		err = ErrFull
	}
	return removed, err
}

// Admit makes a connection the one that plays a demo, and closes the one before it. It reports false if the demo has ended.
func (d *Demos) Admit(ctx context.Context, player ids.Player, client ids.Client) (admitted bool, _ error) {
	var before *demo
	err := d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) (err error) {
		if before, err = lock(ctx, tx, player); before != nil {
			tx.Write(`UPDATE demo SET client = ?, active_at = NOW(6) WHERE uid = ?`, client, player)
		}
		return err
	})
	if err != nil {
		return false, fmt.Errorf("admit demo %d: %w", player, err)
	}
	if before != nil && before.client != client {
		d.disconnect(ctx, []centrifugo.Eviction{{Player: player, Client: before.client, Why: protocol.Kicked}})
	}
	return before != nil, nil
}

// demo is a row of its table.
type demo struct {
	client ids.Client
	idle   time.Duration
}

// lock takes a demo's wallet, and returns nil if there is no such demo.
func lock(ctx context.Context, tx *db.Tx, player ids.Player) (found *demo, _ error) {
	err := db.Together(ctx, tx,
		ledger.Wait.Read([]ids.Player{player}, func(*ledger.Wallet) {}),
		db.NewRead(func(d *demo) []any { return []any{&d.client, &d.idle} }, func(d *demo) error { found = d; return nil },
			`SELECT client, 1000 * TIMESTAMPDIFF(MICROSECOND, active_at, NOW(6)) FROM demo WHERE uid = ?`, player))
	return found, err
}

// disconnect is a courtesy, for which nobody waits: those connections can no longer play.
func (d *Demos) disconnect(ctx context.Context, evictions []centrifugo.Eviction) {
	go func() {
		if err := d.Hub.Disconnect(context.WithoutCancel(ctx), evictions...); err != nil {
			d.Log.Warn("demo not disconnected", zap.Error(err))
		}
	}()
}
