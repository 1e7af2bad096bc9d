package chaos

import (
	"context"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// kind is a way to break something. do returns when it is mended.
type kind struct {
	name, victim string
	do           func(context.Context, *run, fault) error
}

var kinds = []kind{
	{"kill_lobby", "lobby", killNode},
	{"kill_game", "game", killNode},
	{"kill_worker", "worker", killNode},
	{"kill_centrifugo", "centrifugo", func(ctx context.Context, r *run, f fault) error { return killServer(ctx, r.Centrifugo, f) }},
	{"kill_mysql", "mysql", func(ctx context.Context, r *run, f fault) error { return killServer(ctx, r.MySQL, f) }},
	{"kill_temporal", "temporal", func(ctx context.Context, r *run, f fault) error { return killServer(ctx, r.Temporal, f) }},
	{"wipe_temporal", "temporal", wipeTemporal},
	{"kill_redis", "redis", func(ctx context.Context, r *run, f fault) error { return killServer(ctx, r.Redis, f) }},
	{"empty_redis", "redis", func(ctx context.Context, r *run, _ fault) error { return r.EmptyRedis(ctx) }},
	{"merchant_applies_then_times_out", "merchant", failWallet(cluster.LoseReply, merchant.Debit, merchant.Credit)},
	{"merchant_applies_late", "merchant", applyLate},
	{"merchant_500", "merchant", failWallet(cluster.Down, merchant.Debit, merchant.Credit, merchant.Query)},
	{"merchant_html", "merchant", failWallet(cluster.Say("<html><h1>Back soon</h1></html>"), merchant.Debit, merchant.Credit, merchant.Query)},
	{"merchant_empty_object", "merchant", failWallet(cluster.Say("{}"), merchant.Debit, merchant.Credit, merchant.Query)},
	{"merchant_wrong_amount", "merchant", failWallet(cluster.WrongAmount, merchant.Debit, merchant.Credit)},
	{"merchant_rejects_credits", "merchant", failWallet(cluster.RejectCredits, merchant.Credit)},

	{"wallet_url_changes", "merchant", changeWalletURL},
	{"wallet_calls_move", "merchant", moveWallet},
	{"silence_wallet", "merchant", silenceWallet},
	{"silence_centrifugo", "centrifugo", silenceServer},
	{"silence_mysql", "mysql", silenceServer},
	{"silence_redis", "redis", silenceServer},
	{"silence_temporal", "temporal", silenceServer},

	{"freeze_players", "players", freezePlayers},
	{"rush", "crowd", rush},
}

func killNode(ctx context.Context, r *run, f fault) error {
	nodes := slices.DeleteFunc(slices.Clone(r.Nodes), func(n *cluster.Node) bool { return n.Roles[0] != f.victim })
	node := nodes[f.which]
	if crash := node.Kill(); crash != nil {
		r.violate("no_process_crashes", "%v", crash)
	}
	return restart(ctx, f, node.Start)
}

// restart keeps trying, as a supervisor would: slotd does not start while MySQL
// is down, nor Centrifugo while Redis is.
func restart(ctx context.Context, f fault, start func(context.Context) error) error {
	sleep(ctx, f.lasts)
	for deadline := time.Now().Add(time.Minute); ; {
		if err := start(ctx); err == nil || time.Now().After(deadline) || !sleep(ctx, time.Second) {
			return err
		}
	}
}

type server interface {
	Kill()
	Restart(context.Context) error
}

func killServer(ctx context.Context, s server, f fault) error {
	s.Kill()
	return restart(ctx, f, s.Restart)
}

func wipeTemporal(ctx context.Context, r *run, f fault) error {
	r.Temporal.Kill()
	if err := r.Temporal.Wipe(); err != nil {
		return err
	}
	return killServer(ctx, r.Temporal, f)
}
