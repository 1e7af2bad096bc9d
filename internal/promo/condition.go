package promo

import (
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Condition is the bet that a competition asks of its players.
type Condition struct {
	// Of names the competition to staff.
	Of       string
	Games    []ids.Game
	LeastBet money.Amount
}

// CanBeMet reports whether one of the bets would count.
func (c Condition) CanBeMet(b catalog.Bets) bool { return b.Largest(c.Games...) >= max(c.LeastBet, 1) }
