// Package luckydraw runs campaigns in which players earn draws at a wheel of
// awards. It has odds of its own, and nothing in it touches those of a game.
//
// It is safe because an account's row lock orders all that a player does in a
// campaign; every change to an account is a ledger line under a unique key; an
// order has one award, written in the transaction that takes its stock; and
// MySQL itself refuses stock that would go below zero. Redis has no part in it.
package luckydraw

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// DeliveryStarter starts deliveries. Nothing depends on it but time: the sweeper finds whatever it drops.
type DeliveryStarter interface {
	Deliver(ctx context.Context, award AwardID) error
}

// Campaigns runs them. Set its exported fields before use.
type Campaigns struct {
	DB              *db.DB
	Catalog         *catalog.Catalog
	Cashier         *cashier.Cashier
	Calls           *walletcall.Caller
	DeliveryStarter DeliveryStarter
	Notifier        promo.Notifier
	Grants          freeround.Grants
	Log             *zap.Logger

	plans     plans
	announced map[CampaignID]revision // Only Follow uses it.
}

// Status is where a campaign stands.
type Status string

// The statuses.
const (
	Scheduled Status = "scheduled"
	Open      Status = "open"
	Paused    Status = "paused"
	Ended     Status = "ended"
)

// campaign is a row with its plan, and MySQL's time when it was read.
type campaign struct {
	id CampaignID
	promo.Feed
	version       int
	paused        bool
	from, to, now time.Time
	planUUID      string
	*compiledPlan
}

func (c *campaign) statusAt(now time.Time) Status {
	switch {
	case !now.Before(c.to):
		return Ended
	case c.paused:
		return Paused
	case now.Before(c.from):
		return Scheduled
	}
	return Open
}

func (c *campaign) checkOpen(now time.Time) error {
	if status := c.statusAt(now); status != Open {
		return refusal.Closed.Errorf("campaign %d is %s", c.id, status)
	}
	return nil
}

// plans caches the latest compiled plan of each campaign.
type plans struct{ byCampaign sync.Map }

const selectCampaign = `
	SELECT id, merchant_id, currency, feed_cursor, version, paused, starts_at, ends_at, NOW(6),
		(SELECT uuid FROM campaign_plan p WHERE p.campaign_id = c.id AND p.version = c.version)
	FROM campaign c `

func campaignFields(c *campaign) []any {
	return []any{&c.id, &c.Merchant, &c.Currency, &c.Cursor, &c.version, &c.paused, &c.from, &c.to, &c.now, &c.planUUID}
}

func (p *plans) read(ctx context.Context, r db.Reader, rest string, args ...any) ([]campaign, error) {
	all, err := db.All(ctx, r, campaignFields, selectCampaign+rest, args...)
	for i := 0; err == nil && i < len(all); i++ {
		err = p.attach(ctx, r, &all[i])
	}
	if err != nil {
		return nil, fmt.Errorf("read campaigns: %w", err)
	}
	return all, nil
}

func (p *plans) attach(ctx context.Context, r db.Reader, c *campaign) error {
	found, _ := p.byCampaign.Load(c.id)
	if cached, ok := found.(campaign); ok && cached.planUUID == c.planUUID {
		c.compiledPlan = cached.compiledPlan
		return nil
	}
	plan, err := db.One(ctx, r, func(p *Plan) []any { return []any{db.JSON(p)} },
		`SELECT plan FROM campaign_plan WHERE campaign_id = ? AND version = ?`, c.id, c.version)
	if err == nil {
		c.compiledPlan = compilePlan(plan)
		p.byCampaign.Store(c.id, *c)
	}
	return err
}

// anyMerchant is the owner for whom staff and workflows ask.
const anyMerchant ids.Merchant = 0

func (p *plans) find(ctx context.Context, r db.Reader, id CampaignID, owner ids.Merchant) (*campaign, error) {
	found, err := p.read(ctx, r, `WHERE id = ?`, id)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 || (owner != anyMerchant && found[0].Merchant != owner) {
		return nil, refusal.NotFound.Errorf("campaign %d was %w", id, db.ErrMissing)
	}
	return &found[0], nil
}

// findFor is find for a player who must be eligible. One who has no merchant stands for staff or a workflow.
func (p *plans) findFor(ctx context.Context, r db.Reader, id CampaignID, player catalog.Player) (*campaign, error) {
	c, err := p.find(ctx, r, id, player.Merchant)
	if err != nil || player.Merchant == anyMerchant {
		return c, err
	}
	return c, promo.CheckEligible(player, fmt.Sprint("campaign ", id), c.Currency)
}

// lock is find under the campaign's row lock, which only staff and the follower of turnover take.
func (p *plans) lock(ctx context.Context, tx *db.Tx, id CampaignID, owner ids.Merchant) (*campaign, error) {
	if _, err := db.All(ctx, tx, db.Value[int64], `SELECT id FROM campaign WHERE id = ? FOR UPDATE`, id); err != nil {
		return nil, fmt.Errorf("lock campaign %d: %w", id, err)
	}
	return p.find(ctx, tx, id, owner)
}

// anyCurrency is the one for which a merchant asks.
const anyCurrency = ""

// recent returns a merchant's campaigns in a currency that have not ended, or did so within a day, newest first.
func (p *plans) recent(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string) ([]campaign, error) {
	return p.read(ctx, r, `FORCE INDEX (campaign_merchant)
		WHERE merchant_id = ? AND ends_at > NOW(6) - INTERVAL 1 DAY AND ? IN ('', currency) ORDER BY id DESC`, merchant, currency)
}

// Target names a campaign in the audit log.
func Target(id CampaignID) string { return auditlog.Target("campaign", id) }
