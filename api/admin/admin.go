// Package admin is the back office: its page, its API, and the metrics of the whole platform.
package admin

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/web"
)

// Admin is the admin role.
type Admin struct {
	Catalog     *catalog.Catalog
	Cashier     *cashier.Cashier
	Water       *water.Levels
	Office      *office.Office
	Reports     report.Reports
	History     history.History
	Tournaments *tournament.Tournaments
	Boards      *board.Boards
	Campaigns   *luckydraw.Campaigns
	Roster      staff.Roster
	Tokens      token.Issuer
	Site        *web.Site
	Log         *zap.Logger

	// URL is where staff reach the back office, and PublicURL where players reach the games.
	URL, PublicURL   string
	AllowHTTPWallets bool
	// WorkflowURL returns a workflow's page in the Temporal UI, or "".
	WorkflowURL func(id string) string
}

// Route is one of the API's, under /api, with the least role that may use it.
type Route struct {
	Method, Path string
	Role         staff.Role
	serve        handler
}

// Routes returns all but /login, which alone needs no role.
func (a *Admin) Routes() []Route {
	const get, post, patch = http.MethodGet, http.MethodPost, http.MethodPatch
	return []Route{
		{get, "/me", staff.Viewer, read(a.me)},
		{post, "/logout", staff.Viewer, read(a.logOut)},
		{post, "/password", staff.Viewer, take(a.changePassword)},
		{get, "/overview", staff.Viewer, read(a.overview)},
		{get, "/log", staff.Viewer, read(a.auditLog)},

		{get, "/games", staff.Viewer, read(a.games)},
		{patch, "/games/:game", staff.Admin, take(a.editGame)},
		{get, "/games/:game/settings/:merchant", staff.Viewer, read(a.settings)},
		{patch, "/games/:game/settings/:merchant", staff.Operator, take(a.configure)},
		{post, "/games/:game/settings/:merchant/reset", staff.Operator, take(a.shareDefaults)},
		{get, "/games/:game/play/:merchant", staff.Viewer, read(a.play)},
		{post, "/math", staff.Operator, withUploadTime(takeUpTo(maxUploadBytes, a.upload))},

		{get, "/requests", staff.Viewer, read(a.requests)},
		{get, "/requests/:id", staff.Viewer, read(a.request)},
		{get, "/requests/:id/report", staff.Viewer, a.parSheet},
		{post, "/requests/:id/approve", staff.Operator, take(a.approve)},
		{post, "/requests/:id/reject", staff.Operator, take(a.reject)},

		{get, "/players", staff.Viewer, read(a.search)},
		{get, "/players/:id", staff.Viewer, read(a.account)},
		{get, "/players/:id/sessions", staff.Viewer, read(ofPlayer(a, a.Office.Sessions))},
		{get, "/players/:id/statement", staff.Viewer, read(ofPlayer(a, a.History.Statement))},
		{get, "/players/:id/rounds", staff.Viewer, read(ofPlayer(a, a.History.Rounds))},
		{get, "/players/:id/draws", staff.Viewer, read(ofPlayer(a, a.Campaigns.Ledger))},
		{post, "/players/:id/freeze", staff.Operator, take(a.setFreeze(true))},
		{post, "/players/:id/unfreeze", staff.Operator, take(a.setFreeze(false))},
		{post, "/players/:id/kick", staff.Operator, take(a.kick)},
		{post, "/players/:id/adjustments", staff.Operator, take(a.adjust)},
		{get, "/rounds/:id", staff.Viewer, read(a.round)},

		{get, "/transfers", staff.Viewer, read(a.stuckTransfers)},
		{get, "/transfers/:id", staff.Viewer, read(a.transfer)},
		{post, "/transfers/:id/retry", staff.Operator, take(a.retry)},
		{post, "/transfers/:id/resolve", staff.Operator, take(a.resolve)},
		{post, "/transfers/:id/settle_dispute", staff.Operator, take(a.settleDispute)},

		{get, "/merchants", staff.Viewer, read(a.merchants)},
		{post, "/merchants", staff.Admin, take(a.addMerchant)},
		{patch, "/merchants/:id", staff.Admin, take(a.editMerchant)},
		{post, "/merchants/:id/rotate", staff.Admin, take(a.rotate)},
		{post, "/merchants/:id/move_calls", staff.Operator, take(a.moveCalls)},
		{get, "/merchants/:id/statement", staff.Viewer, read(a.statement)},
		{get, "/merchants/:id/statement.csv", staff.Viewer, a.statementCSV},

		{get, "/tournaments", staff.Viewer, read(a.tournaments)},
		{post, "/tournaments", staff.Operator, take(a.createTournament)},
		{get, "/tournaments/:id", staff.Viewer, read(a.tournament)},
		{post, "/tournaments/:id/settle", staff.Operator, take(a.settleTournament)},
		{post, "/tournaments/:id/cancel", staff.Operator, take(a.cancelTournament)},

		{get, "/merchants/:id/boards", staff.Viewer, read(a.boards)},
		{post, "/merchants/:id/boards", staff.Operator, take(a.configureBoards)},
		{post, "/attempts/:id/withdraw", staff.Operator, take(a.withdrawResult)},
		{post, "/attempts/:id/annotate", staff.Operator, take(a.annotateResult)},

		{get, "/campaigns", staff.Viewer, read(a.campaigns)},
		{post, "/campaigns", staff.Operator, takeUpTo(maxPlanBytes, a.saveCampaign)},
		{get, "/campaigns/:id", staff.Viewer, read(a.campaign)},
		{post, "/campaigns/:id/status", staff.Operator, take(a.setCampaignStatus)},
		{get, "/campaigns/:id/awards", staff.Viewer, read(a.awards)},
		{get, "/awards", staff.Viewer, read(a.stuckAwards)},
		{post, "/awards/:id/retry", staff.Operator, take(a.retryAward)},
		{post, "/awards/:id/resolve", staff.Operator, take(a.resolveAward)},

		{get, "/staff", staff.Admin, read(a.members)},
		{post, "/staff", staff.Admin, take(a.addMember)},
		{patch, "/staff/:name", staff.Admin, take(a.editMember)},
		{post, "/staff/:name/reset", staff.Admin, take(a.resetPassword)},
	}
}

// Mount adds the page and the API.
func (a *Admin) Mount(router *gin.Engine) {
	router.GET("/", gin.WrapF(a.Site.Page(web.Office, "connect-src 'self'; frame-ancestors 'none'")))
	router.GET("/assets/:file", gin.WrapF(a.Site.Assets))
	routes := router.Group("/api", sameOrigin)
	routes.POST("/login", a.handle(take(a.logIn)))
	for _, r := range a.Routes() {
		routes.Handle(r.Method, r.Path, a.handle(a.guard(r.Role, r.serve)))
	}
}
