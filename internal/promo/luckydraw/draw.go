package luckydraw

import (
	"context"
	secure "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

const (
	// unusedFor is how long an order waits for its player's next request, before the sweeper uses it for them.
	unusedFor       = time.Minute
	ordersPerSweep  = 50
	dispatchTimeout = 2 * time.Second
)

// awardIDs is the UUID namespace of awards. It must never change. An award's id comes from its
// order's seed, so an order that is used again after a database restore is not delivered again.
var awardIDs = uuid.MustParse("2d9c6a1e-7b30-4f85-a6c4-51e08d3b9f72")

// order is a row of draw_order.
type order struct {
	id           AwardID // Its award has the same.
	campaign     CampaignID
	player       ids.Player
	reqID        string
	seed         []byte
	today, total int64
	used         bool
}

func readOrder(ctx context.Context, r db.Reader, condition string, args ...any) (*order, error) {
	o, err := db.One(ctx, r, func(o *order) []any {
		return []any{&o.id, &o.campaign, &o.player, &o.reqID, &o.seed, &o.today, &o.total, &o.used}
	}, `SELECT id, campaign_id, uid, req_id, seed, today_before, total_before, due_at IS NULL FROM draw_order WHERE `+condition, args...)
	if db.IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read an order: %w", err)
	}
	return &o, nil
}

// orderFor returns the order that a request has made or used, or else the player's unused one, or nil.
func (locked lockedAccount) orderFor(ctx context.Context, reqID string) (*order, error) {
	if o, err := readOrder(ctx, locked.tx, `campaign_id = ? AND uid = ? AND req_id = ?`, locked.id, locked.account.player, reqID); err != nil || o != nil {
		return o, err
	}
	return readOrder(ctx, locked.tx, `campaign_id = ? AND unused_uid = ?`, locked.id, locked.account.player)
}

// Draw takes one of a player's draws, and returns its award. The same reqID returns the same award.
//
// It is two transactions: one pays for an order, and one uses it. Whatever
// comes between, the order is there for the player's next request, or the sweeper.
func (cs *Campaigns) Draw(ctx context.Context, id CampaignID, player catalog.Player, reqID string) (Award, error) {
	if err := wire.CheckLength("reqId", reqID, 1, 64); err != nil {
		return Award{}, refusal.Invalid.Wrap(err)
	}
	// Another request of theirs may use the order first. Each such turn spends quota, so this ends.
	for {
		if err := cs.take(ctx, id, player, reqID); err != nil {
			return Award{}, fmt.Errorf("take a draw: %w", err)
		}
		award, err := cs.use(ctx, id, player, reqID)
		if err != nil {
			return Award{}, fmt.Errorf("use a draw: %w", err)
		}
		if award != nil {
			return award.Award, nil
		}
	}
}

