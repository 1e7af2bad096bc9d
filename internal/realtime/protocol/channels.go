package protocol

import (
	"fmt"

	"github.com/slotd/slotd/internal/base/ids"
)

// GameChannel carries a game's live jackpot in the first currency. Its presence says who is online among those players.
func GameChannel(game ids.Game) string { return "slot:" + string(game) }

// ApartChannel has the presence of a game's other players, who feed another jackpot. Nothing is published on it.
func ApartChannel(game ids.Game) string { return GameChannel(game) + ":apart" }

// UserChannel carries one player's commands and replies.
func UserChannel(game ids.Game, player ids.Player) string {
	return GameChannel(game) + ":user:" + player.String()
}

// Channels names those that the players of one currency share. The deployment's first currency has the short names.
type Channels struct {
	FirstCurrency string
}

// Merchant carries what a merchant's players share in a currency, and nobody else may see.
func (c Channels) Merchant(merchant ids.Merchant, currency string) string {
	if currency == c.FirstCurrency {
		return fmt.Sprint("slot:merchant:", merchant)
	}
	return fmt.Sprint("slot:merchant:", merchant, ":", currency)
}

// Jackpot carries the amount of one pool, whose owner is a test merchant or 0.
func (c Channels) Jackpot(game ids.Game, currency string, owner ids.Merchant) string {
	if currency == c.FirstCurrency && owner == 0 {
		return GameChannel(game)
	}
	return fmt.Sprint(GameChannel(game), ":pool:", currency, ":", owner)
}

// Audience is what decides the channels that a player shares with others.
type Audience struct {
	Game      ids.Game
	Merchant  ids.Merchant
	Currency  string
	PoolOwner ids.Merchant
}

// Shared returns the one channel that keeps an audience's presence, and its others.
func (c Channels) Shared(a Audience) (counted string, others []string) {
	merchant, jackpot := c.Merchant(a.Merchant, a.Currency), c.Jackpot(a.Game, a.Currency, a.PoolOwner)
	if jackpot == GameChannel(a.Game) {
		return jackpot, []string{merchant}
	}
	return ApartChannel(a.Game), []string{merchant, jackpot}
}
