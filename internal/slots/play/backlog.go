package play

import (
	"sync"

	"github.com/slotd/slotd/internal/base/ids"
)

const (
	// largeRound is the most bytes that are written in company. More would keep the others waiting.
	largeRound = 64 << 10
	// fullBacklog is little enough to be written soon, since a round that has been drawn waits however long it takes.
	fullBacklog = 4 << 20
)

func (t *command) isLarge() bool { return t.draw != nil && t.draw.Bytes > largeRound }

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
