package sandbox_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadlySignedCallMovesNothing(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 1250)
	body, now := debitBody("d1", "alice"), time.Now()

	for name, header := range map[string]http.Header{
		"unsigned":                     {},
		"the other direction's secret": s.sign(s.config.RequestSecret, now, body),
		"another body":                 s.sign(s.config.WalletSecret, now, debitBody("d1", "bob")),
		"stale":                        s.sign(s.config.WalletSecret, now.Add(-6*time.Minute), body),
	} {
		assert.Equal(t, http.StatusUnauthorized, s.post("/wallet/debit", body, header).status, name)
	}
	assert.Empty(t, s.account("alice").Transfers)
}

func TestMalformedCallNamesItsFaultAndMovesNothing(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 1250)

	for _, test := range []struct{ route, body, fault string }{
		{"debit", creditBody("r", "alice", "5"), "action"},
		{"query", debitBody("r", "alice"), "action"},
		{"debit", debitBody("", "alice"), "req_id"},
		{"debit", debitBody(strings.Repeat("r", 129), "alice"), "req_id"},
		{"debit", debitBody("r", strings.Repeat("a", 65)), "merchant_uid"},
		{"debit", strings.Replace(debitBody("r", "alice"), "alice", "alice\xff", 1), "UTF-8"},
		{"debit", `{"action":`, "JSON"},
		{"credit", creditBody("r", "alice", "null"), "amount"},
		{"credit", creditBody("r", "alice", "-1"), "amount"},
		{"credit", creditBody("r", "alice", "1.5"), "amount"},
		{"credit", creditBody("r", "alice", `"5"`), "amount"},
		{"credit", creditBody("r", "alice", "9007199254740992"), "amount"},
	} {
		got := s.wallet(test.route, test.body)
		assert.Equal(t, http.StatusBadRequest, got.status, test.body)
		assert.Contains(t, got.body, test.fault)
	}
	padded := debitBody("r", "alice") + strings.Repeat(" ", 16<<10)
	assert.Equal(t, http.StatusRequestEntityTooLarge, s.wallet("debit", padded).status)
	assert.Empty(t, s.account("alice").Transfers)
}

func TestDatabaseFailureIsNeverAnAnswer(t *testing.T) {
	s := newSite(t)
	require.NoError(t, s.merchant.Close())

	assert.Equal(t, http.StatusInternalServerError, s.debit("d1", "alice").status)
	assert.Equal(t, http.StatusInternalServerError, s.query("d1", "alice").status)
}
