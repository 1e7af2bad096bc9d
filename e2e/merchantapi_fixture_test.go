package e2e

import (
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// httpReply is a response that has been read.
type httpReply struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

func roundTrip(t *testing.T, method, url string, header http.Header, body string) httpReply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	require.NoError(t, err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assertDocumented(t, exchange{request, body, response, string(text)})
	return httpReply{t, response.StatusCode, response.Header, string(text)}
}

func (r httpReply) ok() string {
	r.t.Helper()
	require.Equal(r.t, http.StatusOK, r.status, r.body)
	return r.body
}

func (r httpReply) refused(status int, cause string) {
	r.t.Helper()
	require.Equal(r.t, status, r.status, r.body)
	var got struct {
		Error api.Error `json:"error"`
	}
	require.NoError(r.t, json.Unmarshal([]byte(r.body), &got), r.body)
	assert.Contains(r.t, got.Error.Message, cause)
}

func bodyAs[T any](r httpReply) (value T) {
	r.t.Helper()
	require.NoError(r.t, json.Unmarshal([]byte(r.ok()), &value))
	return value
}

func jsonText(t *testing.T, layers ...object) string {
	all := object{}
	for _, fields := range layers {
		maps.Copy(all, fields)
	}
	text, err := json.Marshal(all)
	require.NoError(t, err)
	return string(text)
}

// postSigned sends anything to a merchant's route, and holds the response against the OpenAPI file.
func postSigned(t *testing.T, base, action string, header http.Header, body string) httpReply {
	t.Helper()
	reply := roundTrip(t, http.MethodPost, base+"/"+action, header, body)
	assert.Equal(t, "application/json", reply.header.Get("Content-Type"))
	assert.NoError(t, openAPI().route(action).checkResponse(reply.status, reply.body), reply.body)
	return reply
}

// merchantAPI makes a call that the OpenAPI file allows.
func (c *casino) merchantAPI(action string, fields object) httpReply {
	c.t.Helper()
	return c.kitWith(c.RequestSecret, action, fields)
}

func (c *casino) kitWith(secret merchant.Secret, action string, fields object) httpReply {
	c.t.Helper()
	body := jsonText(c.t, object{"action": action}, fields)
	header := c.signWith(secret, time.Now(), body)
	require.NoError(c.t, openAPI().route(action).checkRequest(header, body))
	return c.patiently(action, header, body)
}

// patiently waits out the rate limit, which a fast machine reaches.
func (c *casino) patiently(action string, header http.Header, body string) (reply httpReply) {
	c.t.Helper()
	eventually(c.t, "the rate limit lets a call through", func() bool {
		reply = postSigned(c.t, c.world.URL, action, header, body)
		return reply.status != http.StatusTooManyRequests
	})
	return reply
}

// within returns the same casino, for a subtest.
func (c *casino) within(t *testing.T) *casino { return &casino{c.Merchant, t, c.world} }

// kitOn calls one of the routes that act on a player.
func (p *player) kitOn(action string) httpReply {
	p.t.Helper()
	return p.merchantAPI(action, object{"merchant_uid": p.name})
}

func (p *player) kitLaunch(game ids.Game, fields object) httpReply {
	p.t.Helper()
	all := object{"req_id": "r1", "merchant_uid": p.name, "gameId": game}
	maps.Copy(all, fields)
	return p.merchantAPI("launch", all)
}

// awaitFeed returns a feed once it has the given number of items.
func awaitFeed[T any](c *casino, action string, items int) (feed report.Feed[T]) {
	c.t.Helper()
	eventually(c.t, action+" has caught up", func() bool {
		feed = bodyAs[report.Feed[T]](c.merchantAPI(action, nil))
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

func (c *casino) kitStatement() httpReply {
	c.t.Helper()
	from, to := daysAround()
	return c.merchantAPI("statement", object{"from": from, "to": to})
}
