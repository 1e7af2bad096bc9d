package luckydraw

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
)

// Outdated says why Save will refuse a draft from now on, whatever else changes, or returns "".
func (d Draft) Outdated(ctx context.Context, r db.Reader, now time.Time) (string, error) {
	if !d.Plan.EndsAt.After(now) {
		return "the time at which it was to end has passed", nil
	}
	if d.Campaign == 0 {
		return "", nil
	}
	switch c, err := new(plans).find(ctx, r, d.Campaign, d.Merchant); {
	case err != nil:
		return "", err
	case c.version != d.Version:
		return fmt.Sprintf("the campaign is at version %d, and this plan was made from version %d", c.version, d.Version), nil
	case c.statusAt(now) == Ended:
		return fmt.Sprintf("campaign %d has ended", c.id), nil
	}
	return "", nil
}
