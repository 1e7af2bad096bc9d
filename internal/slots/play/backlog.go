package play

import (
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
)

const (
	// largeRound is the most bytes that are written in company. More would keep the others waiting.
	largeRound = 64 << 10
	// fullBacklog is little enough to be written soon, since a round that has been drawn waits however long it takes.
	fullBacklog = 4 << 20
	// A provably fair round's size is known too late. After one of hugeRound bytes, those of its game count as large for hugeFor.
	hugeRound = 1 << 20
	hugeFor   = 10 * time.Second
)

func (t *command) isLarge() bool { return t.backlogged > 0 }

// markIfLarge has a spin run by itself, if its round has that many bytes.
func (d *Dealer) markIfLarge(t *command, bytes int) {
	if bytes > largeRound {
		t.MarkLarge(string(t.Game))
		t.backlogged = bytes
		d.backlog.add(t.backlogKey(), bytes)
	}
}

// backlogKey keeps demos apart, so that they cannot turn a game's real spins away.
type backlogKey struct {
	game ids.Game
	demo bool
}

func (t *command) backlogKey() backlogKey { return backlogKey{t.Game, t.Demo} }

// backlog has the bytes of each game's large rounds that are drawn and not yet written.
type backlog struct {
	mu    sync.Mutex
	bytes map[backlogKey]int
	huge  map[ids.Game]time.Time // When each last had a huge round that was provably fair.
}

func (b *backlog) add(key backlogKey, bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bytes == nil {
		b.bytes = map[backlogKey]int{}
	}
	b.bytes[key] += bytes
}

func (b *backlog) isFull(key backlogKey) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.bytes[key] >= fullBacklog
}

// noteFair takes the size of a provably fair round.
func (b *backlog) noteFair(game ids.Game, bytes int) {
	if bytes < hugeRound {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.huge == nil {
		b.huge = map[ids.Game]time.Time{}
	}
	b.huge[game] = time.Now()
}

// foresee returns the bytes that a game's next provably fair round counts as.
func (b *backlog) foresee(game ids.Game) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.huge[game]) < hugeFor {
		return largeRound + 1
	}
	return 0
}
