package luckydraw

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Deliver makes one attempt at an award that is due, and returns the wait until the next, or promo.Done.
// Money and goods go under the award's own key, so it is safe to repeat after a crash at any point.
func (cs *Campaigns) Deliver(ctx context.Context, id AwardID) (time.Duration, error) {
	d, err := findDelivery(ctx, cs.DB, id)
	if err != nil {
		return 0, err
	}
	if d.Status == Delivered || d.NextTryAt.After(d.now) {
		return d.wait(), nil
	}
	if d, err = cs.attempt(ctx, d); err != nil {
		return 0, fmt.Errorf("deliver award %d: %w", id, err)
	}
	return d.wait(), nil
}

func (cs *Campaigns) attempt(ctx context.Context, d *Delivery) (_ *Delivery, err error) {
	var obstacle string
	switch d.Kind {
	case Goods:
		return cs.sendGoods(ctx, d)
	case FreeRounds:
		if err := cs.grantRounds(ctx, d); err != nil {
			return nil, err
		}
	case Money:
		if obstacle, err = cs.pay(ctx, d); err != nil {
			return nil, err
		}
	}
	return cs.recordAttempt(context.WithoutCancel(ctx), d, obstacle)
}

// recordAttempt marks an award delivered, or with an obstacle sets its next try.
func (cs *Campaigns) recordAttempt(ctx context.Context, seen *Delivery, obstacle string) (*Delivery, error) {
	return cs.change(ctx, seen, func(ctx context.Context, locked lockedAccount, d *Delivery) error {
		d.Attempts, d.LastError = d.Attempts+1, obstacle
		if d.NextTryAt = new(d.now.Add(walletcall.WaitAfter(d.Attempts))); obstacle == "" {
			locked.markDelivered(d)
		}
		if d.Kind == Money && d.Attempts == 1 {
			return tellIfLate(ctx, locked.tx, d)
		}
		return nil
	})
}

func (d *Delivery) wait() time.Duration {
	if d.NextTryAt == nil {
		return promo.Done
	}
	return max(d.NextTryAt.Sub(d.now), promo.Again)
}

// pay makes the money owed if it is not yet, and pays it unless it must wait.
func (cs *Campaigns) pay(ctx context.Context, d *Delivery) (obstacle string, err error) {
	grant := cashier.Grant{Key: paymentKeyPrefix + d.ReqID, Subject: AwardSubject, Amount: money.Amount(d.Amount)}
	err = cs.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error { cashier.Owe(tx, d.Player, grant); return nil })
	if err != nil && !db.IsDuplicate(err) {
		return "", err
	}
	if paid, err := cs.Cashier.PayOwed(ctx, grant.Key); err != nil || paid {
		return "", err
	}
	return cashier.ErrInTransit.Error(), nil
}

// markDelivered marks an award delivered. Points and draws arrive in this very transaction.
func (locked lockedAccount) markDelivered(d *Delivery) {
	d.Status, d.NextTryAt = Delivered, nil
	line := Line{Cause: Awarded, key: fmt.Sprint(d.ID), Detail: d.Code}
	switch d.Kind {
	case Points:
		line.Points = d.Amount
		locked.account.post(locked.tx, line)
	case Draws:
		line.Draws = d.Amount
		locked.account.post(locked.tx, line)
	}
}

// change edits an award under its player's lock, unless it has been delivered meanwhile, and returns it as it then stands.
func (cs *Campaigns) change(ctx context.Context, seen *Delivery, edit func(context.Context, lockedAccount, *Delivery) error) (d *Delivery, err error) {
	err = cs.withAccount(ctx, seen.Campaign, catalog.Player{ID: seen.Player, Merchant: anyMerchant}, func(ctx context.Context, locked lockedAccount) error {
		if d, err = findDelivery(ctx, locked.tx, seen.ID); err != nil || d.Status == Delivered {
			return err
		}
		if err := edit(ctx, locked, d); err != nil {
			return err
		}
		locked.tx.Write(`UPDATE draw_award SET attempts = ?, last_error = ?, due_at = ?, delivered_at = IF(due_at IS NULL, ?, NULL) WHERE id = ?`,
			d.Attempts, d.LastError, d.NextTryAt, d.now, d.ID)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if d.Status == Pending && d.Attempts > 0 {
		d.Status = Delayed
	}
	if d.Status != seen.Status {
		cs.Notifier.NotifyEach(ctx, map[ids.Player]protocol.Payload{d.Player: Push{d.Campaign, &d.Award}})
	}
	return d, nil
}

// Retry has an award tried again within a few seconds.
func (cs *Campaigns) Retry(ctx context.Context, by auditlog.Author, id AwardID) error {
	return cs.byHand(ctx, by, id, ActionRetried, func(_ lockedAccount, d *Delivery) error {
		d.NextTryAt = new(promo.AtOnce(d.now))
		return nil
	})
}

// Resolve records that the merchant has delivered some goods, although it never said so in an answer.
func (cs *Campaigns) Resolve(ctx context.Context, by auditlog.Author, id AwardID) error {
	return cs.byHand(ctx, by, id, ActionResolved, func(locked lockedAccount, d *Delivery) error {
		if d.Kind != Goods {
			return refusal.Conflict.Errorf("only goods can be resolved by hand; slotd delivers %s itself", d.Kind)
		}
		locked.markDelivered(d)
		return nil
	})
}

func (cs *Campaigns) byHand(ctx context.Context, by auditlog.Author, id AwardID, action auditlog.Action, edit func(lockedAccount, *Delivery) error) error {
	seen, err := findDelivery(ctx, cs.DB, id)
	if err != nil {
		return err
	}
	if seen.Status == Delivered {
		return refusal.Conflict.Errorf("award %d is already delivered", id)
	}
	_, err = cs.change(ctx, seen, func(_ context.Context, locked lockedAccount, d *Delivery) error {
		before := *d
		if err := edit(locked, d); err != nil {
			return err
		}
		return auditlog.Append(locked.tx, by, action, Target(d.Campaign), before, d)
	})
	return err
}
