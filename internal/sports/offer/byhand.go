package offer

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const (
	// byHandPrefix begins the ids that staff's events and markets have in place of the feed's.
	byHandPrefix = "staff:"
	// byHandType is the type of every market that staff open. Its variant tells it apart, and it sorts after the feed's.
	byHandType        = 2_000_000_000
	maxOutcomesByHand = 200
)

func (e *event) isByHand() bool { return strings.HasPrefix(e.feedID, byHandPrefix) }

// idByHand makes the same id of the same key, so a form that is sent twice makes one thing.
func idByHand(key string) string {
	return fmt.Sprintf("%s%.12x", byHandPrefix, sha256.Sum256([]byte(key)))
}

// say takes in what staff do as a message of their own. Without a timestamp, theirs go by arrival.
func (o *Offer) say(ctx context.Context, tx *db.Tx, by auditlog.Author, said uof.Message) (*message, error) {
	said.Producer, said.RequestID = uof.Staff, rand.Text()
	m := &message{Message: said, sender: by.By}
	return m, o.take(ctx, tx, m)
}

// Text is a name in each of the page's languages. Without the Chinese, the English stands in.
type Text struct {
	En string `json:"en"`
	Zh string `json:"zh,omitzero"`
}

func (t Text) in(lang string) string {
	if lang == uof.DefaultLang {
		return strings.TrimSpace(t.En)
	}
	return strings.TrimSpace(cmp.Or(strings.TrimSpace(t.Zh), t.En))
}

func (t Text) check(field string, least int) error {
	if strings.ContainsAny(t.En+t.Zh, "{}") {
		return fmt.Errorf("%s cannot have { or }, which mark placeholders", field)
	}
	return cmp.Or(wire.CheckLength(field+".en", strings.TrimSpace(t.En), least, uof.MaxNameLength), wire.CheckLength(field+".zh", t.Zh, 0, uof.MaxNameLength))
}

// NewEvent is an event that staff make.
type NewEvent struct {
	Name       Text      `json:"name"`
	Sport      Text      `json:"sport"`
	Tournament Text      `json:"tournament"`
	StartsAt   time.Time `json:"startsAt"`
}

// AddEvent makes one. The same key again returns the same event, as it now is.
func (o *Offer) AddEvent(ctx context.Context, by auditlog.Author, key string, e NewEvent) (id EventID, err error) {
	if err := cmp.Or(wire.CheckLength("key", key, 1, 64), e.Name.check("name", 1), e.Sport.check("sport", 0), e.Tournament.check("tournament", 0)); err != nil {
		return 0, refusal.Invalid.Wrap(err)
	}
	err = o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		locked, err := lockOrAddEvent(ctx, tx, idByHand(key))
		if err != nil {
			return err
		}
		if id = locked.id; len(locked.names) > 0 {
			if locked.title(uof.DefaultLang) != e.Name.in(uof.DefaultLang) {
				return refusal.Conflict.Errorf("this key belongs to event %d, which has another name", id)
			}
			return nil
		}
		if err := checkStart(ctx, tx, e.StartsAt); err != nil {
			return err
		}
		for _, lang := range Languages {
			fixture := &uof.Fixture{StartsAt: &e.StartsAt, Names: uof.Names{Name: e.Name.in(lang), Sport: e.Sport.in(lang), Tournament: e.Tournament.in(lang)}}
			if _, err := o.say(ctx, tx, by, uof.Message{Kind: uof.FixtureKind, Event: locked.feedID, Lang: lang, Fixture: fixture}); err != nil {
				return err
			}
		}
		return auditlog.Append(tx, by, ActionEventSaved, id.Target(), auditlog.Nothing, e)
	})
	if err != nil {
		return 0, fmt.Errorf("add an event: %w", err)
	}
	return id, nil
}

func checkStart(ctx context.Context, tx *db.Tx, startsAt time.Time) error {
	now, err := db.Now(ctx, tx)
	if err == nil && (startsAt.Before(now.AddDate(0, 0, -1)) || startsAt.After(now.AddDate(5, 0, 0))) {
		return refusal.Invalid.Errorf("startsAt must be within the last day or the next five years")
	}
	return err
}

