package lobby

import (
	"context"
	"errors"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// entrance is what a launch and a connect need to know of a game, or of a feature's product.
type entrance struct {
	isProduct   bool
	listed      bool
	path        string
	orientation string
	betLevels   []money.Amount
	settings    *catalog.Settings // Nil for a product.
}

func (l *Lobby) entrance(ctx context.Context, merchant ids.Merchant, currency string, game ids.Game) (entrance, error) {
	var product *entrance
	for _, p := range l.Joined.Products {
		if p.ID == game {
			offered, err := p.Offered(ctx, merchant)
			product = &entrance{isProduct: true, listed: offered, path: p.Path, orientation: "any"}
			if offered || err != nil {
				return *product, err
			}
		}
	}
	s, err := l.Catalog.Settings(ctx, merchant, currency, game)
	if product != nil && errors.Is(err, catalog.ErrNotFound) {
		return *product, nil
	}
	if err != nil {
		return entrance{}, err
	}
	return entrance{listed: s.Listed, path: "/play/" + string(game), orientation: s.Orientation, betLevels: s.BetLevels, settings: s}, nil
}

// denial returns why a player may neither be launched nor connect, or "".
func (e entrance) denial(owner catalog.Merchant, player catalog.Player) string {
	switch {
	case !owner.Enabled:
		return "merchant disabled"
	case !e.listed && e.isProduct:
		return "not turned on for this merchant"
	case !e.listed:
		return "game delisted"
	case len(e.betLevels) == 0 && !e.isProduct:
		return "every bet level is above the largest bet"
	case player.Freeze.Frozen():
		return "player frozen"
	}
	return ""
}
