// Package waitroom bounds the admissions that one lobby has under way, so that a rush slows nothing but the newcomers.
//
// It lives in memory and decides only who goes next. A player keeps their place between connects, for
// as long as they keep coming back. Each merchant has a line, and the lines share the seats.
package waitroom

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/metrics"
)

const (
	// placeLife is how long a place waits for its player's next connect.
	placeLife = time.Minute
	// maxPlaces bounds a line's memory. Players beyond it join the end with each connect.
	maxPlaces = 200_000
	// A merchant may always fill this part of the seats, even if slow merchants' players sit in all of them.
	guaranteedPart = 8
)

// Room is one lobby's waiting room.
type Room struct {
	seats int

	mu     sync.Mutex
	taken  int
	lines  map[ids.Merchant]*line
	turns  int64 // How many seats have been given.
	tidied time.Time
}

// line is one merchant's players.
type line struct {
	merchant ids.Merchant
	places   map[ids.Player]place
	waiting  []*Seat // The connects that are here now, the next one first.
	taken    int
	// issued and called are the highest numbers that have been given out, and seated.
	issued, called int64
	lastTurn       int64
}

type place struct {
	number int64
	seen   time.Time
}

// Seat is leave to work on one admission. It must be given back with Leave.
type Seat struct {
	room   *Room
	line   *line
	player ids.Player
	number int64 // Zero goes before everyone.
	given  chan struct{}
}

// New returns a room with so many seats.
func New(seats int) *Room { return &Room{seats: seats, lines: map[ids.Merchant]*line{}} }

// Rank is how far a player has got.
type Rank int

// The ranks.
const (
	Newcomer Rank = iota
	Begun         // Their deposit is under way. They go first, so that no work is lost.
	Inside        // They are only connecting again, and would be cashed out if they waited. They get an extra seat.
)

// Enter waits for a seat until ctx ends, and then says instead about how many are ahead. It calls rank only if none is free.
func (r *Room) Enter(ctx context.Context, m ids.Merchant, player ids.Player, rank func() Rank) (_ *Seat, ahead int) {
	s, seated := r.arrive(m, player)
	if seated {
		return s, 0
	}
	switch rank() {
	case Inside:
		r.mu.Lock()
		defer r.mu.Unlock()
		s.number = 0
		r.give(s)
		return s, 0
	case Begun:
		s.number = 0
	}
	defer func(began time.Time) { metrics.WaitingSeconds.Observe(time.Since(began).Seconds()) }(time.Now())
	r.queue(s)
	select {
	case <-s.given:
		return s, 0
	case <-ctx.Done():
		return r.stepOut(s)
	}
}

func (r *Room) arrive(m ids.Merchant, player ids.Player) (_ *Seat, seated bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.tidy(now)
	l := r.lines[m]
	if l == nil {
		l = &line{merchant: m, places: map[ids.Player]place{}}
		r.lines[m] = l
	}
	p, known := l.places[player]
	if !known {
		l.issued++
		p.number = l.issued
	}
	if known || len(l.places) < maxPlaces {
		l.places[player] = place{p.number, now}
	}
	s := &Seat{room: r, line: l, player: player, number: p.number, given: make(chan struct{})}
	if seated = r.hasSeatFor(l); seated {
		r.give(s)
	}
	return s, seated
}

func (r *Room) queue(s *Seat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	behind, _ := slices.BinarySearchFunc(s.line.waiting, s.number+1, func(w *Seat, n int64) int { return cmp.Compare(w.number, n) })
	s.line.waiting = slices.Insert(s.line.waiting, behind, s)
	r.fill()
}

// stepOut returns the seat after all, if it came as time ran out.
func (r *Room) stepOut(s *Seat) (_ *Seat, ahead int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := s.line
	i := slices.Index(l.waiting, s)
	if i < 0 {
		return s, 0
	}
	l.waiting = slices.Delete(l.waiting, i, i+1)
	return nil, max(int(s.number-l.called-1), 0)
}

// Leave frees the seat. A player who has been told to connect again keeps their place.
func (s *Seat) Leave(keepPlace bool) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if !keepPlace {
		delete(s.line.places, s.player)
	}
	r.taken--
	s.line.taken--
	r.fill()
}

func (r *Room) hasSeatFor(l *line) bool {
	return r.taken < r.seats || l.taken < max(r.seats/guaranteedPart, 1)
}

// fill gives each free seat to the line that has the fewest, and among equals to the one that has waited longest.
func (r *Room) fill() {
	for {
		var next *line
		for _, l := range r.lines {
			if len(l.waiting) > 0 && (next == nil || cmp.Or(cmp.Compare(l.taken, next.taken), cmp.Compare(l.lastTurn, next.lastTurn)) < 0) {
				next = l
			}
		}
		if next == nil || !r.hasSeatFor(next) {
			return
		}
		r.give(next.waiting[0])
		next.waiting = slices.Delete(next.waiting, 0, 1)
	}
}

func (r *Room) give(s *Seat) {
	l := s.line
	r.taken, l.taken, r.turns = r.taken+1, l.taken+1, r.turns+1
	l.called, l.lastTurn = max(l.called, s.number), r.turns
	close(s.given)
}

// tidy forgets the players who have stopped coming.
func (r *Room) tidy(now time.Time) {
	if now.Sub(r.tidied) < placeLife/10 {
		return
	}
	r.tidied = now
	for _, l := range r.lines {
		maps.DeleteFunc(l.places, func(_ ids.Player, p place) bool { return now.Sub(p.seen) > placeLife })
	}
}

// Count is how one merchant's line stands.
type Count struct {
	Merchant ids.Merchant
	// Seated admissions are under way. Waiting counts the other players who have a place, here now or between two connects.
	Seated, Waiting int
}

// Counts has one for each merchant whose players have come.
func (r *Room) Counts() (counts []Count) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tidy(time.Now())
	for _, l := range r.lines {
		counts = append(counts, Count{l.merchant, l.taken, max(len(l.places)-l.taken, 0)})
	}
	return counts
}

// ComeBackIn is how long a player with so many ahead may stay away. It reckons with a quick room, so that they are back before their turn.
func (r *Room) ComeBackIn(ahead int) time.Duration {
	const quickAdmission = 250 * time.Millisecond
	return min(max(quickAdmission*time.Duration(ahead)/time.Duration(r.seats), time.Second), placeLife/3)
}
