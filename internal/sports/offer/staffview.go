package offer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

// EventSummary is an event in staff's lists.
type EventSummary struct {
	Heading
	FeedID string `json:"feedId"`
	// Shown says that players see it, and ByHand that staff made it.
	Shown  bool `json:"shown"`
	ByHand bool `json:"byHand"`
}

func (s snapshot) summary(id EventID) EventSummary {
	e := s.events[id]
	return EventSummary{e.heading(uof.DefaultLang, s.now), e.feedID, e.shown, e.isByHand()}
}

// The pages of staff's lists.
type (
	// EventPage is a page of events.
	EventPage = db.Page[EventSummary]
	// MessagePage is a page of one event's messages.
	MessagePage = db.Page[Message]
)

// EventFilter picks events: those that players see, the one with a feed's id, or else all.
type EventFilter struct {
	Shown  bool
	FeedID string
}

// Events returns a page of them, the last to be heard of first.
func (o *Offer) Events(ctx context.Context, f EventFilter, before int64) (page EventPage, _ error) {
	where, args := `(PRIMARY) WHERE`, []any(nil)
	if f.FeedID != "" {
		where, args = `(sport_event_in_feed) WHERE feed_id = ? AND`, []any{f.FeedID}
	} else if f.Shown {
		where = `(sport_event_shown) WHERE shown = TRUE AND`
	}
	found, err := db.PageBefore(ctx, o.DB, before, func(id EventID) int64 { return int64(id) }, db.Value[EventID],
		`SELECT id FROM sport_event FORCE INDEX `+where+` id < ? ORDER BY id DESC LIMIT ?`, args...)
	if err != nil {
		return page, fmt.Errorf("list events: %w", err)
	}
	s, err := load(ctx, o.DB, found.Items, nil, "")
	if err != nil {
		return page, err
	}
	for _, id := range found.Items {
		page.Items = append(page.Items, s.summary(id))
	}
	page.Next = found.Next
	return page, nil
}

// CheckEvent refuses an id that no event has. To a list of messages, 0 would mean those about no event.
func (o *Offer) CheckEvent(ctx context.Context, id EventID) error {
	_, err := db.One(ctx, o.DB, db.Value[EventID], `SELECT id FROM sport_event WHERE id = ?`, id)
	return lookupError(err, "event", id)
}

// EventBook is all of an event, for staff.
type EventBook struct {
	EventSummary
	Markets []MarketBook `json:"markets"`
	// Messages are those that the markets' claims name.
	Messages []Message `json:"messages"`
	// Settling says that some of its bets have not been held against the latest results yet.
	Settling bool `json:"settling"`
}

// MarketBook is a market with its liabilities and results.
type MarketBook struct {
	ID         MarketID     `json:"marketId"`
	Name       string       `json:"name"`
	Type       int          `json:"type"`
	Specifiers string       `json:"specifiers"`
	Producer   uof.Producer `json:"producer"`
	Closure    Closure      `json:"closure"`
	Held       bool         `json:"held"`
	Disputed   bool         `json:"disputed"`
	// Limit is in force in the first currency. It is the book's unless OwnLimit is set.
	Limit    money.Amount  `json:"limit"`
	OwnLimit bool          `json:"ownLimit"`
	Outcomes []OutcomeBook `json:"outcomes"`
	Claims   Claims        `json:"claims"`
}

// OutcomeBook is one of its outcomes. Ruling leaves cancels out, since they go by the time of each bet.
type OutcomeBook struct {
	ID     OutcomeID `json:"outcomeId"`
	FeedID string    `json:"feedId"`
	Name   string    `json:"name"`
	Odds   odds.Odds `json:"odds"`
	// Active says that those odds are offered while the market is open, and Open that it takes bets now.
	Active bool `json:"active"`
	Open   bool `json:"open"`
	// Liability is that of live bets in the first currency, and Liabilities are all that it has.
	Liability   money.Amount `json:"liability"`
	Liabilities []Exposure   `json:"liabilities"`
	Ruling      Ruling       `json:"ruling"`
}

// Event returns one.
func (o *Offer) Event(ctx context.Context, id EventID) (book EventBook, _ error) {
	var markets []MarketID
	liabilities := exposures{}
	err := db.Together(ctx, o.DB,
		db.NewRead(db.Value[MarketID], func(k *MarketID) error { markets = append(markets, *k); return nil },
			`SELECT id FROM sport_market FORCE INDEX (sport_market_in_event) WHERE event_id = ?`, id),
		liabilities.read(id),
		db.NewRead(db.Value[bool], func(settling *bool) error { book.Settling = *settling; return nil },
			`SELECT COUNT(*) > 0 FROM sport_unsettled WHERE event_id = ?`, id))
	if err != nil {
		return book, lookupError(err, "event", id)
	}
	s, err := load(ctx, o.DB, []EventID{id}, markets, "")
	if err != nil {
		return book, err
	}
	if s.events[id] == nil {
		return book, lookupError(db.ErrMissing, "event", id)
	}
	book.EventSummary = s.summary(id)
	claimed := map[MessageID]bool{}
	for _, k := range slices.SortedFunc(s.allMarkets(), byType) {
		book.Markets = append(book.Markets, s.marketBook(k, liabilities))
		for _, c := range s.claims[k.id] {
			claimed[c.Message] = true
		}
	}
	if len(claimed) > 0 {
		book.Messages, err = ReadMessages(ctx, o.DB, slices.Collect(maps.Keys(claimed)))
	}
	return book, err
}

func (s snapshot) marketBook(k *loadedMarket, liabilities exposures) MarketBook {
	l := s.label(k, uof.DefaultLang)
	b := MarketBook{
		ID: k.id, Name: l.market, Type: k.Type, Specifiers: k.Specifiers, Producer: k.producer, Closure: s.closure(k, l),
		Held: k.held, Disputed: k.disputed, Limit: s.limit(k), OwnLimit: k.limit != nil, Claims: s.claims[k.id],
	}
	for _, o := range l.outcomes {
		outcome := OutcomeBook{
			ID: o.id, FeedID: o.feedID, Name: o.name, Odds: o.odds, Active: o.active, Open: b.Closure == "" && s.takesBets(o), Ruling: b.Claims.result(o.feedID),
		}
		outcome.addExposures(liabilities[o.id], b.Limit)
		b.Outcomes = append(b.Outcomes, outcome)
	}
	return b
}
