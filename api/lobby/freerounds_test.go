package lobby_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/slotd/slotd/internal/dev/apitest"
)

func TestGrantReadsTheCurrencyAsALaunchSpellsIt(t *testing.T) {
	c := newCasino(t)
	grant := func(currency string) apitest.Reply {
		body := fmt.Sprintf(`{"action":"grant_free_rounds","grantKey":"a","merchant_uid":"ann","gameIds":[%q],"rounds":1,"bet":100,"endsAt":%q,"currency_code":%q}`,
			c.game, time.Now().Add(time.Hour).Format(time.RFC3339), currency)
		return apitest.SendAction(t, c.PublicURL, "grant_free_rounds", c.signWith(c.RequestSecret, time.Now(), body), body)
	}
	grant("JPY").Refused(http.StatusBadRequest, "currency_code must be")
	grant("usd").OK()
}
