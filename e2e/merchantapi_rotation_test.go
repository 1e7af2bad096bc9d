package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

type shownSecrets struct {
	ID           ids.Merchant    `json:"id"`
	Request      merchant.Secret `json:"requestSecret"`
	Wallet       merchant.Secret `json:"walletSecret"`
	OverlapUntil *time.Time      `json:"overlapUntil"`
}

func (c *casino) rotate(overlapHours int) shownSecrets {
	return apitest.BodyAs[shownSecrets](sharedOperator(c.t, staff.Admin).Post(fmt.Sprintf("/merchants/%d/rotate", c.ID), object{"overlapHours": overlapHours}))
}

func assertSignedBy(t *testing.T, calls []cluster.Call, secrets ...merchant.Secret) {
	t.Helper()
	require.NotEmpty(t, calls)
	for _, call := range calls {
		assert.Len(t, strings.Fields(call.Sent.Header.Get("webhook-signature")), len(secrets))
		for _, secret := range secrets {
			assert.NoError(t, secret.Verify(call.Sent.Header, call.Body))
		}
	}
}

func TestMerchantAPIRotationWithAnOverlapKeepsBothPairsWorking(t *testing.T) {
	c := newCasino(t)
	p, fresh := c.player("ann", 1000), c.rotate(2)
	require.NotNil(t, fresh.OverlapUntil)
	assert.WithinDuration(t, time.Now().Add(2*time.Hour), *fresh.OverlapUntil, waitLimit)
	c.merchantAPIWith(fresh.Request, "round_feed", nil).OK()

	body := `{"action":"round_feed"}`
	header := c.signWith(fresh.Request, time.Now(), body)
	require.NoError(t, merchant.Secrets{merchant.NewSecret(), fresh.Request}.Sign(header, []byte(body), time.Now()))
	c.patiently("round_feed", header, body).OK()

	// The merchant's site still has the old pair.
	calls := c.watchWallet(nil)
	p.join("fortune_ox")
	p.merchantAction("kick").OK()
	p.awaitCashedOut(1000)
	assertSignedBy(t, calls(), fresh.Wallet, c.WalletSecret)
}

func TestMerchantAPIRotationWithoutAnOverlapEndsEveryEarlierPair(t *testing.T) {
	c := newCasino(t)
	token := c.player("ann", 1000).token("fortune_ox")
	retiring, fresh := c.rotate(2), c.rotate(0)
	assert.Nil(t, fresh.OverlapUntil)
	c.merchantAPIWith(fresh.Request, "round_feed", nil).OK()
	for _, old := range []merchant.Secret{c.RequestSecret, retiring.Request} {
		c.merchantAPIWith(old, "round_feed", nil).Refused(http.StatusUnauthorized, "does not match")
	}

	calls := c.watchWallet(func(call cluster.Call) bool {
		call.Answer(fmt.Appendf(nil, `{"req_id":%q,"status":"rejected","reason":"closed"}`, call.ReqID))
		return true
	})
	eventually(t, "the debit is sent", func() bool {
		_, err := c.dial(token)
		require.Error(t, err)
		return len(calls()) > 0
	})
	assertSignedBy(t, calls(), fresh.Wallet)
}
