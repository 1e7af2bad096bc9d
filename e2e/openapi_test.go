package e2e

import (
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// watchWallet holds the wallet calls, and the merchant's answers, against the webhooks.
// intercept, if there is one, reports whether it has answered in the merchant's place.
func (c *casino) watchWallet(intercept func(cluster.Call) bool) (seen func() []cluster.Call) {
	var mu sync.Mutex
	var calls []cluster.Call
	c.SetFault(func(call cluster.Call) {
		mu.Lock()
		calls = append(calls, call)
		mu.Unlock()
		hook := apitest.MerchantAPI().Webhook(string(call.Action))
		assert.Equal(c.t, "POST /wallet/"+string(call.Action), call.Sent.Method+" "+call.Sent.URL.Path)
		assert.Equal(c.t, "application/json", call.Sent.Header.Get("Content-Type"))
		assert.NoError(c.t, hook.CheckRequest(call.Sent.Header, string(call.Body)))
		if intercept == nil || !intercept(call) {
			answer := call.Apply()
			assert.NoError(c.t, hook.CheckResponse(http.StatusOK, string(answer)))
			call.Answer(answer)
		}
	})
	c.t.Cleanup(func() { c.SetFault(nil) })
	return func() []cluster.Call {
		mu.Lock()
		defer mu.Unlock()
		return calls
	}
}

func TestOpenAPIWebhooksAreTheRealWalletCalls(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	var first sync.Once
	c.watchWallet(func(call cluster.Call) (dropped bool) {
		if call.Action == merchant.Credit {
			first.Do(func() { dropped = true; cluster.Down(call) })
		}
		if call.Action == merchant.Bet && call.Amount == 20 {
			dropped = true
			cluster.Down(call)
		}
		return dropped
	})
	p.join("fortune_ox")
	p.merchantAction("kick").OK()
	p.awaitCashedOut(1000)
	p.post(p.token("fortune_ox"), "/draw", object{"campaignId": c.addCampaign(always("goods")), "reqId": "a"}).OK()
	eventually(t, "the goods are delivered", func() bool { return p.column("draw_award", "due_at IS NULL") == "1" })

	c.setWalletKind(merchant.SeamlessWallet)
	guest := c.player("bob", 1000)
	d := guest.join(c.game(testbed.Blank))
	d.finish(d.spin("a", 100).Step)
	d.spin("b", 20)
	eventually(t, "its bet is rolled back", func() bool {
		return slices.Contains(guest.actions(), merchant.Rollback) && slices.Contains(guest.actions(), merchant.Win)
	})

	made := map[string]bool{}
	for _, action := range append(p.actions(), guest.actions()...) {
		made[string(action)] = true
	}
	assert.Len(t, made, len(apitest.MerchantAPI().Webhooks()), "every webhook was called: %v", made)
}
