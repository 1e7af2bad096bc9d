package bet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
)

// judgement is where its markets' results put a bet.
type judgement struct {
	// result is "" while a leg is undecided and none has lost.
	result   Result
	returned money.Amount
	// disputed says that a leg waits for a person, so no money moves: a settlement that is paid stands, and one that waits is dropped.
	disputed bool
	rulings  []offer.Ruling // For each leg.
}

func readClaims(ctx context.Context, r db.Reader, bets []*bet) (offer.ByMarket, error) {
	claims, markets := offer.ByMarket{}, map[offer.MarketID]bool{}
	for _, b := range bets {
		for _, l := range b.legs {
			markets[l.market] = true
		}
	}
	if len(markets) == 0 {
		return claims, nil
	}
	if err := db.Together(ctx, r, claims.Read(slices.Collect(maps.Keys(markets)))); err != nil {
		return nil, fmt.Errorf("read the markets' results: %w", err)
	}
	return claims, nil
}

func (b *bet) judge(claims offer.ByMarket) judgement {
	rulings := make([]offer.Ruling, len(b.legs))
	for i, l := range b.legs {
		rulings[i] = claims[l.market].Rule(l.Feed.Outcome, b.PlacedAt)
		if l.repricedAt != nil && rulings[i].Standing != offer.Refunded {
			// A cancel of odds that were wrong for a while must reach the bets that got them at the end of a delay.
			rulings[i] = claims[l.market].Rule(l.Feed.Outcome, *l.repricedAt)
		}
	}
	return b.judgeBy(rulings)
}

func (b *bet) judgeBy(rulings []offer.Ruling) judgement {
	j := judgement{rulings: rulings}
	var decided []odds.Leg
	for i, r := range rulings {
		if r.Pays() {
			decided = append(decided, odds.Leg{Odds: b.legs[i].odds, Result: *r.Result})
		}
	}
	hasOnly := func(results ...odds.Result) bool {
		return !slices.ContainsFunc(decided, func(l odds.Leg) bool { return !slices.Contains(results, l.Result) })
	}
	switch {
	case slices.ContainsFunc(decided, func(l odds.Leg) bool { return l.Result == odds.Loss }):
		j.result = Lost // No other leg can change that, so the player need not wait for them.
		return j
	case len(decided) < len(b.legs):
		j.disputed = slices.ContainsFunc(rulings, func(r offer.Ruling) bool { return r.Standing == offer.Disputed })
		return j
	case hasOnly(odds.Refund):
		j.result = Void
	case hasOnly(odds.Refund, odds.Win):
		j.result = Won
	default:
		j.result = Partial
	}
	j.returned = odds.Return(b.Stake, b.MaxReturn, decided...)
	return j
}

// moves reports whether a bet is elsewhere than the judgement puts it.
func (j judgement) moves(b *bet) bool {
	return b.Placement == Accepted && (!j.disputed || b.Settlement != Applied) && (j.result != b.Result || j.returned != b.Returned)
}

// price sets the return of a bet from the odds of its legs.
func (b *bet) price() {
	legs := make([]odds.Leg, len(b.legs))
	for i, l := range b.legs {
		legs[i] = odds.Leg{Odds: l.odds, Result: odds.Win}
	}
	b.PossibleReturn = odds.Return(b.Stake, b.MaxReturn, legs...)
}
