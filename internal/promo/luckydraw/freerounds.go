package luckydraw

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/slots/freeround"
)

// RoundTerms are those of an award of free rounds. Its days count from its delivery.
type RoundTerms struct {
	Game ids.Game     `json:"gameId"`
	Bet  money.Amount `json:"bet"`
	Days int          `json:"days"`
}

func (l Label) offer() freeround.Offer {
	return freeround.Offer{Games: []ids.Game{l.FreeRounds.Game}, Rounds: int(l.Amount), Bet: l.FreeRounds.Bet}
}

func (l Label) checkRoundTerms() error {
	terms := l.FreeRounds
	if (l.Kind == FreeRounds) != (terms != RoundTerms{}) {
		return errors.New("an award has freeRounds if, and only if, its kind is free_rounds")
	}
	if l.Kind != FreeRounds {
		return nil
	}
	return cmp.Or(wire.CheckLength("freeRounds.gameId", terms.Game, 1, 32),
		wire.CheckRange("freeRounds.bet", terms.Bet, 1, money.Amount(engine.MaxBet)), wire.CheckRange("freeRounds.days", terms.Days, 1, freeround.MaxDays))
}

// storedRoundTerms is NULL for any other kind.
func (l Label) storedRoundTerms() *db.JSONColumn[RoundTerms] {
	if l.Kind != FreeRounds {
		return nil
	}
	return new(db.JSON(&l.FreeRounds))
}

// games returns those in which the plan's free rounds are played.
func (p *Plan) games() (games []ids.Game) {
	for _, a := range p.Awards {
		if a.Kind == FreeRounds {
			games = append(games, a.FreeRounds.Game)
		}
	}
	return games
}

// warnOfFreeRounds warns of those that the campaign's players could not play as they are promised.
func (cs *Campaigns) warnOfFreeRounds(ctx context.Context, d Draft) (warnings []wire.Fault, _ error) {
	if len(d.Plan.games()) == 0 {
		return nil, nil
	}
	currency, err := cs.CurrencyOf(ctx, d)
	if err != nil {
		return nil, err
	}
	bets, err := cs.Grants.Bets(ctx, d.Merchant, currency)
	if err != nil {
		return nil, err
	}
	for i, a := range d.Plan.Awards {
		if a.Kind == FreeRounds && a.offer().CheckPlayable(bets) != nil {
			warnings = append(warnings, wire.Fault{
				Field:   fmt.Sprint("awards.", i, ".freeRounds.bet"),
				Problem: "this merchant's players cannot place that bet in that game, so the rounds may be played at a lower one, or not at all",
			})
		}
	}
	return warnings, nil
}

// grantRounds gives an award's free rounds unless they have been given. They are won already, so neither a freeze nor the limit on grants stops it.
func (cs *Campaigns) grantRounds(ctx context.Context, d *Delivery) error {
	err := cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, d.Player)
		if err == nil {
			_, err = cs.Grants.Give(ctx, tx, wallet, freeround.ByLuckyDraw, d.ReqID, d.offer().ForDays(d.FreeRounds.Days, wallet.Now))
		}
		return err
	})
	if db.IsDuplicate(err) {
		return nil
	}
	return err
}
