package merchant

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
)

// Award is the route of a merchant that offers goods in a lucky draw.
const Award Action = "award"

// Goods is an award for the merchant to deliver, once for its ReqID.
type Goods struct {
	ReqID       string       `json:"req_id"`
	MerchantUID string       `json:"merchant_uid"`
	Campaign    ids.Campaign `json:"campaignId"`
	Code        string       `json:"code"`
	Name        string       `json:"name"`
	Quantity    int64        `json:"quantity"`
}

// Deliver sends goods. After any error they are still owed, and must be sent again under the same id.
func (c *Client) Deliver(ctx context.Context, wallet Wallet, goods Goods) error {
	type request struct {
		Action Action `json:"action"`
		Goods
	}
	body, err := post(ctx, c, wallet, Award, request{Award, goods})
	if err != nil {
		return err
	}
	answer, err := wire.Decode[struct {
		ReqID  string  `json:"req_id"`
		Status Status  `json:"status"`
		Reason wire.ID `json:"reason"`
	}](body)
	switch {
	case err != nil:
		return fmt.Errorf("odd answer: %w", err)
	case answer.ReqID != goods.ReqID:
		return errors.New("odd answer: req_id is missing or not ours")
	case answer.Status == Rejected:
		return fmt.Errorf("rejected: %s", answer.Reason)
	case answer.Status != Done:
		return fmt.Errorf("odd answer: status %q", wire.Clip(string(answer.Status), 32))
	}
	return nil
}
