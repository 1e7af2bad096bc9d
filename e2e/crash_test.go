package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/ticket"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// flow is one way that money moves. The matrix counts its commits in a clean
// run, so one that is added later cannot go untested.
type flow struct {
	name     string
	template testbed.Template
	// prepare brings a player who has 1000 to the start of the flow, and returns
	// what sets it off and what, as a client would, sees it through afterwards.
	prepare func(p *player, game ids.Game) (begin, finish func())
	commits int
	call    merchant.Action
	entries string // A pattern.
	balance money.Amount
	// company is how many others go through the flow at the same moment, and so share its workflow and commits.
	company int
}

// betFlow is a flow in the book. Its player stays as they are until their bets have these operations, and then finish sees them out.
type betFlow struct {
	flow
	operations string
}

const sagaSteps, sagaWins = 7, "201:100 201:600 201:200 201:200"

var flows = []flow{
	{"deposit", testbed.Blank, depositFlow, 4, merchant.Debit, depositEntries, 1000, 0},
	{"shared deposit", testbed.Blank, depositFlow, 4, merchant.Debit, depositEntries, 1000, 3},

	{"top-up", testbed.Blank, topUpFlow, 3, merchant.Debit, "101:1000 101:500 -101:-1500", 1500, 0},
	{"top-up overtaken by Leave", testbed.Blank, overtakenTopUpFlow, 4, merchant.Credit, "101:1000 101:500 -101:-1500", 1500, 0},

	{"spin", testbed.Saga, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		return func() { _, _ = d.Spin(p.t.Context(), "a", 100) }, func() {
			d.finish(d.spin("a", 100).Step)
			d.Close()
		}
	}, 1, "", "101:1000 -201:-100 " + sagaWins + " -101:-2000", 2000, 0},

	{"free spin", testbed.Saga, freeSpinFlow, 1, "", "101:1000 203:100 203:600 203:200 203:200 -101:-2100", 2100, 0},

	{"bought round", testbed.Shop, boughtRoundFlow, 1, "", "101:1000 -201:-800 201:1000 -101:-1200", 1200, 0},

	{"spin that ends its round", testbed.Blank, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.enterWith(bot.Hello(p.token(game), false))
		return func() { _, _ = d.Spin(p.t.Context(), "a", 100) }, func() {
			again := d.spin("a", 100)
			assert.True(p.t, again.Final || again.Reason == protocol.ReasonSettled)
			d.Close()
		}
	}, 1, "", "101:1000 -201:-100 -101:-900", 900, 0},

	{"ack", testbed.Saga, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		return ackAndGoOn(d, d.spin("a", 100).Step)
	}, 1, "", "101:1000 -201:-100 " + sagaWins + " -101:-2000", 2000, 0},

	{"ack that ends its round", testbed.Saga, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.enterWith(bot.Hello(p.token(game), false))
		step := d.spin("a", 100).Step
		for step.Step < sagaSteps-2 {
			step = d.ack(step).Step
		}
		return ackAndGoOn(d, step)
	}, 1, "", "101:1000 -201:-100 " + sagaWins + " -101:-2000", 2000, 0},

	{"last ack, of a jackpot", testbed.Lucky, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		return ackAndGoOn(d, d.spin("a", 800).Step)
	}, 1, "", "101:1000 -201:-800 201:800 202:510 -101:-1510", 1510, 0},

	{"cash-out", testbed.Blank, cashoutFlow, 5, merchant.Credit, "101:1000 -101:-1000", 1000, 0},
	{"shared cash-out", testbed.Blank, cashoutFlow, 5, merchant.Credit, "101:1000 -101:-1000", 1000, 2},

	{"cash-out at Leave", testbed.Blank, func(p *player, game ids.Game) (begin, finish func()) {
		token := p.token(game)
		d := p.enter(token)
		return func() { p.postAndForget("/leave", token, d.Client) }, d.Close
	}, 4, merchant.Credit, "101:1000 -101:-1000", 1000, 0},

	{"release of a parked cash-out", testbed.Blank, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		p.tripBreaker()
		d.Close()
		eventually(p.t, "it is parked", func() bool { return p.column("transfer JOIN parked_transfer ON transfer_id = id", "kind") != "" })
		return func() { p.world.Cache.Del(p.t.Context(), p.breakerKey("tripped"), p.breakerKey("open")) }, func() {}
	}, 3, merchant.Credit, "101:1000 -101:-1000", 1000, 0},

	{"timeout settlement", testbed.Saga, func(p *player, game ids.Game) (begin, finish func()) {
		d := p.join(game)
		d.spin("a", 100)
		d.Close()
		p.awaitCashedOut(900)
		return p.ageRounds, func() {}
	}, 4, merchant.Credit, "101:1000 -201:-100 -101:-900 " + sagaWins + " -101:-1100", 2000, 0},
}

