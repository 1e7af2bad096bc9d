// Package admin is the back office: its page, its API, and the metrics of the whole platform.
package admin

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/buildinfo"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/office/sso"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/web"
)

// Admin is the admin role.
type Admin struct {
	Catalog  *catalog.Catalog
	Cashier  *cashier.Cashier
	Breaker  *breaker.Breaker
	Presence *presence.Watch
	Water    *water.Levels
	Office   *office.Office
	Reports  report.Reports
	History  history.History
	Eraser   erasure.Eraser
	all.Features
	Roster staff.Roster
	Tokens token.Issuer
	Site   *web.Site
	Log    *zap.Logger

	// SSO is nil without single sign-on.
	SSO            *sso.Provider
	SignOnThrottle *throttle.Throttle[string]

	// URL is where staff reach the back office, and PublicURL where players reach the games.
	URL, PublicURL   string
	AllowHTTPWallets bool
	FirstCurrency    string
	Version          buildinfo.Info
	// WorkflowURL returns a workflow's page in the Temporal UI, or "".
	WorkflowURL func(id string) string
}

// Route is one of the API's, under /api, with the least role that may use it.
type Route struct {
	Method, Path string
	Role         staff.Role
	serve        handler
}

// Routes returns all but those under /login, which alone need no role.
func (a *Admin) Routes() []Route {
	return slices.Concat(a.coreRoutes(), a.factorRoutes(), a.currencyRoutes(),
		a.tournamentRoutes(), a.boardRoutes(), a.luckyDrawRoutes(), a.freeRoundRoutes(), a.sportsRoutes(), a.invoiceRoutes())
}

const get, post, patch = http.MethodGet, http.MethodPost, http.MethodPatch

func (a *Admin) coreRoutes() []Route {
	return []Route{
		{get, "/me", staff.Viewer, noBody(a.me)},
		{post, "/logout", staff.Viewer, noBody(a.logOut)},
		{post, "/password", staff.Viewer, withBody(a.changePassword)},
		{get, "/version", staff.Viewer, noBody(a.version)},
		{get, "/overview", staff.Viewer, noBody(a.overview)},
		{get, "/log", staff.Viewer, noBody(a.auditLog)},
		{get, "/log/choices", staff.Viewer, noBody(a.logChoices)},

		{get, "/games", staff.Viewer, noBody(a.games)},
		{patch, "/games/:game", staff.Admin, withBody(a.editGame)},
		{post, "/games/:game/stop", staff.Operator, withBody(a.setStopped(true))},
		{post, "/games/:game/resume", staff.Operator, withBody(a.setStopped(false))},
		{get, "/games/:game/settings/:merchant", staff.Viewer, noBody(a.settings)},
		{patch, "/games/:game/settings/:merchant", staff.Operator, withBody(a.configure)},
		{post, "/games/:game/settings/:merchant/reset", staff.Operator, withBody(a.shareDefaults)},
		{get, "/games/:game/play/:merchant", staff.Viewer, noBody(a.play)},
		{post, "/math", staff.Operator, withUploadTime(withBodyUpTo(maxUploadBytes, a.upload))},

		{get, "/requests", staff.Viewer, noBody(a.requests)},
		{get, "/requests/:id", staff.Viewer, noBody(a.request)},
		{get, "/requests/:id/report", staff.Viewer, a.parSheet},
		{post, "/requests/:id/approve", staff.Operator, withBody(a.approve)},
		{post, "/requests/:id/reject", staff.Operator, withBody(a.reject)},

		{get, "/players", staff.Viewer, noBody(a.search)},
		{get, "/players/:id", staff.Viewer, noBody(a.account)},
		{get, "/players/:id/sessions", staff.Viewer, noBody(ofPlayer(a, a.Office.Sessions))},
		{get, "/players/:id/statement", staff.Viewer, noBody(ofPlayer(a, a.History.Statement))},
		{get, "/players/:id/rounds", staff.Viewer, noBody(ofPlayer(a, a.History.Rounds))},
		{post, "/players/:id/freeze", staff.Operator, withBody(a.setFreeze(true))},
		{post, "/players/:id/unfreeze", staff.Operator, withBody(a.setFreeze(false))},
		{post, "/players/:id/kick", staff.Operator, withBody(a.kick)},
		{post, "/players/:id/adjustments", staff.Operator, withBody(a.adjust)},
		{get, "/players/:id/erasure", staff.Viewer, noBody(a.erasure)},
		{post, "/players/:id/erase", staff.Admin, withBody(a.erase)},
		{get, "/rounds/:id", staff.Viewer, noBody(a.round)},

		{get, "/transfers", staff.Viewer, noBody(a.stuckTransfers)},
		{get, "/transfers/:id", staff.Viewer, noBody(a.transfer)},
		{post, "/transfers/:id/retry", staff.Operator, withBody(a.retry)},
		{post, "/transfers/:id/resolve", staff.Operator, withBody(a.resolve)},
		{post, "/transfers/:id/settle_dispute", staff.Operator, withBody(a.settleDispute)},

		{get, "/merchants", staff.Viewer, noBody(a.merchants)},
		{post, "/merchants", staff.Admin, withBody(a.addMerchant)},
		{patch, "/merchants/:id", staff.Admin, withBody(a.editMerchant)},
		{post, "/merchants/:id/rotate", staff.Admin, withBody(a.rotate)},
		{post, "/merchants/:id/move_calls", staff.Operator, withBody(a.moveCalls)},
		{get, "/merchants/:id/statement", staff.Viewer, noBody(a.statement)},
		{get, "/merchants/:id/statement.csv", staff.Viewer, a.statementCSV},

		{get, "/staff", staff.Admin, noBody(a.members)},
		{post, "/staff", staff.Admin, withBody(a.addMember)},
		{patch, "/staff/:name", staff.Admin, withBody(a.editMember)},
		{post, "/staff/:name/reset", staff.Admin, withBody(a.resetPassword)},
	}
}

// Mount adds the page and the API.
func (a *Admin) Mount(router *gin.Engine) {
	router.GET("/", gin.WrapF(a.Site.Page(web.Office, "img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'")))
	router.GET("/assets/:file", gin.WrapF(a.Site.Assets))
	routes := router.Group("/api", sameOrigin)
	routes.GET("/login", a.handle(noBody(a.waysIn)))
	routes.POST("/login", a.handle(withBody(a.logIn)))
	routes.POST("/login/sso/begin", a.handle(a.signOnStep(noBody(a.beginSignOn))))
	routes.POST("/login/sso/finish", a.handle(a.signOnStep(withBody(a.finishSignOn))))
	for _, r := range a.Routes() {
		routes.Handle(r.Method, r.Path, a.handle(a.guard(r.Role, r.serve)))
	}
}
