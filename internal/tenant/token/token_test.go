package token_test

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/tenant/token"
)

var (
	issuer = token.Issuer{Secret: "the secret of these tests", Lifetime: time.Hour}
	pass   = token.Claims{Player: 1<<53 + 1, Merchant: 2, MerchantUID: "Alice 🎰 ", Game: "fortune_ox", LaunchReqID: "r"}
)

func issue(t *testing.T, by token.Issuer, pass token.Claims, at time.Time) string {
	text, expires, err := by.Issue(pass, at)
	require.NoError(t, err)
	require.WithinDuration(t, at.Add(by.Lifetime), expires, time.Second)
	return text
}

func TestTokenCarriesItsPassUnderAnIDOfItsOwn(t *testing.T) {
	seen := map[string]bool{"": true}
	for range 2 {
		got, err := issuer.Check(issue(t, issuer, pass, time.Now()))
		require.NoError(t, err)
		assert.False(t, seen[got.ID])
		assert.WithinDuration(t, time.Now().Add(time.Hour), got.Expires, time.Minute)
		assert.Equal(t, issuer.Lifetime, got.Expires.Sub(got.Issued))
		seen[got.ID], got.ID, got.Issued, got.Expires = true, "", time.Time{}, time.Time{}
		assert.Equal(t, pass, got)
	}
}

func TestOnlyOurOwnLiveTokenPasses(t *testing.T) {
	sign := func(method jwt.SigningMethod, key any, jwtClaims jwt.MapClaims) string {
		text, err := jwt.NewWithClaims(method, jwtClaims).SignedString(key)
		require.NoError(t, err)
		return text
	}
	key, later, past := []byte(issuer.Secret), time.Now().Add(time.Hour).Unix(), time.Now().Add(-time.Hour-time.Second)
	good := jwt.MapClaims{"sub": "1", "exp": later}
	_, err := issuer.Check(sign(jwt.SigningMethodHS256, key, good))
	require.NoError(t, err)
	_, err = issuer.Check(issue(t, issuer, pass, past))
	assert.ErrorIs(t, err, token.ErrExpired)

	stranger := token.Issuer{Secret: "another secret", Lifetime: time.Hour}
	mine, theirs := strings.Split(issue(t, issuer, pass, time.Now()), "."), strings.Split(issue(t, issuer, token.Claims{Player: 9}, time.Now()), ".")
	for name, text := range map[string]string{
		"empty":                "",
		"not a token":          "a.b.c",
		"another key":          issue(t, stranger, pass, time.Now()),
		"another key, expired": issue(t, stranger, pass, past),
		"another's claims":     mine[0] + "." + theirs[1] + "." + mine[2],
		"no signature":         mine[0] + "." + mine[1] + ".",
		"alg none":             sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, good),
		"another algorithm":    sign(jwt.SigningMethodHS512, key, good),
		"no expiry":            sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"sub": "1"}),
		"no player":            sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"exp": later}),
		"negative player":      sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"sub": "-1", "exp": later}),
	} {
		got, err := issuer.Check(text)
		assert.ErrorIs(t, err, token.ErrInvalid, name)
		assert.Zero(t, got, name)
	}
}
