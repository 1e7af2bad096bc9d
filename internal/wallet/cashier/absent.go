package cashier

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const (
	// joinTime is how long an admitted client may take to show in presence.
	joinTime = 400 * time.Millisecond
	// overdueAfter is how late a step may be before it is started again.
	overdueAfter = 2 * time.Second
)

// presenceCheck is presence, and the open sessions as they were just after it. In that
// order, a client in presence that no session names has lost its claim for good.
type presenceCheck struct {
	presence.Poll
	asOf     time.Time // MySQL's time before presence was read.
	sessions []session
}

// FindAbsent compares who should be connected with who is. It notes who has left
// and who is back, closes connections that hold no session, and returns the
// sessions of those who have just left, and those whose cash-out is overdue.
func (c *Cashier) FindAbsent(ctx context.Context) (left, overdue []SessionRef, _ error) {
	r, err := c.readPresence(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("compare presence with the sessions: %w", err)
	}
	changed, overdue := r.compare(c.Grace)
	left, err = c.noteChanges(ctx, r, changed)
	if err != nil {
		return nil, overdue, fmt.Errorf("note absences: %w", err)
	}
	return left, overdue, c.Hub.Disconnect(ctx, r.staleConnections()...)
}

func (c *Cashier) readPresence(ctx context.Context) (r presenceCheck, err error) {
	games, err := c.Catalog.GameIDs(ctx)
	if err != nil {
		return r, err
	}
	if r.asOf, err = db.One(ctx, c.DB, db.Value[time.Time], `SELECT NOW(6)`); err != nil {
		return r, err
	}
	if r.Poll, err = c.Presence.Poll(ctx, append(games, c.Products...)); err != nil {
		return r, err
	}
	r.sessions, err = db.All(ctx, c.DB, sessionFields,
		selectSession+`FORCE INDEX (session_status) WHERE status IN (?, ?) OR (status = ? AND reason = ?)`,
		SessionPending, SessionCredited, SessionCashingOut, ReasonKicked)
	if err == nil && !r.Trusted && !slices.ContainsFunc(r.sessions, func(s session) bool { return s.status == SessionCredited }) {
		err = c.Presence.SkipWarmUp(ctx, r.Poll)
	}
	return r, err
}

// justJoined reports whether a session's client is too new for this check to know of.
func (r presenceCheck) justJoined(s *session) bool {
	return s.connectedAt != nil && s.connectedAt.Add(joinTime).After(r.asOf)
}

// disagrees reports whether a session says present where presence says missing,
// or the reverse. While presence cannot be trusted, everyone counts as present.
func (r presenceCheck) disagrees(s *session) bool {
	if s.status != SessionCredited || r.justJoined(s) {
		return false
	}
	_, present := r.Present[s.game][s.client]
	return (present || !r.Trusted) == (s.missingSince != nil)
}

func (r presenceCheck) compare(grace time.Duration) (changed []ids.Player, overdue []SessionRef) {
	for _, s := range r.sessions {
		if r.disagrees(&s) {
			changed = append(changed, s.Player)
		} else if s.absence(r.asOf, grace+overdueAfter).due {
			overdue = append(overdue, s.SessionRef)
		}
	}
	return changed, overdue
}

// noteChanges judges the players again under their locks, and returns those who have left.
func (c *Cashier) noteChanges(ctx context.Context, r presenceCheck, players []ids.Player) (left []SessionRef, err error) {
	if len(players) == 0 {
		return nil, nil
	}
	err = c.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		left = nil
		// A wallet in use holds nobody else up: the next check takes it.
		wallets, err := ledger.LockFree(ctx, tx, players)
		if err != nil {
			return err
		}
		list, args := db.List(players)
		sessions, err := db.All(ctx, tx, sessionFields, selectSession+`FORCE INDEX (session_one_open) WHERE open_uid IN `+list, args...)
		for _, s := range sessions {
			switch wallet := wallets[s.Player]; {
			case wallet == nil || !r.disagrees(&s):
			case s.missingSince != nil:
				MarkPresent(tx, s.ID)
			default:
				s.missingSince = &wallet.Now
				locked{tx: tx, Wallet: wallet}.saveSession(&s)
				left = append(left, s.SessionRef)
			}
		}
		return err
	})
	return left, err
}

// staleConnections returns the connections that were taken over or cashed out, and did not get the word.
func (r presenceCheck) staleConnections() (evictions []centrifugo.Eviction) {
	sessions := make(map[ids.Player]*session, len(r.sessions))
	for i, s := range r.sessions {
		sessions[s.Player] = &r.sessions[i]
	}
	for _, present := range r.Present {
		for client, player := range present {
			if s := sessions[player]; s == nil {
				evictions = append(evictions, centrifugo.Eviction{Player: player, Client: client, Why: protocol.CashedOut})
			} else if s.reason == ReasonKicked || (s.client != client && !r.justJoined(s)) {
				evictions = append(evictions, centrifugo.Eviction{Player: player, Client: client, Why: protocol.Kicked})
			}
		}
	}
	return evictions
}
