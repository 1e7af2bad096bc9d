package catalog

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/ledger"
)

// Player is one of a merchant's players.
type Player struct {
	ID          ids.Player
	Merchant    ids.Merchant
	MerchantUID string
	Frozen      bool
	Nickname    string
	Lang        string
}

const selectPlayer = `SELECT uid, merchant_id, merchant_uid, frozen, nickname, lang FROM player `

func playerFields(p *Player) []any {
	return []any{&p.ID, &p.Merchant, &p.MerchantUID, &p.Frozen, &p.Nickname, &p.Lang}
}

// Profile is what a merchant says of a player. A nil field keeps its stored value.
type Profile struct {
	Nickname, Avatar, Lang *string
	VIPLevel               *int
}

// SavePlayer returns a merchant's player, made with an empty wallet if they
// are new. It then updates the profile, unless the player is frozen.
func (c *Catalog) SavePlayer(ctx context.Context, merchant ids.Merchant, merchantUID string, profile Profile) (player Player, err error) {
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		const byName = selectPlayer + `WHERE merchant_id = ? AND merchant_uid = ?`
		player, err = db.One(ctx, tx, playerFields, byName, merchant, merchantUID)
		if db.IsMissing(err) {
			// Another launch may be making the same player right now.
			tx.Write(`INSERT INTO player (merchant_id, merchant_uid) VALUES (?, ?) ON DUPLICATE KEY UPDATE uid = uid`, merchant, merchantUID)
			player, err = db.One(ctx, tx, playerFields, byName, merchant, merchantUID)
			ledger.Create(tx, player.ID)
		}
		if err == nil && !player.Frozen && profile != (Profile{}) {
			tx.Write(`
				UPDATE player SET nickname = COALESCE(?, nickname), avatar = COALESCE(?, avatar),
					lang = COALESCE(?, lang), vip_level = COALESCE(?, vip_level)
				WHERE uid = ?`, profile.Nickname, profile.Avatar, profile.Lang, profile.VIPLevel, player.ID)
		}
		return err
	})
	if err != nil {
		return Player{}, fmt.Errorf("save a player of merchant %d: %w", merchant, err)
	}
	return player, nil
}

// Player looks a player up by uid.
func (c *Catalog) Player(ctx context.Context, id ids.Player) (Player, error) {
	p, err := db.One(ctx, c.db, playerFields, selectPlayer+`WHERE uid = ?`, id)
	if err != nil {
		return p, lookupError(err, "player %d", id)
	}
	return p, nil
}
