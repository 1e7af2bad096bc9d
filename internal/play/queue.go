package play

import (
	"slices"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/ids"
)

// The limits of a queue. docs/architecture.md states them.
const (
	maxWaiting = 2048
	maxGroup   = 128
	// lanes is how many groups run at once, until whole groups are waiting. With
	// two, one can work while the other waits for the disk; more only makes them smaller.
	lanes = 2
	// A group that takes longer than slowAfter is waiting for a lock, and gives up its lane.
	slowAfter = 100 * time.Millisecond
	// These three leave connections in the pool for transfers.
	maxGroups = 12
	maxAlone  = 12
	maxLarge  = 3
)

// A queue forms groups out of the turns that are waiting whenever a lane is
// free. It has no timer for that, so a lone turn starts at once, and groups grow
// with the load. A player's turns run one at a time, in the order that they joined.
type queue struct {
	mu      sync.Mutex
	waiting []*turn
	playing map[ids.Player]bool
	// These count what is running: groups, those of them that hold a lane, and turns by themselves.
	groups, inLanes, alone int
	// writing has the games that are writing a large round. Each writes one at a time, so that none takes all the room.
	writing map[ids.Game]bool
	backlog backlog
}

// A runner serves a group, and returns the turns that must be tried again by themselves.
type runner func(group []*turn) (again []*turn)

// join adds a turn, and reports false if there is no room.
func (q *queue) join(t *turn, run runner) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) >= maxWaiting {
		return false
	}
	if q.playing == nil {
		q.playing = map[ids.Player]bool{}
	}
	q.waiting = append(q.waiting, t)
	q.dispatch(run)
	return true
}

// leave takes a turn out, and reports false if it is too late for that. One
// that has been set aside stays, since giving up on it could depend on its draw.
func (q *queue) leave(t *turn) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, t)
	if i < 0 || t.alone {
		return false
	}
	q.waiting = slices.Delete(q.waiting, i, i+1)
	return true
}

func (q *queue) dispatch(run runner) {
	for q.groups < maxGroups && (q.inLanes < lanes || len(q.waiting) >= maxGroup) {
		group := q.take(maxGroup, func(t *turn) bool { return !t.alone })
		if len(group) == 0 {
			return
		}
		q.groups++
		q.inLanes++
		go q.runGroup(group, run)
	}
}

func (q *queue) dispatchAlone(run runner) {
	for _, t := range q.take(maxAlone-q.alone, func(t *turn) bool { return t.alone && !t.isLarge() }) {
		q.alone++
		go func() {
			run([]*turn{t})
			q.after(run, []*turn{t}, nil, func() { q.alone-- })
		}()
	}
}

func (q *queue) dispatchLarge(run runner) {
	for len(q.writing) < maxLarge {
		taken := q.take(1, func(t *turn) bool { return t.isLarge() && !q.writing[t.Game] })
		if len(taken) == 0 {
			return
		}
		if q.writing == nil {
			q.writing = map[ids.Game]bool{}
		}
		t := taken[0]
		q.writing[t.Game] = true
		go func() {
			run(taken)
			q.backlog.add(t.Game, -t.draw.Bytes)
			q.after(run, taken, nil, func() { delete(q.writing, t.Game) })
		}()
	}
}

// take removes up to so many turns that are wanted, and first in their player's line.
func (q *queue) take(most int, wanted func(*turn) bool) (taken []*turn) {
	var passed []ids.Player
	q.waiting = slices.DeleteFunc(q.waiting, func(t *turn) bool {
		if len(taken) == most || q.playing[t.Player] {
			return false
		}
		// Marking even a turn that stays keeps the player's later ones behind it.
		if q.playing[t.Player] = true; !wanted(t) {
			passed = append(passed, t.Player)
			return false
		}
		taken = append(taken, t)
		return true
	})
	for _, player := range passed {
		delete(q.playing, player)
	}
	return taken
}

func (q *queue) runGroup(group []*turn, run runner) {
	slow := time.AfterFunc(slowAfter, func() { q.after(run, nil, nil, func() { q.inLanes-- }) })
	again := run(group)
	q.after(run, group, again, func() {
		if q.groups--; slow.Stop() {
			q.inLanes--
		}
	})
}

// after frees what a run held, answers its turns or puts them back, and starts what can start.
func (q *queue) after(run runner, ran, again []*turn, free func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	free()
	for _, t := range ran {
		if delete(q.playing, t.Player); slices.Contains(again, t) {
			t.alone = true
		} else {
			close(t.done)
		}
	}
	// At the front, since their players' later turns may be waiting already.
	q.waiting = slices.Insert(q.waiting, 0, again...)
	q.dispatchLarge(run)
	q.dispatchAlone(run)
	q.dispatch(run)
}
