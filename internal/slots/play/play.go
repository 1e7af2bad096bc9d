// Package play runs rounds: spin, ack, recover, and settlement after a timeout.
//
// Commands that arrive together form a group, which is loaded, decided and
// written in one transaction under its players' wallet locks; deciding is pure.
// A single command is a group of one. A reply leaves only after its commit, so
// whatever a player has seen is in the ledger. A seamless wallet is called before or
// after a group, and never within one; see seamless.go. A round is drawn before its group
// takes any lock, unless it is provably fair; see fair.go.
package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/group"
)

// Dealer serves commands. Set its exported fields before use.
type Dealer struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	Water   *water.Levels
	Hub     *centrifugo.Client
	Cashier *cashier.Cashier
	Log     *zap.Logger
	// RoundTimeout is how long an open round waits for its player.
	RoundTimeout time.Duration

	queue    group.Queue[*command]
	backlog  backlog
	roundIDs cashier.RoundIDs
	sweep    sweep
}

// Request is a command and who sent it.
type Request struct {
	Player   ids.Player
	Merchant ids.Merchant
	// Currency is the player's, or "" for the merchant's first.
	Currency string
	Game     ids.Game
	Client   ids.Client
	Command  protocol.Command
	// AutoSettle is the client's protocol.Abilities.AutoSettle.
	AutoSettle bool
	// Demo says that the player is a demo's. Without it they have no session.
	Demo bool
	// Seamless is set if their session is.
	Seamless *cashier.Customer
}

// command is a request on its way through a group.
type command struct {
	Request
	group.Ticket
	// abandoned returns an error once nobody waits for the reply.
	abandoned  func() error
	settings   *catalog.Settings // A spin's.
	unplayable protocol.Reason   // Why those do not allow its mode or its bet.
	draw       *draw             // A playable spin's, unless a seamless wallet has yet to pay for it.
	undrawn    *draw             // In its place, while the round is provably fair and waits for the wallet's lock.
	backlogged int               // The bytes that it has in its game's backlog, if it is large.
	funding    *cashier.Funding  // A spin's, in a seamless session.
	balance    *money.Amount     // A recover's there, if the merchant gave it.
	outcome    outcome
}

func newCommand(ctx context.Context, request Request) *command {
	return &command{Request: request, Ticket: group.NewTicket(request.Player), abandoned: ctx.Err}
}

// maxWait is how long a command may wait for a group. It leaves time to run within Centrifugo's 4 s.
const maxWait = 2 * time.Second

// Serve carries out one command. A protocol.Error means that nothing changed;
// after any other error the command may have been committed.
func (d *Dealer) Serve(ctx context.Context, request Request) (protocol.Payload, error) {
	var result outcome
	if request.Seamless != nil {
		result = d.serveSeamless(ctx, request)
	} else {
		result = d.run(newCommand(ctx, request))
	}
	if err := result.err; err != nil && !errors.As(err, &protocol.Error{}) {
		return nil, fmt.Errorf("serve %s for player %d: %w", request.Command.CommandCode().Type(), request.Player, err)
	}
	if recovered, ok := result.reply.(protocol.Recovered); ok && len(recovered.FreeRounds) > 0 {
		return d.withFreeBets(ctx, request, recovered)
	}
	return result.reply, result.err
}

// run takes a command through a group.
func (d *Dealer) run(t *command) outcome {
	if !d.queue.Join(d.serveGroup, t) {
		return outcome{err: protocol.ErrBusy}
	}
	tooLong := time.NewTimer(maxWait)
	defer tooLong.Stop()
	select {
	case <-t.Done():
	case <-tooLong.C:
		if d.queue.Leave(t) {
			return outcome{err: protocol.ErrBusy}
		}
		<-t.Done()
	}
	return t.outcome
}

// withFreeBets gives grants the bets at which they can be played now. It is apart from the group, since settings may have to be waited for.
func (d *Dealer) withFreeBets(ctx context.Context, request Request, reply protocol.Recovered) (protocol.Payload, error) {
	settings, err := d.Catalog.Settings(ctx, request.Merchant, request.Currency, request.Game)
	if err != nil {
		return nil, fmt.Errorf("find the bets of the free rounds of player %d: %w", request.Player, err)
	}
	for i, g := range reply.FreeRounds {
		reply.FreeRounds[i].Bet = freeround.BetIn(settings, g.Bet)
	}
	return reply, nil
}
