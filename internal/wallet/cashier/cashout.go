package cashier

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Absence is what CloseIfGone found. With neither field set there is nothing
// to do: the player is back, or the session is over.
type Absence struct {
	// Closed says that the session is cashing out.
	Closed bool `json:"closed"`
	// Wait is how much of the grace period is left.
	Wait time.Duration `json:"waitNanos,omitempty"`
}

// CloseIfGone shuts the door on a player who has been away for the whole grace
// period: from then on no command is served and no connection admitted.
func (c *Cashier) CloseIfGone(ctx context.Context, ref SessionRef) (Absence, error) {
	s, absence, err := c.checkAbsence(ctx, ref, "")
	if err != nil || !absence.due {
		return absence.Absence, err
	}
	// FindAbsent may have stalled since it marked them, so look once more.
	// If that cannot be done the session stays, and FindAbsent starts over.
	present, err := c.Presence.Look(ctx, s.game)
	if err != nil {
		c.Log.Warn("cash-out put off", zap.Int64("session", int64(s.ID)), zap.Error(err))
		return Absence{}, nil
	}
	if _, back := present[s.client]; back {
		return Absence{}, nil
	}
	_, absence, err = c.checkAbsence(ctx, ref, s.client)
	return absence.Absence, err
}

type absence struct {
	Absence
	due bool // The grace period is over, and the session still open.
}

// checkAbsence measures an absence under the lock. If it is due and the
// session's client is the one known to be gone, it closes the session.
func (c *Cashier) checkAbsence(ctx context.Context, ref SessionRef, gone ids.Client) (s *session, a absence, err error) {
	err = c.withWallet(ctx, ref.Player, func(ctx context.Context, l locked) error {
		if s, err = l.session(ctx, ref); err != nil {
			return err
		}
		a = s.absence(l.Now, c.Grace)
		if a.due && s.client == gone {
			s.status, s.reason = SessionCashingOut, ReasonLeft
			l.saveSession(s)
			a = s.absence(l.Now, c.Grace)
		}
		return nil
	})
	if err != nil {
		return nil, absence{}, fmt.Errorf("check the absence of player %d: %w", ref.Player, err)
	}
	return s, a, nil
}

func (s *session) absence(now time.Time, grace time.Duration) absence {
	if s.status != SessionCredited || s.missingSince == nil {
		return absence{Absence: Absence{Closed: s.status == SessionCashingOut}}
	}
	wait := s.missingSince.Add(grace).Sub(now)
	return absence{Absence: Absence{Wait: max(wait, 0)}, due: wait <= 0}
}

// GraceLeft returns how long it is until the last of these players has been away for the whole grace period.
func (c *Cashier) GraceLeft(ctx context.Context, sessions []SessionRef) (time.Duration, error) {
	names := make([]uuid.UUID, len(sessions))
	for i, s := range sessions {
		names[i] = s.UUID
	}
	list, args := db.List(names)
	micros, err := db.One(ctx, c.DB, db.Value[int64], `
		SELECT IFNULL(TIMESTAMPDIFF(MICROSECOND, NOW(6), MAX(missing_since)) + ?, 0)
		FROM session FORCE INDEX (session_uuid) WHERE status = ? AND uuid IN `+list, append([]any{c.Grace.Microseconds(), SessionCredited}, args...)...)
	if err != nil {
		return 0, fmt.Errorf("measure the absences: %w", err)
	}
	return max(time.Duration(micros)*time.Microsecond, 0), nil
}

// Disconnect closes the connection of a session that is cashing out, should it
// still be there. It is best effort: the wallet lock is what protects the money.
func (c *Cashier) Disconnect(ctx context.Context, ref SessionRef) error {
	s, err := findSession(ctx, c.DB, ref)
	if err != nil {
		return err
	}
	why := protocol.CashedOut
	if s.reason == ReasonKicked {
		why = protocol.Kicked // The other code would have the client connect again.
	}
	if err := c.Hub.Disconnect(ctx, centrifugo.Eviction{Player: s.Player, Client: s.client, Why: why}); err != nil {
		c.Log.Warn("disconnect failed", zap.Stringer("uid", s.Player), zap.Error(err))
	}
	return nil
}
