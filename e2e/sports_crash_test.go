package e2e

import (
	"sync"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/ticket"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// These go through the crash matrix. Each bets 20 of 1000 at 3.00.
const (
	staked, placed = "101:1000 -501:-20", "reserve:20 capture:20"
	stakedAndLeft  = staked + " -101:-980"
	paidAway       = stakedAndLeft + " 502:60 -101:-60"
)

var betFlows = []betFlow{
	{flow{name: "bet", prepare: placing(func(*player, *match) {}), commits: 1, entries: stakedAndLeft, balance: 980}, placed},

	{flow{name: "live bet", prepare: func(p *player, game ids.Game) (begin, finish func()) {
		place, finish := placing(func(p *player, m *match) {
			p.exec(`UPDATE sport_settings SET live_delay_seconds = 1`)
			p.feed(m.LiveOdds("3.00", "3.50", "1.90"))
		})(p, game)
		// Left to recover among the later cases' kills, it could rightly be rejected as too late.
		return func() { place(); p.awaitOperations(placed) }, finish
	}, commits: 2, entries: stakedAndLeft, balance: 980}, placed},

	{flow{name: "ticket", prepare: placing(viaPatientProvider), commits: 3, call: ticket.Place, entries: stakedAndLeft, balance: 980}, placed},

	{flow{name: "cancelled ticket, away", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m := p.openMatch()
		viaPatientProvider(p, m)
		b := p.joinBook()
		p.world.provider.Treat(p.uid(), func(r ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
			if r.Action == ticket.Cancel {
				return book(ticket.Cancelled)
			}
			return ticket.Pending
		})
		id := b.bet("a", 20, m.on(testbed.Home)).ID
		b.conn.Close()
		p.awaitCashedOut(980)
		// No call before the cancel may count among its commits.
		eventually(p.t, "the ticket rests", func() bool {
			wallet := p.holdWallet()
			defer wallet.release()
			p.exec(`UPDATE bet JOIN bet_ticket t ON t.bet_id = id SET due_at = NOW(6) + INTERVAL 1 HOUR WHERE id = ? AND answer = 'pending'`, id)
			return testbed.Get[bool](p.t, p.world.DB, `SELECT due_at > NOW(6) + INTERVAL 10 MINUTE FROM bet WHERE id = ?`, id)
		})
		return func() {
			p.exec(`UPDATE bet SET deadline = NOW(6), due_at = NOW(6) - INTERVAL 2 SECOND WHERE id = ?`, id)
		}, func() {}
	}, commits: 5, call: merchant.Credit, entries: stakedAndLeft + " 501:20 -101:-20", balance: 1000}, "reserve:20 reject:0 release:20"},

	{flow{name: "win", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m, b := p.withBet()
		return m.later(m.Result(testbed.Home)), b.conn.Close
	}, commits: 2, entries: staked + " 502:60 -101:-1040", balance: 1040}, placed + " settle:60"},

	{flow{name: "win, away", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m, b := p.withBet()
		b.conn.Close()
		p.awaitCashedOut(980)
		return m.later(m.Result(testbed.Home)), func() {}
	}, commits: 5, call: merchant.Credit, entries: paidAway, balance: 1040}, placed + " settle:60"},

	{flow{name: "correction", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m, b := p.withWin()
		return m.later(m.Result(testbed.Away)), b.conn.Close
	}, commits: 2, entries: staked + " 502:60 -502:-60 -101:-980", balance: 980}, placed + " settle:60 reverse:60 settle:0"},

	{flow{name: "correction to a refund, away", prepare: func(p *player, _ ids.Game) (begin, finish func()) {
		m, b := p.withWin()
		b.conn.Close()
		p.awaitCashedOut(1040)
		return func() {
			p.feed(m.Cancel(""))
			p.awaitOperations(placed + " settle:60 reverse:60 settle:20 recover:20")
			p.awaitCashedOut(1040)
		}, func() {}
	}, commits: 3, entries: staked + " 502:60 -101:-1040 502:20 -503:-20", balance: 1040}, placed + " settle:60 reverse:60 settle:20 recover:20"},

	{
		flow{name: "deposit that pays a debt", prepare: func(p *player, game ids.Game) (begin, finish func()) {
			m, b := p.withWin()
			b.conn.Close()
			p.awaitCashedOut(1040)
			p.merchantAPI("sports_terms", object{"debtPolicy": "recover"}).OK()
			p.feed(m.Rollback())
			p.awaitOperations(placed + " settle:60 reverse:60")
			token := p.token(game)
			var d *device
			return func() { d = p.enter(token) }, func() { d.Close() }
		}, commits: 4, call: merchant.Debit, entries: staked + " 502:60 -101:-1040 101:1040 -503:-60 -101:-980( 101:980 -101:-980)?", balance: 980},
		placed + " settle:60 reverse:60 recover:60",
	},
}

func placing(setUp func(*player, *match)) func(*player, ids.Game) (begin, finish func()) {
	return func(p *player, _ ids.Game) (begin, finish func()) {
		m := p.openMatch()
		setUp(p, m)
		b, leg := p.joinBook(), m.on(testbed.Home)
		return func() { b.bet("a", 20, leg) }, b.conn.Close
	}
}

// viaPatientProvider keeps a slow restart from getting the ticket cancelled.
func viaPatientProvider(p *player, _ *match) {
	p.useProvider()
	p.exec(`UPDATE sport_settings SET ticket_deadline_seconds = 300`)
}

func (p *player) withBet() (*match, *bettor) {
	m := p.openMatch()
	b := p.joinBook()
	b.bet("a", 20, m.on(testbed.Home))
	return m, b
}

func (p *player) withWin() (*match, *bettor) {
	m, b := p.withBet()
	p.feed(m.Result(testbed.Home))
	p.awaitOperations(placed + " settle:60")
	return m, b
}

func (m *match) later(message string) (send func()) { return func() { m.casino.feed(message) } }

// atAcceptance runs do when the provider has first accepted a ticket of the player, and has not answered yet.
func (p *player) atAcceptance(do func()) {
	var once sync.Once
	p.world.provider.Treat(p.uid(), func(_ ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
		defer once.Do(do)
		return book(ticket.Accepted)
	})
}
