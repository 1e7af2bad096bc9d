// Package lobby is the way in: the merchants' routes, the game page with what it
// reads over HTTP, and Centrifugo's connect proxy.
package lobby

import (
	"net/http"
	"net/url"
	"time"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/waitroom"
	"github.com/slotd/slotd/web"
)

// Lobby is the lobby role.
type Lobby struct {
	Catalog *catalog.Catalog
	Cashier *cashier.Cashier
	// Courier starts the workflows of deposits, and Dispatcher those of cash-outs.
	Courier    cashier.TransferStarter
	Dispatcher cashier.CashoutStarter
	Reports    report.Reports
	History    history.History
	Seeds      seeds.Seeds
	Restorer   restore.Restorer
	Eraser     erasure.Eraser
	all.Features
	Tokens   token.Issuer
	Throttle *throttle.Throttle[ids.Player]
	// KitThrottle limits each merchant's calls, launches apart.
	KitThrottle *throttle.Throttle[ids.Merchant]
	// LaunchThrottle, if set, limits each merchant's launches.
	LaunchThrottle *throttle.Throttle[ids.Merchant]
	// ReplayThrottle is apart from Throttle, or those who watch a round could keep its player from connecting.
	ReplayThrottle *throttle.Throttle[ids.Round]
	Room           *waitroom.Room
	Site           *web.Site
	Log            *zap.Logger
	Demos          *demoplay.Demos
	// DemoThrottle limits all that demos ask, together. DemoStartThrottle limits each merchant's new ones.
	DemoThrottle      *throttle.Throttle[struct{}]
	DemoStartThrottle *throttle.Throttle[ids.Merchant]
	// FeedSecrets sign the odds feed. Without one there is none.
	FeedSecrets merchant.Secrets

	Channels         protocol.Channels
	PublicURL, WSURL string
	RoundTimeout     time.Duration

	actions         chan struct{} // Holds one for each that is being served.
	demoConnections chan struct{} // Likewise.
	authenticator   *authenticator
}

// Mount adds the lobby's routes.
func (l *Lobby) Mount(public, proxy gin.IRoutes) {
	l.actions = make(chan struct{}, actionsAtOnce)
	l.demoConnections = make(chan struct{}, demosAtOnce)
	l.authenticator = &authenticator{catalog: l.Catalog, lookups: throttle.New[ids.Merchant](lookupsPerSecond)}
	public.POST("/launch", signed(l, "launch", l.limitLaunches, l.launch))
	l.mountMerchantAPI(public)
	l.mountThumbnails(public)
	l.mountCompetitions(public)
	l.mountLuckyDraw(public)
	l.mountPrizes(public)
	l.mountTopUps(public)
	l.mountInvoices(public)
	l.mountFreeRounds(public)
	l.mountSeeds(public)
	l.mountSports(public)

	public.GET("/play/:game", gin.WrapF(l.Site.Page(web.Game, "connect-src 'self' "+origin(l.WSURL))))
	public.GET("/assets/:file", gin.WrapF(l.Site.Assets))
	public.POST("/demo", respond(l, l.demo))
	public.GET("/rules", forPlayer(l, l.rules))
	public.GET("/history", forPlayer(l, l.rounds))
	public.GET("/statement", forPlayer(l, l.playerStatement))
	public.GET("/replay", forPlayer(l, l.replay))
	public.POST("/leave", forConnection(l, l.leave))
	public.GET("/shared_replay", respond(l, l.sharedReplay))

	proxy.POST("/connect", l.connect)
}

func origin(rawURL string) string {
	u, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// respond sends a function's result as JSON.
func respond[Out any](l *Lobby, serve func(*http.Request) (Out, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		if out, err := serve(c.Request); err != nil {
			api.FailWith(c, l.Log, err)
		} else {
			api.Reply(c, http.StatusOK, out)
		}
	}
}
