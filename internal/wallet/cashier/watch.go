package cashier

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

const (
	// A connect looks for its deposit often at first, and more seldom the longer it takes.
	shortestPause, longestPause = 5 * time.Millisecond, 100 * time.Millisecond

	sharedReadTimeout = time.Second
	statusMaxAge      = time.Second
)

// sharedRead is a query that costs the same however many connects want its result.
type sharedRead[T any] struct {
	mu    sync.Mutex
	began time.Time
	value T
	err   error
}

// since returns the result of a read that began at the given time or later.
func (s *sharedRead[T]) since(ctx context.Context, at time.Time, read func(context.Context) (T, error)) (T, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.began.Before(at) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sharedReadTimeout)
		defer cancel()
		s.began = time.Now()
		s.value, s.err = read(ctx)
	}
	return s.value, s.err
}

// awaitDeposit watches the session until it is no longer pending for this client. It reports false if ctx ends first.
func (c *Cashier) awaitDeposit(ctx context.Context, ref SessionRef, client ids.Client) (ended bool, err error) {
	for began := time.Now(); ; {
		asked := time.Now()
		select {
		case <-ctx.Done():
			return false, nil
		case <-time.After(min(shortestPause+asked.Sub(began)/8, longestPause)):
		}
		awaited, err := c.awaited.since(ctx, asked, c.readAwaited)
		if err != nil || awaited[ref.UUID] != client {
			return err == nil, err
		}
	}
}

func (c *Cashier) readAwaited(ctx context.Context) (map[uuid.UUID]ids.Client, error) {
	clients := map[uuid.UUID]ids.Client{}
	return clients, db.Each(ctx, c.DB, func(s *session) []any { return []any{&s.UUID, &s.client} },
		func(s *session) error { clients[s.UUID] = s.client; return nil },
		`SELECT uuid, client FROM session FORCE INDEX (session_status) WHERE status = ? AND wait_until > NOW(6)`, SessionPending)
}

// RecentStatus returns SessionPending or SessionCredited if the player's session was so a moment ago, and otherwise, or in doubt, "".
func (c *Cashier) RecentStatus(ctx context.Context, player ids.Player) SessionStatus {
	all, _ := c.statuses.since(ctx, time.Now().Add(-statusMaxAge), func(ctx context.Context) (map[ids.Player]SessionStatus, error) {
		all := map[ids.Player]SessionStatus{}
		err := db.Each(ctx, c.DB, func(s *session) []any { return []any{&s.Player, &s.status} },
			func(s *session) error { all[s.Player] = s.status; return nil },
			`SELECT uid, status FROM session FORCE INDEX (session_status) WHERE status IN (?, ?)`, SessionPending, SessionCredited)
		if err != nil {
			c.Log.Warn("open sessions not read", zap.Error(err))
		}
		return all, err
	})
	return all[player]
}
