package protocol_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/realtime/protocol"
)

func spin(data string) string { return `{"code": 1011, "data": {` + data + `}}` }
func ack(data string) string  { return `{"code": 1010, "data": {` + data + `}}` }

func padded(length int) string { return fmt.Sprintf("%-*s", length, `{"code": 1001}`) }

func TestCommandsAreRead(t *testing.T) {
	longest := strings.Repeat("🎰", 64)
	for text, want := range map[string]protocol.Command{
		`{"code": 1001, "type": "any", "ts": 1.5, "data": {}}`: protocol.Recover{},
		padded(1024): protocol.Recover{},
		spin(`"reqId": "` + longest + `", "bet": 100, "more": 1`):    protocol.Spin{ReqID: longest, Bet: 100},
		spin(`"reqId": "r", "bet": -1`):                              protocol.Spin{ReqID: "r", Bet: -1}, // The dealer refuses it.
		spin(`"reqId": "r", "bet": 80, "mode": "buy", "baseBet": 1`): protocol.Spin{ReqID: "r", Bet: 80, Mode: "buy", BaseBet: 1},
		ack(`"roundId": 7, "step": 0`):                               protocol.Ack{Round: 7},
	} {
		got, err := protocol.ParseCommand([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, got)
	}
}

func TestBadCommandGetsAnErrorThatNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"code": -1011, "data": {}}`:            "forbidden",
		padded(1025):                             "bad_request: the command is too large: the limit is 1024 bytes",
		`{"code": 1001`:                          "bad_request: malformed JSON",
		`null`:                                   "bad_request: code must be 1001, 1010 or 1011",
		`{"code": 1002}`:                         "bad_request: code must be 1001, 1010 or 1011",
		`{"code": "1001"}`:                       "bad_request: code must be an integer",
		`{"code": 1011}`:                         "bad_request: data must be an object",
		spin(`"bet": 100`):                       "bad_request: reqId must have 1 to 64 characters",
		spin(`"reqId": 1, "bet": 100`):           "bad_request: reqId must be text",
		spin(`"reqId": "r", "bet": null`):        "bad_request: bet is missing",
		spin(`"reqId": "r", "bet": 100.5`):       "bad_request: bet must be an integer",
		spin(`"reqId": "r", "bet": "100"`):       "bad_request: bet must be an integer",
		spin(`"reqId": "r", "bet": 1e30`):        "bad_request: bet must be an integer",
		spin(`"reqId": "r", "bet": 1, "bet": 2`): "bad_request: malformed JSON",
		ack(`"step": 0`):                         "bad_request: roundId is missing",
		ack(`"roundId": 7`):                      "bad_request: step is missing",

		spin(`"reqId": "r", "bet": 100, "mode": ""`):                   "bad_request: mode must name a bet mode",
		spin(`"reqId": "r", "bet": 100, "mode": 1`):                    "bad_request: mode must be text",
		spin(`"bet": 100, "reqId": "` + strings.Repeat("r", 65) + `"`): "bad_request: reqId must have 1 to 64 characters",
	} {
		command, err := protocol.ParseCommand([]byte(text))
		assert.Nil(t, command, text)
		var refusal protocol.Error
		if assert.ErrorAs(t, err, &refusal, text) {
			assert.Regexp(t, "^"+want, refusal.Message, text)
		}
	}
}

// Outside programs are written against these names.
func TestMessagesKeepTheirCodesAndNames(t *testing.T) {
	step := protocol.Step{Round: 7, ReqID: "r", Bet: 100, Phase: 1, Grid: []byte(`[["A"]]`), Wins: []byte(`[]`), Multiplier: 100}
	const stepJSON = `{"roundId": 7, "reqId": "r", "bet": 100, "step": %d, "phase": 1, "freeNo": 0, "freeTotal": 0, "grid": [["A"]],
		"wins": [], "multiplier": 100, "stepWin": 0, "jackpotWin": 0, "hasNext": false, "balance": 0}`
	later := step
	later.Step = 1
	for _, c := range []struct {
		payload protocol.Payload
		code    int
		data    string
	}{
		{step, -1011, fmt.Sprintf(stepJSON, 0)},
		{later, -1010, fmt.Sprintf(stepJSON, 1)},
		{protocol.Settled{Round: 7, Settled: true}, -1010, `{"roundId": 7, "balance": 0, "settled": true}`},
		{protocol.Refusal{ReqID: "r", Reason: protocol.ReasonSettled}, -1011, `{"reqId": "r", "reason": "settled", "balance": 0}`},
		{
			protocol.Refusal{ReqID: "r", Reason: protocol.ReasonRoundOpen, Round: 7, RevealedStep: new(0)},
			-1011, `{"reqId": "r", "reason": "round_open", "balance": 0, "roundId": 7, "revealedStep": 0}`,
		},
		{protocol.Recovered{}, -1001, `{"balance": 0, "jackpot": 0, "round": null, "session": {"seconds": 0, "net": 0}}`},
		{protocol.Kick{Client: "c", Reason: protocol.TakenOver}, -1002, `{"client": "c", "reason": "taken_over"}`},
		{protocol.Jackpot{Jackpot: 5}, -1101, `{"jackpot": 5}`},
	} {
		message := protocol.Wrap(c.payload)
		require.NotEmpty(t, message.Type)
		got, err := json.Marshal(message)
		require.NoError(t, err)
		assert.JSONEq(t, fmt.Sprintf(`{"code": %d, "type": %q, "ts": %d, "data": %s}`, c.code, message.Type, message.TS, c.data), string(got))
	}
	assert.Equal(t, "slot:fortune_ox:user:7", protocol.UserChannel("fortune_ox", 7))
}
