package offer

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// feedSender is the sender of what comes by the signed route.
const feedSender = "feed"

// maxAhead bounds a timestamp, since one from the future would outrank every true message until then.
const maxAhead = time.Minute

// Receipt says what became of a message.
type Receipt struct {
	Message MessageID `json:"messageId"`
	// Repeat says that it had come before, and so changed nothing.
	Repeat bool `json:"repeat"`
	// Recover says that its producer's markets are suspended until a snapshot_complete.
	Recover bool `json:"recover"`
}

// Receive stores and applies a message of the feed. It refuses a malformed one.
func (o *Offer) Receive(ctx context.Context, body []byte) (Receipt, error) {
	return o.receive(ctx, body, nil)
}

// ReceiveByHand is Receive for a file, which the audit log records.
func (o *Offer) ReceiveByHand(ctx context.Context, by auditlog.Author, body []byte) (Receipt, error) {
	return o.receive(ctx, body, &by)
}

func (o *Offer) receive(ctx context.Context, body []byte, by *auditlog.Author) (r Receipt, err error) {
	parsed, err := uof.Parse(body)
	if err != nil {
		return r, refusal.Invalid.Wrap(err)
	}
	if ahead := time.Until(time.UnixMilli(parsed.Timestamp)); ahead > maxAhead {
		return r, refusal.Invalid.Errorf("the message is dated %s ahead of slotd's clock, and may be at most %s", ahead.Round(time.Second), maxAhead)
	}
	m := &message{Message: parsed, body: body, sender: feedSender}
	if by != nil {
		m.sender = by.By
	}
	err = o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := o.take(ctx, tx, m); err != nil || by == nil {
			return err
		}
		return auditlog.Append(tx, *by, ActionFileRead, auditlog.Target("message", m.id), auditlog.Nothing, map[string]string{"kind": string(m.Kind), "event": m.Event})
	})
	if r.Repeat = errors.Is(err, errRepeat); r.Repeat {
		m.id, err = db.One(ctx, o.DB, db.Value[MessageID], `SELECT id FROM sport_message WHERE hash = ?`, m.hash[:])
	}
	if err == nil && m.Producer != 0 {
		r.Recover, err = mustRecover(ctx, o.DB, m.Producer)
	}
	if err != nil {
		return Receipt{}, fmt.Errorf("take a message of kind %s: %w", m.Kind, err)
	}
	r.Message = m.id
	return r, nil
}

// message is one on its way in.
type message struct {
	uof.Message
	body   []byte
	sender string

	id    MessageID
	hash  [sha256.Size]byte
	event *event // Locked, if it concerns one.
	now   time.Time
}

var errRepeat = errors.New("the message has come before")

// take is the one way in, for the feed and for staff.
func (o *Offer) take(ctx context.Context, tx *db.Tx, m *message) (err error) {
	if m.Event != "" {
		if m.event, err = lockOrAddEvent(ctx, tx, m.Event); err != nil {
			return err
		}
	}
	if err := m.store(ctx, tx); err != nil {
		return err
	}
	switch m.Kind {
	case uof.Alive, uof.SnapshotComplete:
		return m.applyToProducer(ctx, tx)
	case uof.Descriptions:
		m.applyDescriptions(tx)
		return nil
	case uof.FixtureKind:
		m.applyFixture()
	case uof.OddsChange:
		err = m.applyOdds(ctx, tx)
	case uof.BetStop:
		err = m.applyStop(ctx, tx)
	default:
		err = o.applyClaims(ctx, tx, m)
	}
	if err != nil {
		return err
	}
	return m.event.save(ctx, tx)
}

// store comes after the event's lock, so that ids are in the order in which messages take effect.
func (m *message) store(ctx context.Context, tx *db.Tx) (err error) {
	said, err := json.Marshal(m.Message, json.Deterministic(true))
	if err != nil {
		return err
	}
	if m.now, err = db.Now(ctx, tx); err != nil {
		return err
	}
	if m.hash = sha256.Sum256(said); m.body == nil {
		m.body = said
	}
	var event EventID
	if m.event != nil {
		event = m.event.id
	}
	id, err := tx.InsertForID(ctx, `
		INSERT INTO sport_message (hash, kind, producer, stamp, event_id, sender, body, received_at, keep_until) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		m.hash[:], m.Kind, m.Producer, m.Timestamp, event, m.sender, m.body, m.now, m.keepUntil())
	if m.id = MessageID(id); db.IsDuplicate(err) {
		return errRepeat
	}
	return err
}
