package workers

import (
	"context"
	"sync"
	"time"

	"go.temporal.io/sdk/client"
	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/internal/base/ids"
)

// The limits of one merchant's line.
const (
	// startGap is the least time between two starts, in which a busy line gathers its next workflow.
	startGap    = 50 * time.Millisecond
	maxMembers  = 250
	maxUnderWay = 4 * maxMembers
	maxQueued   = 20_000
	// longestRun is how long a shared workflow keeps its members from being started again.
	longestRun = 2 * time.Minute
)

// batcher starts the workflows of deposits, of cash-outs or of retries. A merchant's members that come together share one, and
// a lone member starts at once, in its own. It may drop a member, since a connect or a loop will add it again.
type batcher[T any, Key comparable] struct {
	temporal *Temporal
	key      func(T) Key
	job      func(ids.Merchant, ...T) job

	mu    sync.Mutex
	lines map[ids.Merchant]*line[T]
	known map[Key]bool // Queued, under way in a shared workflow, or cooling down.
}

type line[T any] struct {
	queued   []T
	starting bool
	underWay *semaphore.Weighted
}

func newBatcher[T any, Key comparable](t *Temporal, key func(T) Key, job func(ids.Merchant, ...T) job) *batcher[T, Key] {
	return &batcher[T, Key]{temporal: t, key: key, job: job, lines: map[ids.Merchant]*line[T]{}, known: map[Key]bool{}}
}

func (s *batcher[T, Key]) add(m ids.Merchant, members ...T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := s.lines[m]
	if l == nil {
		l = &line[T]{underWay: semaphore.NewWeighted(maxUnderWay)}
		s.lines[m] = l
	}
	for _, member := range members {
		if key := s.key(member); !s.known[key] && len(l.queued) < maxQueued {
			s.known[key], l.queued = true, append(l.queued, member)
		}
	}
	if !l.starting {
		l.starting = true
		go s.startAll(s.temporal.life, m, l)
	}
}

func (s *batcher[T, Key]) startAll(ctx context.Context, m ids.Merchant, l *line[T]) {
	for {
		members := s.take(l)
		if len(members) == 0 || l.underWay.Acquire(ctx, int64(len(members))) != nil {
			return
		}
		next := time.Now().Add(startGap)
		run := s.temporal.startInBackground(ctx, s.job(m, members...))
		go func() {
			if run != nil && len(members) > 1 {
				awaitEnd(ctx, run)
			}
			if l.underWay.Release(int64(len(members))); run != nil {
				pause(ctx, startCooldown)
			}
			s.forget(members)
		}()
		pause(ctx, time.Until(next))
	}
}

func (s *batcher[T, Key]) take(l *line[T]) (members []T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := min(len(l.queued), maxMembers)
	members, l.queued, l.starting = l.queued[:n:n], l.queued[n:], n > 0
	return members
}

func (s *batcher[T, Key]) forget(members []T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, member := range members {
		delete(s.known, s.key(member))
	}
}

func awaitEnd(ctx context.Context, run client.WorkflowRun) {
	ctx, cancel := context.WithTimeout(ctx, longestRun)
	defer cancel()
	_ = run.Get(ctx, nil) // MySQL says what is left to do.
}
