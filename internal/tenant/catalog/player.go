package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
)

// Player is one of a merchant's players.
type Player struct {
	ID          ids.Player   `json:"uid"`
	Merchant    ids.Merchant `json:"merchantId"`
	MerchantUID string       `json:"merchantUid"`
	Currency    string       `json:"currency"`
	Realm       Realm        `json:"realm"`
	Freeze      Freeze       `json:"freeze"`
	Nickname    string       `json:"nickname"`
	Lang        string       `json:"lang"`
	VIPLevel    int          `json:"vipLevel"`
	// TokenEpoch rises when their tokens are revoked. A token must name the present one.
	TokenEpoch int `json:"-"`
	// ErasedAt is set once their personal data has been. MerchantUID is then an alias.
	ErasedAt *time.Time `json:"erasedAt,omitzero"`
}

const selectPlayer = `SELECT uid, merchant_id, merchant_uid, currency, realm, frozen, staff_frozen, nickname, lang, vip_level, token_epoch, erased_at FROM player `

const byName = selectPlayer + `WHERE merchant_id = ? AND merchant_uid = ? AND realm <> 'demo'`

func playerFields(p *Player) []any {
	return []any{
		&p.ID, &p.Merchant, &p.MerchantUID, &p.Currency, &p.Realm, &p.Freeze.ByMerchant, &p.Freeze.ByStaff, &p.Nickname, &p.Lang, &p.VIPLevel, &p.TokenEpoch,
		&p.ErasedAt,
	}
}

// Profile is what a merchant says of a player. A nil field keeps its stored value.
type Profile struct {
	Nickname, Avatar, Lang *string
	VIPLevel               *int
	// Currency is for ever. Without it a new player gets the merchant's first.
	Currency string
}

// ErrOtherCurrency is what SavePlayer's error wraps if the player has another currency than the profile.
var ErrOtherCurrency = errors.New("a player's currency cannot change: launch another merchant_uid for each")

// SavePlayer returns a merchant's player, made with an empty wallet if they
// are new. It then updates the profile, unless the player is frozen. One who has
// been erased is new again, unless they are frozen: it then returns what is left of them.
func (c *Catalog) SavePlayer(ctx context.Context, merchant ids.Merchant, merchantUID string, profile Profile) (player Player, err error) {
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		player, err = c.FindOrAddPlayer(ctx, tx, merchant, merchantUID, profile.Currency)
		if player.ErasedAt != nil && player.MerchantUID == merchantUID {
			return refusal.Invalid.Errorf("this merchant_uid is the alias of a player who has been erased")
		}
		if err == nil && !player.Freeze.Frozen() && profile != (Profile{Currency: profile.Currency}) {
			tx.Write(`
				UPDATE player SET nickname = COALESCE(?, nickname), avatar = COALESCE(?, avatar),
					lang = COALESCE(?, lang), vip_level = COALESCE(?, vip_level)
				WHERE uid = ? AND erased_at IS NULL`, profile.Nickname, profile.Avatar, profile.Lang, profile.VIPLevel, player.ID)
		}
		return err
	})
	if err != nil {
		return Player{}, fmt.Errorf("save a player of merchant %d: %w", merchant, err)
	}
	return player, nil
}

// FindOrAddPlayer is SavePlayer within a transaction, and with no profile but the currency. It also finds an erased player by their alias.
func (c *Catalog) FindOrAddPlayer(ctx context.Context, tx *db.Tx, merchant ids.Merchant, merchantUID, currency string) (Player, error) {
	player, err := db.One(ctx, tx, playerFields, byName, merchant, merchantUID)
	if db.IsMissing(err) {
		player, err = c.addUnlessExcluded(ctx, tx, merchant, merchantUID, currency)
	}
	if err == nil && cmp.Or(currency, player.Currency) != player.Currency {
		return player, refusal.Conflict.Errorf("this player plays in %s, and %w", player.Currency, ErrOtherCurrency)
	}
	return player, err
}

func addPlayer(ctx context.Context, tx *db.Tx, merchant ids.Merchant, merchantUID, currency string) (Player, error) {
	// The lock keeps the merchant from losing the currency meanwhile.
	m, err := db.One(ctx, tx, func(m *Merchant) []any { return []any{&m.Currency, &m.Test} }, `
		SELECT mc.currency, m.test FROM merchant m STRAIGHT_JOIN merchant_currency mc ON mc.merchant_id = m.id
		WHERE m.id = ? AND mc.currency = IF(? = '', m.currency, ?) FOR SHARE`, merchant, currency, currency)
	if db.IsMissing(err) {
		return Player{}, refusal.Invalid.Errorf("the merchant has no currency %.32q", currency)
	}
	if err != nil {
		return Player{}, err
	}
	// Another launch may be making the same player right now.
	tx.Write(`INSERT INTO player (merchant_id, merchant_uid, currency, realm) VALUES (?, ?, ?, ?) ON DUPLICATE KEY UPDATE uid = uid`,
		merchant, merchantUID, m.Currency, m.Realm())
	player, err := db.One(ctx, tx, playerFields, byName, merchant, merchantUID)
	ledger.Create(tx, player.ID)
	return player, err
}

// Player looks a player up by uid.
func (c *Catalog) Player(ctx context.Context, id ids.Player) (Player, error) {
	return readPlayer(ctx, c.db, id)
}

// PlayerNamed looks one of a merchant's players up by the merchant's own id for them. It finds one who has been erased only while they are frozen.
func (c *Catalog) PlayerNamed(ctx context.Context, merchant ids.Merchant, merchantUID string) (Player, error) {
	p, err := c.PlayerOnceNamed(ctx, merchant, merchantUID)
	if p.ErasedAt != nil && !p.Freeze.Frozen() {
		return Player{}, lookupError(ErrNotFound, "player %.64q", merchantUID)
	}
	return p, err
}

// PlayerOnceNamed is PlayerNamed, but finds any erased player whose name has not been forgotten or used again.
func (c *Catalog) PlayerOnceNamed(ctx context.Context, merchant ids.Merchant, merchantUID string) (Player, error) {
	p, err := db.One(ctx, c.db, playerFields, byName, merchant, merchantUID)
	if db.IsMissing(err) {
		p, err = c.erasedNamed(ctx, c.db, merchant, merchantUID)
	}
	if err != nil {
		return p, lookupError(err, "player %.64q", merchantUID)
	}
	return p, nil
}

func readPlayer(ctx context.Context, r db.Reader, id ids.Player) (Player, error) {
	p, err := db.One(ctx, r, playerFields, selectPlayer+`WHERE uid = ? AND realm <> 'demo'`, id)
	if err != nil {
		return p, lookupError(err, "player %d", id)
	}
	return p, nil
}