// A player who is slow to get back in finds that the money has gone home, and fetches it again.
const depositEntries = "101:1000 -101:-1000( 101:1000 -101:-1000)?"

func depositFlow(p *player, game ids.Game) (begin, finish func()) {
	token := p.token(game)
	var d *device
	return func() { d = p.enter(token) }, func() {
		assert.EqualValues(p.t, 1000, d.recover().Balance)
		d.Close()
	}
}

func boughtRoundFlow(p *player, game ids.Game) (begin, finish func()) {
	d, spin := p.join(game), protocol.Spin{ReqID: "a", Bet: 800, Mode: "buy"}
	return func() { _, _ = d.SendSpin(p.t.Context(), spin) }, func() {
		d.finish(d.must(d.SendSpin(p.t.Context(), spin)).Step)
		d.Close()
	}
}

func cashoutFlow(p *player, game ids.Game) (begin, finish func()) {
	return p.join(game).Close, func() {}
}

func ackAndGoOn(d *device, step bot.Step) (begin, finish func()) {
	return func() { _, _ = d.Ack(d.t.Context(), step) }, func() {
		_, _ = d.Ack(d.t.Context(), step) // Stale, if the first one was committed.
		if open := d.recover().Open; open != nil {
			d.finish(*open)
		}
		d.Close()
	}
}

var writes = regexp.MustCompile(`INSERT INTO |UPDATE \w+ (FORCE|SET) `)

// crasher runs one flow again and again in one world, with a fresh player and another fault each time.
type crasher struct {
	betFlow
	*casino
	players map[string]*player // By what was done to them.
	// usual is how the merchant answers when no case has it fail.
	usual cluster.Fault
	// unfinished has the finish of each case of a betFlow, until its operations are there.
	unfinished map[*player]func()
}

func (c *crasher) newCase(name string) (p *player, begin, finish func()) {
	game := bet.Game
	if c.template != "" {
		game = c.game(c.template, "--bets", "100,800", "--jackpot-seed", "628")
	}
	begins, finishes := make([]func(), c.company+1), make([]func(), c.company+1)
	for i := range begins {
		p = c.player(fmt.Sprint(name, " ", i), 1000)
		c.players[p.name] = p
		if begins[i], finishes[i] = c.prepare(p, game); c.operations != "" {
			c.unfinished[p], finishes[i] = finishes[i], func() {}
		}
	}
	return p, func() { inParallel(len(begins), len(begins), func(i int) { begins[i]() }) }, func() {
		for _, finish := range finishes {
			finish()
		}
	}
}

// run returns once the fault has struck. The platform recovers while the next cases run.
func (c *crasher) run(name string, arm func(p *player, struck func())) {
	c.t.Helper()
	p, begin, finish := c.newCase(name)
	hit, begun := make(chan struct{}), make(chan struct{})
	arm(p, sync.OnceFunc(func() { close(hit) }))
	go func() {
		defer close(begun)
		begin()
	}()
	receive(c.t, name, hit)
	if node := c.world.Nodes[0]; node.Address("admin") == "" {
		// The dead process's leases would only make the test wait.
		c.world.Cache.Del(c.t.Context(), "slotd:lease:presence", "slotd:lease:sweeper", "slotd:lease:backlog", "slotd:lease:forward")
		require.NoError(c.t, node.Start(c.t.Context()))
	}
	receive(c.t, "the client to go on after "+name, begun)
	finish()
}

// onCommit shows f each of a player's writing transactions, and each that takes a result, with its number from 1.
func (c *crasher) onCommit(p *player, f func(n int) *cluster.CommitOutcome) {
	locksWallet := regexp.MustCompile(fmt.Sprintf(`FROM wallet FORCE INDEX \(PRIMARY\) WHERE uid IN \((\d+,)*%d[,)]|INSERT INTO sport_claim`, p.uid()))
	var seen atomic.Int64
	c.world.Tap.SetFault(func(statements string) *cluster.CommitOutcome {
		if !writes.MatchString(statements) || !locksWallet.MatchString(statements) && !p.storesConfirmedWin(statements) {
			return nil
		}
		return f(int(seen.Add(1)))
	})
}

