package offer

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

// Selection is an outcome as a bet keeps it, whatever becomes of its market. It is stored as JSON.
type Selection struct {
	Event EventID `json:"eventId"`
	Feed  FeedIDs `json:"feed"`
	// Names are by language.
	Names map[string]Names `json:"names"`
}

// FeedIDs are what the feed calls an outcome.
type FeedIDs struct {
	Event      string `json:"event"`
	Market     int    `json:"market"`
	Specifiers string `json:"specifiers"`
	Outcome    string `json:"outcome"`
}

// Names are what people call it.
type Names struct {
	Event   string `json:"event"`
	Market  string `json:"market"`
	Outcome string `json:"outcome"`
}

// NamesIn returns them in a language, or the nearest that there is.
func (s Selection) NamesIn(lang string) Names { return inLanguage(s.Names, lang) }

// Quote is an outcome as it is offered at one moment.
type Quote struct {
	Selection
	Market   MarketID
	Odds     odds.Odds
	PricedBy MessageID
	// Open says that it takes bets, and Live that its event has started.
	Open, Live bool
	// ByHand says that staff opened its market, so no provider knows it.
	ByHand bool
	// Limit bounds its liability.
	Limit money.Amount
}

// Quotes are those of some outcomes, without any that does not exist, and the settings of the same moment.
type Quotes struct {
	Of map[OutcomeID]Quote
	Settings
}

// LockQuotes reads one or more outcomes, with the limits of a currency of the given scale. Nothing about them changes until the transaction ends.
func LockQuotes(ctx context.Context, tx *db.Tx, outcomes []OutcomeID, scale money.Scale) (Quotes, error) {
	quotes, err := readQuotes(ctx, tx, outcomes, shareLock)
	quotes.Settings = quotes.In(scale)
	for id, q := range quotes.Of {
		q.Limit = scaleLimit(q.Limit, scale)
		quotes.Of[id] = q
	}
	return quotes, err
}

func readQuotes(ctx context.Context, r db.Reader, outcomes []OutcomeID, lock string) (Quotes, error) {
	type place struct {
		outcome OutcomeID
		market  MarketID
		event   EventID
	}
	list, args := db.List(outcomes)
	places, err := db.All(ctx, r, func(p *place) []any { return []any{&p.outcome, &p.market, &p.event} }, `
		SELECT o.id, m.id, m.event_id FROM sport_outcome o FORCE INDEX (PRIMARY) STRAIGHT_JOIN sport_market m FORCE INDEX (PRIMARY) ON m.id = o.market_id
		WHERE o.id IN `+list, args...)
	if err != nil {
		return Quotes{}, fmt.Errorf("find the outcomes' markets: %w", err)
	}
	events, markets := make([]EventID, len(places)), make([]MarketID, len(places))
	for i, p := range places {
		events[i], markets[i] = p.event, p.market
	}
	s, err := load(ctx, r, events, markets, lock)
	if err != nil {
		return Quotes{}, err
	}
	quotes := Quotes{map[OutcomeID]Quote{}, s.settings}
	for _, p := range places {
		quotes.Of[p.outcome] = s.quote(s.markets[p.market], p.outcome)
	}
	return quotes, nil
}

func (s snapshot) quote(k *loadedMarket, id OutcomeID) Quote {
	e := s.events[k.event]
	q := Quote{Selection: Selection{Event: e.id, Names: map[string]Names{}}, Market: k.id, Live: e.started(s.now), ByHand: k.Type == byHandType, Limit: s.limit(k)}
	for _, lang := range Languages {
		l := s.label(k, lang)
		for _, o := range l.outcomes {
			if o.id != id {
				continue
			}
			if lang == uof.DefaultLang {
				q.Feed, q.Odds, q.PricedBy = FeedIDs{e.feedID, k.Type, k.Specifiers, o.feedID}, o.odds, o.pricedBy
				q.Open = s.closure(k, l) == "" && s.takesBets(o)
			}
			names := Names{e.title(lang), l.market, o.name}
			if lang == uof.DefaultLang || (l.named && o.named && names != q.Names[uof.DefaultLang]) {
				q.Names[lang] = names
			}
		}
	}
	return q
}
