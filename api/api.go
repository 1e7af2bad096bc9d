// Package api holds what the listeners share: the router, the error body, the
// proxy guard and the health routes. The routes themselves are in its subpackages.
package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/wire"
)

func init() { gin.SetMode(gin.ReleaseMode) }

// NewRouter returns a router that answers unknown routes and panics with an Error.
func NewRouter(log *zap.Logger) *gin.Engine {
	router := gin.New()
	router.HandleMethodNotAllowed = true
	// No writer: gin would print the request's headers, with their secrets.
	router.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, cause any) {
		log.Error("panic", zap.String("route", c.FullPath()), zap.Any("cause", cause), zap.Stack("stack"))
		Fail(c, Error{Status: http.StatusInternalServerError, Code: "internal", Message: "internal error", Retryable: true})
	}))
	router.Use(func(c *gin.Context) {
		if c.Next(); len(c.Errors) > 0 {
			log.Warn("reply cut short", zap.String("route", c.FullPath()), zap.Error(c.Errors[0]))
		}
	})
	router.NoRoute(func(c *gin.Context) {
		Fail(c, Error{Status: http.StatusNotFound, Code: "not_found", Message: "this listener has no such route"})
	})
	router.NoMethod(func(c *gin.Context) {
		Fail(c, Error{Status: http.StatusMethodNotAllowed, Code: "bad_request", Message: "this route takes another method"})
	})
	return router
}

// Error is an HTTP request's failure, as its sender sees it.
type Error struct {
	Status    int    `json:"-"`
	Code      string `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable"`
	// ResumeAt is only for a feed's cursor that a restore has lost.
	ResumeAt *int64 `json:"resumeAt,omitzero"`
	// Faults are only for the back office, whose forms show each at its field.
	Faults []wire.Fault `json:"faults,omitempty"`
}

func (e Error) Error() string { return e.Code + ": " + e.Message }

// BadRequest is the Error of a request that cannot be understood.
func BadRequest(cause error) Error {
	return Error{Status: http.StatusBadRequest, Code: "bad_request", Message: cause.Error()}
}

// Unavailable is the Error of a failure on our side. Its cause belongs in the log.
var Unavailable = Error{Status: http.StatusServiceUnavailable, Code: "unavailable", Message: "try again shortly", Retryable: true}

// Fail ends a request with an Error.
func Fail(c *gin.Context, e Error) {
	c.Abort()
	Reply(c, e.Status, struct {
		Error Error `json:"error"`
	}{e})
}

// Reply sends a JSON body.
func Reply[T any](c *gin.Context, status int, body T) {
	c.Header("Cache-Control", "no-store")
	c.Header("X-Content-Type-Options", "nosniff")
	if round, ok := any(body).(withSteps); ok && round.HasMoreSteps() {
		streamSteps(c, status, round)
		return
	}
	encoded, err := json.Marshal(body, json.Deterministic(true))
	if err != nil {
		panic(err) // Our own types, so a bug.
	}
	c.Data(status, "application/json", encoded)
}
