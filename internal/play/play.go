// Package play runs rounds: spin, ack, recover, and settlement after a timeout.
//
// Commands that arrive together form a group, which is loaded, decided and
// written in one transaction under its players' wallet locks; deciding is pure.
// A single command is a group of one. A reply leaves only after its commit, so
// whatever a player has seen is in the ledger.
package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/protocol"
	"github.com/slotd/slotd/internal/water"
)

// Dealer serves commands. Set its exported fields before use.
type Dealer struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	Water   *water.Levels
	Hub     *centrifugo.Client
	Log     *zap.Logger
	// RoundTimeout is how long an open round waits for its player.
	RoundTimeout time.Duration

	queue    queue
	roundIDs roundIDs
	sweep    sweep
}

// Request is a command and who sent it.
type Request struct {
	Player   ids.Player
	Merchant ids.Merchant
	Game     ids.Game
	Client   ids.Client
	Command  protocol.Command
}

// turn is a request on its way through a group.
type turn struct {
	Request
	// abandoned returns an error once nobody waits for the reply.
	abandoned func() error
	settings  *catalog.Settings // A spin's.
	draw      *draw             // A spin's, if its bet can be played.
	// alone is set once a group has given the turn back. It then runs by itself, and waits for its wallet.
	alone   bool
	outcome outcome
	done    chan struct{}
}

// patience is how long a command may wait for a group. It leaves time to run within Centrifugo's 4 s.
const patience = 2 * time.Second

// Serve carries out one command. A protocol.Error means that nothing changed;
// after any other error the command may have been committed.
func (d *Dealer) Serve(ctx context.Context, request Request) (protocol.Payload, error) {
	t := &turn{Request: request, abandoned: ctx.Err, done: make(chan struct{})}
	if !d.queue.join(t, d.serveGroup) {
		return nil, protocol.ErrBusy
	}
	impatient := time.NewTimer(patience)
	defer impatient.Stop()
	select {
	case <-t.done:
	case <-impatient.C:
		if d.queue.leave(t) {
			return nil, protocol.ErrBusy
		}
		<-t.done
	}
	if err := t.outcome.err; err != nil && !errors.As(err, &protocol.Error{}) {
		return nil, fmt.Errorf("serve %s for player %d: %w", request.Command.CommandCode().Type(), request.Player, err)
	}
	return t.outcome.reply, t.outcome.err
}
