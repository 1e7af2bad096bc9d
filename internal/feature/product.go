package feature

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Product is what a merchant launches like a game, though it has no rounds. Its players connect, are taken over and are cashed out as any are.
type Product struct {
	// ID is the gameId of a launch. For a merchant to whom the product is offered, it hides any game of that id.
	ID   ids.Game
	Name string
	// Path is that of its page.
	Path    string
	Offered func(context.Context, ids.Merchant) (bool, error)
}

// AddTo tells the cashier of the products and the debt collectors.
func (f Feature) AddTo(c *cashier.Cashier) {
	c.DebtCollectors = f.DebtCollectors
	for _, p := range f.Products {
		c.Products = append(c.Products, p.ID)
	}
}
