package chaos

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// The rules that a seamless wallet's own record is held to.
const (
	roundIsPaidFor   = "seen_round_was_paid_for"
	roundIsNotUndone = "drawn_round_is_not_rolled_back"
)

// longestHeld is how long a bet waits for its rollback, which a crash or a dead Temporal can put off.
const longestHeld = 30 * time.Second

var (
	roundCalls    = []merchant.Action{merchant.Bet, merchant.Win, merchant.Rollback}
	seamlessKinds = []kind{
		atSeamless("seamless_applies_then_times_out", failWallet(cluster.LoseReply, roundCalls...)),
		atSeamless("seamless_applies_then_fails", failWallet(cluster.ApplyAndFail, roundCalls...)),
		atSeamless("seamless_answers_late", failWallet(answerLate, roundCalls...)),
		atSeamless("seamless_500", failWallet(cluster.Down, append(roundCalls, merchant.Balance, merchant.Credit)...)),
		atSeamless("seamless_rejects_wins", failWallet(cluster.Reject, merchant.Win, merchant.Rollback)),
		atSeamless("seamless_applies_bet_after_rollback", applyBetAfterRollback),
		atSeamless("seamless_bars_players", barPlayers),
		atSeamless("seamless_url_changes", changeWalletURL),
		atSeamless("seamless_silence", silenceWallet),
		atSeamless("wallet_kind_changes", changeWalletKind),
	}
)

// atSeamless has a fault strike both seamless wallets at once.
func atSeamless(name string, do func(context.Context, *run, fault) error) kind {
	return kind{name, "seamless wallet", func(ctx context.Context, r *run, f fault) error {
		var both errgroup.Group
		for _, which := range []int{seamlessCasino, fairSeamlessCasino} {
			both.Go(func() error { return do(ctx, r, fault{f.kind, f.at, f.lasts, which}) })
		}
		return both.Wait()
	}}
}

// answerLate answers at about the moment when slotd stops waiting, on either side of it.
func answerLate(c cluster.Call) {
	answer := c.Apply()
	time.Sleep(merchant.Timeout + time.Duration(c.Round%5-2)*50*time.Millisecond)
	c.Answer(answer)
}

// applyBetAfterRollback sits on bets until a rollback has overtaken one.
func applyBetAfterRollback(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	before := m.overtaken.Load()
	return m.failWhile(ctx, func(c cluster.Call) {
		m.callsHeld.Add(1)
		defer m.callsHeld.Add(-1)
		overtaken := false
		for began := time.Now(); !overtaken && time.Since(began) < longestHeld; time.Sleep(100 * time.Millisecond) {
			overtaken = slices.ContainsFunc(m.Calls(c.MerchantUID), func(call merchant.Request) bool { return call.Bet == c.ReqID })
		}
		if c.Apply(); overtaken {
			m.overtaken.Add(1)
		}
	}, []merchant.Action{merchant.Bet}, func() error {
		return awaitFiring(ctx, func() bool { return m.overtaken.Load() > before })
	})
}

// barPlayers has the merchant refuse its players' bets, and some of their connects, while it must still take their wins.
func barPlayers(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	bar := func(reasons ...string) {
		for i, p := range r.players {
			if p.merchant == m.Merchant {
				p.wasBarred.Store(true)
				r.retry(ctx, 1, func() error { return m.Bar(ctx, p.name, reasons[i%len(reasons)]) })
			}
		}
	}
	bar(merchant.PlayerBlocked, merchant.LimitReached)
	sleep(ctx, f.lasts)
	bar("")
	return ctx.Err()
}

// changeWalletKind makes the wallet a transfer wallet until a session has begun as one, and then seamless again. Nobody stops playing for either.
func changeWalletKind(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	set := func(kind merchant.Kind) {
		r.retry(ctx, 1, func() error {
			_, err := r.operator.call(ctx, http.MethodPatch, fmt.Sprint("/merchants/", m.ID), fmt.Sprintf(`{"reason": "chaos", "set": {"walletKind": %q}}`, kind))
			return err
		})
	}
	set(merchant.TransferWallet)
	defer set(merchant.SeamlessWallet)
	return failWallet(cluster.Honest, merchant.Debit)(ctx, r, f)
}

// compareRounds goes by what the merchant heard and booked, and by what the bot saw.
func (c *comparison) compareRounds() {
	bets, undone := map[ids.Round]merchant.Request{}, map[ids.Round]bool{}
	for _, call := range c.heard {
		if call.Action == merchant.Bet {
			bets[call.Round] = call
		}
		undone[call.Round] = undone[call.Round] || call.Action == merchant.Rollback
	}
	for _, r := range c.rounds {
		if undone[r.id] {
			c.violate(roundIsNotUndone, "has round %d, whose bet the merchant was told to roll back", r.id)
		}
	}
	for _, seen := range c.playerLog.steps {
		bet, asked := bets[seen.Round]
		if i := slices.IndexFunc(c.rounds, func(r round) bool { return r.id == seen.Round }); !asked && i >= 0 && !c.rounds[i].seamless {
			continue // Its bet came out of a deposit.
		}
		if s := c.spins[seen.ReqID]; s == nil || undone[seen.Round] || !slices.Contains(c.theirs, movement{string(bet.ReqID), string(merchant.Bet), s.cost()}) {
			c.violate(roundIsPaidFor, "saw round %d, for which the merchant has not kept a bet", seen.Round)
		}
	}
}
