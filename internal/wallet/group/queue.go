// Package group gathers work on wallets that arrives together, so that it can share a transaction.
//
// A Queue has no timer. It forms a group of whatever is waiting whenever a lane is free, so a lone job
// starts at once, and groups grow with the load. A player's jobs run one at a time, in the order that they joined.
package group

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
)

// The limits of a queue. docs/develop/load.md states them.
const (
	MaxWaiting = 2048
	maxGroup   = 128
	// lanes is how many groups run at once, until whole groups are waiting. With
	// two, one can work while the other waits for the disk; more only makes them smaller.
	lanes = 2
	// A group that takes longer than slowAfter is waiting for a lock, and gives up its lane.
	slowAfter = 100 * time.Millisecond
	// These three leave connections in the pool for others.
	maxGroups = 12
	MaxAlone  = 12
	maxLarge  = 3
)

// Ticket is a job's part in a Queue. A job embeds one.
type Ticket struct {
	player ids.Player
	alone  bool
	large  string
	done   chan struct{}
}

// NewTicket is for a job on one player's wallet.
func NewTicket(player ids.Player) Ticket { return Ticket{player: player, done: make(chan struct{})} }

// Alone reports whether a group has given the job back. It then runs by itself, and may wait for its wallet.
func (t *Ticket) Alone() bool { return t.alone }

// MarkLarge is for a job that its group will give back. Large jobs of one kind run one at a time, so that no kind takes all the room.
func (t *Ticket) MarkLarge(kind string) { t.large = kind }

// Done is closed when the job has been served.
func (t *Ticket) Done() <-chan struct{} { return t.done }

func (t *Ticket) ticket() *Ticket { return t }

// Job is a pointer to a struct that embeds a Ticket.
type Job interface {
	comparable
	ticket() *Ticket
}

// Serve serves a group, and returns the jobs that must be tried again by themselves.
type Serve[J Job] func(group []J) (again []J)

// Queue is ready for use.
type Queue[J Job] struct {
	mu      sync.Mutex
	waiting []J
	busy    map[ids.Player]bool
	// These count what is running: groups, those of them that hold a lane, and jobs by themselves.
	groups, inLanes, alone int
	large                  map[string]bool // The kinds that have a large job running.
}

// Join adds jobs at one instant, and reports false if there is no room.
func (q *Queue[J]) Join(serve Serve[J], jobs ...J) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) >= MaxWaiting {
		return false
	}
	if q.busy == nil {
		q.busy, q.large = map[ids.Player]bool{}, map[string]bool{}
	}
	q.waiting = append(q.waiting, jobs...)
	q.dispatch(serve)
	return true
}

// Leave takes a job out, and reports false if it is too late for that. One that
// has been given back stays, since giving up on a spin could depend on its draw.
func (q *Queue[J]) Leave(job J) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, job)
	if i < 0 || job.ticket().alone {
		return false
	}
	q.waiting = slices.Delete(q.waiting, i, i+1)
	return true
}

func (q *Queue[J]) dispatch(serve Serve[J]) {
	for q.groups < maxGroups && (q.inLanes < lanes || len(q.waiting) >= maxGroup) {
		group := q.take(maxGroup, func(t *Ticket) bool { return !t.alone })
		if len(group) == 0 {
			return
		}
		q.groups++
		q.inLanes++
		go q.runGroup(group, serve)
	}
}

func (q *Queue[J]) dispatchAlone(serve Serve[J]) {
	for _, job := range q.take(MaxAlone-q.alone, func(t *Ticket) bool { return t.alone && t.large == "" }) {
		q.alone++
		go func() {
			serve([]J{job})
			q.after(serve, []J{job}, nil, func() { q.alone-- })
		}()
	}
}

func (q *Queue[J]) dispatchLarge(serve Serve[J]) {
	for len(q.large) < maxLarge {
		taken := q.take(1, func(t *Ticket) bool { return t.large != "" && !q.large[t.large] })
		if len(taken) == 0 {
			return
		}
		kind := taken[0].ticket().large
		q.large[kind] = true
		go func() {
			serve(taken)
			q.after(serve, taken, nil, func() { delete(q.large, kind) })
		}()
	}
}

// take removes up to so many jobs that are wanted, and first in their player's line.
func (q *Queue[J]) take(most int, wanted func(*Ticket) bool) (taken []J) {
	var passed []ids.Player
	q.waiting = slices.DeleteFunc(q.waiting, func(job J) bool {
		t := job.ticket()
		if len(taken) == most || q.busy[t.player] {
			return false
		}
		// Marking even a job that stays keeps the player's later ones behind it.
		if q.busy[t.player] = true; !wanted(t) {
			passed = append(passed, t.player)
			return false
		}
		taken = append(taken, job)
		return true
	})
	for _, player := range passed {
		delete(q.busy, player)
	}
	return taken
}

func (q *Queue[J]) runGroup(group []J, serve Serve[J]) {
	slow := time.AfterFunc(slowAfter, func() { q.after(serve, nil, nil, func() { q.inLanes-- }) })
	again := serve(group)
	q.after(serve, group, again, func() {
		if q.groups--; slow.Stop() {
			q.inLanes--
		}
	})
}

// after frees what a run held, ends its jobs or puts them back, and starts what can start.
func (q *Queue[J]) after(serve Serve[J], ran, again []J, free func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	free()
	for _, job := range ran {
		t := job.ticket()
		if delete(q.busy, t.player); slices.Contains(again, job) {
			t.alone = true
		} else {
			close(t.done)
		}
	}
	// At the front, since their players' later jobs may be waiting already.
	q.waiting = slices.Insert(q.waiting, 0, again...)
	q.dispatchLarge(serve)
	q.dispatchAlone(serve)
	q.dispatch(serve)
}

// CatchPanic is to be deferred. It makes a bug that one job meets that job's error, and not the end of the server.
func CatchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
