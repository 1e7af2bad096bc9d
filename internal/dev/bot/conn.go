// Package bot plays as a client does: through Centrifugo, with its Go SDK. It
// drives the benchmark and the end-to-end tests.
package bot

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/centrifugal/centrifuge-go"
	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const (
	inboxSize = 256
	// A lean bot has one command under way, and thousands of full inboxes would keep the garbage collector busy.
	leanInboxSize = 4
)

// ClosedError says that a connection is over, and with which disconnect code.
type ClosedError protocol.Disconnect

func (e ClosedError) Error() string { return fmt.Sprintf("connection closed: %d %s", e.Code, e.Reason) }

// Conn is one connection. Unlike the SDK it never connects again by itself.
type Conn struct {
	Welcome protocol.Welcome
	Client  ids.Client

	sdk     *centrifuge.Client
	replies chan Message
	pushes  chan Message
	life    context.Context // Its cause is why the connection ended.
	end     context.CancelCauseFunc
	closing sync.Once
}

// Dial connects once, as a client that names no press and asks for nothing.
// It fails with protocol.ErrRetry or a ClosedError if the platform refuses.
func Dial(ctx context.Context, wsURL, token string) (*Conn, error) {
	return DialWith(ctx, wsURL, protocol.Hello{Token: token})
}

// DialWith is Dial with any connect data.
func DialWith(ctx context.Context, wsURL string, hello protocol.Hello) (*Conn, error) {
	return dial(ctx, wsURL, hello, inboxSize, decodeAll)
}

// DialLean is DialWith for load. Its replies hold only what it takes to play on and follow the money, and it has no pushes.
func DialLean(ctx context.Context, wsURL string, hello protocol.Hello) (*Conn, error) {
	return dial(ctx, wsURL, hello, leanInboxSize, decodeLean)
}

// Hello is the connect data of a client that asks for what the game page asks for, or of an old one that asks for nothing.
func Hello(token string, old bool) protocol.Hello {
	return protocol.Hello{Token: token, Abilities: protocol.Abilities{WaitInLine: !old, AutoSettle: !old}}
}

func dial(ctx context.Context, wsURL string, hello protocol.Hello, inbox int, decode decoder) (*Conn, error) {
	data, err := json.Marshal(hello)
	if err != nil {
		return nil, err
	}
	c := &Conn{replies: make(chan Message, inbox), pushes: make(chan Message, inbox)}
	c.life, c.end = context.WithCancelCause(context.Background())
	c.sdk = centrifuge.NewJsonClient(wsURL, centrifuge.Config{
		Data: data, HandshakeTimeout: 5 * time.Second, WriteTimeout: 5 * time.Second, ReadTimeout: replyTimeout,
		MinReconnectDelay: time.Hour, MaxReconnectDelay: time.Hour,
	})
	admitted := make(chan centrifuge.ConnectedEvent, 1)
	c.listen(admitted, decode)
	if err := c.sdk.Connect(); err != nil {
		c.end(err)
	}
	select {
	case e := <-admitted:
		c.Client = ids.Client(e.ClientID)
		err = json.Unmarshal(e.Data, &c.Welcome)
	case <-c.life.Done():
		err = c.Err()
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Join is Dial with a client's patience: after "retry" it waits a second, up to the given number of tries.
func Join(ctx context.Context, wsURL, token string, tries int) (*Conn, error) {
	for try := 1; ; try++ {
		c, err := Dial(ctx, wsURL, token)
		if !errors.Is(err, protocol.ErrRetry) || try == tries {
			return c, err
		}
		select {
		case <-ctx.Done():
			return nil, errors.Join(err, ctx.Err())
		case <-time.After(time.Second):
		}
	}
}

// Final reports whether an SDK would give up after this error of Dial. It tries again after any other.
func Final(err error) bool {
	if closed, ok := errors.AsType[ClosedError](err); ok {
		return closed.Code >= 3500 && closed.Code < 4000 || closed.Code >= 4500
	}
	refusal, ok := errors.AsType[protocol.Error](err)
	return ok && !refusal.Temporary
}

func (c *Conn) listen(admitted chan<- centrifuge.ConnectedEvent, decode decoder) {
	c.sdk.OnConnected(func(e centrifuge.ConnectedEvent) { admitted <- e })
	c.sdk.OnDisconnected(func(e centrifuge.DisconnectedEvent) { c.end(ClosedError{e.Code, e.Reason}) })
	c.sdk.OnConnecting(func(e centrifuge.ConnectingEvent) {
		if e.Code != 0 { // 0 is our own call to Connect.
			c.end(ClosedError{e.Code, e.Reason})
		}
	})
	c.sdk.OnError(func(e centrifuge.ErrorEvent) { c.end(translate(e.Error)) })
	c.sdk.OnPublication(func(e centrifuge.ServerPublicationEvent) {
		m, wanted, err := decode(e)
		if err != nil {
			c.end(fmt.Errorf("read a message: %w", err))
		}
		if err != nil || !wanted {
			return
		}
		inbox := c.replies
		if m.Code.IsPush() {
			inbox = c.pushes
		}
		select {
		case inbox <- m:
		default: // Nobody is reading, and the SDK must not be held up.
		}
	})
}

// translate turns an error that the platform sent into a protocol.Error.
func translate(err error) error {
	if connect, ok := errors.AsType[centrifuge.ConnectError](err); ok {
		err = connect.Err
	}
	if sent, ok := errors.AsType[*centrifuge.Error](err); ok && sent.Code >= 400 {
		return protocol.Error{Code: sent.Code, Message: sent.Message, Temporary: sent.Temporary}
	}
	return err
}

// Pushes delivers the messages that answer no command.
func (c *Conn) Pushes() <-chan Message { return c.pushes }

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.life.Done() }

// Err says why the connection ended, or is nil.
func (c *Conn) Err() error { return context.Cause(c.life) }

// Close ends the connection cleanly.
func (c *Conn) Close() { c.closing.Do(c.sdk.Close) }
