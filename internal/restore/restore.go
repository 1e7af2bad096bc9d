// Package restore puts the books right after a recovery of MySQL that lost commits.
//
// The merchants' books then know more than ours. Begin holds everything still. Apply takes one merchant's books as the
// truth about what crossed between us, and voids the play whose outcome they do not show. ConfirmExclusions lets its players back in.
//
// It is safe because nothing is sent or paid for a merchant before its Apply, each player is put right in one transaction
// under their wallet's lock, and an adopted transfer keeps its id, which MySQL takes only once.
package restore

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Restorer does that. It calls no merchant.
type Restorer struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	Cashier *cashier.Cashier
	Parts   []Part
}

// A Part is a feature's share in putting one player right, after their transfers have been adopted.
type Part struct {
	// Decide is for the first apply, while nothing has been paid again.
	Decide func(context.Context, *Player) error
	// Unpaid returns what the backup had yet to pay, whether or not that has been paid since. A longer export lists it.
	Unpaid func(context.Context, *Player) ([]Unpaid, error)
}

// Restore is the latest, as it concerns one merchant. If an earlier one was holding that merchant still, the times are that one's.
type Restore struct {
	ID ids.Restore `json:"restoreId"`
	// BackupAt is the last time that the recovered database knew of.
	BackupAt time.Time `json:"backupAt"`
	BeganAt  time.Time `json:"beganAt"`
	// heldSince is the restore that those times are of. Findings are stored under it, so that another begin hides none of an unfinished apply.
	heldSince ids.Restore
}

// Latest returns that for a merchant.
func (rs Restorer) Latest(ctx context.Context, merchant ids.Merchant) (Restore, error) {
	return latest(ctx, rs.DB, merchant)
}

var errNotBegun = refusal.Conflict.Errorf("no restore has begun, or none since this merchant was added")

func latest(ctx context.Context, r db.Reader, merchant ids.Merchant) (Restore, error) {
	found, err := db.One(ctx, r, func(r *Restore) []any { return []any{&r.ID, &r.heldSince, &r.BackupAt, &r.BeganAt} },
		`SELECT (SELECT MAX(id) FROM restore), r.id, r.backup_at, r.began_at FROM merchant m JOIN restore r ON r.id = m.restore_id WHERE m.id = ?`, merchant)
	if db.IsMissing(err) {
		return found, errNotBegun
	}
	if err != nil {
		return found, fmt.Errorf("read the latest restore: %w", err)
	}
	return found, nil
}

// Status is how far the latest restore is.
type Status struct {
	ID ids.Restore `json:"restoreId"`
	// Waiting has the merchants whose players are still kept out.
	Waiting []Waiting `json:"waiting"`
}

// Waiting is one of them.
type Waiting struct {
	Merchant ids.Merchant    `json:"merchantId"`
	Name     string          `json:"merchant"`
	Awaits   catalog.Awaited `json:"awaits"`
	BackupAt time.Time       `json:"backupAt"`
	// ExportFrom is where its export must begin.
	ExportFrom time.Time `json:"exportFrom"`
}

// overlap is how far before the backup's end an export should begin, so that it has what was in flight then.
const overlap = time.Hour

// Status returns that of the latest restore.
func (rs Restorer) Status(ctx context.Context) (s Status, err error) {
	if s.ID, err = db.One(ctx, rs.DB, db.Value[ids.Restore], `SELECT id FROM restore ORDER BY id DESC LIMIT 1`); db.IsMissing(err) {
		return s, refusal.Conflict.Errorf("no restore has begun")
	} else if err != nil {
		return s, fmt.Errorf("read the latest restore: %w", err)
	}
	s.Waiting, err = db.All(ctx, rs.DB, func(w *Waiting) []any { return []any{&w.Merchant, &w.Name, &w.Awaits} },
		`SELECT id, name, restore_awaits FROM merchant WHERE restore_awaits <> '' ORDER BY id`)
	if err != nil {
		return s, fmt.Errorf("find the merchants that a restore waits for: %w", err)
	}
	for i, w := range s.Waiting {
		r, err := rs.Latest(ctx, w.Merchant)
		if err != nil {
			return s, err
		}
		last, err := lastBooked(ctx, rs.DB, w.Merchant, r)
		if err != nil {
			return s, err
		}
		s.Waiting[i].BackupAt, s.Waiting[i].ExportFrom = r.BackupAt, r.exportFrom(last)
	}
	return s, nil
}

func (r Restore) exportFrom(last *ours) time.Time {
	from := r.BackupAt
	if last != nil {
		from = last.createdAt
	}
	return from.Add(-overlap).Truncate(time.Hour)
}

// ConfirmExclusions takes a merchant's word that it has repeated every freeze since the backup, and lets its players in.
// The word must name its restore, or a late repeat of it could confirm the next. It reports whether that changed anything.
func (rs Restorer) ConfirmExclusions(ctx context.Context, by auditlog.Author, merchant ids.Merchant, named ids.Restore) (changed bool, err error) {
	err = rs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		awaits, err := lockMerchant(ctx, tx, merchant)
		if err != nil {
			return err
		}
		present, err := latest(ctx, tx, merchant)
		switch changed = awaits == catalog.Exclusions; {
		case err != nil:
			return err
		case named != present.ID:
			return refusal.Conflict.Errorf("the latest restore is %d, not %d", present.ID, named)
		case awaits == catalog.Books:
			return refusal.Conflict.Errorf("the merchant's export of transfers must be applied first, since it may bring players who are to be frozen")
		case !changed:
			return nil
		}
		tx.Write(`UPDATE merchant SET restore_awaits = '' WHERE id = ?`, merchant)
		return auditlog.Append(tx, by, auditlog.ExclusionsConfirmed, catalog.MerchantTarget(merchant), auditlog.Nothing, present)
	})
	if err != nil {
		return false, fmt.Errorf("confirm the exclusions of merchant %d: %w", merchant, err)
	}
	return changed, nil
}

func lockMerchant(ctx context.Context, tx *db.Tx, merchant ids.Merchant) (catalog.Awaited, error) {
	return db.One(ctx, tx, db.Value[catalog.Awaited], `SELECT restore_awaits FROM merchant WHERE id = ? FOR UPDATE`, merchant)
}
