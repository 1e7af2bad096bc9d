package e2e

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestWithoutRedisMoneyIsSweptHomeAndReportsKeepUp(t *testing.T) {
	w := newWorld(t, cluster.Options{Nodes: [][]string{{"lobby", "game", "worker"}, {"worker"}}, Settings: map[string]string{"SLOTD_CASHOUT_GRACE": "1h"}})
	c := w.casino(t)
	game, ann, bob := c.game(testbed.Blank), c.player("ann", 1000), c.player("bob", 1000)
	for _, p := range []*player{ann, bob} {
		d := p.join(game)
		d.finish(d.spin("a", 100).Step)
	}
	// As after a crash between a kick's commit and the start of its workflow, which only the sweeper mends.
	sweptHome := func(p *player, balance money.Amount) {
		c.exec(`UPDATE session SET status = 'cashing_out', reason = 'kicked', updated_at = NOW(6) WHERE open_uid = ?`, p.uid())
		p.awaitCashedOut(balance)
		eventually(t, "the outbox is empty", func() bool { return testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM outbox`) == 0 })
	}

	require.NoError(t, syscall.Kill(w.Redis.PID(), syscall.SIGSTOP))
	defer func() { require.NoError(t, w.Redis.Restart(t.Context())) }()
	defer w.Redis.Kill()
	sweptHome(ann, 900)
	w.Redis.Kill()
	sweptHome(bob, 900)
}
