package bet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/offer"
)

type liabilityKey struct {
	outcome  offer.OutcomeID
	currency string
}

// addLiabilities goes in key order, so that two accumulators cannot deadlock. It locks the row even for a change of nothing.
func addLiabilities(tx *db.Tx, changes map[liabilityKey]money.Amount) {
	for _, key := range slices.SortedFunc(maps.Keys(changes), func(a, b liabilityKey) int {
		return cmp.Or(cmp.Compare(a.outcome, b.outcome), cmp.Compare(a.currency, b.currency))
	}) {
		tx.Upsert(`bet_liability (outcome_id, currency, amount)`, `amount = bet_liability.amount + new.amount`, key.outcome, key.currency, changes[key])
	}
}

func (w *batch) writeLiabilities(bets []*bet) {
	changes := map[liabilityKey]money.Amount{}
	for _, b := range bets {
		before := w.before[b.ID]
		if change := b.liability() - before.liability(); change != 0 {
			for _, l := range b.legs {
				changes[liabilityKey{l.outcome, b.Currency}] += change
			}
		}
	}
	addLiabilities(w.tx, changes)
}

// room locks the liabilities of a bet's outcomes, and returns how much more the fullest of them can take.
func (w *batch) room(ctx context.Context, b *bet, quotes offer.Quotes) (money.Amount, error) {
	rows := map[liabilityKey]money.Amount{}
	for _, l := range b.legs {
		rows[liabilityKey{l.outcome, b.Currency}] = 0
	}
	addLiabilities(w.tx, rows)
	room := money.Max
	list, args := db.List(b.outcomes())
	err := db.Each(ctx, w.tx, func(l *offer.Liability) []any { return []any{&l.Outcome, &l.Amount} },
		func(l *offer.Liability) error { room = min(room, quotes.Of[l.Outcome].Limit-l.Amount); return nil },
		`SELECT outcome_id, amount FROM bet_liability FORCE INDEX (PRIMARY) WHERE outcome_id IN `+list+` AND currency = ?`, append(args, b.Currency)...)
	if err != nil {
		return 0, fmt.Errorf("read liabilities: %w", err)
	}
	return room, nil
}

// largestStake returns the largest stake below the bet's own whose liability fits the room, or 0.
func (b *bet) largestStake(room money.Amount) money.Amount {
	trial, fits, tooLarge := *b, money.Amount(0), b.Stake
	for room > 0 && tooLarge-fits > 1 {
		trial.Stake = (fits + tooLarge) / 2
		if trial.price(); trial.liability() <= room {
			fits = trial.Stake
		} else {
			tooLarge = trial.Stake
		}
	}
	return fits
}
