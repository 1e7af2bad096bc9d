package offer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

const (
	// MaxShown is how many events a player's list has: the live ones, and then the next to start.
	MaxShown = 200
	// shownFor is how old what players see may be. It decides no bet.
	shownFor = 500 * time.Millisecond
	// staleAfter drops from the list an event that the feed never ended.
	staleAfter = 7 * 24 * time.Hour
)

// Heading is what an event is, and how it stands.
type Heading struct {
	ID         EventID    `json:"eventId"`
	Name       string     `json:"name"`
	Sport      string     `json:"sport"`
	Tournament string     `json:"tournament"`
	StartsAt   *time.Time `json:"startsAt"`
	// Phase is live once the time of its start has come.
	Phase uof.Phase `json:"phase"`
	Score string    `json:"score"`
	Clock string    `json:"clock"`
}

func (e *event) heading(lang string, now time.Time) Heading {
	names := e.namesIn(lang)
	h := Heading{e.id, e.title(lang), names.Sport, names.Tournament, e.startsAt, e.phase, e.score, e.clock}
	if h.Phase == uof.Upcoming && e.started(now) {
		h.Phase = uof.Live
	}
	return h
}

// ShownEvent is an event as players see it.
type ShownEvent struct {
	Heading
	Markets []ShownMarket `json:"markets"`
}

// ShownMarket is one that is open, or may soon be again.
type ShownMarket struct {
	ID       MarketID       `json:"marketId"`
	Name     string         `json:"name"`
	Outcomes []ShownOutcome `json:"outcomes"`
}

// ShownOutcome has the last odds that it had, even while it is not open.
type ShownOutcome struct {
	ID   OutcomeID `json:"outcomeId"`
	Name string    `json:"name"`
	Odds odds.Odds `json:"odds"`
	Open bool      `json:"open"`
}

// ShownEvents lists them, each with its main market alone.
func (o *Offer) ShownEvents(ctx context.Context, lang string) ([]ShownEvent, error) {
	return o.shown.get(ctx, shownKey{lang, 0}, func(ctx context.Context) ([]ShownEvent, error) {
		events, markets := []EventID{}, []MarketID{}
		err := db.Each(ctx, o.DB, func(e *event) []any { return []any{&e.id, &e.mainMarket} },
			func(e *event) error {
				events, markets = append(events, e.id), append(markets, e.mainMarket)
				return nil
			}, `
			SELECT id, main_market_id FROM sport_event FORCE INDEX (sport_event_shown)
			WHERE shown = TRUE AND (starts_at IS NULL OR starts_at > NOW(6) - INTERVAL ? MICROSECOND)
			ORDER BY phase <> 'live', starts_at IS NULL, starts_at, id LIMIT ?`, staleAfter.Microseconds(), MaxShown)
		if err != nil {
			return nil, fmt.Errorf("list events: %w", err)
		}
		return o.show(ctx, events, markets, lang)
	})
}

// ShownEvent returns one with all of its markets, which are none once it is over.
func (o *Offer) ShownEvent(ctx context.Context, id EventID, lang string) (ShownEvent, error) {
	found, err := o.shown.get(ctx, shownKey{lang, id}, func(ctx context.Context) ([]ShownEvent, error) {
		markets, err := db.All(ctx, o.DB, db.Value[MarketID],
			`SELECT id FROM sport_market FORCE INDEX (sport_market_in_event) WHERE event_id = ? AND status IN (?, ?)`, id, uof.Active, uof.Suspended)
		if err != nil {
			return nil, err
		}
		return o.show(ctx, []EventID{id}, markets, lang)
	})
	if err != nil || len(found) == 0 {
		return ShownEvent{}, lookupError(cmp.Or(err, db.ErrMissing), "event", id)
	}
	return found[0], nil
}

func (o *Offer) show(ctx context.Context, events []EventID, markets []MarketID, lang string) (shown []ShownEvent, _ error) {
	s, err := load(ctx, o.DB, events, markets, "")
	if err != nil {
		return nil, err
	}
	byEvent := map[EventID][]ShownMarket{}
	for _, k := range slices.SortedFunc(s.allMarkets(), byType) {
		if market := s.show(k, lang); len(market.Outcomes) > 0 {
			byEvent[k.event] = append(byEvent[k.event], market)
		}
	}
	for _, id := range events {
		if e := s.events[id]; e != nil && len(e.names) > 0 {
			shown = append(shown, ShownEvent{e.heading(lang, s.now), byEvent[id]})
		}
	}
	return shown, nil
}

func byType(a, b *loadedMarket) int {
	return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.id, b.id))
}

func (s snapshot) show(k *loadedMarket, lang string) ShownMarket {
	l := s.label(k, lang)
	market, closure := ShownMarket{ID: k.id, Name: l.market}, s.closure(k, l)
	for _, o := range l.outcomes {
		if l.named && o.named && o.odds > odds.One && closure != EventEnded {
			market.Outcomes = append(market.Outcomes, ShownOutcome{o.id, o.name, o.odds, closure == "" && s.takesBets(o)})
		}
	}
	return market
}

// Price is an outcome on a player's slip.
type Price struct {
	ID    OutcomeID `json:"outcomeId"`
	Event EventID   `json:"eventId"`
	Names Names     `json:"names"`
	Odds  odds.Odds `json:"odds"`
	Open  bool      `json:"open"`
	Live  bool      `json:"live"`
}

// Prices returns those of one or more outcomes that exist.
func (o *Offer) Prices(ctx context.Context, outcomes []OutcomeID, lang string) (prices []Price, _ error) {
	quotes, err := readQuotes(ctx, o.DB, outcomes, "")
	for _, id := range outcomes {
		if q, exists := quotes.Of[id]; exists {
			prices = append(prices, Price{id, q.Event, q.NamesIn(lang), q.Odds, q.Open, q.Live})
		}
	}
	return prices, err
}

type shownKey struct {
	lang  string
	event EventID // 0 for the list.
}

// shownCache has all players of a server share each read. It keeps one only while it is fresh.
type shownCache struct{ reads sync.Map }

func (c *shownCache) get(ctx context.Context, key shownKey, read func(context.Context) ([]ShownEvent, error)) ([]ShownEvent, error) {
	shared, _ := c.reads.LoadOrStore(key, sync.OnceValues(func() ([]ShownEvent, error) {
		// Those who share the read must not fail because the first of them hung up.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), db.TxTimeout)
		defer cancel()
		defer time.AfterFunc(shownFor, func() { c.reads.Delete(key) })
		return read(ctx)
	}))
	return shared.(func() ([]ShownEvent, error))() //nolint:errcheck // It holds nothing else.
}
