package walletcall

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Line is leave to call a seamless wallet for a player who is waiting. Unlike Attempt it has no
// transactions of its own: the call's row is committed, and its answer stored, along with the round.
type Line struct {
	caller   *Caller
	merchant ids.Merchant
	wallet   merchant.Wallet
	permit   *breaker.Permit
	result   breaker.Result
}

// Open returns a Line, which must be closed, or else why the wallet may not be called now.
func (c *Caller) Open(ctx context.Context, m ids.Merchant, player ids.Player) (*Line, error) {
	wallet, err := c.Catalog.RecentWallet(ctx, m)
	if err != nil {
		return nil, err
	}
	permit, err := c.Breaker.EnterRound(ctx, m, player)
	if err != nil {
		return nil, err
	}
	return &Line{caller: c, merchant: m, wallet: wallet, permit: permit, result: breaker.Unused}, nil
}

// Call sends a request to the address that was committed for it, or with "" to the present one.
func (l *Line) Call(ctx context.Context, sentTo string, request merchant.Request) (r Reply) {
	began := time.Now()
	r.Answer, r.Doubt = l.caller.Client.Call(ctx, l.wallet.At(sentTo), request)
	outcome := string(r.Status)
	if l.result = breaker.Answered; r.Doubt != nil {
		l.result, outcome = breaker.Unknown, string(breaker.Unknown)
	}
	metrics.WalletCallSeconds.WithLabelValues(fmt.Sprint(l.merchant), string(request.Action), outcome).Observe(time.Since(began).Seconds())
	return r
}

// Close tells the breaker of the last call.
func (l *Line) Close(ctx context.Context) { l.permit.Leave(ctx, l.result) }
