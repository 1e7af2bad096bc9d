package protocol

import (
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// CodeFreeRounds is the code of FreeRoundsChanged.
const CodeFreeRounds Code = -1109

// ReasonNoFreeRound refuses a spin whose grant has no round for this player, in this game, now.
const ReasonNoFreeRound Reason = "no_free_round"

// FreeRounds is a grant of free rounds as its player sees it in one game.
type FreeRounds struct {
	Grant  ids.FreeGrant `json:"grantId"`
	Status string        `json:"status"`
	Rounds int           `json:"rounds"`
	Played int           `json:"played"`
	Left   int           `json:"left"`
	// Bet is what a Spin must name. It is 0 while the game allows no bet as small as the grant's.
	Bet    money.Amount `json:"bet"`
	Win    money.Amount `json:"win"`
	EndsAt time.Time    `json:"endsAt"`
	// ChangesInMs is how long it is until the grant starts, or else expires. A client's own clock may be wrong.
	ChangesInMs int64 `json:"changesInMs,omitzero"`
}

// FreeRoundsChanged tells a player that a grant has been made or cancelled. Recover then says how things stand.
type FreeRoundsChanged struct {
	Grant ids.FreeGrant `json:"grantId"`
}

// Code implements Payload.
func (FreeRoundsChanged) Code() Code { return CodeFreeRounds }

// Type implements FeaturePush.
func (FreeRoundsChanged) Type() string { return "free_rounds" }
