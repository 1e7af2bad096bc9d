package play

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/group"
)

// draw is a round, before it is known whether the spin will be accepted.
type draw struct {
	engine.Outline
	id    ids.Round
	table *engine.Table
	seed  engine.Seed
	place seeds.Place
	// built is all of the round's steps, or only the first if it is large. The rest are then built as they are written.
	built []Step

	waterKey   *water.Key      // Nil in fixed mode.
	waterLevel *money.SubUnits // Nil too while Redis lacks it.
}

// prepare does all that needs the network or chance, and returns the commands that
// can go on. A spin is drawn here, once, so that trying it again cannot get the player another round.
func (d *Dealer) prepare(ctx context.Context, commands []*command) (ready []*command) {
	ready, _ = split(commands, func(t *command) bool {
		t.outcome = outcome{}
		// A bet should not be placed after its player gave up. But once it is drawn, dropping it
		// would thin out just the rounds that take longer: jackpots, and long ones.
		if t.draw == nil && t.abandoned() != nil {
			t.outcome.err = protocol.ErrBusy
		} else if spin, ok := t.Command.(protocol.Spin); ok && t.settings == nil {
			t.outcome.err = d.prepareSpin(ctx, t, spin)
		}
		return t.outcome.err == nil
	})
	return ready
}

func (d *Dealer) prepareSpin(ctx context.Context, t *command, spin protocol.Spin) (err error) {
	defer group.CatchPanic(&err)
	if t.settings, err = d.Catalog.Settings(catalog.WithoutWaiting(ctx), t.Merchant, t.Currency, t.Game); errors.Is(err, catalog.ErrLoading) {
		return protocol.ErrBusy
	}
	if t.Demo && errors.Is(err, catalog.ErrNotFound) {
		return protocol.ErrSessionClosed // Its merchant has given up the currency, which real players would have prevented.
	}
	if err == nil && t.Demo {
		t.settings = t.settings.ForDemo()
	}
	if err != nil {
		return err
	}
	if t.unplayable = whyUnplayable(t.settings, spin); t.unplayable != "" {
		return nil
	}
	// Before the draw, so that it is other players' rounds that turn this spin away, and never its own.
	if d.backlog.isFull(t.backlogKey()) {
		return protocol.ErrBusy
	}
	id, err := d.roundID(ctx, t)
	if id == 0 {
		return err
	}
	undrawn, err := d.chooseTable(ctx, t.settings, id, spin)
	if err != nil {
		return err
	}
	if t.settings.Market.ProvablyFair {
		t.undrawn = undrawn
		d.markIfLarge(t, d.backlog.foresee(t.Game))
	} else {
		t.draw = undrawn.from(engine.NewSeed(), spin)
		d.markIfLarge(t, t.draw.Bytes)
	}
	return nil
}

// roundID returns 0 while a seamless wallet has not confirmed the bet. Nothing is drawn until then, so no outcome can have a say in a rollback.
func (d *Dealer) roundID(ctx context.Context, t *command) (ids.Round, error) {
	if t.funding == nil {
		return d.roundIDs.Next(ctx, d.DB)
	}
	if bet := t.funding.Confirmed(); bet != nil {
		return bet.Round, nil
	}
	return 0, nil
}

// whyUnplayable leaves it to refusal to hold a free round's bet against its grant, which has not been read yet.
func whyUnplayable(settings *catalog.Settings, spin protocol.Spin) protocol.Reason {
	free := spin.Grant != 0
	switch prices, allowed := settings.Prices(spin.Mode); {
	case !allowed, free && spin.Mode != "":
		return protocol.ReasonModeOff
	case free && settings.Math.CheckBet(int64(spin.Bet)) != nil, !free && !slices.Contains(prices, spin.Bet):
		return protocol.ReasonInvalidBet
	case spin.BaseBet != 0 && spin.BaseBet != settings.BaseBet(spin.Mode, spin.Bet):
		return protocol.ReasonInvalidBet
	}
	return ""
}

// chooseTable begins a draw. It is not told who the player is. A free round has no part in the water level.
func (d *Dealer) chooseTable(ctx context.Context, settings *catalog.Settings, id ids.Round, spin protocol.Spin) (*draw, error) {
	bet, free := spin.Bet, spin.Grant != 0
	drawn, tier := &draw{id: id}, engine.Mid
	if settings.Mode == catalog.Water && !free {
		drawn.waterKey = &water.Key{Owner: settings.WaterOwner(), Game: settings.ID, Currency: settings.Currency.Code}
		if level, known := d.Water.Recent(ctx, *drawn.waterKey); known {
			drawn.waterLevel, tier = &level, engine.TierAt(level, settings.Threshold())
		}
	}
	table, ok := settings.Math.TableFor(settings.Style, tier)
	if !ok {
		return nil, fmt.Errorf("%s has no style %q", settings.ID, settings.Style)
	}
	if table, ok = table.InMode(spin.Mode); !ok {
		return nil, fmt.Errorf("%s has no bet mode %q", settings.ID, spin.Mode)
	}
	if err := table.CheckBet(int64(bet)); err != nil {
		return nil, fmt.Errorf("bet %d in %s: %w", bet, settings.ID, err)
	}
	drawn.table = table
	return drawn, nil
}

// from returns the draw that a seed makes on the chosen table. A free round has no part in the jackpot.
func (d *draw) from(seed engine.Seed, spin protocol.Spin) *draw {
	drawn := *d
	drawn.seed, drawn.Outline = seed, d.table.Outline(seed, int64(spin.Bet))
	drawn.Jackpot = drawn.Jackpot && spin.Grant == 0
	for step := range drawn.steps(spin.Bet) {
		if drawn.built = append(drawn.built, step); drawn.Bytes > largeRound {
			break
		}
	}
	return &drawn
}

// ModeOf returns what is stored and shown of the bet mode of a round that is drawn from a table.
func ModeOf(table *engine.Table, bet money.Amount) protocol.BetMode {
	if name := table.Mode().Name; name != "" {
		return protocol.BetMode{Mode: name, BaseBet: money.Amount(table.BaseBet(int64(bet)))}
	}
	return protocol.BetMode{}
}

// steps yields all of the round's steps, without the jackpot's amount.
func (d *draw) steps(bet money.Amount) iter.Seq[Step] {
	if len(d.built) == d.Steps {
		return slices.Values(d.built)
	}
	return Steps(d.id, d.table, d.seed, bet)
}
