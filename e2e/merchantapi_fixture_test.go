package e2e

import (
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

type object = apitest.Object

// merchantAPI makes a call that the OpenAPI file allows.
func (c *casino) merchantAPI(action string, fields object) apitest.Reply {
	c.t.Helper()
	return c.merchantAPIWith(c.RequestSecret, action, fields)
}

func (c *casino) merchantAPIWith(secret merchant.Secret, action string, fields object) apitest.Reply {
	c.t.Helper()
	body := apitest.JSON(c.t, object{"action": action}, fields)
	header := c.signWith(secret, time.Now(), body)
	require.NoError(c.t, apitest.MerchantAPI().Route(action).CheckRequest(header, body))
	return c.patiently(action, header, body)
}

// patiently waits out the rate limit, which a fast machine reaches.
func (c *casino) patiently(action string, header http.Header, body string) (reply apitest.Reply) {
	c.t.Helper()
	eventually(c.t, "the rate limit lets a call through", func() bool {
		reply = apitest.SendAction(c.t, c.world.URL, action, header, body)
		return reply.Status != http.StatusTooManyRequests
	})
	return reply
}

// within returns the same casino, for a subtest.
func (c *casino) within(t *testing.T) *casino { return &casino{c.Merchant, t, c.world} }

// merchantAction calls one of the routes that act on a player.
func (p *player) merchantAction(action string) apitest.Reply {
	p.t.Helper()
	return p.merchantAPI(action, object{"merchant_uid": p.name})
}

func (p *player) launchWith(game ids.Game, fields object) apitest.Reply {
	p.t.Helper()
	all := object{"req_id": "r1", "merchant_uid": p.name, "gameId": game}
	maps.Copy(all, fields)
	return p.merchantAPI("launch", all)
}

// awaitFeed returns a feed once it has the given number of items.
func awaitFeed[T any](c *casino, action string, items int) (feed report.Feed[T]) {
	c.t.Helper()
	eventually(c.t, action+" has caught up", func() bool {
		feed = apitest.BodyAs[report.Feed[T]](c.merchantAPI(action, nil))
		return len(feed.Items) >= items
	})
	require.Len(c.t, feed.Items, items)
	return feed
}

// daysAround spans a test that runs over midnight.
func daysAround() (from, to string) {
	now := time.Now().UTC()
	return now.AddDate(0, 0, -1).Format(time.DateOnly), now.AddDate(0, 0, 1).Format(time.DateOnly)
}

func (c *casino) merchantStatement() apitest.Reply {
	c.t.Helper()
	from, to := daysAround()
	return c.merchantAPI("statement", object{"from": from, "to": to})
}
