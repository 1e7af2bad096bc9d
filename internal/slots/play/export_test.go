package play

import (
	"context"

	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/wallet/group"
)

// The limits that tests fill.
const (
	MaxWaiting = group.MaxWaiting
	MaxAlone   = group.MaxAlone
)

// Reply is what became of a request.
type Reply struct {
	Payload protocol.Payload
	Err     error
}

// Enqueue has requests arrive at one instant, and returns a channel for each one's reply.
func (d *Dealer) Enqueue(ctx context.Context, requests ...Request) (replies []<-chan Reply) {
	var commands []*command
	for _, request := range requests {
		t, reply := newCommand(ctx, request), make(chan Reply, 1)
		commands, replies = append(commands, t), append(replies, reply)
		go func() {
			<-t.Done()
			reply <- Reply{t.outcome.reply, t.outcome.err}
		}()
	}
	d.queue.Join(d.serveGroup, commands...)
	return replies
}
