package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	seamlessSaga = "103:100 -201:-100 201:100 -103:-100 201:600 -103:-600 201:200 -103:-200 201:200 -103:-200"
	// failingBet is an amount of which the merchant books every bet, and then answers with an error.
	failingBet money.Amount = 800
)

// seamlessFlow's last commit leaves its player with a transfer that matches last, a condition in SQL.
type seamlessFlow struct {
	betFlow
	last string
}

var seamlessFlows = []seamlessFlow{
	{betFlow{flow: flow{name: "connect", template: testbed.Blank, prepare: depositFlow, commits: 2, call: merchant.Balance, balance: 1000}}, ""},

	{betFlow{flow: flow{name: "bet", template: testbed.Saga, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		return func() { _, _ = d.Spin(p.t.Context(), "a", 100) }, func() {
			d.finish(d.spinUntilClear("a", 100).Step)
			d.Close()
		}
	}, commits: 2, call: merchant.Bet, entries: seamlessSaga, balance: 2000}}, ""},

	{betFlow{flow: flow{name: "bet, and a win of nothing", template: testbed.Blank, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		d := p.enterWith(bot.Hello(p.token(game), false))
		return func() { _, _ = d.Spin(p.t.Context(), "a", 100) }, func() {
			again := d.spinUntilClear("a", 100)
			assert.True(p.t, again.Final || again.Reason == protocol.ReasonSettled)
			d.Close()
		}
	}, commits: 3, call: merchant.Win, entries: "103:100 -201:-100", balance: 900}}, "kind = 'win' AND status = 'done'"},

	{betFlow{flow: flow{name: "win", template: testbed.Saga, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		return ackAndGoOn(d, d.lastStepOf(d.spin("a", 100).Step))
	}, commits: 2, call: merchant.Win, entries: seamlessSaga, balance: 2000}}, "kind = 'win' AND status = 'done'"},

	{betFlow{flow: flow{name: "rollback", template: testbed.Blank, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		return func() { _, _ = d.Spin(p.t.Context(), "a", failingBet) }, d.Close
	}, commits: 3, call: merchant.Rollback, balance: 1000}}, "kind = 'rollback' AND status = 'done'"},

	{betFlow{flow: flow{name: "rollback by the sweeper", template: testbed.Blank, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		p.world.Tap.SetFault(func(statements string) *cluster.CommitOutcome {
			if !strings.Contains(statements, "'rolled_back'") || !strings.Contains(statements, strings.ReplaceAll(p.name, "'", `\'`)) {
				return nil
			}
			return &cluster.CommitOutcome{} // So the spin cannot end its own bet.
		})
		_, err := d.Spin(p.t.Context(), "a", failingBet)
		assert.Error(p.t, err)
		return func() { p.exec(`UPDATE transfer SET next_try_at = NOW(6) - INTERVAL 1 MINUTE WHERE uid = ?`, p.uid()) }, d.Close
	}, commits: 2, call: merchant.Rollback, balance: 1000}}, "kind = 'rollback' AND status = 'done'"},

	{betFlow{flow: flow{name: "timeout", template: testbed.Saga, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		d.ack(d.spin("a", 100).Step)
		d.Close()
		p.awaitCashedOut(900)
		return p.ageRounds, func() {}
	}, commits: 3, call: merchant.Win, entries: seamlessSaga, balance: 2000}}, "kind = 'win' AND status = 'done'"},

	{betFlow{flow: flow{name: "forward, after a change of kind", template: testbed.Lucky, prepare: func(p *player, game ids.Game) (begin, finish func()) {
		p.setWalletKind(merchant.TransferWallet)
		d := p.join(game)
		step := d.spin("a", 800).Step
		d.Close()
		p.awaitCashedOut(200)
		p.setWalletKind(merchant.SeamlessWallet)
		return ackAndGoOn(p.join(game), step)
	}, commits: 4, call: merchant.Credit, entries: "101:1000 -201:-800 -101:-200 201:800 202:510 -101:-1310", balance: 1510}}, "forward = 1 AND status = 'done'"},

	{betFlow{flow{name: "sports bet", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m := p.openMatch()
		b, leg := p.joinBook(), m.on(testbed.Home)
		return func() { b.betUntilClear(20, leg) }, b.conn.Close
	}, commits: 2, call: merchant.Bet, entries: "103:20 -501:-20", balance: 980}, placed}, ""},

	{betFlow{flow{name: "sports win", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m, b := p.withBet()
		return m.later(m.Result(testbed.Home)), b.conn.Close
	}, commits: 4, call: merchant.Win, entries: "103:20 -501:-20 502:60 -103:-60", balance: 1040}, placed + " settle:60"}, "kind = 'win' AND status = 'done'"},
}

var confirmedWins = regexp.MustCompile(`WHERE id IN (\([^)]*\)) AND attempts = 0`)

// storesConfirmedWin knows the one transaction on a player's money that does not lock their wallet.
func (p *player) storesConfirmedWin(statements string) bool {
	found := confirmedWins.FindStringSubmatch(statements)
	if found == nil {
		return false
	}
	theirs, _ := db.One(p.t.Context(), p.world.DB, db.Value[bool], `SELECT COUNT(*) > 0 FROM transfer WHERE merchant_uid = ? AND id IN `+found[1], p.name)
	return theirs
}

func TestCrashAtEveryBoundaryOfASeamlessWalletMovesTheMoneyOnce(t *testing.T) {
	t.Parallel()
	for _, f := range seamlessFlows {
		t.Run(f.name, func(t *testing.T) {
			c := newCrasher(t, f.betFlow)
			c.setWalletKind(merchant.SeamlessWallet)
			c.usual = func(call cluster.Call) {
				if call.Action == merchant.Bet && call.Amount == failingBet {
					cluster.ApplyAndFail(call)
				} else {
					cluster.Honest(call)
				}
			}
			c.SetFault(c.usual)
			c.countCommits(func(p *player) {
				eventually(t, "the flow's last commit", func() bool {
					return f.last == "" || testbed.Get[bool](t, c.world.DB, `SELECT COUNT(*) > 0 FROM transfer WHERE uid = ? AND `+f.last, p.uid())
				})
			})
			c.atEveryCommit()
			c.atMerchant()
			c.atCall("killed before the merchant applied it", func(cluster.Call) { c.kill() })
			c.atCall("lost the merchant's reply", cluster.LoseReply)
			c.checkEveryCase()
		})
	}
}
