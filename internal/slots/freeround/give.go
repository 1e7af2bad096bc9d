package freeround

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// The actions in the audit log.
const (
	ActionGranted   auditlog.Action = "player.free_rounds_granted"
	ActionCancelled auditlog.Action = "player.free_rounds_cancelled"
)

// Grants makes, cancels and reads grants.
type Grants struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	Hub     *centrifugo.Client
	Log     *zap.Logger
}

// Order is a merchant's request for a grant.
type Order struct {
	Key         wire.ID `json:"grantKey"`
	MerchantUID wire.ID `json:"merchant_uid"`
	// Currency is that of the bet. It becomes the currency of a player who has not been launched yet.
	Currency string `json:"currency"`
	Terms
}

// Order makes a merchant's grant, and its player if they are new. The same order again
// returns that grant as it now stands, whatever has become of the player, the games or the window.
func (gs Grants) Order(ctx context.Context, owner catalog.Merchant, o Order) (Grant, error) {
	if err := cmp.Or(wire.CheckLength("grantKey", o.Key, 1, 64), wire.CheckLength("merchant_uid", o.MerchantUID, 1, 64)); err != nil {
		return Grant{}, refusal.Invalid.Wrap(err)
	}
	ref := Ref{Key: o.Key}
	g, err := gs.Find(ctx, owner.ID, ref)
	if errors.Is(err, ErrNotFound) {
		// A twin of this order may have been quicker, and then it may be what has refused this one.
		refused := gs.place(ctx, owner, o)
		if g, err = gs.Find(ctx, owner.ID, ref); errors.Is(err, ErrNotFound) && refused != nil {
			err = refused
		}
	}
	if err != nil {
		return Grant{}, err
	}
	if g.MerchantUID != string(o.MerchantUID) || !strings.EqualFold(cmp.Or(o.Currency, g.Currency), g.Currency) || !g.hasTerms(o.stored()) {
		return Grant{}, refusal.Conflict.Errorf("this grantKey belongs to grant %d, which has another player or other terms", g.ID)
	}
	return g, nil
}

// place checks all that it can before it makes a player, whose currency is for ever.
func (gs Grants) place(ctx context.Context, owner catalog.Merchant, o Order) error {
	currency, err := gs.currencyOf(ctx, owner, o)
	if err != nil {
		return err
	}
	bets, err := gs.Catalog.Bets(ctx, owner, currency)
	if err != nil {
		return err
	}
	now, err := db.Now(ctx, gs.DB)
	if err := cmp.Or(err, o.CheckPlayable(bets), o.checkWindow(now)); err != nil {
		return err
	}
	player, err := gs.Catalog.SavePlayer(ctx, owner.ID, string(o.MerchantUID), catalog.Profile{Currency: currency})
	if err != nil {
		return err
	}
	return gs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, player.ID)
		if err != nil {
			return err
		}
		if err := CheckEligible(ctx, tx, wallet); err != nil {
			return err
		}
		_, err = gs.Give(ctx, tx, wallet, ByMerchant, string(o.Key), o.Terms)
		return err
	})
}

func (gs Grants) currencyOf(ctx context.Context, owner catalog.Merchant, o Order) (string, error) {
	if o.Currency != "" || len(owner.OtherCurrencies) == 0 {
		return owner.ChooseCurrency(o.Currency)
	}
	known, err := gs.Catalog.PlayerNamed(ctx, owner.ID, string(o.MerchantUID))
	if errors.Is(err, catalog.ErrNotFound) {
		return "", refusal.Invalid.Errorf("currency is missing: this player has not been launched, and the grant would fix theirs for ever")
	}
	return known.Currency, err
}

