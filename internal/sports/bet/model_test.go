package bet_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// The model shares no code with the book. It replays what has been delivered, once each, in the order in which it was written.

type modelResult struct {
	side                testbed.Side
	won, void, deadHeat *big.Rat
}

// modelState is one match as one bet meets it.
type modelState struct {
	result    *modelResult
	cancelled bool
}

type modelMessage struct {
	text      string
	apply     func(s *modelState, placed time.Time)
	delivered bool
}

type modelMatch struct {
	*fixture.Match
	script []*modelMessage
}

type modelLeg struct {
	match *modelMatch
	side  testbed.Side
}

type modelBet struct {
	id                 bet.ID
	stake              money.Amount
	legs               []modelLeg
	placed             time.Time
	accepted, rejected bool
}

var modelOdds = map[testbed.Side]*big.Rat{home: big.NewRat(3, 1), draw: big.NewRat(7, 2), away: big.NewRat(19, 10)}

// factor is nil while the leg is undecided.
func (l modelLeg) factor(placed time.Time) *big.Rat {
	var s modelState
	for _, m := range l.match.script {
		if m.delivered {
			m.apply(&s, placed)
		}
	}
	switch one := big.NewRat(1, 1); {
	case s.cancelled:
		return one
	case s.result == nil:
		return nil
	case s.result.side != l.side:
		return new(big.Rat)
	default:
		rest := one.Sub(one, s.result.void)
		return rest.Add(s.result.void, rest.Mul(rest, s.result.won).Mul(rest, modelOdds[l.side]).Mul(rest, s.result.deadHeat))
	}
}

// net is what the bet has made or cost its player so far.
func (b *modelBet) net() money.Amount {
	if b.rejected {
		return 0
	}
	total := big.NewRat(int64(b.stake), 1)
	for _, l := range b.legs {
		factor := l.factor(b.placed)
		if factor == nil || !b.accepted {
			return -b.stake
		}
		total.Mul(total, factor)
	}
	return money.Amount(new(big.Int).Div(total.Num(), total.Denom()).Int64()) - b.stake
}

type modelPlayer struct {
	*fixture.Player
	bets []*modelBet
	// collected is what their merchant has had from them towards debts.
	collected money.Amount
}

// trial is one seed's run.
type trial struct {
	*book
	*rand.Rand
	provider *testbed.Provider
	matches  []*modelMatch
	players  []*modelPlayer
}

const modelBalance = 3000

func pick[T any](r *trial, all []T) T { return all[r.IntN(len(all))] }

var sides = []testbed.Side{home, draw, away}

func (r *trial) place(p *modelPlayer) {
	b := &modelBet{stake: money.Amount(1 + r.IntN(499))}
	var legs []bet.SlipLeg
	for _, i := range r.Perm(len(r.matches))[:1+r.IntN(3)/2+r.IntN(6)/5] {
		l := modelLeg{r.matches[i], pick(r, sides[:2+r.IntN(2)])}
		b.legs, legs = append(b.legs, l), append(legs, l.match.On(l.side))
	}
	if placed := p.Place(p.Slip(b.stake, legs...)).Bet; placed != nil {
		b.id, b.placed, p.bets = placed.ID, placed.PlacedAt, append(p.bets, b)
	}
}

func (r *trial) write(m *modelMatch) *modelMessage {
	switch n := r.IntN(10); {
	case n < 5:
		shares := pick(r, [][3]string{{"1", "0", "1"}, {"1", "0", "1"}, {"1", "0.5", "1"}, {"0", "0.5", "1"}, {"0", "1", "1"}, {"1", "0", "0.3333333333"}, {"1", "0.5", "0.5"}})
		result, confirmed := &modelResult{side: pick(r, sides[:2])}, n > 0
		for i, share := range []**big.Rat{&result.won, &result.void, &result.deadHeat} {
			*share, _ = new(big.Rat).SetString(shares[i])
		}
		said := fmt.Sprintf(`result=%q void_factor=%q dead_heat_factor=%q`, shares[0], shares[1], shares[2])
		return &modelMessage{text: m.Settlement(1+min(n, 1), result.side, said), apply: func(s *modelState, _ time.Time) {
			if confirmed {
				s.result = result
			}
		}}
	case n < 7:
		return &modelMessage{text: m.Rollback(), apply: func(s *modelState, _ time.Time) { s.result = nil }}
	default:
		edge := pick(r, pick(r, r.players).bets).placed.UnixMilli()
		kind, cancels := r.IntN(3), r.IntN(2) == 0
		window := []string{"", fmt.Sprintf(`start_time="%d"`, edge), fmt.Sprintf(`end_time="%d"`, edge)}[kind]
		text := m.Uncancel(window)
		if cancels {
			text = m.Cancel(window)
		}
		return &modelMessage{text: text, apply: func(s *modelState, placed time.Time) {
			if at := placed.UnixMilli(); kind == 0 || (kind == 1 && at >= edge) || (kind == 2 && at <= edge) {
				s.cancelled = cancels
			}
		}}
	}
}

