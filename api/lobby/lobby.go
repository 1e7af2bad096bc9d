// Package lobby is the way in: a merchant's /launch, and Centrifugo's connect proxy.
package lobby

import (
	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/throttle"
	"github.com/slotd/slotd/internal/token"
)

// Lobby is the lobby role.
type Lobby struct {
	Catalog  *catalog.Catalog
	Cashier  *cashier.Cashier
	Courier  cashier.Courier
	Tokens   token.Issuer
	Throttle *throttle.Throttle
	Log      *zap.Logger

	PublicURL, WSURL, Currency string
}

// Mount adds the lobby's routes.
func (l *Lobby) Mount(public, proxy gin.IRoutes) {
	public.POST("/launch", signed(l, "launch", l.launch))
	proxy.POST("/connect", l.connect)
}
