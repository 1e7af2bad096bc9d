// Package play runs rounds: spin, ack, recover, and settlement after a timeout.
//
// A command is loaded, decided and written. Load and write take a batch of
// players and hold their wallet locks; deciding is pure. A reply leaves only
// after its commit, so whatever a player has seen is in the ledger.
package play

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/jackpot"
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

	roundIDs roundIDs
}

// Request is a command and who sent it.
type Request struct {
	Player   ids.Player
	Merchant ids.Merchant
	Game     ids.Game
	Client   ids.Client
	Command  protocol.Command
}

// turn is a request on its way through a batch.
type turn struct {
	Request
	settings *catalog.Settings // A spin's.
	draw     *draw             // A spin's, if its bet can be played.
	outcome  outcome
}

// Serve carries out one command. A protocol.Error means that nothing changed;
// after any other error the command may have been committed.
func (d *Dealer) Serve(ctx context.Context, request Request) (protocol.Payload, error) {
	t, err := d.prepare(ctx, request)
	if err == nil {
		err = d.commit(ctx, []*turn{t})
	}
	if err != nil {
		return nil, fmt.Errorf("serve %s for player %d: %w", request.Command.CommandCode().Type(), request.Player, err)
	}
	d.spread(context.WithoutCancel(ctx), t)
	return t.outcome.reply, t.outcome.err
}

// prepare does all that needs the network or chance. The draw is made here, once,
// so a transaction that runs again cannot get the player another.
func (d *Dealer) prepare(ctx context.Context, request Request) (t *turn, err error) {
	t = &turn{Request: request}
	spin, ok := request.Command.(protocol.Spin)
	if !ok {
		return t, nil
	}
	if t.settings, err = d.Catalog.Settings(ctx, request.Merchant, request.Game); err != nil {
		return nil, err
	}
	if slices.Contains(t.settings.BetLevels, spin.Bet) {
		t.draw, err = d.deal(ctx, t.settings, spin.Bet)
	}
	return t, err
}

// commit decides a batch, in which no player has two turns, in one transaction.
func (d *Dealer) commit(ctx context.Context, batch []*turn) error {
	return d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		state, err := load(ctx, tx, batch)
		if err != nil {
			return err
		}
		for _, t := range batch {
			t.outcome = decide(state.seats[t.Player], state.pools.Of(t.Game), t)
		}
		write(tx, state, batch)
		return nil
	})
}

// spread passes a new round on to the water level and, after a hit, to the other
// players. Both are set right from MySQL later if this fails.
func (d *Dealer) spread(ctx context.Context, t *turn) {
	r := t.outcome.started
	if r == nil {
		return
	}
	if key := t.draw.waterKey; key != nil {
		if err := d.Water.Add(ctx, *key, r.waterChange); err != nil {
			d.Log.Warn("water level not moved", zap.Error(err))
		}
	}
	if t.draw.hitsJackpot {
		go func() {
			if err := jackpot.Announce(ctx, d.Hub, t.Game, r.poolAfter); err != nil {
				d.Log.Warn("jackpot hit not announced", zap.Error(err))
			}
		}()
	}
}
