package play

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
	"github.com/slotd/slotd/internal/protocol"
	"github.com/slotd/slotd/internal/water"
)

// draw is a whole round, before it is known whether the spin will be accepted.
type draw struct {
	id          ids.Round
	tableID     string
	seed        engine.Seed
	steps       []Step
	win         money.Amount // The jackpot apart.
	hitsJackpot bool
	jackpotStep int

	waterKey   *water.Key  // Nil in fixed mode.
	waterLevel *money.Fine // Nil too while Redis lacks it.
}

// prepare does all that needs the network or chance, and returns the turns that
// can go on. A spin is drawn here, once, so that trying it again cannot get the player another round.
func (d *Dealer) prepare(ctx context.Context, group []*turn) (ready []*turn) {
	ready, _ = split(group, func(t *turn) bool {
		t.outcome = outcome{}
		// A bet should not be placed after its player gave up. But once it is drawn, dropping it
		// would thin out just the rounds that take longer: jackpots, and long ones.
		if t.draw == nil && t.abandoned() != nil {
			t.outcome.err = protocol.ErrBusy
		} else if spin, ok := t.Command.(protocol.Spin); ok && t.settings == nil {
			t.outcome.err = d.prepareSpin(ctx, t, spin.Bet)
		}
		return t.outcome.err == nil
	})
	return ready
}

func (d *Dealer) prepareSpin(ctx context.Context, t *turn, bet money.Amount) (err error) {
	defer catchPanic(&err)
	if t.settings, err = d.Catalog.Settings(ctx, t.Merchant, t.Game); err == nil && slices.Contains(t.settings.BetLevels, bet) {
		t.draw, err = d.deal(ctx, t.settings, bet)
	}
	return err
}

// deal chooses a table and draws from it. It is not told who the player is.
func (d *Dealer) deal(ctx context.Context, settings *catalog.Settings, bet money.Amount) (*draw, error) {
	if err := settings.Math.CheckBet(int64(bet)); err != nil {
		return nil, fmt.Errorf("bet level %d of %s: %w", bet, settings.ID, err)
	}
	drawn, tier := &draw{}, engine.Mid
	if settings.Mode == catalog.Water {
		drawn.waterKey = &water.Key{Owner: settings.Owner, Game: settings.ID}
		if level, known := d.Water.Recent(ctx, *drawn.waterKey); known {
			drawn.waterLevel, tier = &level, engine.TierAt(level, settings.Threshold())
		}
	}
	table, ok := settings.Math.TableFor(settings.Style, tier)
	if !ok {
		return nil, fmt.Errorf("%s has no style %q", settings.ID, settings.Style)
	}
	drawn.tableID = table.ID()
	rand.Read(drawn.seed[:])

	round := table.Draw(drawn.seed, int64(bet))
	drawn.win = money.Amount(round.Win)
	for i, step := range round.Steps {
		if step.Jackpot {
			drawn.hitsJackpot, drawn.jackpotStep = true, i
		}
	}
	var err error
	if drawn.id, err = d.roundIDs.next(ctx, d.DB); err != nil {
		return nil, err
	}
	drawn.steps, err = Steps(drawn.id, round)
	return drawn, err
}

// Steps returns a drawn round's steps as they are stored, without the jackpot's amount.
func Steps(id ids.Round, round engine.Round) ([]Step, error) {
	steps := make([]Step, len(round.Steps))
	for i, s := range round.Steps {
		grid, err := json.Marshal(s.Grid)
		if err != nil {
			return nil, fmt.Errorf("encode a grid: %w", err)
		}
		wins, err := json.Marshal(s.Wins)
		if err != nil {
			return nil, fmt.Errorf("encode wins: %w", err)
		}
		steps[i] = Step{
			Round: id, Index: i, Phase: s.Phase, FreeNo: s.FreeNo, FreeTotal: s.FreeTotal,
			Grid: string(grid), Wins: string(wins), Multiplier: s.Multiplier, Win: money.Amount(s.Win),
		}
	}
	return steps, nil
}
