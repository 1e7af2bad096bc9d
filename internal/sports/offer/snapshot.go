package offer

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/uof"
)

// snapshot is some markets, with all that says whether they are open and what they are called.
type snapshot struct {
	now          time.Time
	settings     Settings
	events       map[EventID]*event
	markets      map[MarketID]*loadedMarket
	claims       ByMarket
	descriptions descriptions
}

type loadedMarket struct {
	market
	producerIsUp bool
	outcomes     map[string]*outcome // By the feed's id.
}

const shareLock = "FOR SHARE"

// load reads markets with their events in one round trip, the events first and in key order. It finds the events if none are given.
func load(ctx context.Context, r db.Reader, events []EventID, markets []MarketID, lock string) (s snapshot, err error) {
	s = snapshot{events: map[EventID]*event{}, markets: map[MarketID]*loadedMarket{}, claims: ByMarket{}, descriptions: descriptions{}}
	if events == nil && len(markets) > 0 {
		list, args := db.List(markets)
		events, err = db.All(ctx, r, db.Value[EventID], `SELECT event_id FROM sport_market FORCE INDEX (PRIMARY) WHERE id IN `+list, args...)
	}
	var reads []db.Read
	if len(events) > 0 {
		list, args := db.List(events)
		reads = append(reads, db.NewRead(eventFields, func(e *event) error { s.events[e.id] = e; return nil },
			selectEvent+`FORCE INDEX (PRIMARY) WHERE id IN `+list+` ORDER BY id `+lock, args...))
	}
	reads = append(reads, s.settings.read(""), db.NewRead(db.Value[time.Time], func(now *time.Time) error { s.now = *now; return nil }, `SELECT NOW(6)`))
	if len(markets) > 0 {
		reads = append(reads, s.readMarkets(markets), s.claims.Read(markets), s.descriptions.read(markets),
			readOutcomes(markets, func(o *outcome) error { s.markets[o.market].outcomes[o.feedID] = o; return nil }))
	}
	if err == nil {
		err = db.Together(ctx, r, reads...)
	}
	if err != nil {
		return snapshot{}, fmt.Errorf("read markets: %w", err)
	}
	return s, nil
}

func (s snapshot) readMarkets(markets []MarketID) db.Read {
	list, args := db.List(markets)
	return db.NewRead(func(k *loadedMarket) []any { return append(marketFields(&k.market), &k.producerIsUp) },
		func(k *loadedMarket) error { k.outcomes, s.markets[k.id] = map[string]*outcome{}, k; return nil }, `
		SELECT `+marketColumns+`, `+isUp+` IS TRUE
		FROM sport_market m FORCE INDEX (PRIMARY) LEFT JOIN sport_producer p ON p.id = m.producer WHERE m.id IN `+list, args...)
}

func (s snapshot) allMarkets() iter.Seq[*loadedMarket] { return maps.Values(s.markets) }

func byID(a, b *loadedMarket) int { return cmp.Compare(a.id, b.id) }

// Closure says why a market takes no bets. It is "" for one that does.
type Closure string

// The closures, besides a uof.Status other than active.
const (
	HeldByStaff Closure = "held"
	FeedIsDown  Closure = "feed_down"
	EventEnded  Closure = "event_ended"
	// EventStarted closes a market that was priced before the start by staff, or by another producer than the one that follows the match.
	EventStarted Closure = "event_started"
	Unnamed      Closure = "unnamed"
)

func (s snapshot) closure(k *loadedMarket, l labels) Closure {
	e := s.events[k.event]
	switch {
	case k.status != uof.Active:
		return Closure(k.status)
	case k.held:
		return HeldByStaff
	case e.phase == uof.Ended:
		return EventEnded
	case k.producer != uof.Staff && !k.producerIsUp:
		return FeedIsDown
	case k.producer == uof.Staff && e.started(s.now) && !k.inPlay:
		return EventStarted
	case e.phase == uof.Live && e.stamps.PhaseBy != k.producer && !k.inPlay: // Its producer has missed the handover.
		return EventStarted
	case !e.shown || !l.named:
		return Unnamed
	}
	return ""
}

// takesBets is for an outcome of an open market. One that has any result takes none, whatever odds have come since.
func (s snapshot) takesBets(o labelledOutcome) bool {
	return o.active && o.named && s.claims[o.market].Rule(o.feedID, s.now).Standing == Undecided
}

func (s snapshot) limit(k *loadedMarket) money.Amount {
	return *cmp.Or(k.limit, &s.settings.LiabilityLimit)
}
