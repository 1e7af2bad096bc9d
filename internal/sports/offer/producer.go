package offer

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/uof"
)

// SilenceLimit is how long a producer may go without an alive.
const SilenceLimit = 20 * time.Second

// The states of a producer's row. Silence is not among them: it is read off
// the clock whenever a bet is decided, so no loop has to be running for markets to close.
const (
	producerNew  = "new"
	producerUp   = "up"
	producerDown = "down"
)

var (
	isSilent = fmt.Sprintf(`(p.alive_at < NOW(6) - INTERVAL %d MICROSECOND)`, SilenceLimit.Microseconds())
	isUp     = `(p.state = 'up' AND NOT ` + isSilent + `)`
)

// noteProducer starts the clock of one that is new, so that its first alive cannot open odds that have grown old.
func (m *message) noteProducer(tx *db.Tx) {
	tx.Write(`INSERT INTO sport_producer (id, state, alive_at) VALUES (?, ?, ?) ON DUPLICATE KEY UPDATE id = id`, m.Producer, producerNew, m.now)
}

func (m *message) applyToProducer(ctx context.Context, tx *db.Tx) error {
	type producer struct {
		state              string
		silent             bool
		upStamp, downStamp int64
	}
	m.noteProducer(tx)
	p, err := db.One(ctx, tx, func(p *producer) []any { return []any{&p.state, &p.silent, &p.upStamp, &p.downStamp} },
		`SELECT state, `+isSilent+`, up_stamp, down_stamp FROM sport_producer p WHERE id = ? FOR UPDATE`, m.Producer)
	switch {
	case err != nil:
		return err
	case m.Kind == uof.SnapshotComplete && m.Timestamp >= max(p.upStamp, p.downStamp):
		p.state, p.upStamp = producerUp, m.Timestamp
	case m.Kind == uof.SnapshotComplete, m.Timestamp < p.upStamp:
		return nil // It is from before the last outage or recovery.
	case p.silent || !m.Subscribed:
		p.state, p.downStamp = producerDown, max(p.downStamp, m.Timestamp)
	case p.state == producerNew:
		p.state = producerUp
	}
	tx.Write(`UPDATE sport_producer SET state = ?, alive_at = ?, up_stamp = ?, down_stamp = ? WHERE id = ?`, p.state, m.now, p.upStamp, p.downStamp, m.Producer)
	return nil
}

func mustRecover(ctx context.Context, r db.Reader, id uof.Producer) (bool, error) {
	return db.One(ctx, r, db.Value[bool], `SELECT COUNT(*) > 0 FROM sport_producer p WHERE id = ? AND (state = 'down' OR `+isSilent+`)`, id)
}

// Producer is how one stands. Its markets are suspended unless it is up.
type Producer struct {
	ID uof.Producer `json:"producer"`
	// State is up, silent, recovering, or new: it has sent odds and no alive yet.
	State   string    `json:"state"`
	AliveAt time.Time `json:"aliveAt"`
	// Waiting says that it is not up, and has an active market in an event that players are shown.
	Waiting bool `json:"marketsWait"`
}

// Producers returns all that have been heard of.
func (o *Offer) Producers(ctx context.Context) ([]Producer, error) {
	all, err := db.All(ctx, o.DB, func(p *Producer) []any { return []any{&p.ID, &p.State, &p.AliveAt, &p.Waiting} }, `
		SELECT id, CASE WHEN `+isSilent+` THEN 'silent' WHEN state = 'down' THEN 'recovering' ELSE state END, alive_at,
			NOT `+isUp+` AND (
				SELECT 1 FROM sport_event e FORCE INDEX (sport_event_shown) STRAIGHT_JOIN sport_market m FORCE INDEX (sport_market_in_event) ON m.event_id = e.id
				WHERE e.shown = TRUE AND m.producer = p.id AND m.status = 'active' LIMIT 1) IS NOT NULL
		FROM sport_producer p ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("list the producers: %w", err)
	}
	return all, nil
}
