package provider

import (
	"maps"
	"slices"
)

// Books are the provider's own account of what happened, to hold slotd's against.
type Books struct {
	// Tickets has each that was placed or cancelled, by its ticket_id.
	Tickets map[string]Ticket
	// Results are the true ones, of every match whose last message slotd has taken since Open.
	Results map[Selection]Result
	// Corrected counts those matches that had a wrong result first.
	Corrected int
	// Refused counts the messages that slotd called bad. Each is a bug, on one side or the other.
	Refused int
}

// Selection is an outcome, in the feed's ids.
type Selection struct {
	Event      string `json:"event_id"`
	Market     int    `json:"market_id"`
	Specifiers string `json:"specifiers"`
	Outcome    string `json:"outcome_id"`
}

// Result is what became of an outcome.
type Result struct {
	Won bool
	// VoidHalves is how many halves of the stake are given back: 0, 1 or 2. The rest wins or loses.
	VoidHalves int
}

// Books returns a copy of them.
func (p *Provider) Books() Books {
	p.mu.Lock()
	defer p.mu.Unlock()
	books := Books{Tickets: map[string]Ticket{}, Results: map[Selection]Result{}, Refused: int(p.feed.refused.Load())}
	for t := range maps.Values(p.tickets) {
		t.Legs = slices.Clone(t.Legs)
		books.Tickets[t.ID] = t
	}
	for _, r := range p.played {
		if r.Wrong {
			books.Corrected++
		}
		final := newMatch(r).final
		for _, market := range markets {
			for i, result := range market.judge(final) {
				books.Results[Selection{r.id(), market.id, market.specifiers, market.outcomes[i].id}] = result
			}
		}
	}
	return books
}
