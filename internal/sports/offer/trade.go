package offer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// lockedMarket is a market whose event is locked.
type lockedMarket struct {
	*loadedMarket
	snapshot
	labels
}

func lockMarket(ctx context.Context, tx *db.Tx, id MarketID) (k lockedMarket, err error) {
	if k.snapshot, err = load(ctx, tx, nil, []MarketID{id}, "FOR UPDATE"); err != nil {
		return k, err
	}
	if k.loadedMarket = k.markets[id]; k.loadedMarket == nil {
		return k, lookupError(db.ErrMissing, "market", id)
	}
	k.labels = k.label(k.loadedMarket, uof.DefaultLang)
	return k, nil
}

func (l labels) outcome(id OutcomeID) (labelledOutcome, error) {
	if i := slices.IndexFunc(l.outcomes, func(o labelledOutcome) bool { return o.id == id }); i >= 0 {
		return l.outcomes[i], nil
	}
	return labelledOutcome{}, refusal.Invalid.Errorf("outcome %d is not in this market", id)
}

func (k lockedMarket) message(kind uof.Kind, status uof.Status, outcomes []uof.Outcome) uof.Message {
	return uof.Message{Kind: kind, Event: k.events[k.event].feedID, Markets: []uof.Market{{MarketKey: k.MarketKey, Status: status, Outcomes: outcomes}}}
}

// Trade is a change that staff make to a market.
type Trade struct {
	// Held suspends it until staff free it, whatever the feed says. Nil leaves that as it is, so that new odds cannot lift a colleague's hold.
	Held *bool `json:"held,omitzero"`
	// Prices, if there are any, replace all of its odds, and close the outcomes that they leave out.
	// A market of the feed is then staff's until the feed next prices it.
	Prices []NewPrice `json:"prices,omitzero"`
}

// NewPrice is the odds of one outcome.
type NewPrice struct {
	Outcome OutcomeID `json:"outcomeId"`
	Odds    odds.Odds `json:"odds"`
}

// Trade makes one.
func (o *Offer) Trade(ctx context.Context, by auditlog.Author, id MarketID, t Trade) error {
	if t.Held == nil && len(t.Prices) == 0 {
		return refusal.Invalid.Errorf("held or prices must be given")
	}
	type logged struct {
		Market string               `json:"market"`
		Held   bool                 `json:"held"`
		Odds   map[string]odds.Odds `json:"odds"`
	}
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		k, err := lockMarket(ctx, tx, id)
		if err != nil {
			return err
		}
		held := *cmp.Or(t.Held, &k.held)
		if k.held && !held {
			if err := checkNoResultWaits(ctx, tx, id); err != nil {
				return err
			}
		}
		if len(t.Prices) > 0 && k.status == uof.Suspended && k.producer != uof.Staff && k.producerIsUp {
			return refusal.Conflict.Errorf("the feed has stopped this market's bets, and new odds would open it; price it once the feed has")
		}
		before, after := logged{k.labels.market, k.held, map[string]odds.Odds{}}, logged{k.labels.market, held, map[string]odds.Odds{}}
		var priced []uof.Outcome
		for i, p := range t.Prices {
			outcome, err := k.outcome(p.Outcome)
			switch {
			case err != nil:
				return err
			case slices.ContainsFunc(priced, func(o uof.Outcome) bool { return o.ID == outcome.feedID }):
				return refusal.Invalid.Errorf("outcome %d is there twice", p.Outcome)
			case k.claims[id].Rule(outcome.feedID, k.now).Standing != Undecided:
				return refusal.Conflict.Errorf("%s has a result or is cancelled; roll that back before pricing it", outcome.name)
			}
			if err := wire.CheckRange(fmt.Sprint("prices.", i, ".odds"), p.Odds, odds.One+1, odds.Max); err != nil {
				return refusal.Invalid.Wrap(err)
			}
			priced = append(priced, uof.Outcome{ID: outcome.feedID, Odds: p.Odds, Active: true})
			before.Odds[outcome.name], after.Odds[outcome.name] = outcome.odds, p.Odds
		}
		status := uof.Active
		if held {
			status = uof.Suspended
		}
		if _, err := o.say(ctx, tx, by, k.message(uof.OddsChange, status, priced)); err != nil {
			return err
		}
		return auditlog.Append(tx, by, ActionMarketTraded, k.event.Target(), before, after)
	})
	if err != nil {
		return fmt.Errorf("trade market %d: %w", id, err)
	}
	return nil
}

// SetLimit gives each outcome of a market a liability limit, or with nil the book's. Each currency's follows from it. Bets that are placed stand.
func (o *Offer) SetLimit(ctx context.Context, by auditlog.Author, id MarketID, limit *money.Amount) error {
	if limit != nil {
		if err := wire.CheckRange("limit", *limit, 0, largestLimit); err != nil {
			return refusal.Invalid.Wrap(err)
		}
	}
	type logged struct {
		Market string        `json:"market"`
		Limit  *money.Amount `json:"limit"`
	}
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		k, err := lockMarket(ctx, tx, id)
		if err != nil {
			return err
		}
		tx.Write(`UPDATE sport_market SET liability_limit = ? WHERE id = ?`, limit, id)
		return auditlog.Append(tx, by, ActionLimitSet, k.event.Target(), logged{k.labels.market, k.loadedMarket.limit}, logged{k.labels.market, limit})
	})
	if err != nil {
		return fmt.Errorf("set the limit of market %d: %w", id, err)
	}
	return nil
}
