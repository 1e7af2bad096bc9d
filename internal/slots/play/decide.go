package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// errWalletFull can follow only a deposit near the limit while a round is open.
var errWalletFull = protocol.BadRequest(errors.New("this win would take the balance past its limit; the round is paid when it times out"))

// outcome is a reply and the rows that make it true, or else an error and no change.
type outcome struct {
	reply   protocol.Payload
	err     error
	started *newRound
	paid    *payment
	win     *cashier.Transfer // What a seamless wallet is owed for the round that this has ended. write sets it.
}

// newRound is a draw that has been paid for.
type newRound struct {
	round
	cost, totalWin            money.Amount
	contribution, waterChange money.SubUnits
	reseed                    money.Amount
	poolAfter                 money.Amount // Known after a hit.
	rebate                    money.Rate
	answersRealityCheck       bool
}

// decide answers one command. It reads no clock and does no I/O: it changes
// only the player's wallet and the pool, in memory.
func decide(s *playerState, pool *jackpot.Pool, t *command) outcome {
	if err := s.obstacle(t); err != nil {
		return outcome{err: err}
	}
	switch sent := t.Command.(type) {
	case protocol.Spin:
		return s.spin(sent, pool, t)
	case protocol.Ack:
		return s.ack(sent, t.AutoSettle)
	default:
		return s.recover(pool, t.balance)
	}
}

// obstacle returns why a command cannot be decided at all.
func (s *playerState) obstacle(t *command) error {
	switch {
	case s.session.id == 0:
		return protocol.ErrSessionClosed
	case s.session.client != t.Client || s.session.game != t.Game:
		// Not "session_closed": connecting again would kick the device that took over.
		return protocol.ErrForbidden
	case (t.Seamless != nil) != (s.seamless != nil):
		return errors.New("the connection and its session differ in their kind of wallet")
	case s.isFullDemo(t):
		return protocol.ErrBusy
	case t.settings != nil && t.settings.Pool != s.pool():
		return fmt.Errorf("the spin was drawn for %v, and the player's money is of %v", t.settings.Pool, s.pool())
	case s.open != nil && len(s.open.ahead) != min(2, s.open.length-s.open.revealed):
		return fmt.Errorf("round %d lacks steps", s.open.id)
	}
	return nil
}

func (s *playerState) recover(pool *jackpot.Pool, atMerchant *money.Amount) outcome {
	if atMerchant != nil {
		s.seamless.Show(*atMerchant + s.open.winsToSend() + s.wallet.Balance()) // Both are on their way there.
	}
	reply := protocol.Recovered{Balance: s.balance(), Jackpot: pool.Amount(), Session: s.progress()}
	if s.open != nil {
		reply.Round = new(s.open.show(reply.Balance))
	}
	for _, g := range s.grants {
		if slices.Contains(g.Games, s.game) {
			reply.FreeRounds = append(reply.FreeRounds, g.Show())
		}
	}
	return outcome{reply: reply}
}

func (s *playerState) ack(ack protocol.Ack, autoSettle bool) outcome {
	if s.open == nil || s.open.id != ack.Round || s.open.revealed != ack.Step {
		return outcome{err: protocol.ErrStaleStep}
	}
	steps := 1
	if autoSettle && s.open.endsWithoutWin(1) {
		steps = 2
	}
	p := s.open.pay(steps, byAck)
	if err := s.wallet.Post(s.session.id, p.entries...); errors.Is(err, ledger.ErrTooLarge) {
		return outcome{err: errWalletFull}
	} else if err != nil {
		return outcome{err: err}
	}
	if s.seamless != nil {
		s.seamless.Show(s.balance() + p.win)
	}
	if p.round.status == Open {
		return outcome{reply: p.round.show(s.balance()), paid: p}
	}
	onItsWay := p.round.winsToSend() > 0
	if steps == 2 {
		final := p.round.showFinal(s.open.ahead[1], s.balance())
		final.WinOnItsWay = onItsWay
		return outcome{reply: final, paid: p}
	}
	return outcome{reply: protocol.Settled{Round: ack.Round, Balance: s.balance(), Settled: true, WinOnItsWay: onItsWay}, paid: p}
}

func (s *playerState) spin(spin protocol.Spin, pool *jackpot.Pool, t *command) outcome {
	if s.open != nil && s.open.isFrom(spin) {
		s.dropStake(t)
		return outcome{reply: s.open.show(s.balance())}
	}
	if refusal := s.refusal(spin, t); refusal.Reason != "" {
		s.dropStake(t)
		refusal.ReqID, refusal.Balance = spin.ReqID, s.balance()
		return outcome{reply: refusal}
	}
	var betCall ids.Transfer
	if s.seamless != nil {
		bet, err := s.seamless.Take(t.funding, s.wallet)
		if bet == nil {
			return outcome{err: err} // The merchant is asked now, and then the spin comes again.
		}
		betCall = bet.ID
	}
	if err := s.wallet.Post(s.session.id, ledger.Entry{Subject: ledger.Bet, Cause: int64(t.draw.id), Amount: -costOf(spin)}); err != nil {
		return outcome{err: err}
	}
	r := start(spin, pool, t)
	r.session, r.betCall, r.answersRealityCheck = s.session.id, betCall, s.realityCheckIsDue(t.settings.Market)
	if r.grant != 0 {
		s.wallet.NoteFreeRound()
	} else {
		r.rebate = t.settings.RebateRate(s.session.vipLevel)
		s.wallet.EarnRebate(spin.Bet.At(r.rebate))
	}
	if t.AutoSettle && r.endsWithoutWin(0) {
		r.status = Settled
		return outcome{reply: r.showFinal(r.ahead[0], s.balance()), started: r}
	}
	return outcome{reply: r.show(s.balance()), started: r}
}

// costOf returns what a spin's round takes from the balance.
func costOf(spin protocol.Spin) money.Amount {
	if spin.Grant != 0 {
		return 0
	}
	return spin.Bet
}

// start turns a draw into a round: a bet that is paid feeds the jackpot, and then may win it.
func start(spin protocol.Spin, pool *jackpot.Pool, t *command) *newRound {
	d := t.draw
	r := &newRound{cost: costOf(spin), round: round{
		id: d.id, player: t.Player, game: t.Game, reqID: spin.ReqID, status: Open, bet: spin.Bet, mode: ModeOf(d.table, spin.Bet), grant: spin.Grant,
		counter: d.place.Counter, length: d.Steps, ahead: []Step{d.built[0]}, // A copy, since the draw may have to serve another try.
	}}
	if rule, ok := t.settings.Jackpot(); ok && r.grant == 0 {
		r.contribution = spin.Bet.At(money.Rate(rule.Contribution))
		pool.Contribute(r.contribution)
		if d.Jackpot {
			r.jackpot, r.reseed = pool.Hit(rule, t.settings.JackpotSeed, spin.Bet)
			r.poolAfter = pool.Amount()
			if d.JackpotStep == 0 {
				r.ahead[0].JackpotWin = r.jackpot
			}
		}
	}
	r.totalWin = money.Amount(d.Win) + r.jackpot
	if d.waterKey != nil {
		r.waterChange = water.Change(spin.Bet, t.settings.AimIn(spin.Mode), money.Amount(d.Win), r.contribution)
	}
	return r
}
