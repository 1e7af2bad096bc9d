// Package walletcheck plays the wallet contract against a merchant's test account.
//
// The contract has no route for a balance, so the only way to see one is to
// take it. A run empties the account, and then makes small trials with some of
// that money. It empties the account again after each, and what comes out shows
// what the trial really moved, whatever the answers said. One credit at the end
// gives back what the account held.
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
	// MinBalance pays for the largest trial, so that no credit is of money that was not taken first.
	MinBalance money.Amount = 100

	stake money.Amount = 10
)

const maxIDLength = 64

// Options say which account to check, and how to reach it.
type Options struct {
	Wallet      merchant.Wallet
	AllowHTTP   bool
	Player      string
	Currency    string
	Game        ids.Game
	LaunchReqID string
	TopUps      bool              // Whether the merchant asks for them. Otherwise its wallet is not checked for them.
	Transport   http.RoundTripper // Optional.
	Progress    io.Writer
}

func (o Options) check() error {
	if err := o.Wallet.Secret.Sign(http.Header{}, nil, time.Now()); err != nil {
		return errors.New("the wallet secret must be whsec_ and then base64, as `slotd merchant add` printed it")
	}
	return cmp.Or(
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

	// firstDebit is a transfer that is known to be done.
	firstDebit outcome
	// resent are the opening debits whose first answer was lost.
	resent []merchant.Request
}

// errStop ends a run whose later checks would mean nothing, or would put money at risk.
var errStop = errors.New("stopped")

// Run makes the checks and restores the balance. When ctx ends, it finishes the
// check at hand and restores the balance all the same. An error means that nothing was sent.
func Run(ctx context.Context, o Options) (Report, error) {
	if err := o.check(); err != nil {
		return Report{}, err
	}
	c := &checker{Options: o, http: newHTTPClient(o.Transport), results: map[Name]*Check{}}
	defer c.http.CloseIdleConnections()

	// A call that is abandoned has an unknown outcome, so none is.
	calls := context.WithoutCancel(ctx)
	interrupted := false
	for _, step := range c.steps() {
		if step.run == nil {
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
	}
	balance := c.restore(calls)
	return c.report(balance, interrupted), nil
}
