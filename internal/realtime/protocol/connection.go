package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// Hello is a client's connect data.
type Hello struct {
	Token string `json:"token"`
	Press
	Abilities
}

// Abilities are the parts of the protocol that a client gets only by asking.
type Abilities struct {
	// WaitInLine has a connect that must wait its turn fail with InLine, and not with ErrRetry.
	WaitInLine bool `json:"waitInLine,omitzero"`
	// AutoSettle has a last step that wins nothing end its round as it is revealed, with no ack.
	AutoSettle bool `json:"autoSettle,omitzero"`
}

// Press is the player's act behind a connect: opening the game, or pressing a button to play here.
// A connect that leaves it out counts as a press made at that moment.
type Press struct {
	// ID is new for each press, and the same for every connect that follows from it.
	ID string `json:"pressId,omitzero"`
	// Auto says that the press has been admitted before, and the client is connecting again by itself.
	Auto bool `json:"auto,omitzero"`
	// AgeMs is how long ago a press was made that has not been admitted yet.
	AgeMs int64 `json:"pressAgeMs,omitzero"`
}

const (
	maxPressIDLength = 64
	// maxPressAge keeps any age within what a time can hold.
	maxPressAge = 365 * 24 * time.Hour
)

// Age returns AgeMs as a duration.
func (p Press) Age() time.Duration {
	return time.Duration(min(p.AgeMs, maxPressAge.Milliseconds())) * time.Millisecond
}

// ParseHello reads a client's connect data. Its errors are short enough for a close frame.
func ParseHello(data []byte) (Hello, error) {
	// The token comes first and alone, since the fault of broken JSON can be of any length.
	bare, err := wire.Decode[struct {
		Token string `json:"token"`
	}](data)
	if err != nil && len(data) > 0 {
		return Hello{}, errors.New("malformed connect data")
	}
	if bare.Token == "" {
		return Hello{}, errors.New("connect data has no token")
	}
	hello, err := wire.Decode[Hello](data)
	return hello, cmp.Or(err, hello.check())
}

func (p Press) check() error {
	switch {
	case p.AgeMs < 0:
		return errors.New("pressAgeMs must not be negative")
	case p.ID == "" && (p.Auto || p.AgeMs > 0):
		return errors.New("auto and pressAgeMs need a pressId")
	}
	return wire.CheckLength("pressId", p.ID, 0, maxPressIDLength)
}

// Welcome is the connect data that an admitted client receives.
type Welcome struct {
	Player    ids.Player     `json:"uid"`
	Game      ids.Game       `json:"gameId"`
	Channel   string         `json:"channel"`
	Currency  string         `json:"currency"`
	Decimals  int            `json:"decimals"`
	BetLevels []money.Amount `json:"betLevels"`
	// Seamless says that the player's money stays with the merchant, so that it can change at any time.
	Seamless bool `json:"seamless,omitzero"`
}

// Disconnect closes a connection. The SDKs connect again after a code below 4500.
type Disconnect struct {
	Code   uint32 `json:"code"`
	Reason string `json:"reason"`
}

// The ways in which the platform closes a connection.
var (
	CashedOut = Disconnect{4000, "cashed_out"}
	NoBalance = Disconnect{4501, "no_balance"}
	Kicked    = Disconnect{4503, "kicked"}
	// StaysAway answers a connect that follows from a press before a kick by the merchant or staff.
	StaysAway = Disconnect{4503, SentAway}
)

// Denied sends a client back to the merchant for a new game URL.
func Denied(cause string) Disconnect { return Disconnect{4502, "denied: " + cause} }

// Error fails a connect or a publish. Nothing was published and nothing changed.
type Error struct {
	Code      uint32 `json:"code"`
	Message   string `json:"message"`
	Temporary bool   `json:"temporary,omitzero"`
}

func (e Error) Error() string { return e.Message }

// The errors of a connect and of a publish.
var (
	ErrRetry         = Error{Code: 1000, Message: "retry", Temporary: true}
	ErrForbidden     = Error{Code: 403, Message: "forbidden"}
	ErrStaleStep     = Error{Code: 409, Message: "stale_step"}
	ErrSessionClosed = Error{Code: 410, Message: "session_closed"}
	ErrBusy          = Error{Code: 429, Message: "busy", Temporary: true}
)

// InLine tells a client about how many players are ahead of it, and when to connect again. It keeps its place meanwhile.
type InLine struct {
	Ahead int
	Wait  time.Duration
}

// An Error has no room for data but its message.
const inLineMessage = "in_line: ahead=%d wait_ms=%d"

// AsError returns it as a connect's error.
func (l InLine) AsError() Error {
	return Error{Code: 1001, Message: fmt.Sprintf(inLineMessage, l.Ahead, l.Wait.Milliseconds()), Temporary: true}
}

// ReadInLine reports whether a connect's error is an InLine.
func ReadInLine(err error) (l InLine, ok bool) {
	var waitMs int64
	sent, _ := errors.AsType[Error](err)
	_, mismatch := fmt.Sscanf(sent.Message, inLineMessage, &l.Ahead, &waitMs)
	l.Wait = time.Duration(waitMs) * time.Millisecond
	return l, mismatch == nil
}

// BadRequest is the error of a command that cannot be understood.
func BadRequest(cause error) Error {
	return Error{Code: 400, Message: "bad_request: " + cause.Error()}
}

// The reasons of a Kick.
const (
	TakenOver = "taken_over" // Another connection of the player has taken the session.
	SentAway  = "sent_away"  // The merchant, or our staff, ended it.
)

// Kick warns one client of its disconnection. Other clients ignore it.
type Kick struct {
	Client ids.Client `json:"client"`
	Reason string     `json:"reason"`
}

// Code implements Payload.
func (Kick) Code() Code { return CodeKicked }
