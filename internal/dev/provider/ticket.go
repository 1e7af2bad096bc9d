package provider

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"
)

// Status is the provider's word on a ticket.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Accepted  Status = "accepted"
	Rejected  Status = "rejected"
	Cancelled Status = "cancelled"
)

// MaxStake is the most that the provider accepts, in minor units.
const MaxStake = 50_000

// oddsTolerance is by how many percent a leg's odds may pass the current ones, which may have moved while the ticket travelled.
const oddsTolerance = 10

// Bet is what slotd says of a ticket.
type Bet struct {
	ID       string `json:"ticket_id"`
	Stake    int64  `json:"stake"`
	Currency string `json:"currency"`
	Legs     []Leg  `json:"legs"`
}

// Leg is a selection at decimal odds times 10,000.
type Leg struct {
	Selection
	Odds int64 `json:"odds"`
}

// Ticket is a bet, and what the provider has made of it.
type Ticket struct {
	Bet
	Status    Status `json:"status"`
	Reason    string `json:"reason"`
	Reference string `json:"provider_ticket_id"`
	// CancelRefused makes an acceptance final.
	CancelRefused bool `json:"cancel_refused"`
}

var errChanged = errors.New("this ticket_id is booked with another stake, currency or legs")

// book stores what a call makes of a ticket, before anybody is told. It also says whether the ticket is new.
func (p *Provider) book(ctx context.Context, action string, bet Bet) (_ Ticket, isNew bool, _ error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before, known := p.tickets[bet.ID]
	t := before
	if !known {
		t = Ticket{Bet: bet, Status: Pending, Reference: rand.Text()}
	}
	switch {
	case t.Stake != bet.Stake || t.Currency != bet.Currency || !slices.Equal(t.Legs, bet.Legs):
		return Ticket{}, false, errChanged
	case action == placeAction:
		if t.Status == Pending && !p.faults.Undecided {
			t.Status, t.Reason = p.decide(bet)
		}
	case t.Status == Accepted && (t.CancelRefused || p.faults.RefuseCancels):
		t.CancelRefused = true
	case t.Status != Rejected:
		t.Status = Cancelled
	}
	if t.Status != before.Status || t.CancelRefused != before.CancelRefused {
		if err := save(ctx, p.store, ticketKind, t.ID, t); err != nil {
			return Ticket{}, false, err
		}
		p.tickets[t.ID] = t
	}
	return t, !known, nil
}

func (p *Provider) decide(bet Bet) (_ Status, reason string) {
	if bet.Stake > MaxStake {
		return Rejected, "stake_too_high"
	}
	for _, leg := range bet.Legs {
		// It has no view of other events, and takes them so that a market opened by hand can be tried too.
		if !strings.HasPrefix(leg.Event, eventPrefix) {
			continue
		}
		switch odds := p.currentOdds(leg.Selection); {
		case odds == 0:
			return Rejected, "not_offered"
		case leg.Odds > odds*(100+oddsTolerance)/100:
			return Rejected, "odds_changed"
		}
	}
	return Accepted, ""
}

// currentOdds are times 10,000, or 0 for what is not on offer.
func (p *Provider) currentOdds(s Selection) int64 {
	playing := slices.IndexFunc(p.playing, func(m *match) bool { return m.id() == s.Event })
	offered := slices.IndexFunc(markets, func(m market) bool { return m.id == s.Market && m.specifiers == s.Specifiers })
	if playing < 0 || offered < 0 || p.finishing {
		return 0
	}
	now, market := p.playing[playing].current(time.Now()), markets[offered]
	i := slices.IndexFunc(market.outcomes, func(o outcome) bool { return o.id == s.Outcome })
	if i < 0 || (now.action != priceBefore && now.action != priceLive) {
		return 0
	}
	return 100 * int64(market.prices(now.outlook)[i])
}
