package chaos

import (
	"context"
	"strings"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/relay"
)

// startRelays has slotd reach each server through one, before it starts.
func (r *run) startRelays(ctx context.Context, stack *cluster.Cluster) (err error) {
	r.relays = map[string]*relay.Relay{}
	for victim, to := range map[string]struct{ setting, address string }{
		"mysql":      {"SLOTD_MYSQL_DSN", stack.MySQL.Addr},
		"redis":      {"SLOTD_REDIS_URL", stack.Redis.Addr},
		"temporal":   {"SLOTD_TEMPORAL_ADDRESS", stack.Temporal.Addr},
		"centrifugo": {"SLOTD_CENTRIFUGO_URL", strings.TrimPrefix(stack.Centrifugo.APIURL, "http://")},
	} {
		if r.relays[victim], err = stack.Relay(ctx, to.address); err != nil {
			return err
		}
		stack.Settings[to.setting] = strings.Replace(stack.Settings[to.setting], to.address, r.relays[victim].Addr(), 1)
	}
	return cluster.TrustAddresses(stack)
}

func silenceServer(ctx context.Context, r *run, f fault) error {
	return silence(ctx, r.relays[f.victim])
}

func silenceWallet(ctx context.Context, r *run, f fault) error {
	return silence(ctx, r.merchants[f.which].address().Relay)
}

// silence lets the open connections die without a word, as soon as there are any. They are never mended.
func silence(ctx context.Context, between *relay.Relay) error {
	return awaitFiring(ctx, func() bool { return between.Silence() > 0 })
}