func (c *crasher) kill() { assert.NoError(c.t, c.world.Nodes[0].Kill()) }

func (c *crasher) atCommit(name string, n int, deliver, kill bool) {
	c.run(fmt.Sprintf(name, n), func(p *player, struck func()) {
		c.onCommit(p, func(seen int) *cluster.CommitOutcome {
			if seen != n {
				return nil
			}
			return &cluster.CommitOutcome{Deliver: deliver, Then: func() {
				if kill {
					c.kill()
				}
				struck()
			}}
		})
	})
}

func (c *crasher) atMerchant() {
	c.atCall("killed after the merchant applied it", func(call cluster.Call) {
		call.Apply()
		c.kill()
	})
}

// atCall has fault handle the first of the flow's calls.
func (c *crasher) atCall(name string, fault cluster.Fault) {
	c.run(name, func(p *player, struck func()) {
		c.world.Tap.SetFault(nil)
		var spent atomic.Bool
		c.SetFault(func(call cluster.Call) {
			if call.MerchantUID != p.name || call.Action != c.call || spent.Swap(true) {
				c.usual(call)
				return
			}
			fault(call)
			struck()
		})
	})
}

func (c *crasher) atEveryCommit() {
	for n := 1; n <= c.commits; n++ {
		c.atCommit("killed before commit %d", n, false, true)
		c.atCommit("killed after commit %d", n, true, true)
		c.atCommit("lost the reply to commit %d", n, true, false)
	}
}

func (c *crasher) checkEveryCase() {
	for name, p := range c.players {
		c.awaitEnd(p)
		assert.Regexp(c.t, "^"+c.entries+"$", p.entries(), name)
		assert.Equal(c.t, c.operations, p.operations(), name)
	}
}

func newCrasher(t *testing.T, f betFlow) *crasher {
	w := newWorld(t, cluster.Options{TapSQL: true, Settings: map[string]string{"SLOTD_CASHOUT_GRACE": "500ms"}})
	return &crasher{betFlow: f, casino: w.casino(t), players: map[string]*player{}, usual: cluster.Honest, unfinished: map[*player]func(){}}
}

func (c *crasher) atProvider() {
	c.run("killed after the provider accepted it", func(p *player, struck func()) {
		c.world.Tap.SetFault(nil)
		p.atAcceptance(func() { c.kill(); struck() })
	})
}

// countCommits makes sure that the flow has no more commits than the matrix crashes at.
func (c *crasher) countCommits(awaitLast func(*player)) {
	// On a busy machine a client may have to connect twice, which is not the clean run.
	for try := 1; ; try++ {
		if commits := c.cleanRun(fmt.Sprint("undisturbed ", try), awaitLast); commits == c.commits || try == 3 {
			require.Equal(c.t, c.commits, commits)
			return
		}
	}
}

func (c *crasher) cleanRun(name string, awaitLast func(*player)) int {
	p, begin, finish := c.newCase(name)
	var commits atomic.Int64
	c.onCommit(p, func(n int) *cluster.CommitOutcome {
		commits.Store(int64(n))
		return nil
	})
	begin()
	if c.operations != "" {
		p.awaitOperations(c.operations)
	}
	awaitLast(p)
	defer finish()
	return int(commits.Load())
}

func (c *crasher) awaitEnd(p *player) {
	if finish := c.unfinished[p]; finish != nil {
		p.awaitOperations(c.operations)
		finish()
		delete(c.unfinished, p)
	}
	eventually(c.t, p.name+" has no open round", func() bool { return !strings.Contains(p.column("round", "status"), "open") })
	eventually(c.t, p.name+" has no unfinished transfer", func() bool { return p.column("transfer", "next_try_at") == "" })
	p.awaitCashedOut(c.balance)
}

func TestCrashAtEveryCommitMovesTheMoneyOnce(t *testing.T) {
	t.Parallel()
	all := slices.Clone(betFlows)
	for _, f := range flows {
		all = append(all, betFlow{flow: f})
	}
	for _, f := range all {
		t.Run(f.name, func(t *testing.T) {
			c := newCrasher(t, f)
			c.countCommits(func(p *player) {
				if f.call == merchant.Credit {
					c.awaitEnd(p)
				}
			})
			c.atEveryCommit()
			if f.call == ticket.Place {
				c.atProvider()
			} else if f.call != "" {
				c.atMerchant()
			}
			c.checkEveryCase()
		})
	}
}
