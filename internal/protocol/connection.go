package protocol

import (
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
)

// Hello is a client's connect data.
type Hello struct {
	Token string `json:"token"`
}

// Welcome is the connect data that an admitted client receives.
type Welcome struct {
	Player    ids.Player     `json:"uid"`
	Game      ids.Game       `json:"gameId"`
	Channel   string         `json:"channel"`
	Currency  string         `json:"currency"`
	BetLevels []money.Amount `json:"betLevels"`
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
