package luckydraw

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Receipt says how a request changed an account, the first time that it was made.
type Receipt struct {
	Repeat bool  `json:"repeat"`
	Points int64 `json:"points"`
	Draws  int64 `json:"draws"`
	// Frozen says that an event granted nothing, since its player is frozen. It is no error, so that no sender tries again.
	Frozen bool `json:"frozen,omitzero"`
}

func (r *Receipt) add(l Line) { r.Points, r.Draws = r.Points+l.Points, r.Draws+l.Draws }

var errKeyUsed = refusal.Conflict.Errorf("this id was used with other content")

// once posts the lines that change returns, unless their key has been used. A repeat is answered even after the campaign has closed.
func (cs *Campaigns) once(ctx context.Context, id CampaignID, player catalog.Player, name func(*account) Line,
	change func(context.Context, lockedAccount, Line) ([]Line, error),
) (receipt Receipt, err error) {
	err = cs.withAccount(ctx, id, player, func(ctx context.Context, locked lockedAccount) error {
		receipt = Receipt{}
		blank := name(locked.account)
		earlier, err := linesOf(ctx, locked.tx, id, blank.Cause, blank.key)
		for _, e := range earlier {
			if e.player != player.ID || e.Detail != blank.Detail {
				return errKeyUsed
			}
			receipt.Repeat = true
			receipt.add(e.Line)
		}
		if err != nil || receipt.Repeat {
			return err
		}
		if err := locked.checkMayEarn(ctx); err != nil {
			return err
		}
		lines, err := change(ctx, locked, blank)
		for _, l := range lines {
			receipt.add(l)
		}
		return err
	})
	if db.IsDuplicate(err) { // Another player's request, under another lock, took the key first.
		err = errKeyUsed
	}
	return receipt, err
}

func checkInLine(a *account) Line {
	return Line{Cause: CheckIn, key: fmt.Sprint(a.player, " ", a.date())}
}

// CheckIn grants what a player's check-in earns, once in a UTC day.
func (cs *Campaigns) CheckIn(ctx context.Context, id CampaignID, player catalog.Player) (Receipt, error) {
	return cs.once(ctx, id, player, checkInLine, reward)
}

// Report grants what an event earns, once for its id.
func (cs *Campaigns) Report(ctx context.Context, id CampaignID, player catalog.Player, eventID, kind string) (Receipt, error) {
	if err := cmp.Or(wire.CheckLength("eventId", eventID, 1, 64), wire.CheckLength("kind", kind, 1, 64)); err != nil {
		return Receipt{}, refusal.Invalid.Wrap(err)
	}
	receipt, err := cs.once(ctx, id, player, func(*account) Line { return Line{Cause: Reported, key: eventID, Detail: kind} }, reward)
	if errors.Is(err, promo.ErrFrozen) {
		return Receipt{Frozen: true}, nil
	}
	if err == nil && !receipt.Repeat {
		go cs.Notifier.NotifyEach(context.WithoutCancel(ctx), map[ids.Player]protocol.Payload{player.ID: Push{Campaign: id}})
	}
	return receipt, err
}

func reward(ctx context.Context, locked lockedAccount, blank Line) (lines []Line, _ error) {
	rules := locked.rulesFor(blank.Cause, blank.Detail)
	if len(rules) == 0 {
		return nil, refusal.Invalid.Errorf("campaign %d has no rule for this %s", locked.id, blank.Cause)
	}
	stock, err := locked.lockSKUs(ctx, locked.tx, rules)
	if err != nil {
		return nil, err
	}
	for i, rule := range rules {
		blank.part = i
		lines = append(lines, locked.grant(stock, rule, 1, blank))
	}
	return lines, nil
}

func (c *campaign) lockSKUs(ctx context.Context, tx *db.Tx, rules []Rule) (stockLevels, error) {
	var codes []string
	for _, rule := range rules {
		if rule.SKU != "" {
			codes = append(codes, rule.SKU)
		}
	}
	stock := stockLevels{}
	if len(codes) == 0 {
		return stock, nil
	}
	return stock, stock.read(ctx, tx, c.id, skuShelf, codes...)
}

// grant applies a rule some times. Of its SKU it gives only what is in stock, and what the total quota leaves room for.
func (locked lockedAccount) grant(stock stockLevels, rule Rule, times int64, l Line) Line {
	l.Points = rule.Points * times
	if sku := locked.sku(rule.SKU); sku != nil {
		l.SKU, l.Units = sku.Code, min(times, stock[sku.Code].left(), locked.account.roomFor(sku, locked.Quota))
		l.Draws = l.Units * sku.Draws
		stock.take(locked.tx, locked.id, skuShelf, Stock{Code: sku.Code, Used: l.Units})
	}
	return locked.account.post(locked.tx, l)
}

// Buy spends a player's points on one unit of a SKU, once for the request's id.
func (cs *Campaigns) Buy(ctx context.Context, id CampaignID, player catalog.Player, reqID, code string) (Receipt, error) {
	if err := wire.CheckLength("reqId", reqID, 1, 64); err != nil {
		return Receipt{}, refusal.Invalid.Wrap(err)
	}
	return cs.once(ctx, id, player, func(*account) Line {
		return Line{Cause: Purchase, key: fmt.Sprint(player.ID, " ", reqID), Detail: code}
	}, buy)
}

func buy(ctx context.Context, locked lockedAccount, blank Line) ([]Line, error) {
	sku := locked.sku(blank.Detail)
	if sku == nil || sku.Price == 0 {
		return nil, refusal.NotFound.Errorf("there is no sku %.40q for sale", blank.Detail)
	}
	deal := Rule{Points: -sku.Price, SKU: sku.Code}
	stock, err := locked.lockSKUs(ctx, locked.tx, []Rule{deal})
	switch {
	case err != nil:
		return nil, err
	case stock[sku.Code].left() == 0:
		return nil, refusal.Conflict.Errorf("%s is sold out", sku.Name)
	case locked.account.points < sku.Price:
		return nil, refusal.Conflict.Errorf("it costs %d points, and you have %d", sku.Price, locked.account.points)
	case locked.account.roomFor(sku, locked.Quota) == 0:
		return nil, refusal.Conflict.Errorf("the total quota of %d draws leaves no room for these", locked.Quota.Total)
	case !locked.account.canUse(sku.Draws, locked.campaign):
		return nil, refusal.Conflict.Errorf("the quotas would not let you take these draws before the campaign ends")
	}
	return []Line{locked.grant(stock, deal, 1, blank)}, nil
}
