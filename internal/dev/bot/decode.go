package bot

import (
	"strings"

	"github.com/centrifugal/centrifuge-go"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// decoder reads a publication, unless the bot has no use for it.
type decoder func(centrifuge.ServerPublicationEvent) (m Message, wanted bool, err error)

func decodeAll(e centrifuge.ServerPublicationEvent) (m Message, wanted bool, err error) {
	err = json.Unmarshal(e.Data, &m)
	m.Raw = e.Data
	return m, true, err
}

// Looking for a repeated name is much of the cost of passing over a grid and its wins.
var unchecked = jsontext.AllowDuplicateNames(true)

func decodeLean(e centrifuge.ServerPublicationEvent) (m Message, wanted bool, err error) {
	if !strings.Contains(e.Channel, ":user:") {
		return m, false, nil
	}
	var lean struct {
		Code protocol.Code `json:"code"`
		Data struct {
			Round   ids.Round       `json:"roundId"`
			ReqID   string          `json:"reqId"`
			Step    int             `json:"step"`
			StepWin money.Amount    `json:"stepWin"`
			Balance money.Amount    `json:"balance"`
			Reason  protocol.Reason `json:"reason"`
			Settled bool            `json:"settled"`
			Final   bool            `json:"final"`
		} `json:"data"`
	}
	err = json.Unmarshal(e.Data, &lean, unchecked)
	d := &lean.Data
	return Message{Code: lean.Code, Data: Reply{
		Step:   Step{Round: d.Round, ReqID: d.ReqID, Step: d.Step, StepWin: d.StepWin, Balance: d.Balance, Final: d.Final},
		Reason: d.Reason, Settled: d.Settled,
	}}, !lean.Code.IsPush(), err
}
