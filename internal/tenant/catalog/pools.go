package catalog

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger/jackpot"
)

// Realm says whether money is real. Nothing is shared between two of them.
type Realm string

// The realms.
const (
	Live Realm = "live"
	Test Realm = "test" // A test merchant's, whose wallet is called as a live one's is.
	Demo Realm = "demo"
)

// PoolOwner returns whose jackpot pools a merchant's players feed: a test merchant's own, or with 0 those of all live play.
func (r Realm) PoolOwner(merchant ids.Merchant) ids.Merchant {
	switch r {
	case Test:
		return merchant
	case Demo:
		return jackpot.DemoOwner
	default:
		return 0
	}
}

func (c Currency) jackpotSeed(g Game) money.Amount {
	return min(c.Scale.Of(g.JackpotSeed), jackpot.MaxSeed)
}

// openPoolsOf gives a game a pool wherever somebody can play it. Both this and openPoolsIn need lockGames.
func openPoolsOf(ctx context.Context, tx *db.Tx, game Game) error {
	type place struct {
		Currency
		owner ids.Merchant
	}
	places, err := db.All(ctx, tx, func(p *place) []any { return []any{&p.Code, &p.Scale, &p.owner} }, `
		SELECT c.code, c.scale, 0 FROM deployment d STRAIGHT_JOIN currency c ON c.code = d.currency
		UNION
		SELECT c.code, c.scale, IF(m.test, m.id, 0)
		FROM merchant_currency mc STRAIGHT_JOIN merchant m ON m.id = mc.merchant_id STRAIGHT_JOIN currency c ON c.code = mc.currency`)
	if err != nil {
		return fmt.Errorf("find where %s is played: %w", game.ID, err)
	}
	for _, p := range places {
		jackpot.Create(tx, jackpot.Key{Game: game.ID, Currency: p.Code, Owner: p.owner}, p.jackpotSeed(game))
	}
	return nil
}

// openPoolsIn gives each game that has a jackpot its pool in a currency, unless it has that one.
func openPoolsIn(ctx context.Context, tx *db.Tx, currency Currency, owner ids.Merchant) error {
	games, err := db.All(ctx, tx, gameFields, selectGame+`
		WHERE id IN (SELECT game_id FROM jackpot_pool GROUP BY game_id HAVING NOT MAX(currency = ? AND owner = ?))`, currency.Code, owner)
	if err != nil {
		return fmt.Errorf("find the games that lack a pool: %w", err)
	}
	for _, game := range games {
		jackpot.Create(tx, jackpot.Key{Game: game.ID, Currency: currency.Code, Owner: owner}, currency.jackpotSeed(game))
	}
	return nil
}
