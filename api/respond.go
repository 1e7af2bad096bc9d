package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

var refusals = map[refusal.Kind]Error{
	refusal.Invalid:         {Status: http.StatusBadRequest, Code: "bad_request"},
	refusal.NotFound:        {Status: http.StatusNotFound, Code: "not_found"},
	refusal.Conflict:        {Status: http.StatusConflict, Code: "conflict"},
	refusal.Forbidden:       {Status: http.StatusForbidden, Code: "forbidden"},
	refusal.Unauthenticated: {Status: http.StatusUnauthorized, Code: "unauthorized"},
	refusal.TooMany:         {Status: http.StatusTooManyRequests, Code: "busy", Retryable: true},
	refusal.Closed:          {Status: http.StatusConflict, Code: "closed"},
	refusal.NoSuchBoard:     {Status: http.StatusUnprocessableEntity, Code: "unknown_board"},
}

func refused(r refusal.Error) Error {
	e := refusals[r.Kind]
	e.Message = r.Error()
	return e
}

// WithFault makes an Error of a refusal that is about one field, which says so. It returns any other error as it is.
func WithFault(err error) error {
	r, ok := errors.AsType[refusal.Error](err)
	if !ok || wire.FaultOf(r).Field == "" {
		return err
	}
	e := refused(r)
	e.Faults = []wire.Fault{wire.FaultOf(r)}
	return e
}

// ErrorOf returns what a request's sender is told of any error. One that is neither an Error nor a refusal is ours, and is not shown.
func ErrorOf(err error) (_ Error, ours bool) {
	if e, ok := errors.AsType[Error](err); ok {
		return e, false
	}
	if r, ok := errors.AsType[refusal.Error](err); ok {
		return refused(r), false
	}
	return Unavailable, true
}

// FailWith ends a request with any error, and logs one that is ours.
func FailWith(c *gin.Context, log *zap.Logger, err error) {
	e, ours := ErrorOf(err)
	if ours {
		level := zap.ErrorLevel
		if errors.Is(err, context.Canceled) && c.Request.Context().Err() != nil {
			level = zap.InfoLevel // The caller hung up, which is nothing to wake anybody for.
		}
		log.Log(level, "request failed", zap.String("route", c.FullPath()), zap.Error(err))
	}
	Fail(c, e)
}

// ReadTimeout is how long a request may take to arrive, with its body.
const ReadTimeout = 10 * time.Second

// leastBodyWait tells a read that waited for its sender from one that began after the deadline, and failed at once.
const leastBodyWait = 100 * time.Millisecond

var tooSlow = Error{
	Status: http.StatusRequestTimeout, Code: "too_slow", Retryable: true,
	Message: fmt.Sprintf("the body arrived too slowly: the limit is %s for the whole request", ReadTimeout),
}

// ReadBody reads a request's body, which may have at most limit bytes.
func ReadBody(r *http.Request, limit int) ([]byte, error) {
	began := time.Now()
	body, err := wire.ReadBody(r.Body, limit)
	if errors.Is(err, wire.ErrTooLarge) {
		return nil, Error{Status: http.StatusRequestEntityTooLarge, Code: "too_large", Message: err.Error()}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		if time.Since(began) < leastBodyWait { // The delay may have been ours.
			return nil, Unavailable
		}
		return nil, tooSlow
	}
	if err != nil {
		return nil, BadRequest(err)
	}
	return body, nil
}
