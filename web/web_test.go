package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/web"
)

func get(handler http.HandlerFunc, path, encoding string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodGet, path, http.NoBody), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", encoding)
	handler(answer, request)
	return answer
}

func TestBinaryWithoutPagesSaysHowToGetThem(t *testing.T) {
	answer := get(web.New(fstest.MapFS{}).Page(web.Game, ""), "/play/x", "")
	assert.Equal(t, http.StatusServiceUnavailable, answer.Code)
	assert.Contains(t, answer.Body.String(), "make build")
}

func TestPagesHaveAStrictPolicyThatAllowsFramingAndAssetsAreCompressed(t *testing.T) {
	site := web.New(fstest.MapFS{"game.html": {Data: []byte("page")}, "assets/a.js": {Data: []byte("code")}})
	page := get(site.Page(web.Game, "connect-src 'self'"), "/play/x", "")
	assert.Equal(t, "page", page.Body.String())
	policy := page.Header().Get("Content-Security-Policy")
	assert.Regexp(t, `^default-src 'none'; script-src 'self';.*connect-src 'self'$`, policy)
	assert.NotRegexp(t, `unsafe|frame-ancestors`, policy)

	unpacker, err := gzip.NewReader(get(site.Assets, "/assets/a.js", "gzip, br").Body)
	require.NoError(t, err)
	code, err := io.ReadAll(unpacker)
	require.NoError(t, err)
	assert.Equal(t, "code", string(code))
	assert.Equal(t, http.StatusNotFound, get(site.Assets, "/assets/../game.html", "").Code)
}
