package seeds

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
)

// Published returns the paytable or the strips that have a fingerprint, in canonical form. Math is published once a seed is committed to it.
func (s Seeds) Published(ctx context.Context, fingerprint fair.Hex) ([]byte, error) {
	type row struct {
		math     ids.Math
		isStrips bool
	}
	found, err := db.One(ctx, s.DB, func(r *row) []any { return []any{&r.math, &r.isStrips} }, `
		SELECT id, strips_hash = ? FROM math_version m
		WHERE ? IN (paytable_hash, strips_hash) AND (SELECT 1 FROM fair_seed FORCE INDEX (fair_seed_math) WHERE math_id = m.id LIMIT 1) LIMIT 1`,
		fingerprint[:], fingerprint[:])
	if db.IsMissing(err) {
		return nil, refusal.NotFound.Errorf("no published file has that fingerprint")
	}
	if err != nil {
		return nil, fmt.Errorf("find published math: %w", err)
	}
	math, err := s.Catalog.Math(ctx, found.math)
	if err != nil {
		return nil, err
	}
	paytable, strips := math.CanonicalJSON()
	if found.isStrips {
		return strips, nil
	}
	return paytable, nil
}
