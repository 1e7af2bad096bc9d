// Package protocol names everything that passes between a player's client and
// the platform. Outside programs are written against it: add, but never rename.
package protocol

import (
	"time"
)

// Code says what a message is. A client sends the positive ones.
type Code int

// The commands, each with its reply, and the core's pushes. Features have the other codes from -1102 down.
const (
	CodeRecover   Code = 1001
	CodeRecovered Code = -1001
	CodeAck       Code = 1010
	CodeAcked     Code = -1010
	CodeSpin      Code = 1011
	CodeSpun      Code = -1011
	CodeKicked    Code = -1002
	CodeJackpot   Code = -1101
	CodeFreeze    Code = -1106
)

var types = map[Code]string{
	CodeRecover: "recover", CodeRecovered: "recover",
	CodeAck: "round_ack", CodeAcked: "round_ack",
	CodeSpin: "round_spin", CodeSpun: "round_spin",
	CodeKicked:  "kicked",
	CodeJackpot: "jackpot",
	CodeFreeze:  "freeze",
}

// IsPush reports whether a message answers no command.
func (c Code) IsPush() bool { return c == CodeKicked || c <= CodeJackpot }

// Type returns the name of the code, for people reading logs.
func (c Code) Type() string { return types[c] }

// Envelope wraps every message.
type Envelope[T any] struct {
	Code Code   `json:"code"`
	Type string `json:"type"`
	TS   int64  `json:"ts"`
	Data T      `json:"data"`
}

// Payload is the data of a message that the platform sends.
type Payload interface {
	Code() Code
}

// FeaturePush is a Payload whose code a feature declares.
type FeaturePush interface {
	Payload
	Type() string
}

// Message is what the platform sends.
type Message = Envelope[Payload]

// Wrap puts a payload in its envelope.
func Wrap(p Payload) Message {
	m := Message{Code: p.Code(), Type: p.Code().Type(), TS: time.Now().UnixMilli(), Data: p}
	if push, ok := p.(FeaturePush); ok {
		m.Type = push.Type()
	}
	return m
}

// Freeze tells a connected player that the promotions and the jackpot have ended for them, or are back.
type Freeze struct {
	Frozen bool `json:"frozen"`
}

// Code implements Payload.
func (Freeze) Code() Code { return CodeFreeze }
