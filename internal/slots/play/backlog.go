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

// backlog has the bytes of each game's large rounds that are drawn and not yet written.
type backlog struct {
	mu    sync.Mutex
	bytes map[ids.Game]int
}

func (b *backlog) add(game ids.Game, bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bytes == nil {
		b.bytes = map[ids.Game]int{}
	}
	b.bytes[game] += bytes
}

func (b *backlog) isFull(game ids.Game) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.bytes[game] >= fullBacklog
}
