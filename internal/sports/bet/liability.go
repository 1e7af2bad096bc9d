package bet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/offer"
)

// liabilityKey names one liability. Its owner is a test merchant, or 0 for all live bets.
type liabilityKey struct {
	outcome  offer.OutcomeID
	currency string
	owner    ids.Merchant
}

func (b *bet) liabilityOn(outcome offer.OutcomeID) liabilityKey {
	return liabilityKey{outcome, b.Currency, b.realm.PoolOwner(b.merchant)}
}

// errRoomTaken says that another bet has taken the room that this transaction saw. It must be decided again.
var errRoomTaken = errors.New("the outcome's liability has risen meanwhile")

// room returns how much more the fullest of a bet's outcomes can take. It locks nothing,
// since all bets on a favourite wait for that one row: writeLiabilities holds the batch to these limits.
func (w *batch) room(ctx context.Context, b *bet, quotes offer.Quotes) (money.Amount, error) {
	room := money.Max
	for _, l := range b.legs {
		w.limits[b.liabilityOn(l.outcome)] = quotes.Of[l.outcome].Limit
		room = min(room, quotes.Of[l.outcome].Limit)
	}
	list, args := db.List(b.outcomes())
	err := db.Each(ctx, w.tx, func(l *offer.Liability) []any { return []any{&l.Outcome, &l.Amount} },
		func(l *offer.Liability) error { room = min(room, quotes.Of[l.Outcome].Limit-l.Amount); return nil },
		`SELECT outcome_id, amount FROM bet_liability FORCE INDEX (PRIMARY) WHERE outcome_id IN `+list+` AND currency = ? AND owner = ?`,
		append(args, b.Currency, b.realm.PoolOwner(b.merchant))...)
	if err != nil {
		return 0, fmt.Errorf("read liabilities: %w", err)
	}
	return room, nil
}

// writeLiabilities is the last thing before the commit. It goes in key order, so that two accumulators cannot deadlock.
func (w *batch) writeLiabilities(ctx context.Context, bets []*bet) error {
	changes := map[liabilityKey]money.Amount{}
	for _, b := range bets {
		before := w.before[b.ID]
		if change := b.liability() - before.liability(); change != 0 {
			for _, l := range b.legs {
				changes[b.liabilityOn(l.outcome)] += change
			}
		}
	}
	const into = `bet_liability (outcome_id, currency, owner, amount)`
	for _, key := range slices.SortedFunc(maps.Keys(changes), func(a, b liabilityKey) int {
		return cmp.Or(cmp.Compare(a.outcome, b.outcome), cmp.Compare(a.currency, b.currency), cmp.Compare(a.owner, b.owner))
	}) {
		limit, limited := w.limits[key]
		if !limited || changes[key] <= 0 {
			w.tx.Upsert(into, `amount = bet_liability.amount + new.amount`, key.outcome, key.currency, key.owner, changes[key])
			continue
		}
		changed, err := w.tx.Change(ctx, `INSERT INTO `+into+` VALUES (?, ?, ?, ?) AS new ON DUPLICATE KEY UPDATE
			amount = bet_liability.amount + IF(bet_liability.amount + new.amount <= ?, new.amount, 0)`, key.outcome, key.currency, key.owner, changes[key], limit)
		if err != nil || changed == 0 {
			return cmp.Or(err, errRoomTaken)
		}
	}
	return nil
}

// withinLimits runs a transaction that takes room. The second try sees what took it, and so nearly always ends.
func (bs *Bets) withinLimits(ctx context.Context, work func(context.Context, *db.Tx) error) (err error) {
	const tries = 5
	for range tries {
		if err = bs.DB.Tx(ctx, work); !errors.Is(err, errRoomTaken) {
			break
		}
	}
	return err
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