// take sees to it that the request has an order.
func (cs *Campaigns) take(ctx context.Context, id CampaignID, player catalog.Player, reqID string) error {
	return cs.withAccount(ctx, id, player, func(ctx context.Context, locked lockedAccount) error {
		if o, err := locked.orderFor(ctx, reqID); err != nil || o != nil {
			return err
		}
		held, err := walletcall.Held(ctx, locked.tx)
		if err != nil {
			return err
		}
		a, line := locked.account, Line{Cause: Drawn, Draws: -1}
		left, tightest := a.allowance(locked.Quota)
		switch err := locked.checkMayEarn(ctx); {
		case err != nil:
			return err
		case held: // The stock may be that of a backup.
			return refusal.Closed.Errorf("draws are on hold")
		case left == 0:
			return refusal.Conflict.Errorf("you have reached the %s quota of draws", tightest)
		case a.freeUsed < locked.FreeDaily:
			a.freeUsed, line.Draws, line.Detail = a.freeUsed+1, 0, "free"
		case a.draws == 0:
			return refusal.Conflict.Errorf("you have no draws left")
		}
		seed := make([]byte, 32)
		_, _ = secure.Read(seed) // It never fails.
		made, err := locked.tx.InsertForID(ctx, `
			INSERT INTO draw_order (campaign_id, uid, req_id, version, seed, today_before, total_before, due_at, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			id, player.ID, reqID, locked.version, seed, a.today, a.taken, a.now.Add(unusedFor), a.now)
		a.taken, a.thisMonth, a.today, line.key = a.taken+1, a.thisMonth+1, a.today+1, fmt.Sprint(made)
		a.post(locked.tx, line)
		return err
	})
}

// use returns the award of the request's order, which it makes if need be. It returns nil if there is no order.
func (cs *Campaigns) use(ctx context.Context, id CampaignID, player catalog.Player, reqID string) (award *Delivery, err error) {
	err = cs.withAccount(ctx, id, player, func(ctx context.Context, locked lockedAccount) error {
		award = nil
		o, err := locked.orderFor(ctx, reqID)
		if err != nil || o == nil {
			return err
		}
		if !o.used {
			if err := locked.spin(ctx, o, player.MerchantUID); err != nil {
				return err
			}
			locked.tx.Write(`UPDATE draw_order SET req_id = ?, due_at = NULL WHERE id = ?`, reqID, o.id)
		}
		award, err = findDelivery(ctx, locked.tx, o.id)
		return err
	})
	if err == nil && award != nil && award.Status == Pending {
		go cs.dispatch(ctx, award.ID)
	}
	return award, err
}

// spin queues an order's award, and takes it from the stock.
func (locked lockedAccount) spin(ctx context.Context, o *order, merchantUID string) error {
	c := chance{locked.compiledPlan, locked.wheelFor(merchantUID, locked.account.lifetime), o.today, o.total, stockLevels{}}
	if err := c.stock.read(ctx, locked.tx, locked.id, awardShelf); err != nil {
		return err
	}
	expected, dice := c.expectedCost(), rand.New(rand.NewChaCha8([32]byte(o.seed)))
	i := c.wheel.pick(dice)
	picked := c.wheel.prizes[i]
	// Only a last look under the lock can say that a unit is still there.
	if given, _ := c.outcome(i); given == picked {
		if err := c.stock.read(ctx, locked.tx, locked.id, awardShelf, picked.Code); err != nil {
			return err
		}
	}
	given, _ := c.outcome(i)
	dueAt, deliveredAt := &locked.account.now, (*time.Time)(nil)
	if given.Kind == Nothing {
		dueAt, deliveredAt = nil, dueAt
	}
	locked.tx.Insert(`draw_award (id, uuid, campaign_id, uid, version, wheel, picked, code, name, kind, amount, free_rounds, cost, due_at, created_at, delivered_at)`,
		o.id, uuid.NewSHA1(awardIDs, o.seed).String(), locked.id, o.player, locked.version, c.wheel.name, picked.Code,
		given.Code, given.Name, given.Kind, given.amount(dice), given.storedRoundTerms(), given.cost(), dueAt, locked.account.now, deliveredAt)
	c.stock.take(locked.tx, locked.id, awardShelf, Stock{Code: given.Code, Used: 1, Cost: given.cost(), expectedCost: expected})
	return nil
}

func (cs *Campaigns) dispatch(ctx context.Context, award AwardID) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dispatchTimeout)
	defer cancel()
	if err := cs.DeliveryStarter.Deliver(ctx, award); err != nil {
		cs.Log.Warn("delivery left to the sweeper", zap.Int64("award", int64(award)), zap.Error(err))
	}
}

// UseAbandoned gives some orders that were paid for and never used their awards.
func (cs *Campaigns) UseAbandoned(ctx context.Context) error {
	due, err := feature.Due[AwardID](ctx, cs.DB, feature.Workflow{Table: "draw_order"}, feature.Overdue, ordersPerSweep)
	for _, id := range due {
		if failure := cs.useAbandoned(ctx, id); failure != nil {
			err = errors.Join(err, fmt.Errorf("use order %d: %w", id, failure))
		}
	}
	return err
}

func (cs *Campaigns) useAbandoned(ctx context.Context, id AwardID) error {
	o, err := readOrder(ctx, cs.DB, `id = ?`, id)
	if err != nil || o == nil {
		return err
	}
	player, err := cs.Catalog.Player(ctx, o.player)
	if err == nil {
		_, err = cs.use(ctx, o.campaign, player, o.reqID)
	}
	return err
}
