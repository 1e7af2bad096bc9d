package merchant

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/wire"
)

// Order sends a call that moves no money, and whose answer is only done or rejected. The request must carry the
// action and the id. An error means that the outcome is unknown.
func Order[Request any](ctx context.Context, c *Client, wallet Wallet, action Action, reqID string, request Request) (result Answer, err error) {
	ctx, span := startCall(ctx, wallet, action, reqID)
	defer func() { endCall(span, result.Status, err) }()
	body, err := post(ctx, c, wallet, action, request)
	if err != nil {
		return Answer{}, err
	}
	answer, err := wire.Decode[struct {
		ReqID  string  `json:"req_id"`
		Status Status  `json:"status"`
		Reason wire.ID `json:"reason"`
	}](body)
	switch {
	case err != nil:
		return Answer{}, fmt.Errorf("odd answer: %w", err)
	case answer.ReqID != reqID:
		return Answer{}, errors.New("odd answer: req_id is missing or not ours")
	case answer.Status == Rejected:
		return Answer{Status: Rejected, Reason: string(answer.Reason)}, nil
	case answer.Status != Done:
		return Answer{}, fmt.Errorf("odd answer: status %q", wire.Clip(string(answer.Status), 32))
	}
	return Answer{Status: Done}, nil
}