// CheckEligible refuses a player, whose wallet is locked, who may not be given any more now.
func CheckEligible(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet) error {
	if err := catalog.CheckNotErased(ctx, tx, wallet.Player); err != nil {
		return err
	}
	type standing struct {
		frozen bool
		realm  catalog.Realm
		live   int
	}
	s, err := db.One(ctx, tx, func(s *standing) []any { return []any{&s.frozen, &s.realm, &s.live} }, `
		SELECT frozen OR staff_frozen, realm, (SELECT COUNT(*) FROM free_grant FORCE INDEX (free_grant_live) WHERE uid = ? AND live_until > NOW(6))
		FROM player WHERE uid = ?`, wallet.Player, wallet.Player)
	switch {
	case err != nil:
		return fmt.Errorf("count the grants of player %d: %w", wallet.Player, err)
	case s.frozen:
		return refusal.Forbidden.Errorf("player frozen")
	case s.realm == catalog.Demo:
		return refusal.Conflict.Errorf("a demo player cannot have free rounds")
	case s.live >= MaxLive:
		return refusal.Conflict.Errorf("the player has %d grants that are scheduled or active, and the limit is %d", s.live, MaxLive)
	}
	return nil
}

// Give stores a grant for a locked wallet, on terms that the caller has checked. MySQL refuses a key that the source has used at this merchant.
func (gs Grants) Give(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, source Source, key string, t Terms) (Grant, error) {
	t = t.stored()
	id, err := tx.InsertForID(ctx, `
		INSERT INTO free_grant (merchant_id, source, grant_key, uid, games, rounds, bet, starts_at, ends_at, created_at, updated_at)
		SELECT merchant_id, ?, ?, uid, ?, ?, ?, ?, ?, ?, ? FROM player WHERE uid = ?`,
		source, key, db.JSON(&t.Games), t.Rounds, t.Bet, t.StartsAt, t.EndsAt, wallet.Now, wallet.Now, wallet.Player)
	if err != nil {
		return Grant{}, fmt.Errorf("store a grant of free rounds: %w", err)
	}
	return gs.changed(ctx, tx, ids.FreeGrant(id))
}

// Cancel takes the rounds that have not started, and returns the grant. If there are none it changes nothing.
func (gs Grants) Cancel(ctx context.Context, by auditlog.Author, seen Grant) (after Grant, err error) {
	if err := by.Check(); err != nil {
		return after, err
	}
	err = gs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if _, err := ledger.Lock(ctx, tx, seen.Player); err != nil {
			return err
		}
		before, err := Read(ctx, tx, seen.ID)
		if after = before; err != nil || before.Left == 0 {
			return err
		}
		// Not the wallet's time, which can be earlier than that of a round which got the lock first.
		tx.Write(`UPDATE free_grant SET cancelled_at = NOW(6), updated_at = NOW(6) WHERE id = ?`, seen.ID)
		if after, err = gs.changed(ctx, tx, seen.ID); err != nil {
			return err
		}
		return auditlog.Append(tx, by, ActionCancelled, catalog.PlayerTarget(seen.Player), before, after)
	})
	if err != nil {
		return Grant{}, fmt.Errorf("cancel grant %d: %w", seen.ID, err)
	}
	return after, nil
}

// changed returns a grant as the transaction leaves it, and has its player told if they are in one of its games.
// A push that fails is only logged: the page learns the same at its next recover.
func (gs Grants) changed(ctx context.Context, tx *db.Tx, id ids.FreeGrant) (Grant, error) {
	g, err := Read(ctx, tx, id)
	if err != nil {
		return g, err
	}
	list, args := db.List(g.Games)
	games, err := db.All(ctx, tx, db.Value[ids.Game],
		`SELECT game_id FROM session FORCE INDEX (session_one_open) WHERE game_id IN `+list+` AND open_uid = ? AND status = 'credited'`, append(args, g.Player)...)
	if err != nil {
		return g, fmt.Errorf("find where player %d is: %w", g.Player, err)
	}
	for _, game := range games {
		tx.AfterCommit(func() {
			go func() {
				if err := gs.Hub.Publish(context.WithoutCancel(ctx), protocol.UserChannel(game, g.Player), protocol.FreeRoundsChanged{Grant: id}); err != nil {
					gs.Log.Warn("free rounds not announced", zap.Error(err))
				}
			}()
		})
	}
	return g, nil
}
