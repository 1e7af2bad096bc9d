package luckydraw

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// MaxUnfinished is how many of a merchant's campaigns in one currency can be to come or under way.
	MaxUnfinished = 5
	maxYears      = 5
)

// Draft is a plan for a new campaign, or for one that is at the given version.
type Draft struct {
	Merchant ids.Merchant `json:"merchantId"`
	// Currency is that of its players and its amounts, and never changes. Without it a new campaign has the merchant's first.
	Currency string     `json:"currency,omitzero"`
	Campaign CampaignID `json:"campaignId,omitzero"`
	Version  int        `json:"version,omitzero"`
	Plan     Plan       `json:"plan"`
}

// Validate refuses a draft that Save would. It returns the most that one player could get in a day from it
// and from the merchant's other recent campaigns in its currency, with what one has had, so that new versions cannot pay in slices.
func (d Draft) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	own, err := d.target(ctx, tx)
	if err != nil {
		return nil, err
	}
	others, err := new(plans).recent(ctx, tx, d.Merchant, own.Currency)
	mostForOne, unfinished := money.Amount(0), 0
	for _, c := range others {
		had, err := db.All(ctx, tx, db.Value[money.Amount], `
			SELECT LEAST(SUM(cost), ?) FROM draw_award FORCE INDEX (draw_award_time)
			WHERE campaign_id = ? AND created_at > NOW(6) - INTERVAL 1 DAY GROUP BY uid ORDER BY 1 DESC LIMIT 1`, money.Max, c.id)
		if err != nil {
			return nil, fmt.Errorf("sum recent awards: %w", err)
		}
		if mostForOne = min(mostForOne+append(had, 0)[0], money.Max); c.id == d.Campaign {
			continue
		}
		if mostForOne += c.mostForOne(); c.statusAt(c.now) != Ended {
			unfinished++
		}
	}
	if unfinished >= MaxUnfinished {
		return nil, refusal.Conflict.Errorf("the merchant has %d unfinished campaigns already in %s", MaxUnfinished, own.Currency)
	}
	return feature.Gains{own.Currency: mostForOne + d.Plan.mostForOne()}, err
}

// CurrencyOf returns the currency that a draft would be saved in.
func (cs *Campaigns) CurrencyOf(ctx context.Context, d Draft) (string, error) {
	return d.currency(ctx, cs.DB)
}

func (d Draft) currency(ctx context.Context, r db.Reader) (string, error) {
	if d.Campaign == 0 {
		return promo.ChooseCurrency(ctx, r, d.Merchant, d.Currency)
	}
	c, err := new(plans).find(ctx, r, d.Campaign, d.Merchant)
	if err != nil {
		return "", err
	}
	if !strings.EqualFold(cmp.Or(d.Currency, c.Currency), c.Currency) {
		return "", refusal.Conflict.Wrap(wire.At("currency", fmt.Errorf("campaign %d is in %s, and that cannot change", c.id, c.Currency)))
	}
	return c.Currency, nil
}

// target checks a draft, and returns the campaign that it is for, locked and with its new window. A new one has no id, and an empty plan.
func (d Draft) target(ctx context.Context, tx *db.Tx) (c *campaign, err error) {
	if err := d.Plan.check(); err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	if err := tx.LockNamed(ctx, "promotions"); err != nil {
		return nil, err
	}
	if err := catalog.CheckExist(ctx, tx, d.Merchant, d.Plan.games()...); err != nil {
		return nil, err
	}
	currency, err := d.currency(ctx, tx)
	if err != nil {
		return nil, err
	}
	if d.Campaign == 0 {
		c = &campaign{Feed: promo.Feed{Merchant: d.Merchant, Currency: currency}, compiledPlan: &compiledPlan{}}
		c.now, err = db.Now(ctx, tx)
	} else {
		c, err = new(plans).lock(ctx, tx, d.Campaign, d.Merchant)
	}
	switch {
	case err != nil:
		return nil, err
	case c.version != d.Version:
		return nil, refusal.Conflict.Wrap(wire.At("version", fmt.Errorf("the campaign is at version %d, and this plan was made from version %d", c.version, d.Version)))
	case c.id != 0 && c.statusAt(c.now) == Ended:
		return nil, refusal.Conflict.Errorf("campaign %d has ended", c.id)
	}
	if err := c.setWindow(d.Plan); err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	return c, c.checkStock(ctx, tx, &d.Plan)
}

