package office

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// KindFreeRounds is the Kind of a request for FreeRounds.
const KindFreeRounds Kind = "free_rounds"

// FreeRounds gives a player some. Their days count from when they are given, so none is lost while the request waits.
type FreeRounds struct {
	Player   ids.Player `json:"uid"`
	Currency string     `json:"currency"`
	freeround.Offer
	Days int `json:"days"`
}

func (o *Office) grants() freeround.Grants {
	return freeround.Grants{DB: o.DB, Catalog: o.Catalog, Hub: o.Cashier.Hub, Log: o.Log}
}

// GrantFreeRounds asks for FreeRounds.
func (o *Office) GrantFreeRounds(ctx context.Context, by auditlog.Author, key string, id ids.Player, offer freeround.Offer, days int) (Request, error) {
	player, err := o.Catalog.Player(ctx, id)
	if err != nil {
		return Request{}, err
	}
	bets, err := o.grants().Bets(ctx, player.Merchant, player.Currency)
	if err != nil {
		return Request{}, err
	}
	if err := offer.CheckPlayable(bets); err != nil {
		return Request{}, err
	}
	if err := wire.CheckRange("days", days, 1, freeround.MaxDays); err != nil {
		return Request{}, refusal.Invalid.Wrap(err)
	}
	return o.submit(ctx, by, key, KindFreeRounds, &FreeRounds{id, player.Currency, offer, days})
}

// CancelFreeRounds takes the rounds of a grant that have not started, whoever gave them.
func (o *Office) CancelFreeRounds(ctx context.Context, by auditlog.Author, id ids.FreeGrant) (freeround.Grant, error) {
	grant, err := freeround.Read(ctx, o.DB, id)
	if err == nil {
		grant, err = o.grants().Cancel(ctx, by, grant)
	}
	if err == nil && grant.Status != freeround.Cancelled {
		err = refusal.Conflict.Errorf("grant %d has no round left to cancel", id)
	}
	return grant, err
}

func (f *FreeRounds) concerns(ctx context.Context, r db.Reader) (ids.Merchant, ids.Player, error) {
	return (&Adjustment{Player: f.Player}).concerns(ctx, r)
}

// validate values rounds at their bets. It counts what staff have given the player in the last day, so that a large grant cannot go through in slices.
func (f *FreeRounds) validate(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	if _, err := f.lockEligible(ctx, tx); err != nil {
		return false, err
	}
	earlier, err := db.One(ctx, tx, db.Value[money.Amount], `
		SELECT COALESCE(SUM(bet * IF(cancelled_at IS NULL, rounds, played)), 0) FROM free_grant FORCE INDEX (free_grant_live)
		WHERE uid = ? AND live_until > NOW(6) - INTERVAL 1 DAY AND created_at > NOW(6) - INTERVAL 1 DAY AND source = ?`, f.Player, freeround.ByStaff)
	if err != nil {
		return false, fmt.Errorf("sum the player's free rounds: %w", err)
	}
	return feature.Gains{f.Currency: earlier + f.Value()}.Above(ctx, tx, o.ApprovalLimit)
}

func (f *FreeRounds) lockEligible(ctx context.Context, tx *db.Tx) (*ledger.Wallet, error) {
	wallet, err := ledger.Lock(ctx, tx, f.Player)
	if err != nil {
		return nil, err
	}
	return wallet, freeround.CheckEligible(ctx, tx, wallet)
}

func (f *FreeRounds) execute(ctx context.Context, o *Office, tx *db.Tx, r Request) error {
	wallet, err := f.lockEligible(ctx, tx)
	if err != nil {
		return err
	}
	grant, err := o.grants().Give(ctx, tx, wallet, freeround.ByStaff, r.Key, f.ForDays(f.Days, wallet.Now))
	if err != nil {
		return err
	}
	return auditlog.Append(tx, r.Asked, freeround.ActionGranted, catalog.PlayerTarget(f.Player), auditlog.Nothing, grant)
}

func (*FreeRounds) obsolete(context.Context, *Office, db.Reader, Request, time.Time) (string, error) {
	return "", nil
}
