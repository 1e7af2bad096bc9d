package suite

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	figureFair    = "provably fair speed, against off"
	figureCounted = "rounds with a counter"
)

// fair has the players of two merchants play in turn. Both have a fixed RTP, so that they differ only in where a round's key comes from.
func (t *trial) fair(ctx context.Context) error {
	m, err := t.cluster.AddMerchant(ctx, "fair")
	if err != nil {
		return err
	}
	for _, each := range []*cluster.Merchant{t.merchant, m} {
		if err := t.cluster.SetMarket(ctx, each, catalog.Market{FixedRTP: true, ProvablyFair: each == m}); err != nil {
			return err
		}
	}
	guests := t.gather(ctx, m, bench.NewNames(t.Players))
	err = t.visit(ctx, bench.NewNames(t.Players), func(others *bench.Crowd) error {
		guests.Join(ctx, bench.JoinRate)
		t.warmUp(ctx, others, 0)
		t.warmUp(ctx, guests, 0)
		return t.compare(figureFair,
			func() (bench.Play, error) { return t.play(ctx, others, 0, "off: ") },
			func() (bench.Play, error) { return t.play(ctx, guests, 0, "on: ") })
	})
	if err != nil {
		return err
	}
	t.leave(ctx, guests)
	for _, side := range []struct {
		prefix   string
		merchant *cluster.Merchant
	}{{"off: ", t.merchant}, {"on: ", m}} {
		share, err := db.One(ctx, t.cluster.DB, db.Value[float64], `SELECT IFNULL(100e0 * COUNT(fair_counter) / COUNT(*), 0) FROM round WHERE merchant_id = ?`, side.merchant.ID)
		if err != nil {
			return fmt.Errorf("count the provably fair rounds: %w", err)
		}
		t.result.add(side.prefix+figureCounted, "%", share)
	}
	if err := t.inspect(ctx); err != nil {
		return err
	}
	asMeant := t.result.median("on: "+figureCounted) == 100 && t.result.median("off: "+figureCounted) == 0
	t.result.goal("at least 0.9 of the speed with it off", t.result.median(figureFair) >= 90 && asMeant && t.result.Clean())
	return nil
}
