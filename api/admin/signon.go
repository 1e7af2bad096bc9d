package admin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office/sso"
)

// SignOnCallsPerSecond bounds what one address can have one process ask of the provider.
const SignOnCallsPerSecond = 20

// attemptCookie ties a sign-on to the browser that began it. The provider sends the browser back to the page, and the
// page calls us. So this cookie too can be SameSite=Strict, and a refusal is shown like any other.
const attemptCookie = "slotd_sign_on"

// signOnStep guards both steps of a sign-on, and keeps the provider's faults for the log.
func (a *Admin) signOnStep(serve handler) handler {
	return func(ctx context.Context, c call) error {
		if a.SSO == nil {
			return refusal.NotFound.Errorf("single sign-on is not set up")
		}
		if !a.SignOnThrottle.Allow(c.RemoteIP(), time.Now()) {
			return refusal.TooMany.Errorf("too many sign-ons at once; try again")
		}
		err := serve(ctx, c)
		if err != nil {
			a.Log.Warn("sign-on failed", zap.String("address", c.RemoteIP()), zap.Error(err))
		}
		switch {
		case errors.Is(err, sso.ErrUnreachable):
			return api.Error{Status: http.StatusServiceUnavailable, Code: api.Unavailable.Code, Message: sso.ErrUnreachable.Error(), Retryable: true}
		case errors.Is(err, sso.ErrRejected):
			return refusal.Unauthenticated.Wrap(sso.ErrRejected)
		}
		return err
	}
}

type providerPage struct {
	URL string `json:"url"`
}

func (a *Admin) beginSignOn(ctx context.Context, c call) (providerPage, error) {
	attempt, url, err := a.SSO.Begin(ctx)
	if err != nil {
		return providerPage{}, err
	}
	a.setCookie(c, attemptCookie, string(attempt), sso.AttemptLifetime)
	return providerPage{url}, nil
}

func (a *Admin) finishSignOn(ctx context.Context, c call, back sso.Callback) (meResponse, error) {
	attempt, _ := c.Cookie(attemptCookie)
	id, err := a.SSO.Finish(ctx, sso.Attempt(attempt), back)
	if err != nil {
		return meResponse{}, err
	}
	a.dropCookie(c, attemptCookie)
	token, err := a.Roster.SignOn(ctx, id)
	if err != nil {
		return meResponse{}, fmt.Errorf("subject %q: %w", id.Subject, err)
	}
	return a.admit(ctx, c, token)
}
