package lobby

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// topUpPatience is how long a page's request waits for the merchant's answer.
const topUpPatience = 3 * time.Second

func (l *Lobby) mountTopUps(public gin.IRoutes) {
	merchantAPI(l, public, "top_up", l.topUp)
	public.POST("/fetch_top_up", forConnection(l, l.fetchTopUp))
}

type topUpRequest struct {
	MerchantUID wire.ID `json:"merchant_uid"`
}

type topUpResponse struct {
	Started bool `json:"started"`
}

// topUp does not wait for the debit, which the caller may be unable to serve until this returns.
func (l *Lobby) topUp(ctx context.Context, caller catalog.Merchant, r topUpRequest) (topUpResponse, error) {
	player, err := l.playerOf(ctx, caller, r.MerchantUID)
	if errors.Is(err, catalog.ErrNotFound) { // A casino tells of every deposit, and most of its customers have never come here.
		return topUpResponse{}, nil
	}
	if err != nil {
		return topUpResponse{}, err
	}
	if _, err = l.startTopUp(ctx, caller, player.ID, ""); errors.Is(err, cashier.ErrNotPlaying) {
		return topUpResponse{}, nil
	}
	return topUpResponse{Started: true}, err
}

// fetchTopUp needs a launch with a cashier_url, which is a merchant's word that its wallet takes further debits.
func (l *Lobby) fetchTopUp(ctx context.Context, call playerCall, client ids.Client) (out cashier.TopUpResult, _ error) {
	if errors.Is(call.ended, token.ErrRevoked) {
		return out, badToken(call.ended)
	}
	if call.CashierURL == "" {
		return out, denied("this launch has no cashier_url")
	}
	owner, err := l.Catalog.Merchant(ctx, call.Merchant)
	if err != nil {
		return out, err
	}
	ref, err := l.startTopUp(ctx, owner, call.Player, client)
	if err != nil {
		return out, err
	}
	if ref.Seamless {
		balance, err := l.merchantBalance(ctx, call)
		return cashier.TopUpResult{Status: cashier.TopUpDone, Balance: &balance}, err
	}
	return l.Cashier.AwaitTopUp(ctx, ref, topUpPatience)
}

// merchantBalance asks a seamless wallet. A refusal with no balance ends the visit, as it would a connect.
func (l *Lobby) merchantBalance(ctx context.Context, call playerCall) (money.Amount, error) {
	answer, err := l.Cashier.AskBalance(ctx, call.customer())
	if err != nil {
		l.Log.Warn("balance not given", zap.Error(err))
		return 0, api.Error{Status: http.StatusServiceUnavailable, Code: api.Unavailable.Code, Message: "the merchant's wallet gave no clear answer", Retryable: true}
	}
	if answer.Balance == nil {
		return 0, badToken(errBlocked)
	}
	return *answer.Balance, nil
}

func (l *Lobby) startTopUp(ctx context.Context, owner catalog.Merchant, player ids.Player, client ids.Client) (ref cashier.TopUpRef, err error) {
	if !owner.Enabled {
		return ref, denied("merchant disabled")
	}
	switch ref, err = l.Cashier.StartTopUp(ctx, player, client, l.Courier); {
	case errors.Is(err, cashier.ErrFrozen):
		return ref, denied(err.Error())
	case errors.Is(err, walletcall.ErrHeld):
		return ref, api.Error{Status: http.StatusServiceUnavailable, Code: api.Unavailable.Code, Message: err.Error(), Retryable: true}
	}
	return ref, err
}