func (c *campaign) setWindow(p Plan) error {
	if c.id == 0 || c.now.Before(c.from) {
		c.from = promo.Later(p.StartsAt, c.now)
	}
	switch c.to = p.EndsAt; {
	case !c.to.After(promo.Later(c.from, c.now)):
		return promo.ErrEndsTooSoon
	case c.to.After(c.now.AddDate(maxYears, 0, 0)):
		return wire.Fault{Field: "endsAt", Problem: fmt.Sprintf("it must be within %d years", maxYears)}.Errorf("endsAt must be within %d years", maxYears)
	}
	return nil
}

// Save stores a draft as its campaign's next version, which the next draw uses.
func Save(ctx context.Context, tx *db.Tx, by auditlog.Author, d Draft) (CampaignID, error) {
	if _, err := d.Validate(ctx, tx); err != nil {
		return 0, err
	}
	c, err := d.target(ctx, tx)
	if err != nil {
		return 0, err
	}
	// Turnover counts from when there is a rule for it.
	if len(c.rulesFor(Turnover, "")) == 0 {
		if err := c.SkipToEnd(ctx, tx); err != nil {
			return 0, err
		}
	}
	type logged struct {
		Currency string `json:"currency"`
		Plan
	}
	before := &logged{c.Currency, c.Plan}
	if c.id == 0 {
		id, err := tx.InsertForID(ctx, `INSERT INTO campaign (merchant_id, currency, version, starts_at, ends_at, feed_cursor) VALUES (?, ?, 0, ?, ?, 0)`,
			d.Merchant, c.Currency, c.from, c.to)
		if err != nil {
			return 0, fmt.Errorf("store a campaign: %w", err)
		}
		c.id, before = CampaignID(id), nil
	}
	c.version++
	c.save(tx)
	tx.Insert(`campaign_plan (campaign_id, version, uuid, plan)`, c.id, c.version, uuid.NewString(), db.JSON(&d.Plan))
	c.saveStock(tx, &d.Plan)
	return c.id, auditlog.Append(tx, by, ActionSaved, Target(c.id), before, logged{c.Currency, d.Plan})
}

func (c *campaign) save(tx *db.Tx) {
	tx.Write(`UPDATE campaign SET version = ?, paused = ?, starts_at = ?, ends_at = ?, feed_cursor = ? WHERE id = ?`,
		c.version, c.paused, c.from, c.to, c.Cursor, c.id)
}

// SetStatus pauses a campaign, opens it again, or ends it for good. Awards that have been won are still delivered.
func (cs *Campaigns) SetStatus(ctx context.Context, by auditlog.Author, id CampaignID, status Status) error {
	if status != Open && status != Paused && status != Ended {
		return refusal.Invalid.Errorf("status must be %s, %s or %s", Open, Paused, Ended)
	}
	type logged struct {
		Status Status    `json:"status"`
		EndsAt time.Time `json:"endsAt"`
	}
	return cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		c, err := cs.plans.lock(ctx, tx, id, anyMerchant)
		if err != nil {
			return err
		}
		before := logged{c.statusAt(c.now), c.to}
		if before.Status == Ended {
			return refusal.Conflict.Errorf("campaign %d has ended", id)
		}
		if c.paused = status == Paused; status == Ended {
			c.to = c.now
		}
		c.save(tx)
		return auditlog.Append(tx, by, ActionStatusSet, Target(id), before, logged{c.statusAt(c.now), c.to})
	})
}
