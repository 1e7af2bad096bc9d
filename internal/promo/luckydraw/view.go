package luckydraw

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// awardsShown is how many of their latest awards a player sees.
const awardsShown = 20

// Summary is a campaign in brief.
type Summary struct {
	ID       CampaignID   `json:"campaignId"`
	Merchant ids.Merchant `json:"merchantId"`
	Currency string       `json:"currency"`
	Name     string       `json:"name"`
	Status   Status       `json:"status"`
	StartsAt time.Time    `json:"startsAt"`
	EndsAt   time.Time    `json:"endsAt"`
	Rules    []Rule       `json:"rules"`
}

func (c *campaign) summary() Summary {
	return Summary{c.id, c.Merchant, c.Currency, c.Name, c.statusAt(c.now), c.from, c.to, c.Rules}
}

// View is a campaign as one player finds it. It names no list and no other player.
type View struct {
	Summary
	Quota     Quota   `json:"quota"`
	FreeDaily int64   `json:"freeDaily"`
	Packs     []Pack  `json:"skus"`
	Wheel     []Slice `json:"wheel"`
	// NextTier is the lifetime points at which their wheel changes next, if it does.
	NextTier int64   `json:"nextTier,omitzero"`
	Account  Account `json:"account"`
	Awards   []Award `json:"awards"`
}

// Pack is a SKU on offer.
type Pack struct {
	Code    string `json:"code"`
	Name    string `json:"name"`
	Draws   int64  `json:"draws"`
	Price   int64  `json:"price,omitzero"`
	SoldOut bool   `json:"soldOut,omitzero"`
	// NoRoom says that the player's total quota could not use it up.
	NoRoom bool `json:"noRoom,omitzero"`
	// Unusable says that the quotas would not let the player take its draws before the end, so it is not sold to them.
	Unusable bool `json:"unusable,omitzero"`
}

// Account is what a player has in a campaign.
type Account struct {
	Points         int64        `json:"points"`
	LifetimePoints int64        `json:"lifetimePoints"`
	Turnover       money.Amount `json:"turnover"`
	CheckedIn      bool         `json:"checkedIn"` // Today.
	// Draws are those that they have earned, and FreeDraws what is left of today's.
	Draws     int64 `json:"draws"`
	FreeDraws int64 `json:"freeDraws"`
	// DrawsLeft is how many of those the quotas let them take now, with any unused order.
	DrawsLeft int64 `json:"drawsLeft"`
	// QuotaReached is total, monthly or daily, once that quota allows no more.
	QuotaReached string `json:"quotaReached,omitzero"`
}

// Summaries returns a merchant's campaigns that have not ended, or did so within a day, newest first.
func (cs *Campaigns) Summaries(ctx context.Context, merchant ids.Merchant) (all []Summary, _ error) {
	recent, err := cs.plans.recent(ctx, cs.DB, merchant, anyCurrency)
	for _, c := range recent {
		all = append(all, c.summary())
	}
	return all, err
}

// Views returns those of the same campaigns that are in a player's currency, from one snapshot. A demo player has none.
func (cs *Campaigns) Views(ctx context.Context, player catalog.Player) (views []View, err error) {
	if player.Realm == catalog.Demo {
		return nil, nil
	}
	err = cs.DB.Snapshot(ctx, func(r db.Reader) error {
		recent, err := cs.plans.recent(ctx, r, player.Merchant, player.Currency)
		for _, c := range recent {
			v, err := c.view(ctx, r, player)
			if err != nil {
				return fmt.Errorf("read campaign %d: %w", c.id, err)
			}
			views = append(views, v)
		}
		return err
	})
	return views, err
}

func (c *campaign) view(ctx context.Context, r db.Reader, player catalog.Player) (v View, err error) {
	accounts, err := readAccounts(ctx, r, c.id, player.ID)
	if err != nil {
		return v, err
	}
	a := &append(accounts, account{player: player.ID, now: c.now})[0]
	next := chance{c.compiledPlan, c.wheelFor(player.MerchantUID, a.lifetime), a.today, a.taken, stockLevels{}}
	if err := next.stock.read(ctx, r, c.id, awardShelf); err != nil {
		return v, err
	}
	v = View{Summary: c.summary(), Quota: c.Quota, FreeDaily: c.FreeDaily}
	if v.Account, err = c.describe(ctx, r, a); err != nil {
		return v, err
	}
	if unused, err := readOrder(ctx, r, `campaign_id = ? AND unused_uid = ?`, c.id, player.ID); err != nil {
		return v, err
	} else if unused != nil {
		next.today, next.total = unused.today, unused.total
		v.Account.DrawsLeft++
	}
	v.Wheel = next.slices()
	if tier := first(c.Tiers, func(t Tier) bool { return t.Points > a.lifetime }); tier != nil && c.listed[player.MerchantUID] == nil {
		v.NextTier = tier.Points
	}
	if v.Packs, err = c.packs(ctx, r, a); err != nil {
		return v, err
	}
	err = db.Each(ctx, r, deliveryFields, func(d *Delivery) error { v.Awards = append(v.Awards, d.Award); return nil },
		selectDelivery+`(draw_award_player)`+joinPlayer+`WHERE campaign_id = ? AND a.uid = ? ORDER BY a.id DESC LIMIT ?`, c.id, player.ID, awardsShown)
	return v, err
}

func (c *campaign) describe(ctx context.Context, r db.Reader, a *account) (Account, error) {
	checkIns, err := linesOf(ctx, r, c.id, CheckIn, checkInLine(a).key)
	shown := Account{
		Points: a.points, LifetimePoints: a.lifetime, Turnover: a.turnover, CheckedIn: len(checkIns) > 0,
		Draws: a.draws, FreeDraws: max(c.FreeDaily-a.freeUsed, 0),
	}
	left, tightest := a.allowance(c.Quota)
	if left == 0 {
		shown.QuotaReached = tightest
	}
	if c.statusAt(a.now) == Open {
		shown.DrawsLeft = min(left, shown.Draws+shown.FreeDraws)
	}
	return shown, err
}

func (c *campaign) packs(ctx context.Context, r db.Reader, a *account) (packs []Pack, err error) {
	stock := stockLevels{}
	err = stock.read(ctx, r, c.id, skuShelf)
	for _, s := range c.SKUs {
		packs = append(packs, Pack{s.Code, s.Name, s.Draws, s.Price, stock[s.Code].left() == 0, a.roomFor(&s, c.Quota) == 0, !a.canUse(s.Draws, c)})
	}
	return packs, err
}
