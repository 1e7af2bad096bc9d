package seeds

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// seedsPerBatch keeps each transaction short, so that these can run under play.
const seedsPerBatch = 500

// Retire stops every unrevealed seed from drawing rounds, because it may be known: after a restore from before it was revealed, or
// a leak of its key. Its rounds can still be checked. It returns how many there were.
func (s Seeds) Retire(ctx context.Context, by auditlog.Author) (int, error) {
	count, err := s.eachUnrevealed(ctx, func(tx *db.Tx, seed *Seed) error {
		tx.Write(`UPDATE fair_seed SET retired = TRUE WHERE id = ? AND sealed IS NOT NULL`, seed.ID)
		return nil
	})
	if err == nil {
		err = s.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
			return auditlog.Append(tx, by, auditlog.SeedsRetired, "seeds", auditlog.Nothing, count)
		})
	}
	if err != nil {
		return 0, fmt.Errorf("retire the seeds: %w", err)
	}
	return count, nil
}

// Reseal encrypts every unrevealed seed under the first key, and returns how many there are.
func (s Seeds) Reseal(ctx context.Context) (int, error) {
	count, err := s.eachUnrevealed(ctx, func(tx *db.Tx, seed *Seed) error {
		secret, err := seed.open(s.Catalog.Vault())
		if seed.isLost(err) {
			return nil
		}
		if err != nil {
			return err
		}
		sealed, err := s.Catalog.Vault().Seal(label(seed.Commitment), secret[:])
		tx.Write(`UPDATE fair_seed SET sealed = ? WHERE id = ? AND sealed IS NOT NULL`, sealed, seed.ID)
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("seal the seeds again: %w", err)
	}
	return count, nil
}

// eachUnrevealed takes no wallet's lock, so a seed may be revealed before change's write reaches it.
// It goes in the order of their lives, so that one which moves on meanwhile is not missed.
func (s Seeds) eachUnrevealed(ctx context.Context, change func(*db.Tx, *Seed) error) (count int, _ error) {
	for _, with := range []status{next, active, lost} {
		changed, err := s.each(ctx, with, change)
		if count += changed; err != nil {
			return count, err
		}
	}
	return count, nil
}

func (s Seeds) each(ctx context.Context, with status, change func(*db.Tx, *Seed) error) (count int, _ error) {
	for after := ID(0); ; {
		batch, err := readSeeds(ctx, s.DB, selectSeeds("fair_seed_status")+`WHERE s.status = ? AND s.id > ? ORDER BY s.id LIMIT ?`, with, after, seedsPerBatch)
		if err != nil || len(batch) == 0 {
			return count, err
		}
		err = s.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
			for _, seed := range batch {
				if err := change(tx, seed); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return count, err
		}
		count, after = count+len(batch), batch[len(batch)-1].ID
	}
}
