package protocol

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// The limits of a command.
const (
	MaxCommandBytes = 1024
	MaxReqIDLength  = 64
)

// ParseCommand reads what a client published. Its error is always an Error.
func ParseCommand(message []byte) (Command, error) {
	command, err := parseCommand(message)
	if err != nil && !errors.Is(err, ErrForbidden) {
		return nil, BadRequest(err)
	}
	return command, err
}

func parseCommand(message []byte) (Command, error) {
	if len(message) > MaxCommandBytes {
		return nil, fmt.Errorf("the command is too large: the limit is %d bytes", MaxCommandBytes)
	}
	envelope, err := wire.Decode[struct {
		Code Code           `json:"code"`
		Data jsontext.Value `json:"data"`
	}](message)
	switch {
	case err != nil:
		return nil, err
	case envelope.Code < 0:
		return nil, ErrForbidden // Only the platform speaks with a negative code.
	case envelope.Code == CodeRecover:
		return Recover{}, nil
	case envelope.Code != CodeSpin && envelope.Code != CodeAck:
		return nil, fmt.Errorf("code must be %d, %d or %d", CodeRecover, CodeAck, CodeSpin)
	case envelope.Data.Kind() != '{':
		return nil, errors.New("data must be an object")
	case envelope.Code == CodeSpin:
		return parseSpin(envelope.Data)
	}
	return parseAck(envelope.Data)
}

func parseSpin(data []byte) (Command, error) {
	spin, err := wire.Decode[struct {
		ReqID          string         `json:"reqId"`
		Bet            *money.Amount  `json:"bet"`
		Mode           *string        `json:"mode"`
		BaseBet        money.Amount   `json:"baseBet"`
		Grant          *ids.FreeGrant `json:"grantId"`
		Commitment     *string        `json:"commitment"`
		Auto           bool           `json:"auto"`
		RealityChecked bool           `json:"realityChecked"`
	}](data)
	if err != nil {
		return nil, err
	}
	if err := wire.CheckLength("reqId", spin.ReqID, 1, MaxReqIDLength); err != nil {
		return nil, err
	}
	if spin.Bet == nil {
		return nil, errors.New("bet is missing")
	}
	parsed := Spin{ReqID: spin.ReqID, Bet: *spin.Bet, BaseBet: spin.BaseBet, Auto: spin.Auto, RealityChecked: spin.RealityChecked}
	if spin.Grant != nil {
		// Taking 0 for none would charge a player who asked for a free round.
		if parsed.Grant = *spin.Grant; parsed.Grant < 1 {
			return nil, errors.New("grantId must be a positive integer, or left out")
		}
	}
	if spin.Mode != nil {
		// Taking "" for none could charge a mode's price for an ordinary spin.
		if parsed.Mode = *spin.Mode; parsed.Mode == "" {
			return nil, errors.New("mode must name a bet mode, or be left out")
		}
	}
	// Taking zeros for none could draw an ordinary round for a player who asked for a provable one.
	if c := spin.Commitment; c != nil && (parsed.Commitment.UnmarshalText([]byte(*c)) != nil || parsed.Commitment == fair.Hex{}) {
		return nil, errors.New("commitment must be the 64 hexadecimal digits of your active seed's, or be left out")
	}
	return parsed, nil
}

func parseAck(data []byte) (Command, error) {
	ack, err := wire.Decode[struct {
		Round *ids.Round `json:"roundId"`
		Step  *int       `json:"step"`
	}](data)
	switch {
	case err != nil:
		return nil, err
	case ack.Round == nil:
		return nil, errors.New("roundId is missing")
	case ack.Step == nil:
		return nil, errors.New("step is missing")
	}
	return Ack{Round: *ack.Round, Step: *ack.Step}, nil
}
