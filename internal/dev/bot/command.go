package bot

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const replyTimeout = 5 * time.Second

// Message is anything that the platform sends.
type Message struct {
	Code protocol.Code `json:"code"`
	Data Reply         `json:"data"`
	Raw  []byte        `json:"-"`
}

// Step is a revealed screen.
type Step = protocol.Step

// Reply has the fields of every payload; those of the others are zero.
type Reply struct {
	Step
	Reason       protocol.Reason `json:"reason"`
	RevealedStep int             `json:"revealedStep"`
	Settled      bool            `json:"settled"`
	Jackpot      money.Amount    `json:"jackpot"`
	Open         *Step           `json:"round"`
	Client       ids.Client      `json:"client"`
}

// EndsRound reports whether the reply to a spin or an ack leaves nothing to acknowledge.
func (r Reply) EndsRound() bool { return r.Settled || r.Final }

// Recover sends 1001.
func (c *Conn) Recover(ctx context.Context) (Reply, error) {
	return c.ask(ctx, protocol.Recover{}, func(m Message) bool { return m.Code == protocol.CodeRecovered })
}

// Spin sends 1011. The reply is a step, or has a Reason.
func (c *Conn) Spin(ctx context.Context, reqID string, bet money.Amount) (Reply, error) {
	return c.SendSpin(ctx, protocol.Spin{ReqID: reqID, Bet: bet})
}

// SendSpin is Spin for one with further fields, such as a free one.
func (c *Conn) SendSpin(ctx context.Context, spin protocol.Spin) (Reply, error) {
	return c.ask(ctx, spin, func(m Message) bool { return m.Data.ReqID == spin.ReqID })
}

// Ack sends 1010 for a step. The reply is the next step, or is Settled.
func (c *Conn) Ack(ctx context.Context, step Step) (Reply, error) {
	return c.ask(ctx, protocol.Ack{Round: step.Round, Step: step.Step}, func(m Message) bool {
		return m.Code == protocol.CodeAcked && m.Data.Round == step.Round && (m.Data.Settled || m.Data.Step.Step == step.Step+1)
	})
}

// ask passes over messages that do not answer, such as a late reply to an earlier connection.
func (c *Conn) ask(ctx context.Context, command protocol.Command, answers func(Message) bool) (Reply, error) {
	deadline := time.Now().Add(replyTimeout) // The SDK holds Send to the same limit.
	if err := c.Send(ctx, command); err != nil {
		return Reply{}, err
	}
	// The reply has mostly arrived by now, which saves a timer.
	select {
	case m := <-c.replies:
		if answers(m) {
			return m.Data, nil
		}
	default:
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	for {
		if m, err := c.Next(ctx); err != nil || answers(m) {
			return m.Data, err
		}
	}
}

// Send publishes a command, and leaves its reply to Next.
func (c *Conn) Send(ctx context.Context, command protocol.Command) error {
	code := command.CommandCode()
	message, err := json.Marshal(protocol.Envelope[protocol.Command]{Code: code, Type: code.Type(), TS: time.Now().UnixMilli(), Data: command})
	if err != nil {
		return err
	}
	return c.Publish(ctx, c.Welcome.Channel, message)
}

// Publish sends any bytes to any channel. After a protocol.Error nothing
// changed; after any other error the outcome is unknown.
func (c *Conn) Publish(ctx context.Context, channel string, message []byte) error {
	if err := c.Err(); err != nil {
		return err
	}
	_, err := c.sdk.Publish(ctx, channel, message)
	return translate(err)
}

// Next returns the next reply on the player's channel.
func (c *Conn) Next(ctx context.Context) (Message, error) {
	select {
	case m := <-c.replies:
		return m, nil
	case <-c.Done():
		return Message{}, c.Err()
	case <-ctx.Done():
		return Message{}, errors.Join(errors.New("no reply"), ctx.Err())
	}
}
