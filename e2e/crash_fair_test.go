package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	twoLostRounds = "101:1000 -201:-100 -201:-100 -101:-800"
	lostSeamless  = "103:100 -201:-100 "
)

// Those with a call are of a seamless wallet.
var fairFlows = []flow{
	{name: "spin", prepare: fairSpinFlow, commits: 1, entries: twoLostRounds, balance: 800},
	{name: "change of seeds", prepare: seedChangeFlow, commits: 1, entries: twoLostRounds, balance: 800},
	{name: "seamless bet", prepare: fairSpinFlow, commits: 2, call: merchant.Bet, entries: strings.TrimSpace(lostSeamless + lostSeamless), balance: 800},
	{name: "seamless rollback", prepare: fairRollbackFlow, commits: 2, call: merchant.Rollback, entries: strings.TrimSpace(lostSeamless), balance: 900},
}

// fairSpinFlow sends a spin again, which must give the first round whether or not that had been committed.
func fairSpinFlow(p *player, game ids.Game) (begin, finish func()) {
	d := p.joinWithSeed(game)
	var first bot.Reply
	return func() { first, _ = d.seeds.Spin(p.t.Context(), d.Conn, protocol.Spin{ReqID: "a", Bet: 100}) }, func() {
		if again := d.playRound("a", 1); first.Counter != 0 {
			assert.Equal(p.t, first.Round, again.Round, p.name)
		}
		d.playRound("b", 2)
		d.verify(d.seeds.Chosen[0], 2)
		d.Close()
	}
}

// fairRollbackFlow leaves the first counter to the round after a bet that the merchant has booked and must give back.
func fairRollbackFlow(p *player, game ids.Game) (begin, finish func()) {
	d := p.joinWithSeed(game)
	return func() { _, _ = d.seeds.Spin(p.t.Context(), d.Conn, protocol.Spin{ReqID: "a", Bet: failingBet}) }, func() {
		d.playRound("b", 1)
		d.verify(d.seeds.Chosen[0], 1)
		d.Close()
	}
}

// seedChangeFlow sends a choice again, which must change the seeds once in all.
func seedChangeFlow(p *player, game ids.Game) (begin, finish func()) {
	d, ctx := p.joinWithSeed(game), p.t.Context()
	d.playRound("a", 1)
	before, err := d.seeds.Show(ctx)
	require.NoError(p.t, err)
	second := fair.Notes{Commitment: before.Next.Commitment, ClientSeed: "second"}
	return func() { _, _ = d.seeds.Choose(ctx, second.Commitment, second.ClientSeed) }, func() {
		after, err := d.seeds.Choose(ctx, second.Commitment, second.ClientSeed)
		require.NoError(p.t, err, p.name)
		require.Len(p.t, after.Past, 1, p.name)
		assert.Equal(p.t, []fair.Hex{before.Active.Commitment, second.Commitment}, []fair.Hex{after.Past[0].Commitment, after.Active.Commitment}, p.name)

		stale := d.must(d.SendSpin(ctx, protocol.Spin{ReqID: "b", Bet: 100, Commitment: before.Active.Commitment}))
		assert.Equal(p.t, protocol.ReasonSeedChanged, stale.Reason, p.name)
		d.seeds.Commitment = second.Commitment
		d.playRound("b", 1)
		d.verify(d.seeds.Chosen[0], 1)
		d.verify(second, 1)
		d.Close()
	}
}

// The flows take turns in one world, since starting it costs more than any of them.
func TestCrashAtEveryCommitLeavesNoGapInASeedsRounds(t *testing.T) {
	c := newCrasher(t, betFlow{})
	c.usual = func(call cluster.Call) {
		if call.Action == merchant.Bet && call.Amount == failingBet {
			cluster.ApplyAndFail(call)
		} else {
			cluster.Honest(call)
		}
	}
	for _, f := range fairFlows {
		t.Run(f.name, func(t *testing.T) {
			f.template = testbed.Blank
			c.flow, c.casino, c.players = f, c.world.fairCasino(t), map[string]*player{}
			if c.SetFault(c.usual); f.call != "" {
				c.setWalletKind(merchant.SeamlessWallet)
			}
			if f.call != merchant.Rollback { // Its third commit stores the merchant's answer, when the counter is long decided.
				c.countCommits(func(*player) {})
			}
			c.atEveryCommit()
			if f.call == merchant.Bet {
				c.atMerchant()
			}
			c.checkEveryCase()
		})
	}
}
