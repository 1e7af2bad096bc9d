package luckydraw

import (
	"context"
	"sync"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/merchant"
)

// MaxCalls is how many calls for goods one process makes to one merchant at a time.
// They are apart from its transfers and its breaker, so that goods never hold money up.
const MaxCalls = 8

// calls counts those that are under way.
type calls struct {
	sync.Mutex
	byMerchant map[ids.Merchant]int
}

func (c *calls) enter(m ids.Merchant) bool {
	c.Lock()
	defer c.Unlock()
	if c.byMerchant == nil {
		c.byMerchant = map[ids.Merchant]int{}
	}
	if c.byMerchant[m] == MaxCalls {
		return false
	}
	c.byMerchant[m]++
	return true
}

func (c *calls) leave(m ids.Merchant) {
	c.Lock()
	defer c.Unlock()
	c.byMerchant[m]--
}

// send asks the merchant to deliver goods. As with a credit, what it rejects is still owed.
func (cs *Campaigns) send(ctx context.Context, d *Delivery) (obstacle string, err error) {
	if held, err := cashier.TransfersHeld(ctx, cs.DB); err != nil || held {
		return "an operator is holding all transfers", err
	}
	owner, err := cs.Catalog.Merchant(ctx, d.Merchant)
	if err != nil {
		return "", err
	}
	goods := merchant.Goods{ReqID: d.ReqID, MerchantUID: d.MerchantUID, Campaign: d.Campaign, Code: d.Code, Name: d.Name, Quantity: d.Amount}
	if doubt := cs.Cashier.Merchants.Deliver(ctx, owner.Wallet, goods); doubt != nil {
		obstacle = doubt.Error()
	}
	return obstacle, nil
}
