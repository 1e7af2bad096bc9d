package tournament

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// MaxUnfinished is how many of a merchant's tournaments in one currency can be to come, running or closing.
const MaxUnfinished = 20

// never is shown_until for a tournament that is not over.
var never = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// Validate refuses a plan that Create would. It returns the most that one player
// could win from it and from the merchant's other recent tournaments in its currency.
func (p Plan) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	mostForOne, err := p.prepare(ctx, tx)
	return feature.Gains{p.Currency: mostForOne}, err
}

// prepare checks a plan, and settles its currency.
func (p *Plan) prepare(ctx context.Context, tx *db.Tx) (mostForOne money.Amount, err error) {
	if err := tx.LockNamed(ctx, "promotions"); err != nil {
		return 0, err
	}
	now, err := db.Now(ctx, tx)
	if err != nil {
		return 0, err
	}
	if err := p.check(now); err != nil {
		return 0, refusal.Invalid.Wrap(err)
	}
	if err := catalog.CheckExist(ctx, tx, p.Merchant, p.Games...); err != nil {
		return 0, err
	}
	if p.Currency, err = promo.ChooseCurrency(ctx, tx, p.Merchant, p.Currency); err != nil {
		return 0, err
	}
	others, err := recent(ctx, tx, p.Merchant, p.Currency)
	for _, t := range others {
		mostForOne += t.prizeAt(1)
	}
	if len(slices.DeleteFunc(others, (*row).over)) >= MaxUnfinished {
		return 0, refusal.Conflict.Errorf("the merchant has %d unfinished tournaments already in %s", MaxUnfinished, p.Currency)
	}
	return mostForOne + p.PrizeAt(1), err
}

// Create stores a tournament. The sweeper starts its workflow.
func Create(ctx context.Context, tx *db.Tx, by auditlog.Author, p Plan) (ID, error) {
	if _, err := p.prepare(ctx, tx); err != nil {
		return 0, err
	}
	// The end of the feed comes before the start, so no round of the window lies behind the cursor.
	feed := promo.Feed{Merchant: p.Merchant}
	if err := feed.SkipToEnd(ctx, tx); err != nil {
		return 0, err
	}
	now, err := db.Now(ctx, tx)
	if err != nil {
		return 0, err
	}
	id, err := tx.InsertForID(ctx, `
		INSERT INTO tournament (uuid, merchant_id, currency, plan, status, starts_at, ends_at, feed_cursor, due_at, shown_until, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		uuid.NewString(), p.Merchant, p.Currency, db.JSON(&p), Scheduled, promo.Later(p.StartsAt, now), promo.Later(p.EndsAt, now), feed.Cursor, promo.AtOnce(now), never, now)
	if err != nil {
		return 0, fmt.Errorf("store a tournament: %w", err)
	}
	created := ID(id)
	return created, auditlog.Append(tx, by, ActionCreated, Target(created), auditlog.Nothing, p)
}

// recent returns a merchant's tournaments in a currency, or in AnyCurrency, that are unfinished or over for less than a day, newest first.
func recent(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string) ([]*row, error) {
	return readRows(ctx, r, `FORCE INDEX (tournament_merchant)
		WHERE merchant_id = ? AND shown_until > NOW(6) AND ? IN ('', currency) ORDER BY id DESC`, merchant, currency)
}
