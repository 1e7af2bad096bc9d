package freeround

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// The limits of a grant.
const (
	MaxRounds = 1000
	MaxGames  = 20
	// MaxDays is how far ahead one may end.
	MaxDays = 366
	// MaxLive is the most that a merchant or staff may have scheduled or active for one player.
	MaxLive = 20
)

// Offer is what a grant gives: so many rounds, which the player may spread over the games.
type Offer struct {
	Games  []ids.Game   `json:"gameIds"`
	Rounds int          `json:"rounds"`
	Bet    money.Amount `json:"bet"`
}

// Value returns what the rounds would cost if they were paid for.
func (o Offer) Value() money.Amount { return o.Bet * money.Amount(o.Rounds) }

// Check refuses an offer that makes no sense in any game.
func (o Offer) Check() error {
	if len(o.Games) < 1 || len(o.Games) > MaxGames {
		return wire.At("gameIds", fmt.Errorf("gameIds must list 1 to %d games, not %d", MaxGames, len(o.Games)))
	}
	for i, game := range o.Games {
		if slices.Contains(o.Games[:i], game) {
			return wire.At("gameIds", fmt.Errorf("gameIds lists %.32q twice", game))
		}
	}
	return cmp.Or(wire.CheckRange("rounds", o.Rounds, 1, MaxRounds), wire.CheckRange("bet", o.Bet, 1, money.Amount(engine.MaxBet)))
}

// CheckPlayable is Check, and also refuses an offer that a merchant's players in a currency could not play today.
func (o Offer) CheckPlayable(bets catalog.Bets) error {
	if err := o.Check(); err != nil {
		return refusal.Invalid.Wrap(err)
	}
	for _, game := range o.Games {
		switch levels, listed := bets.Levels(game); {
		case !listed:
			return refusal.Invalid.Wrap(wire.At("gameIds", fmt.Errorf("gameIds has %.32q, which is not a listed game", game)))
		case !slices.Contains(levels, o.Bet):
			return refusal.Invalid.Wrap(wire.Fault{Field: "bet", Problem: fmt.Sprintf("it is not a bet level of %s", game)}.
				Errorf("bet must be one of the levels of %s in %s, which are %v, not %d", game, bets.Currency.Code, levels, o.Bet))
		}
	}
	return nil
}

// Bets reads what CheckPlayable goes by.
func (gs Grants) Bets(ctx context.Context, merchant ids.Merchant, currency string) (catalog.Bets, error) {
	owner, err := gs.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return catalog.Bets{}, err
	}
	return gs.Catalog.Bets(ctx, owner, currency)
}

// Terms are an Offer and its window. Without StartsAt it starts at once.
type Terms struct {
	Offer
	StartsAt *time.Time `json:"startsAt"`
	EndsAt   time.Time  `json:"endsAt"`
}

// ForDays returns the terms of an offer that starts at once.
func (o Offer) ForDays(days int, now time.Time) Terms {
	return Terms{Offer: o, EndsAt: now.AddDate(0, 0, days)}
}

// stored returns the terms as MySQL keeps them, so that a repeat compares equal.
func (t Terms) stored() Terms {
	t.Games, t.EndsAt = slices.Sorted(slices.Values(t.Games)), t.EndsAt.UTC().Truncate(time.Microsecond)
	if t.StartsAt != nil {
		t.StartsAt = new(t.StartsAt.UTC().Truncate(time.Microsecond))
	}
	return t
}

func (t Terms) checkWindow(now time.Time) (err error) {
	switch {
	case t.EndsAt.IsZero():
		err = errors.New("endsAt is missing")
	case !t.EndsAt.After(now):
		err = errors.New("endsAt has passed")
	case t.EndsAt.After(now.AddDate(0, 0, MaxDays)):
		err = fmt.Errorf("endsAt must be within %d days", MaxDays)
	case t.StartsAt != nil && !t.StartsAt.Before(t.EndsAt):
		err = errors.New("startsAt must be before endsAt")
	case t.StartsAt != nil && t.StartsAt.Year() < 2000:
		err = errors.New("startsAt must be a time of this century, or left out")
	}
	return refusal.Invalid.Wrap(err)
}

func (g *Grant) hasTerms(t Terms) bool {
	sameStart := (g.askedStart == nil) == (t.StartsAt == nil) && (t.StartsAt == nil || g.askedStart.Equal(*t.StartsAt))
	return sameStart && g.EndsAt.Equal(t.EndsAt) && slices.Equal(g.Games, t.Games) && g.Rounds == t.Rounds && g.Bet == t.Bet
}
