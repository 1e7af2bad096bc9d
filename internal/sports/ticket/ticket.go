// Package ticket speaks to a provider that accepts bets. docs/integrate/sports-provider.md is the contract.
package ticket

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// The actions, each of which is also the last part of its route.
const (
	// Place asks for a decision. Sent again, it asks what that was.
	Place merchant.Action = "ticket"
	// Cancel asks that a ticket be withdrawn, whether or not it has arrived.
	Cancel merchant.Action = "cancel"
)

// Request is a ticket. Both actions send all of it, and every attempt says the same.
type Request struct {
	Action   merchant.Action `json:"action"`
	ID       string          `json:"ticket_id"`
	Merchant ids.Merchant    `json:"merchant_id"`
	Player   ids.Player      `json:"player_id"`
	Stake    money.Amount    `json:"stake"`
	Currency string          `json:"currency"`
	PlacedAt time.Time       `json:"placed_at"`
	Legs     []Leg           `json:"legs"`
	// Test marks the bet of a test merchant, whose money is not real.
	Test bool `json:"test,omitzero"`
}

// Leg is a selection, in the feed's own ids.
type Leg struct {
	Event      string    `json:"event_id"`
	Market     int       `json:"market_id"`
	Specifiers string    `json:"specifiers"`
	Outcome    string    `json:"outcome_id"`
	Odds       odds.Odds `json:"odds"`
}

// Status is the provider's word on a ticket.
type Status string

// The statuses. In answer to a Cancel, Accepted refuses it.
const (
	Pending   Status = "pending"
	Accepted  Status = "accepted"
	Rejected  Status = "rejected"
	Cancelled Status = "cancelled"
)

// Answer is a clear answer.
type Answer struct {
	ID     string `json:"ticket_id"`
	Status Status `json:"status"`
	// An acceptance repeats the stake and the currency, and gives the provider's own id for the ticket.
	Stake     money.Amount `json:"stake"`
	Currency  string       `json:"currency"`
	Reference wire.ID      `json:"provider_ticket_id"`
	Reason    string       `json:"reason"`
}

// Send makes one call. An error means that the outcome is unknown.
func Send(ctx context.Context, client *merchant.Client, to merchant.Wallet, r Request) (Answer, error) {
	body, err := merchant.Post(ctx, client, to, r.Action, r)
	if err != nil {
		return Answer{}, fmt.Errorf("%s: %w", r.Action, err)
	}
	answer, err := wire.Decode[Answer](body)
	if err == nil {
		err = answer.check(r)
	}
	if err != nil {
		return Answer{}, fmt.Errorf("%s: odd answer: %w", r.Action, err)
	}
	return answer, nil
}

func (a Answer) check(r Request) error {
	switch {
	case a.ID != r.ID:
		return errors.New("it is about another ticket_id")
	case a.Status == Pending || a.Status == Rejected || a.Status == Cancelled:
		return nil
	case a.Status != Accepted:
		return errors.New("status must be pending, accepted, rejected or cancelled")
	case a.Stake != r.Stake || a.Currency != r.Currency:
		return fmt.Errorf("it accepts %d %.8q, and the ticket is for %d %s", a.Stake, a.Currency, r.Stake, r.Currency)
	}
	return nil
}
