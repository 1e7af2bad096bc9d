// Package apitest calls slotd's HTTP routes for a test, and holds every call against the OpenAPI files.
package apitest

import (
	"fmt"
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
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Reply is a response that has been read.
type Reply struct {
	Status int
	Header http.Header
	Body   string

	t *testing.T
}

// Send makes a call, which must be answered.
func Send(t *testing.T, method, url string, header http.Header, body string) Reply {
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
	return Reply{response.StatusCode, response.Header, string(text), t}
}

// SendAction sends anything to one of a merchant's routes.
func SendAction(t *testing.T, base, action string, header http.Header, body string) Reply {
	t.Helper()
	reply := Send(t, http.MethodPost, base+"/"+action, header, body)
	assert.Equal(t, "application/json", reply.Header.Get("Content-Type"))
	assert.NoError(t, MerchantAPI().Route(action).CheckResponse(reply.Status, reply.Body), reply.Body)
	return reply
}

// Signed returns the headers of a merchant's call.
func Signed(t *testing.T, id ids.Merchant, secret merchant.Secret, at time.Time, body string) http.Header {
	header := http.Header{"X-Merchant-Id": {fmt.Sprint(id)}}
	require.NoError(t, secret.Sign(header, []byte(body), at))
	return header
}

// OK returns the body of a reply that must be a 200.
func (r Reply) OK() string {
	r.t.Helper()
	require.Equal(r.t, http.StatusOK, r.Status, r.Body)
	return r.Body
}

// Refused checks that a reply has this status, and names this cause.
func (r Reply) Refused(status int, cause string) {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, r.Body)
	assert.Contains(r.t, r.Refusal().Message, cause)
}

// Refusal decodes the error in a reply.
func (r Reply) Refusal() api.Error {
	r.t.Helper()
	var got struct {
		Error api.Error `json:"error"`
	}
	require.NoError(r.t, json.Unmarshal([]byte(r.Body), &got), r.Body)
	return got.Error
}

// BodyAs decodes a reply that must be a 200.
func BodyAs[T any](r Reply) (value T) {
	r.t.Helper()
	require.NoError(r.t, json.Unmarshal([]byte(r.OK()), &value))
	return value
}

// JSON lays objects over each other, and encodes the result.
func JSON(t *testing.T, layers ...Object) string {
	all := Object{}
	for _, fields := range layers {
		maps.Copy(all, fields)
	}
	text, err := json.Marshal(all)
	require.NoError(t, err)
	return string(text)
}