// Reschedule moves the start of an event that staff made.
func (o *Offer) Reschedule(ctx context.Context, by auditlog.Author, id EventID, startsAt time.Time) error {
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		e, err := lockEvent(ctx, tx, id)
		if err != nil {
			return err
		}
		if !e.isByHand() {
			return refusal.Conflict.Errorf("the feed gives the time of this event")
		}
		if err := checkStart(ctx, tx, startsAt); err != nil {
			return err
		}
		if _, err := o.say(ctx, tx, by, uof.Message{Kind: uof.FixtureKind, Event: e.feedID, Lang: uof.DefaultLang, Fixture: &uof.Fixture{StartsAt: &startsAt}}); err != nil {
			return err
		}
		tx.Write(`UPDATE sport_market SET in_play = FALSE WHERE event_id = ?`, id) // Its markets close at the new start.
		type start map[string]*time.Time
		return auditlog.Append(tx, by, ActionEventSaved, id.Target(), start{"startsAt": e.startsAt}, start{"startsAt": &startsAt})
	})
	if err != nil {
		return fmt.Errorf("move the start of event %d: %w", id, err)
	}
	return nil
}

// NewMarket is a market that staff open, on any event.
type NewMarket struct {
	Name     Text         `json:"name"`
	Outcomes []NewOutcome `json:"outcomes"`
}

// NewOutcome is one of its outcomes.
type NewOutcome struct {
	Name Text      `json:"name"`
	Odds odds.Odds `json:"odds"`
}

func (k NewMarket) check() error {
	if n := len(k.Outcomes); n < 2 || n > maxOutcomesByHand {
		return fmt.Errorf("outcomes must have 2 to %d items, not %d", maxOutcomesByHand, n)
	}
	problem, seen := k.Name.check("name", 1), map[string]bool{}
	for i, o := range k.Outcomes {
		field := fmt.Sprint("outcomes.", i)
		problem = cmp.Or(problem, o.Name.check(field+".name", 1), wire.CheckRange(field+".odds", o.Odds, odds.One+1, odds.Max))
		if seen[o.Name.in(uof.DefaultLang)] {
			problem = cmp.Or(problem, errors.New(field+".name is that of an earlier outcome"))
		}
		seen[o.Name.in(uof.DefaultLang)] = true
	}
	return problem
}

// OpenMarket opens one for bets at once. The same key again changes nothing.
func (o *Offer) OpenMarket(ctx context.Context, by auditlog.Author, key string, event EventID, k NewMarket) error {
	if err := cmp.Or(wire.CheckLength("key", key, 1, 64), k.check()); err != nil {
		return refusal.Invalid.Wrap(err)
	}
	variant := idByHand(fmt.Sprint(event, " ", key))
	said := uof.Market{MarketKey: uof.MarketKey{Type: byHandType, Specifiers: "variant=" + variant}, Status: uof.Active}
	for i, outcome := range k.Outcomes {
		said.Outcomes = append(said.Outcomes, uof.Outcome{ID: strconv.Itoa(i + 1), Odds: outcome.Odds, Active: true})
	}
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		e, err := lockEvent(ctx, tx, event)
		if err != nil {
			return err
		}
		exists, err := db.One(ctx, tx, db.Value[bool],
			`SELECT COUNT(*) > 0 FROM sport_market WHERE event_id = ? AND market_type = ? AND specifiers = ?`, event, said.Type, said.Specifiers)
		if err != nil || exists {
			return err
		}
		if e.phase == uof.Ended {
			return refusal.Conflict.Errorf("the event has ended")
		}
		for _, lang := range Languages {
			d := uof.Description{Type: byHandType, Variant: variant, Name: k.Name.in(lang)}
			for i, outcome := range k.Outcomes {
				d.Outcomes = append(d.Outcomes, uof.Named{ID: said.Outcomes[i].ID, Name: outcome.Name.in(lang)})
			}
			if _, err := o.say(ctx, tx, by, uof.Message{Kind: uof.Descriptions, Lang: lang, Descriptions: []uof.Description{d}}); err != nil {
				return err
			}
		}
		if _, err := o.say(ctx, tx, by, uof.Message{Kind: uof.OddsChange, Event: e.feedID, Markets: []uof.Market{said}}); err != nil {
			return err
		}
		return auditlog.Append(tx, by, ActionMarketOpened, event.Target(), auditlog.Nothing, k)
	})
	if err != nil {
		return fmt.Errorf("open a market in event %d: %w", event, err)
	}
	return nil
}
