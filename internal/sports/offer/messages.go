package offer

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/sports/uof"
)

const (
	// keepFor is how long odds and signs of life are kept. One that comes again after that is too old to change anything.
	keepFor          = 7 * 24 * time.Hour
	messagesPerPrune = 500
)

func (m *message) keepUntil() *time.Time {
	if m.Producer != uof.Staff && (m.Kind == uof.OddsChange || m.Kind == uof.Alive) {
		return new(m.now.Add(keepFor))
	}
	return nil
}

// Prune deletes some messages whose time is up, but keeps for ever those that priced a bet.
func (o *Offer) Prune(ctx context.Context) error {
	old, err := db.All(ctx, o.DB, db.Value[MessageID],
		`SELECT id FROM sport_message FORCE INDEX (sport_message_expiry) WHERE keep_until < NOW(6) ORDER BY keep_until LIMIT ?`, messagesPerPrune)
	if err == nil && len(old) > 0 {
		list, args := db.List(old)
		err = o.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
			tx.Write(`UPDATE sport_message m FORCE INDEX (PRIMARY) SET keep_until = NULL
				WHERE id IN `+list+` AND (SELECT 1 FROM bet_leg FORCE INDEX (bet_leg_message) WHERE message_id = m.id LIMIT 1)`, args...)
			tx.Write(`DELETE /*+ INDEX(sport_message PRIMARY) */ FROM sport_message WHERE keep_until IS NOT NULL AND id IN `+list, args...)
			return nil
		})
	}
	if err != nil {
		return fmt.Errorf("delete old messages: %w", err)
	}
	return nil
}

// Message is a stored message, without its body.
type Message struct {
	ID         MessageID    `json:"messageId"`
	Kind       uof.Kind     `json:"kind"`
	Producer   uof.Producer `json:"producer"`
	Timestamp  int64        `json:"timestamp"`
	Sender     string       `json:"sender"`
	ReceivedAt time.Time    `json:"receivedAt"`
}

const selectMessage = `SELECT id, kind, producer, stamp, sender, received_at FROM sport_message `

func messageFields(m *Message) []any {
	return []any{&m.ID, &m.Kind, &m.Producer, &m.Timestamp, &m.Sender, &m.ReceivedAt}
}

// ReadMessages returns those of one or more that are stored, in the order of arrival.
func ReadMessages(ctx context.Context, r db.Reader, messages []MessageID) ([]Message, error) {
	list, args := db.List(messages)
	all, err := db.All(ctx, r, messageFields, selectMessage+`FORCE INDEX (PRIMARY) WHERE id IN `+list+` ORDER BY id`, args...)
	if err != nil {
		return nil, fmt.Errorf("read messages: %w", err)
	}
	return all, nil
}

// Messages returns a page of an event's.
func (o *Offer) Messages(ctx context.Context, event EventID, before int64) (db.Page[Message], error) {
	page, err := db.PageBefore(ctx, o.DB, before, func(m Message) int64 { return int64(m.ID) }, messageFields,
		selectMessage+`FORCE INDEX (sport_message_event) WHERE event_id = ? AND id < ? ORDER BY id DESC LIMIT ?`, event)
	if err != nil {
		return page, fmt.Errorf("list the messages of event %d: %w", event, err)
	}
	return page, nil
}

// Body returns a message as it came. One of staff's is JSON.
func (o *Offer) Body(ctx context.Context, id MessageID) ([]byte, error) {
	body, err := db.One(ctx, o.DB, db.Value[[]byte], `SELECT body FROM sport_message WHERE id = ?`, id)
	return body, lookupError(err, "message", id)
}

func lookupError[ID ~int64](err error, what string, id ID) error {
	if db.IsMissing(err) {
		return refusal.NotFound.Errorf("%s %d was not found", what, id)
	}
	if err != nil {
		return fmt.Errorf("read %s %d: %w", what, id, err)
	}
	return nil
}
