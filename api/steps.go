package api

import (
	"context"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/realtime/protocol"
)

// streamLimit is as long as a server lets any reply take.
const streamLimit = 30 * time.Second

// withSteps is a body that embeds a play.ShownSteps.
type withSteps interface {
	HasMoreSteps() bool
	EachStep(ctx context.Context, visit func(*protocol.Step) error) error
}

// streamSteps sends a body while its steps are read. If that fails the JSON stops short, so no reader takes it for a whole round.
func streamSteps(c *gin.Context, status int, body withSteps) {
	ctx, cancel := context.WithTimeout(c.Request.Context(), streamLimit)
	defer cancel()
	all := json.MarshalToFunc(func(out *jsontext.Encoder, _ []protocol.Step) error {
		if err := out.WriteToken(jsontext.BeginArray); err != nil {
			return err
		}
		if err := body.EachStep(ctx, func(step *protocol.Step) error { return json.MarshalEncode(out, step) }); err != nil {
			return err
		}
		return out.WriteToken(jsontext.EndArray)
	})
	c.Header("Content-Type", "application/json")
	c.Status(status)
	if err := json.MarshalWrite(c.Writer, body, json.WithMarshalers(all)); err != nil {
		_ = c.Error(err) // For the router to log.
	}
}
