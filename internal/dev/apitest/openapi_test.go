package apitest

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOpenAPICheckRefusesWhatIsNotDocumented(t *testing.T) {
	kick := MerchantAPI().Route("kick")
	require.NoError(t, kick.CheckResponse(http.StatusOK, `{"kicked":true}`))
	assert.ErrorContains(t, kick.CheckResponse(http.StatusOK, `{"kicked":true,"balance":5}`), "balance")
	assert.ErrorContains(t, kick.CheckResponse(http.StatusOK, `{}`), "kicked")
	assert.ErrorContains(t, kick.CheckResponse(http.StatusConflict, `{}`), "not documented")
	assert.ErrorContains(t, kick.CheckResponse(http.StatusNotFound, `{"error":{"code":"gone","message":"","retryable":false}}`), "not_found")
}

func TestOpenAPICheckOfPagesRefusesWhatIsNotDocumented(t *testing.T) {
	const refusal = `{"error":{"code":"not_found","message":"","retryable":false}}`
	for _, test := range []struct {
		method, target, sent string
		status               int
		answer, fault        string
	}{
		{http.MethodPost, "/api/players/7/kick", `{"reason":"r"}`, http.StatusOK, `{"kicked":true}`, ""},
		{http.MethodPost, "/api/players/7/kick", `{"reason":"r"}`, http.StatusOK, `{"kicked":true,"balance":5}`, "balance"},
		{http.MethodPost, "/api/players/7/kick", `{"reason":"r"}`, http.StatusOK, `{}`, "kicked"},
		{http.MethodPost, "/api/players/7/kick", `{}`, http.StatusOK, `{"kicked":true}`, "reason"},
		{http.MethodPost, "/api/players/ann/kick", `{"reason":"r"}`, http.StatusOK, `{"kicked":true}`, "parameter id"},
		{http.MethodPost, "/api/players/ann/kick", `{}`, http.StatusNotFound, refusal, ""},
		{http.MethodPost, "/api/players/ann/kick", `{}`, http.StatusNotFound, `{}`, "error"},
		{http.MethodGet, "/history?before=3", "", http.StatusOK, `{"items":[]}`, ""},
		{http.MethodGet, "/history?after=3", "", http.StatusOK, `{"items":[]}`, "parameter after"},
		{http.MethodGet, "/history", "", http.StatusAccepted, refusal, "not documented"},
		{http.MethodGet, "/replay", "", http.StatusOK, `{}`, "parameter roundId"},
		{http.MethodPost, "/draw", `{"campaignId":1,"reqId":"a"}`, http.StatusOK, `{"extra":1}`, "extra"},
	} {
		response := &http.Response{StatusCode: test.status, Header: http.Header{"Content-Type": {"application/json"}}}
		x := exchange{httptest.NewRequest(test.method, test.target, nil), test.sent, response, test.answer}
		o, inPath, found := x.operation()
		require.True(t, found, test.target)
		if err := o.checkExchange(x, inPath); test.fault == "" {
			assert.NoError(t, err, test.target)
		} else {
			assert.ErrorContains(t, err, test.fault, test.target)
		}
	}
}
