package lobby

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/wire"
)

const (
	merchantHeader  = "X-Merchant-Id"
	maxRequestBytes = 16 << 10
)

// signed makes a merchant's route out of a function. That function runs only
// for a well-formed body that the merchant signed for this very action.
func signed[In, Out any](l *Lobby, action string, serve func(context.Context, catalog.Merchant, In) (Out, error)) gin.HandlerFunc {
	return respond(l, func(r *http.Request) (out Out, err error) {
		caller, body, err := l.authenticate(r)
		if err != nil {
			return out, err
		}
		in, err := decode[In](body, action)
		if err != nil {
			return out, api.BadRequest(err)
		}
		return serve(r.Context(), caller, in)
	})
}

func (l *Lobby) authenticate(r *http.Request) (caller catalog.Merchant, body []byte, err error) {
	if body, err = api.ReadBody(r, maxRequestBytes); err != nil {
		return caller, nil, err
	}
	id, _ := ids.Parse[ids.Merchant](r.Header.Get(merchantHeader))
	caller, err = l.Catalog.Merchant(r.Context(), id)
	if errors.Is(err, catalog.ErrNotFound) {
		return caller, nil, badSignature("the " + merchantHeader + " header names no merchant")
	}
	if err != nil {
		return caller, nil, err
	}
	if err := caller.RequestSecrets().Verify(r.Header, body); err != nil {
		return caller, nil, badSignature(err.Error())
	}
	return caller, body, nil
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
