package lobby_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func (c casino) token() string {
	return apitest.BodyAs[map[string]string](c.launch(c.launchBody(`"merchant_uid":"ann"`)))["token"]
}

func (c casino) sessions() int {
	return testbed.Get[int](c.t, c.DB, `SELECT COUNT(*) FROM session JOIN player USING (uid) WHERE player.merchant_id = ?`, c.ID)
}

func connectBody(token string) string {
	return fmt.Sprintf(`{"client":"x","data":{"token":%q}}`, token)
}

// connect calls as Centrifugo does, and returns how that is told to close the connection, if it is.
func (c casino) connect(token string) protocol.Disconnect {
	reply := apitest.Send(c.t, http.MethodPost, c.ProxyURL+"/internal/cf/connect", http.Header{"X-Proxy-Secret": {c.Settings.ProxySecret}}, connectBody(token))
	return apitest.BodyAs[struct {
		Disconnect protocol.Disconnect `json:"disconnect"`
	}](reply).Disconnect
}

func TestBadTokenIsDeniedAndOpensNoSession(t *testing.T) {
	c := newCasino(t)
	genuine := jwt.MapClaims{}
	_, _, err := jwt.NewParser().ParseUnverified(c.token(), genuine)
	require.NoError(t, err)
	secret := []byte(c.Settings.TokenSecret)
	sign := func(method jwt.SigningMethod, key any, changes jwt.MapClaims) string {
		claims := maps.Clone(genuine)
		maps.Copy(claims, changes)
		token, err := jwt.NewWithClaims(method, claims).SignedString(key)
		require.NoError(t, err)
		return token
	}
	const stranger = "token names no player or game here"

	for token, cause := range map[string]string{
		"":     "connect data has no token",
		"junk": "token invalid",
		sign(jwt.SigningMethodHS256, []byte("not the platform's key"), nil):               "token invalid",
		sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil):                "token invalid",
		sign(jwt.SigningMethodHS256, secret, jwt.MapClaims{"exp": nil}):                   "token invalid",
		sign(jwt.SigningMethodHS256, secret, jwt.MapClaims{"exp": time.Now().Unix() - 1}): "token expired",
		// What a token from before a database restore can look like.
		sign(jwt.SigningMethodHS256, secret, jwt.MapClaims{"merchant_uid": "bob"}):  stranger,
		sign(jwt.SigningMethodHS256, secret, jwt.MapClaims{"merchantId": c.ID + 1}): stranger,
		sign(jwt.SigningMethodHS256, secret, jwt.MapClaims{"sub": "999999999"}):     stranger,
	} {
		assert.Equal(t, protocol.Denied(cause), c.connect(token))
	}
	assert.Zero(t, c.sessions())

	c.connect(sign(jwt.SigningMethodHS256, secret, nil))
	assert.Equal(t, 1, c.sessions(), "so the changes above were what was refused")
}

func TestProxyCallWithoutTheSecretIsRefused(t *testing.T) {
	c := newCasino(t)
	body := connectBody(c.token())
	for _, path := range []string{"/internal/cf/connect", "/internal/cf/publish"} {
		for _, header := range []http.Header{{}, {"X-Proxy-Secret": {"wrong"}}} {
			apitest.Send(t, http.MethodPost, c.ProxyURL+path, header, body).Refused(http.StatusForbidden, "X-Proxy-Secret")
		}
		right := http.Header{"X-Proxy-Secret": {c.Settings.ProxySecret}}
		apitest.Send(t, http.MethodPost, c.PublicURL+path, right, body).Refused(http.StatusNotFound, "no such route")
	}
	assert.Zero(t, c.sessions())
}
