package admin

import (
	"context"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const maxBodyBytes = 32 << 10

// call is a request, and who makes it.
type call struct {
	*gin.Context
	member staff.Login
	token  staff.Token
}

type handler func(context.Context, call) error

func (a *Admin) handle(serve handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := serve(c.Request.Context(), call{Context: c}); err != nil {
			api.FailWith(c, a.Log, api.WithFault(err))
		}
	}
}

// noBody makes a handler of a function that needs no body.
func noBody[Out any](serve func(context.Context, call) (Out, error)) handler {
	return func(ctx context.Context, c call) error {
		out, err := serve(ctx, c)
		if err == nil {
			api.Reply(c.Context, http.StatusOK, out)
		}
		return err
	}
}

// withBody makes a handler of a function that needs one. A field that it does not know is refused.
func withBody[In, Out any](serve func(context.Context, call, In) (Out, error)) handler {
	return withBodyUpTo(maxBodyBytes, serve)
}

func withBodyUpTo[In, Out any](limit int, serve func(context.Context, call, In) (Out, error)) handler {
	return noBody(func(ctx context.Context, c call) (out Out, err error) {
		body, err := api.ReadBody(c.Request, limit)
		if err != nil {
			return out, err
		}
		in, err := wire.DecodeExact[In](body)
		if err != nil {
			return out, refusal.Invalid.Wrap(err)
		}
		return serve(ctx, c, in)
	})
}

// done is the reply to a change that has nothing to tell.
type done struct{}

// withReason is the body, or part of it, of every change. The audit log refuses a change without a reason.
type withReason struct {
	Reason string `json:"reason"`
}

func (c call) author(r withReason) auditlog.Author {
	return auditlog.Author{By: c.member.Name, Reason: r.Reason}
}

// withKey is the body of a change that must happen once, however often it is sent.
type withKey struct {
	withReason
	Key string `json:"key"`
}

// edit names only the fields that change, so two people who edit one thing do not undo each other.
type edit struct {
	withReason
	Set jsontext.Value `json:"set"`
}

func apply[T any](e edit) func(*T) error {
	return func(v *T) error {
		if e.Set.Kind() != '{' {
			return refusal.Invalid.Errorf("set must be an object of the fields to change")
		}
		return refusal.Invalid.Wrap(wire.Patch(e.Set, v))
	}
}

// onceInForce replies to a change of settings once every server has it, so that the next spin after the reply does.
func onceInForce(err error) (done, error) {
	if err == nil {
		time.Sleep(catalog.SettingsLag)
	}
	return done{}, err
}

// id reads the number in the path. Anything else is 0, which nothing has.
func id[T ~int64](c call) T {
	n, _ := ids.Parse[T](c.Param("id"))
	return n
}

// before reads where a page of a list starts.
func before[T ~int64](c call) (T, error) {
	text, given := c.GetQuery("before")
	n, ok := ids.Parse[T](text)
	if given && !ok {
		return 0, refusal.Invalid.Errorf("before must be a positive integer")
	}
	return n, nil
}
