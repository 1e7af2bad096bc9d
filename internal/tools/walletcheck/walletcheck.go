// Package walletcheck plays the wallet contract against a merchant's test account.
//
// A transfer wallet has no route for a balance, so the only way to see one is to
// take it. A run empties the account, and then makes small trials with some of
// that money. It empties the account again after each, and what comes out shows
// what the trial really moved, whatever the answers said. One credit at the end
// gives back what the account held.
//
// A seamless wallet is asked for the balance after each trial instead. The run then
// ends the rounds that the trial left open, and evens out any difference.
package walletcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// MinBalance pays for the largest trial, so that no credit to a transfer wallet is of money that was not taken first.
	MinBalance money.Amount = 100

	stake money.Amount = 10
)

const maxIDLength = 64

// Options say which account to check, and how to reach it.
type Options struct {
	Wallet      merchant.Wallet
	Kind        merchant.Kind // The transfer wallet if empty.
	AllowHTTP   bool
	Player      string
	Currency    string
	Game        ids.Game
	LaunchReqID string
	TopUps      bool              // Whether the merchant asks for them. Otherwise its wallet is not checked for them.
	Transport   http.RoundTripper // Optional.
	Progress    io.Writer

	// AwardCode names goods that the test account may be given, in Campaign. Without it /award is not tried.
	AwardCode string
	Campaign  int64

	// BlockedPlayer is a second account of a seamless wallet, which is blocked during the run. Without it no block is tried.
	BlockedPlayer string
	// Block blocks that account. If it is nil, a person is asked to.
	Block func(context.Context) error
}

func (o Options) seamless() bool { return o.Kind == merchant.SeamlessWallet }

func (o Options) check() error {
	if err := o.Wallet.Secret.Sign(http.Header{}, nil, time.Now()); err != nil {
		return errors.New("the wallet secret must be whsec_ and then base64, as `slotd merchant add` printed it")
	}
	switch {
	case o.TopUps && o.seamless():
		return errors.New("a seamless wallet gets no top-ups to check")
	case o.BlockedPlayer != "" && !o.seamless():
		return errors.New("only a seamless wallet is checked with a blocked player")
	case o.BlockedPlayer != "" && o.BlockedPlayer == o.Player:
		return errors.New("the blocked player must be a second account")
	case o.Block != nil && o.BlockedPlayer == "":
		return errors.New("there is a command to block a player, but no blocked player is named")
	case o.AwardCode != "" && o.Campaign < 1:
		return errors.New("the campaign's id must be 1 or more")
	}
	return cmp.Or(
		cmp.Or(o.Kind, merchant.TransferWallet).Check(),
		wire.CheckLength("the blocked player", o.BlockedPlayer, 0, maxIDLength), wire.CheckLength("the award's code", o.AwardCode, 0, maxIDLength),
		merchant.CheckURL(o.Wallet.URL, o.AllowHTTP),
		wire.CheckLength("the player", o.Player, 1, maxIDLength), wire.CheckLength("the currency", o.Currency, 1, maxIDLength),
		wire.CheckLength("the game", o.Game, 1, maxIDLength), wire.CheckLength("the launch's req_id", o.LaunchReqID, 1, maxIDLength))
}

// checker is one run.
type checker struct {
	Options
	tally

	http    *http.Client
	results map[Name]*Check
	current Name
	// interrupt is done when the user has asked the run to end.
	interrupt <-chan struct{}

	// firstDebit is a transfer that is known to be done.
	firstDebit outcome
	// resent are the opening debits whose first answer was lost.
	resent []merchant.Request
	// awarded is the award that the wallet may have delivered.
	awarded ids.Transfer
	// blockedBalance is set once the second account has been used.
	blockedBalance *Balance
}

// errStop ends a run whose later checks would mean nothing, or would put money at risk.
var errStop = errors.New("stopped")

// Run makes the checks and restores the balance. When ctx ends, it finishes the
// check at hand and restores the balance all the same. An error means that nothing was sent.
func Run(ctx context.Context, o Options) (Report, error) {
	if err := o.check(); err != nil {
		return Report{}, err
	}
	c := &checker{Options: o, http: newHTTPClient(o.Transport), results: map[Name]*Check{}, interrupt: ctx.Done()}
	defer c.http.CloseIdleConnections()

	// A call that is abandoned has an unknown outcome, so none is.
	calls := context.WithoutCancel(ctx)
	interrupted := false
	for _, step := range c.steps() {
		if step.run == nil || c.leftOut(step.name) != "" {
			continue
		}
		if interrupted = ctx.Err() != nil; interrupted {
			fmt.Fprintln(c.Progress, "interrupted; please wait for the balance to be restored")
			break
		}
		fmt.Fprintln(c.Progress, "checking", step.name)
		c.current = step.name
		c.result(step.name)
		if step.run(c, calls) != nil {
			break
		}
		// Evening out takes a bet and a win, so it waits until those are known to work.
		if c.passed(Win) && c.evenOut(calls) != nil {
			break
		}
	}
	balance := c.restore(calls)
	return c.report(balance, interrupted), nil
}
