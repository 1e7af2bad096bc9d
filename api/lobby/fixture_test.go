package lobby_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestMain(m *testing.M) { testbed.Main(m) }

type object = apitest.Object

// casino is a test's own merchant and game.
type casino struct {
	apitest.Platform
	catalog.Merchant
	t    *testing.T
	game ids.Game
}

func newCasino(t *testing.T) casino {
	c := casino{Platform: apitest.Serve(t), t: t, game: ids.Game(testbed.Name())}
	c.Merchant = c.AddMerchant(t)
	_, err := c.Catalog.AddGame(t.Context(), testbed.Author, testbed.Blank.Files(t, c.game), catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)
	return c
}

func (c casino) signWith(secret merchant.Secret, at time.Time, body string) http.Header {
	return apitest.Signed(c.t, c.ID, secret, at, body)
}

func (c casino) launchBody(fields string) string {
	return fmt.Sprintf(`{"action":"launch","req_id":"r1","gameId":%q,%s}`, c.game, fields)
}

func (c casino) launch(body string) apitest.Reply {
	return apitest.SendAction(c.t, c.PublicURL, "launch", c.signWith(c.RequestSecret, time.Now(), body), body)
}

func (c casino) count(table string) int {
	return testbed.Get[int](c.t, c.DB, `SELECT COUNT(*) FROM `+table+` WHERE merchant_id = ?`, c.ID)
}
