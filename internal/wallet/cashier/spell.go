package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// spell is a stretch of play without a real break, over any number of sessions. The clock, the net
// result and the reality check go by it. Each session has a copy, so that a spin reads no further row.
type spell struct {
	session    ids.Session // Whose copy this is.
	began      time.Time
	openingNet money.Amount
	checked    *time.Time
	left       *time.Time // Nil while the player is here.
}

// lastSpell returns the spell of the last session to which the player was admitted, or nil.
func (l locked) lastSpell(ctx context.Context) (*spell, error) {
	// A session that closed before there was a closed_at has only the time of its last step.
	s, err := db.One(ctx, l.tx,
		func(s *spell) []any { return []any{&s.session, &s.began, &s.openingNet, &s.checked, &s.left} }, `
		SELECT s.id, IFNULL(s.spell_began_at, s.created_at), s.opening_net, s.checked_at,
			COALESCE(s.missing_since, s.closed_at, IF(s.status = ?, NULL, s.updated_at))
		FROM last_connect c STRAIGHT_JOIN session s FORCE INDEX (PRIMARY) ON s.id = c.session_id
		WHERE c.uid = ?`, SessionCredited, l.Player)
	if db.IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read the last spell of play: %w", err)
	}
	return &s, nil
}

// enterSpell goes on with the player's spell in the session that admits them, or begins another
// after a break. Only an admission does this, so failed deposits and payments neither extend nor end one.
// It must come before the session's absence is cleared.
func (l locked) enterSpell(ctx context.Context, id ids.Session, realBreak time.Duration) error {
	s, err := l.lastSpell(ctx)
	switch {
	case err != nil:
		return err
	case s == nil || (s.left != nil && l.Now.Sub(*s.left) >= realBreak):
		s = &spell{began: l.Now, openingNet: l.PlayNet()}
	case s.session == id:
		return nil
	}
	l.tx.Write(`UPDATE session SET spell_began_at = ?, opening_net = ?, checked_at = ? WHERE id = ?`, s.began, s.openingNet, s.checked, id)
	l.tx.Write(`UPDATE last_connect SET session_id = ? WHERE uid = ?`, id, l.Player)
	return nil
}
