package luckydraw

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Follow adds finished rounds to their players' turnover, in each campaign that has a rule for it and has not ended.
// It also tells players of campaigns that have changed or ended. One goroutine may call it, but other servers may do so too.
func (cs *Campaigns) Follow(ctx context.Context) error {
	all, err := cs.plans.read(ctx, cs.DB, `FORCE INDEX (campaign_end) WHERE ends_at > NOW(6) - INTERVAL 1 DAY`)
	for _, c := range all {
		if failure := cs.follow(ctx, c); failure != nil {
			err = errors.Join(err, fmt.Errorf("follow the turnover of campaign %d: %w", c.id, failure))
		}
	}
	return errors.Join(err, cs.announce(ctx, all))
}

func (cs *Campaigns) follow(ctx context.Context, c campaign) error {
	if c.statusAt(c.now) == Ended || len(c.rulesFor(Turnover, "")) == 0 {
		return nil
	}
	end := c.Feed
	if err := end.SkipToEnd(ctx, cs.DB); err != nil || end == c.Feed {
		return err
	}
	return promo.CatchUp(func() (more bool, err error) {
		var news map[ids.Player]protocol.Payload
		err = cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
			c, err := cs.plans.lock(ctx, tx, c.id, anyMerchant)
			if err != nil {
				return err
			}
			var rounds []promo.Round
			if rounds, more, err = c.Next(ctx, tx); err != nil {
				return err
			}
			c.save(tx)
			news, err = c.addTurnover(ctx, tx, slices.DeleteFunc(rounds, func(r promo.Round) bool { return r.StartedAt.Before(c.from) || !r.StartedAt.Before(c.to) }))
			return err
		})
		if err == nil {
			cs.Notifier.NotifyEach(ctx, news)
		}
		return more, err
	})
}

// addTurnover applies a rule each time that a player's turnover passes a multiple of its Per, so no remainder is lost.
func (c *campaign) addTurnover(ctx context.Context, tx *db.Tx, rounds []promo.Round) (news map[ids.Player]protocol.Payload, err error) {
	if len(rounds) == 0 {
		return nil, nil
	}
	accounts, err := lockAccounts(ctx, tx, c.id, promo.Players(rounds)...)
	if err != nil {
		return nil, err
	}
	rules := c.rulesFor(Turnover, "")
	stock, err := c.lockSKUs(ctx, tx, rules)
	if err != nil {
		return nil, err
	}
	bets, news := map[ids.Player]money.Amount{}, map[ids.Player]protocol.Payload{}
	for _, r := range rounds {
		bets[r.Player] += r.Bet
	}
	for i := range accounts {
		a := &accounts[i]
		before := a.turnover
		a.turnover += bets[a.player]
		for part, rule := range rules {
			if times := int64(a.turnover/rule.Per - before/rule.Per); times > 0 {
				lockedAccount{tx, c, a}.grant(stock, rule, times, Line{Cause: Turnover, key: fmt.Sprint(a.player, " ", c.Cursor), part: part})
				news[a.player] = Push{Campaign: c.id}
			}
		}
	}
	for i := range accounts {
		accounts[i].save(tx)
	}
	return news, nil
}
