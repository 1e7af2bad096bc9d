package play

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// A session's kind decides how a bet is paid, and which balance is shown. Where a win goes is
// decided by its round, which may have begun in an earlier session of the other kind.

var walletRefusals = map[string]protocol.Refusal{
	merchant.InsufficientFunds: {Reason: protocol.ReasonInsufficientBalance},
	merchant.LimitReached:      {Reason: protocol.ReasonLimitReached, Limit: protocol.LimitMerchant},
	merchant.PlayerBlocked:     {Reason: protocol.ReasonBlocked},
	cashier.WalletUnavailable:  {Reason: protocol.ReasonWalletUnavailable},
}

// serveSeamless is run, with the calls that a command needs before and after it. They hold up nobody else.
func (d *Dealer) serveSeamless(ctx context.Context, request Request) (result outcome) {
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), cashier.Patience)
	defer cancel()
	switch sent := request.Command.(type) {
	case protocol.Recover:
		result = d.recoverSeamless(ctx, request)
	case protocol.Spin:
		result = d.spinSeamless(ctx, request, sent)
	default:
		result = d.run(newCommand(ctx, request))
	}
	switch win := result.win; {
	case win == nil || result.err != nil:
	case win.Amount == 0: // It changes no balance, so the player need not wait.
		go d.Cashier.SendWin(context.WithoutCancel(ctx), *win, request.Client)
	default:
		if balance, done := d.Cashier.SendWin(patience, *win, request.Client); done {
			result.reply = d.afterWin(ctx, request, result.reply, balance)
		}
	}
	return result
}

// recoverSeamless goes on even if the merchant refuses the player, who may still finish their round.
func (d *Dealer) recoverSeamless(ctx context.Context, request Request) outcome {
	answer, err := d.Cashier.AskBalance(ctx, *request.Seamless)
	if err != nil {
		d.Log.Warn("recover put off", zap.Error(err))
		return outcome{err: protocol.ErrRetry}
	}
	t := newCommand(ctx, request)
	t.balance = answer.Balance
	return d.run(t)
}

func (d *Dealer) spinSeamless(ctx context.Context, request Request, spin protocol.Spin) (result outcome) {
	stake := cashier.Stake{ReqID: spin.ReqID, Amount: costOf(spin), Grant: spin.Grant}
	err := d.Cashier.Fund(ctx, *request.Seamless, stake, func(f *cashier.Funding) error {
		t := newCommand(ctx, request)
		t.funding = f
		result = d.run(t)
		return result.err
	})
	result.err = err
	return result
}

// afterWin returns the reply that ended a round, now that the merchant has its win.
func (d *Dealer) afterWin(ctx context.Context, request Request, reply protocol.Payload, atMerchant *money.Amount) protocol.Payload {
	// Mostly the merchant says what was expected. If that cannot be stored, the next refusal would go back to the older one.
	latest := func(expected money.Amount) money.Amount {
		if atMerchant == nil || *atMerchant == expected || d.Cashier.ShowBalance(ctx, request.Player, request.Client, *atMerchant) != nil {
			return expected
		}
		return *atMerchant
	}
	switch r := reply.(type) {
	case protocol.Settled:
		r.Balance, r.WinOnItsWay = latest(r.Balance), false
		return r
	case protocol.Step:
		r.Balance, r.WinOnItsWay = latest(r.Balance), false
		return r
	}
	return reply
}

// balance returns the one to show.
func (s *playerState) balance() money.Amount {
	if s.seamless != nil {
		return s.seamless.Balance()
	}
	return s.wallet.Balance()
}

// dropStake is for a spin that starts no round.
func (s *playerState) dropStake(t *command) {
	if s.seamless != nil {
		s.seamless.Drop(t.funding, s.wallet.Now)
	}
}

// winsToSend returns what a round, if there is one, has won so far of what a seamless wallet gets at its end.
func (r *round) winsToSend() money.Amount {
	if r == nil || r.betCall == "" {
		return 0
	}
	return r.paid
}

// ended returns the round that a command has finished, or nil.
func (o outcome) ended() *round {
	switch {
	case o.started != nil && o.started.status != Open:
		return &o.started.round
	case o.paid != nil && o.paid.round.status != Open:
		return &o.paid.round
	}
	return nil
}

// writeSeamless queues a group's seamless sessions, and the win of each round that it has ended and that such a wallet paid for.
func (s playerStates) writeSeamless(ctx context.Context, tx *db.Tx, group []*command, now time.Time) error {
	var earlier []ids.Transfer
	for _, t := range group {
		if r := t.outcome.ended(); r != nil && r.betCall != "" && t.funding == nil {
			earlier = append(earlier, r.betCall)
		}
	}
	bets, err := cashier.ReadBets(ctx, tx, earlier)
	if err != nil {
		return err
	}
	var sessions []*cashier.Seamless
	for _, t := range group {
		session := s[t.Player].seamless
		if session != nil && t.outcome.err == nil {
			sessions = append(sessions, session)
		}
		r := t.outcome.ended()
		if r == nil || r.betCall == "" {
			continue
		}
		bet := bets[r.betCall]
		if t.funding != nil {
			bet = t.funding.Confirmed()
		}
		if win := bet.Win(r.paid, r.jackpot, now); session != nil {
			t.outcome.win = session.AddWin(win)
		} else {
			cashier.AddTransfers(tx, win)
		}
	}
	cashier.WriteSeamless(tx, now, sessions...)
	return nil
}

// settleSeamless needs no open session, since the win only passes through the wallet.
func settleSeamless(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, p *payment) error {
	r := &p.round
	bets, err := cashier.ReadBets(ctx, tx, []ids.Transfer{r.betCall})
	if err != nil {
		return err
	}
	cashier.AddTransfers(tx, bets[r.betCall].Win(r.paid, r.jackpot, wallet.Now))
	return wallet.Post(r.session, p.entries...)
}
