package lobby_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/api/lobby"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/web"
)

// bareLobby has the real routes, but allows no merchant's call.
func bareLobby(games *catalog.Catalog) *gin.Engine {
	public := api.NewRouter(zap.NewNop())
	none := throttle.New[ids.Merchant](0)
	l := lobby.Lobby{Catalog: games, KitThrottle: none, LaunchThrottle: none, Site: web.Embedded(), Log: zap.NewNop()}
	l.Mount(public, gin.New())
	return public
}

// The real servers cannot be made to give these answers on cue.
func TestOpenAPIDescribesTheRetryableErrors(t *testing.T) {
	c := newCasino(t)
	for status, games := range map[int]*catalog.Catalog{
		http.StatusTooManyRequests:     catalog.New(c.DB, testbed.SecretsKey),
		http.StatusServiceUnavailable:  catalog.New(c.DB, "not the key that sealed the secrets"),
		http.StatusInternalServerError: nil,
	} {
		server := httptest.NewServer(bareLobby(games))
		t.Cleanup(server.Close)
		for _, action := range apitest.MerchantAPI().Actions() {
			body := apitest.JSON(t, object{"action": action})
			assert.Equal(t, status, apitest.SendAction(t, server.URL, action, c.signWith(c.RequestSecret, time.Now(), body), body).Status, action)
		}
	}
}
