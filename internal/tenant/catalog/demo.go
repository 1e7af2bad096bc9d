package catalog

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// ForDemo returns the settings as a demo meets them: on the middle table, with no water level, shared pool, rebate or seeds.
func (s *Settings) ForDemo() *Settings {
	demo := *s
	demo.Mode, demo.Reach = Fixed, ReachOf(s.Math, s.Style, Fixed)
	demo.Rebate, demo.Pool.Owner = Rebate{}, Demo.PoolOwner(0)
	demo.Market.ProvablyFair = false
	return &demo
}

// AddDemoPlayer makes a player, without a wallet, whom no merchant can name.
func AddDemoPlayer(ctx context.Context, tx *db.Tx, merchant ids.Merchant, currency, lang string) (Player, error) {
	p := Player{Merchant: merchant, MerchantUID: "demo:" + rand.Text(), Currency: currency, Realm: Demo, Lang: lang}
	id, err := tx.InsertForID(ctx, `INSERT INTO player (merchant_id, merchant_uid, currency, realm, lang) VALUES (?, ?, ?, ?, ?)`,
		p.Merchant, p.MerchantUID, p.Currency, p.Realm, p.Lang)
	if err != nil {
		return Player{}, fmt.Errorf("add a demo's player: %w", err)
	}
	p.ID = ids.Player(id)
	return p, nil
}

// RemoveDemoPlayer deletes one whose wallet is gone. It cannot delete a real one.
func RemoveDemoPlayer(tx *db.Tx, player ids.Player) {
	tx.Write(`DELETE FROM player WHERE uid = ? AND realm = ?`, player, Demo)
}

// DemoPlayer looks a demo's player up. No other look-up finds one, so neither staff nor a merchant can act on them.
func (c *Catalog) DemoPlayer(ctx context.Context, id ids.Player) (Player, error) {
	p, err := db.One(ctx, c.db, playerFields, selectPlayer+`WHERE uid = ? AND realm = ?`, id, Demo)
	if err != nil {
		return p, lookupError(err, "demo %d", id)
	}
	return p, nil
}
