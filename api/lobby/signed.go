package lobby

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	merchantHeader  = "X-Merchant-Id"
	maxRequestBytes = 16 << 10
)

// A limit refuses a merchant's call as busy, or else returns what to do once it has been served.
type limit func(*signer) (done func(), err error)

// signed makes a merchant's route out of a function. That function runs only
// for a well-formed body that the merchant signed for this very action, within its limit.
func signed[In, Out any](l *Lobby, action string, enter limit, serve func(context.Context, catalog.Merchant, In) (Out, error)) gin.HandlerFunc {
	return respond(l, func(r *http.Request) (out Out, err error) {
		arrived := time.Now()
		body, err := api.ReadBody(r, maxRequestBytes)
		if err != nil {
			return out, err
		}
		who, err := l.authenticator.verifyCached(r, body)
		if err != nil {
			return out, err
		}
		ctx, span := startMerchantSpan(r, who.id, arrived)
		defer func() { endRequest(span, err) }()
		in, err := decode[In](body, action)
		if err != nil {
			return out, api.BadRequest(err)
		}
		enter := enter
		if launch, ok := any(in).(launchRequest); ok && launch.isDemo() {
			enter = l.limitDemoStarts
		}
		done, err := enter(who)
		if err != nil {
			return out, err
		}
		defer done()
		caller, err := l.authenticator.verify(r, body, who)
		if err != nil {
			return out, err
		}
		return serve(ctx, caller, in)
	})
}

// decode checks the action first: the path is not signed, so the body must name its route.
func decode[In any](body []byte, action string) (in In, err error) {
	head, err := wire.Decode[struct {
		Action string `json:"action"`
	}](body)
	if err != nil {
		return in, err
	}
	if head.Action != action {
		return in, fmt.Errorf("action must be %q on this route", action)
	}
	return wire.Decode[In](body)
}

func badSignature(cause string) api.Error {
	return api.Error{Status: http.StatusUnauthorized, Code: "bad_signature", Message: cause}
}
