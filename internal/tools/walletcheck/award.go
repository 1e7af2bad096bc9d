package walletcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// awardAction is the lucky draw's, whose package a tool may not import.
const awardAction merchant.Action = "award"

type goods struct {
	Campaign int64  `json:"campaignId"`
	Code     string `json:"code"`
	Name     string `json:"name"`
	Quantity int64  `json:"quantity"`
}

type awardBody struct {
	Action      merchant.Action `json:"action"`
	ReqID       ids.Transfer    `json:"req_id"`
	MerchantUID string          `json:"merchant_uid"`
	goods
}

func (c *checker) newAward() call {
	award := c.newDebit()
	award.Action, award.goods = awardAction, &goods{c.Campaign, c.AwardCode, "A test by slotd merchant check: do not ship", 1}
	return award
}

// readDelivery is as strict as merchant.Order.
func (x exchange) readDelivery() (merchant.Answer, error) {
	a, err := wire.Decode[struct {
		ReqID  ids.Transfer    `json:"req_id"`
		Status merchant.Status `json:"status"`
	}](x.body)
	switch {
	case err != nil:
		return merchant.Answer{}, err
	case a.ReqID != x.ReqID:
		return merchant.Answer{}, errors.New("req_id is missing or not ours")
	case a.Status != merchant.Done && a.Status != merchant.Rejected:
		return merchant.Answer{}, fmt.Errorf("status %q does not answer an award", wire.Clip(string(a.Status), 32))
	}
	return merchant.Answer{Status: a.Status}, nil
}

// award makes the run's only delivery, since no call can take one back.
func (c *checker) award(ctx context.Context) error {
	x := c.send(ctx, c.newAward())
	if !x.turnedAway() && x.answer.Status != merchant.Rejected {
		c.awarded = x.ReqID
	}
	if x.answer.Status != merchant.Done {
		c.fail(Award, "The award was not answered with done.", x)
	}
	return nil
}

func (c *checker) repeatedAward(ctx context.Context) error {
	if !c.passed(Award) {
		c.cannotTry("It needs award to pass.", c.current)
		return nil
	}
	again := c.newAward()
	again.ReqID = c.awarded
	if x := c.send(ctx, again); x.answer.Status != merchant.Done {
		c.fail(c.current, "The repeat was not answered with done.", x)
	}
	return nil
}

// awardSignature forges repeats of the delivered award, so that a wallet which takes them ships nothing more.
func (c *checker) awardSignature(ctx context.Context) error {
	if !c.passed(Award) {
		c.cannotTry("It needs award to pass.", c.current)
		return nil
	}
	again := c.newAward()
	again.ReqID = c.awarded
	forged := []call{again}
	forged[0].says = merchant.Credit
	for _, again.signer = range slices.Concat(badSigners, missingSigners, staleSigners) {
		forged = append(forged, again)
	}
	for _, what := range forged {
		if x := c.send(ctx, what); x.loose().done() {
			c.fail(c.current, "A call that must be refused was answered with done.", x)
		}
	}
	return nil
}
