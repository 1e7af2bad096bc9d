package play

import (
	"context"

	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/protocol"
)

// The limits that tests fill.
const (
	MaxWaiting = maxWaiting
	MaxAlone   = maxAlone
)

// Reply is what became of a request.
type Reply struct {
	Payload protocol.Payload
	Err     error
}

// Enqueue has requests arrive at one instant, and returns a channel for each one's reply.
func (d *Dealer) Enqueue(ctx context.Context, requests ...Request) (replies []<-chan Reply) {
	d.queue.mu.Lock()
	defer d.queue.mu.Unlock()
	if d.queue.playing == nil {
		d.queue.playing = map[ids.Player]bool{}
	}
	for _, request := range requests {
		t, reply := &turn{Request: request, abandoned: ctx.Err, done: make(chan struct{})}, make(chan Reply, 1)
		d.queue.waiting, replies = append(d.queue.waiting, t), append(replies, reply)
		go func() {
			<-t.done
			reply <- Reply{t.outcome.reply, t.outcome.err}
		}()
	}
	d.queue.dispatch(d.serveGroup)
	return replies
}