func (r *trial) decide(p *modelPlayer, b *modelBet) {
	if b.accepted || b.rejected {
		return
	}
	b.rejected = r.IntN(5) == 0
	b.accepted = !b.rejected
	r.provider.Treat(p.ID, map[bool]testbed.TicketScript{true: testbed.Standing, false: testbed.Rejecting}[b.accepted])
	r.Decide(b.id)
}

func (r *trial) status(p *modelPlayer) cashier.SessionStatus {
	return testbed.Get[cashier.SessionStatus](r.t, r.DB, `SELECT status FROM session WHERE id = ?`, p.Session().ID)
}

// travel takes a player's money one step on its way out, or brings it back.
func (r *trial) travel(p *modelPlayer) {
	switch r.status(p) {
	case cashier.SessionCredited:
		p.Close()
	case cashier.SessionCashingOut:
		r.sendHome(p.Player)
	default:
		require.Equal(r.t, cashier.Admitted, p.Connect())
	}
}

func (r *trial) step() {
	m, p := pick(r, r.matches), pick(r, r.players)
	switch n := r.IntN(20); {
	case n < 7:
		message := pick(r, m.script)
		assert.Equal(r.t, message.delivered, r.Receive(message.text).Repeat)
		message.delivered = true
	case n < 11:
		m.Settle()
	case n < 14:
		r.decide(p, pick(r, p.bets))
	case n < 17:
		r.travel(p)
	case n < 18:
		r.payWaiting()
	case n < 19:
		r.place(p)
	default:
		for _, b := range p.bets {
			if debt := r.Dossier(b.id).Debt; debt > 1 {
				r.clear(b.id, bet.Collect, debt/2)
				p.collected += debt / 2
			}
		}
	}
}

// compare lets all work finish but decisions, and holds each player's money against the model.
func (r *trial) compare() {
	for _, m := range r.matches {
		m.Settle()
	}
	for range 2 {
		for _, p := range r.players {
			if r.status(p) == cashier.SessionCashingOut {
				r.sendHome(p.Player)
			}
		}
		r.payWaiting()
	}
	for _, p := range r.players {
		want := money.Amount(modelBalance)
		for _, b := range p.bets {
			want += b.net()
		}
		debt := testbed.Get[money.Amount](r.t, r.DB, `SELECT debt FROM wallet WHERE uid = ?`, p.ID)
		require.Equal(r.t, want, p.AtMerchant()+p.Balance()-debt-p.collected)
	}
}

func TestMoneyMatchesAPlainModelHoweverResultsAreRepeatedAndInterleaved(t *testing.T) {
	database := testbed.DB(t)
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := &trial{book: bookOn(t, database), Rand: rand.New(rand.NewPCG(seed, 0))}
			r.provider = r.UseProvider()
			r.SportsTerms(func(t *bet.Terms) { t.DebtPolicy = []bet.DebtPolicy{bet.ReviewDebts, bet.RecoverDebts}[seed%2] })
			r.matches = []*modelMatch{{Match: r.match}, {Match: r.OpenMatch()}, {Match: r.OpenMatch()}}
			for range 3 {
				p := &modelPlayer{Player: r.admit(modelBalance)}
				for range 6 {
					r.place(p)
				}
				r.players = append(r.players, p)
			}
			for _, m := range r.matches {
				for range 10 {
					m.script = append(m.script, r.write(m))
				}
			}
			for range 8 {
				for range 25 {
					r.step()
				}
				r.compare()
			}
			r.RequireCleanAudit()
		})
	}
	assert.ElementsMatch(t, []string{"reserve", "capture", "reject", "release", "settle", "reverse", "recover", "collect"},
		testbed.Column[string](t, database, `SELECT DISTINCT kind FROM bet_operation`), "the seeds reach all that they are meant to")
}
