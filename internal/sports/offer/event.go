package offer

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/uof"
)

// event is a row of sport_event.
type event struct {
	id           EventID
	feedID       string
	names        map[string]uof.Names // By language.
	startsAt     *time.Time
	phase        uof.Phase
	score, clock string
	stamps       eventStamps
	mainMarket   MarketID
	shown        bool
}

// stamps has the latest timestamp of each producer.
type stamps map[uof.Producer]int64

// advance notes a message, unless its producer has sent a later one.
func (s stamps) advance(m *message) (isLatest bool) {
	if m.Timestamp < s[m.Producer] {
		return false
	}
	s[m.Producer] = m.Timestamp
	return true
}

type eventStamps struct {
	State    stamps           `json:"state"`
	Stop     stamps           `json:"stop"`
	Fixtures map[string]int64 `json:"fixtures"` // By language.
	PhaseBy  uof.Producer     `json:"phaseBy"`
}

const selectEvent = `SELECT id, feed_id, names, starts_at, phase, score, clock, stamps, main_market_id, shown FROM sport_event `

func eventFields(e *event) []any {
	e.stamps = eventStamps{State: stamps{}, Stop: stamps{}, Fixtures: map[string]int64{}}
	return []any{&e.id, &e.feedID, db.JSON(&e.names), &e.startsAt, &e.phase, &e.score, &e.clock, db.JSON(&e.stamps), &e.mainMarket, &e.shown}
}

func lockEvent(ctx context.Context, tx *db.Tx, id EventID) (*event, error) {
	e, err := db.One(ctx, tx, eventFields, selectEvent+`WHERE id = ? FOR UPDATE`, id)
	return &e, lookupError(err, "event", id)
}

// lockOrAddEvent keeps what is said of an unknown event in a row without names, which nobody is shown.
func lockOrAddEvent(ctx context.Context, tx *db.Tx, feedID string) (*event, error) {
	const find = `SELECT id FROM sport_event WHERE feed_id = ?`
	id, err := db.One(ctx, tx, db.Value[EventID], find, feedID)
	if db.IsMissing(err) {
		tx.Write(`INSERT INTO sport_event (feed_id, names, stamps) VALUES (?, '{}', '{}') ON DUPLICATE KEY UPDATE id = id`, feedID)
		id, err = db.One(ctx, tx, db.Value[EventID], find, feedID)
	}
	if err != nil {
		return nil, err
	}
	return lockEvent(ctx, tx, id)
}

// save stores a locked event, and works out again what players are shown of it.
func (e *event) save(ctx context.Context, tx *db.Tx) (err error) {
	e.mainMarket, err = db.One(ctx, tx, db.Value[MarketID], `
		SELECT id FROM sport_market m FORCE INDEX (sport_market_in_event) WHERE event_id = ? AND status IN (?, ?)
		ORDER BY market_type, id LIMIT 1`, e.id, uof.Active, uof.Suspended)
	if err != nil && !db.IsMissing(err) {
		return err
	}
	e.shown = e.mainMarket != 0 && e.phase != uof.Ended && e.namesIn(uof.DefaultLang).Title() != ""
	tx.Write(`UPDATE sport_event SET names = ?, starts_at = ?, phase = ?, score = ?, clock = ?, stamps = ?, main_market_id = ?, shown = ? WHERE id = ?`,
		db.JSON(&e.names), e.startsAt, e.phase, e.score, e.clock, db.JSON(&e.stamps), e.mainMarket, e.shown, e.id)
	return nil
}

func (e *event) namesIn(lang string) uof.Names { return inLanguage(e.names, lang) }

// inLanguage falls back on the default language, and then on any.
func inLanguage[T any](all map[string]T, lang string) (value T) {
	for _, lang := range append([]string{lang, uof.DefaultLang}, slices.Sorted(maps.Keys(all))...) {
		if value, ok := all[lang]; ok {
			return value
		}
	}
	return value
}

// started goes by the clock too, since the feed's word that a match is on may be late.
func (e *event) started(now time.Time) bool {
	return e.phase != uof.Upcoming || (e.startsAt != nil && !e.startsAt.After(now))
}

// applyFixture keeps whatever the fixture leaves out.
func (m *message) applyFixture() {
	e, f := m.event, m.Fixture
	if m.Timestamp != 0 && m.Timestamp < e.stamps.Fixtures[m.Lang] {
		return
	}
	e.stamps.Fixtures[m.Lang] = max(e.stamps.Fixtures[m.Lang], m.Timestamp)
	if m.Timestamp == 0 || m.Timestamp == slices.Max(slices.Collect(maps.Values(e.stamps.Fixtures))) {
		e.startsAt = cmp.Or(f.StartsAt, e.startsAt)
	}
	n := e.names[m.Lang]
	n.Name, n.Sport, n.Tournament = cmp.Or(f.Name, n.Name), cmp.Or(f.Sport, n.Sport), cmp.Or(f.Tournament, n.Tournament)
	if len(f.Competitors) > 0 {
		n.Competitors, n.Players = f.Competitors, f.Players
	}
	if n.Title() != "" {
		e.names[m.Lang] = n
	}
}

var phases = []uof.Phase{uof.Upcoming, uof.Live, uof.Ended}

// applyState lets only the producer that set a phase take it back: another's word may simply be older.
func (m *message) applyState() {
	e, s := m.event, m.State
	if s == nil || !e.stamps.State.advance(m) {
		return
	}
	switch step := slices.Index(phases, s.Phase) - slices.Index(phases, e.phase); {
	case s.Phase == "" || step == 0:
	case step < 0 && e.stamps.PhaseBy != m.Producer:
		return
	default:
		e.phase, e.stamps.PhaseBy = s.Phase, m.Producer
	}
	e.score, e.clock = cmp.Or(s.Score, e.score), s.Clock
}

func (m *message) applyDescriptions(tx *db.Tx) {
	for _, d := range m.Descriptions {
		tx.Upsert(`sport_description (market_type, variant, lang, description)`, `description = new.description`, d.Type, d.Variant, m.Lang, db.JSON(&d))
	}
}
