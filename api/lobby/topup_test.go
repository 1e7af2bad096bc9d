package lobby_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (c casino) changeLinks(change func(*catalog.Terms)) error {
	return c.Catalog.EditMerchant(c.t.Context(), testbed.Author, c.ID, func(t *catalog.Terms) error { change(t); return nil })
}

// tokenWith launches ann with further fields, each after a comma.
func (c casino) tokenWith(fields string) string {
	return fmt.Sprint(apitest.BodyAs[object](c.launch(c.launchBody(`"merchant_uid":"ann"` + fields)))["token"])
}

func (c casino) asPlayer(token, method, path, body string) apitest.Reply {
	return apitest.Send(c.t, method, c.PublicURL+path, http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}, body)
}

func TestLinksLeadToTheWebOrToTheMerchantsOwnApp(t *testing.T) {
	c, other := newCasino(t), newCasino(t)
	require.NoError(t, c.changeLinks(func(t *catalog.Terms) { t.AppSchemes, t.CashierURL = []string{"lucky"}, "lucky://pay" }))
	assert.Equal(t, "lucky://pay", apitest.BodyAs[object](c.asPlayer(c.tokenWith(""), "GET", "/rules", ""))["cashierUrl"])
	rules := apitest.BodyAs[object](c.asPlayer(c.tokenWith(`,"return_url":"Lucky:/home","cashier_url":"https://casino.example/pay"`), "GET", "/rules", ""))
	assert.Equal(t, []any{"Lucky:/home", "https://casino.example/pay"}, []any{rules["returnUrl"], rules["cashierUrl"]})
	assert.NotContains(t, apitest.BodyAs[object](other.asPlayer(other.tokenWith(""), "GET", "/rules", "")), "cashierUrl")

	for _, field := range []string{"return_url", "cashier_url"} {
		for _, link := range []string{"javascript:alert(1)", " javascript:alert(1)", `java\tscript:alert(1)`, "data:text/html,x", "luckier://pay", "/pay", "https:pay"} {
			c.launch(c.launchBody(fmt.Sprintf(`"merchant_uid":"ann","%s":"%s"`, field, link))).
				Refused(http.StatusBadRequest, field+" must start with http:// or https:// or lucky:")
		}
		other.launch(other.launchBody(`"merchant_uid":"ann","`+field+`":"lucky://pay"`)).Refused(http.StatusBadRequest, field)
	}
}

func TestStaffCannotAllowASchemeThatIsNoApps(t *testing.T) {
	c := newCasino(t)
	for scheme, cause := range map[string]string{
		"javascript": "a browser opens", "data": "a browser opens", "intent": "a browser opens", "https": "a browser opens",
		"JavaScript": "small letters", "lucky://": "no colon", "": "2 to 40",
	} {
		assert.ErrorContains(t, c.changeLinks(func(t *catalog.Terms) { t.AppSchemes = []string{scheme} }), cause, scheme)
	}
	require.NoError(t, c.changeLinks(func(t *catalog.Terms) { t.AppSchemes, t.ReturnURL = []string{"lucky"}, "lucky://home" }))
	assert.ErrorContains(t, c.changeLinks(func(t *catalog.Terms) { t.AppSchemes = nil }), "returnUrl", "a link still needs it")
}

func TestTopUpNeedsTheMerchantsWordAndAPlayerWhoIsIn(t *testing.T) {
	c := newCasino(t)
	fetch := func(token string) apitest.Reply { return c.asPlayer(token, "POST", "/fetch_top_up", `{"client":"a"}`) }
	topUp := func(player string) apitest.Reply {
		body := fmt.Sprintf(`{"action":"top_up","merchant_uid":%q}`, player)
		return apitest.SendAction(t, c.PublicURL, "top_up", c.signWith(c.RequestSecret, time.Now(), body), body)
	}
	token := c.tokenWith(`,"cashier_url":"https://casino.example/pay"`)
	fetch(c.tokenWith("")).Refused(http.StatusForbidden, "no cashier_url")
	fetch(token).Refused(http.StatusConflict, "in no game")
	assert.Equal(t, false, apitest.BodyAs[object](topUp("ann"))["started"])
	assert.Equal(t, false, apitest.BodyAs[object](topUp("never launched"))["started"])

	ann, err := c.Catalog.PlayerNamed(t.Context(), c.ID, "ann")
	require.NoError(t, err)
	_, err = c.Catalog.ChangeFreeze(t.Context(), testbed.Author, ann.ID, func(f *catalog.Freeze) { f.ByMerchant = true })
	require.NoError(t, err)
	fetch(token).Refused(http.StatusForbidden, "player frozen")
	topUp("ann").Refused(http.StatusForbidden, "player frozen")
	require.NoError(t, c.changeLinks(func(t *catalog.Terms) { t.Enabled = false }))
	topUp("ann").Refused(http.StatusForbidden, "merchant disabled")
	require.NoError(t, c.Catalog.RevokeTokens(t.Context(), testbed.Author, ann.ID))
	fetch(token).Refused(http.StatusUnauthorized, "revoked")
	assert.Zero(t, c.count("transfer"))
}
