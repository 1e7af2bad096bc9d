package merchant

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyARecentSignatureOfThisBodyPasses(t *testing.T) {
	secret, body := NewSecret(), []byte(`{"action":"launch"}`)
	signed := func(by Secret, age time.Duration) http.Header {
		header := http.Header{}
		require.NoError(t, by.Sign(header, body, time.Now().Add(-age)))
		return header
	}
	with := func(name, value string) http.Header {
		header := signed(secret, 0)
		header.Set(name, value)
		return header
	}
	for name, c := range map[string]struct {
		header http.Header
		want   error
	}{
		"recent":                {signed(secret, 4*time.Minute), nil},
		"old":                   {signed(secret, 6*time.Minute), ErrStaleSignature},
		"from the future":       {signed(secret, -6*time.Minute), ErrStaleSignature},
		"another secret":        {signed(NewSecret(), 0), ErrBadSignature},
		"another secret, old":   {signed(NewSecret(), time.Hour), ErrBadSignature},
		"another id":            {with("webhook-id", "other"), ErrBadSignature},
		"another time":          {with("webhook-timestamp", "1"), ErrBadSignature},
		"an empty signature":    {with("webhook-signature", "v1,"), ErrBadSignature},
		"a time that is a date": {with("webhook-timestamp", "2026-01-01"), ErrUnsigned},
		"no headers":            {http.Header{}, ErrUnsigned},
	} {
		assert.Equal(t, c.want, secret.Verify(c.header, body), name)
	}
	assert.Equal(t, ErrBadSignature, secret.Verify(signed(secret, 0), append(body, ' ')))
	assert.NotEqual(t, signed(secret, 0).Get("webhook-id"), signed(secret, 0).Get("webhook-id"), "a retry is a new message")
}
