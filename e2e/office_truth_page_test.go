package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
)

// busyOffice is one member's tab, while a colleague and the players change things behind it.
type busyOffice struct {
	officeTab
	*casino
	member    officeAccount
	colleague operator
}

func officeShowsHowThingsStand(t *testing.T) {
	awayFromMidnight(t)
	member := newOfficeAccount(t, "olga")
	b := openOffice(t, member)
	// The merchant is newer than the page.
	o := busyOffice{b, shared.casino(t), member, sharedOperator(t, staff.Operator)}
	o.findsAndRetriesTransfer(t)
	o.stopsGame(t)
	o.approvesNewGame(t)
	o.settlesLargeTournament()
	o.worksByKeyboardOnAPhone(t)
	o.staysCurrent(t)
}

func (o busyOffice) findsAndRetriesTransfer(t *testing.T) {
	p := o.player(strings.Repeat("W", 64), 1250)
	p.join("fortune_ox")
	o.SetFault(cluster.Say("{}"))
	p.merchantAction("kick").OK()
	id := p.awaitStuck("cashout").transfer
	o.SetFault(nil)

	o.visit("Newest players", "/players")
	o.fill("q", id[:8])
	o.click("Search")
	o.awaitText("main", "Transfer "+id[:8])
	o.awaitText("main", o.Name)

	o.visit(id[:8], "/transfers")
	row := fmt.Sprintf(`tr:has(a[title=%q])`, id)
	for _, s := range []screen{small, sideways, {"1000", 1000, 700}, desktop} {
		o.resize(s)
		assert.True(t, evaluate[bool](o.tab, `[...document.querySelectorAll(%q)].map(e => e.getBoundingClientRect().right < innerWidth).join() === "true,true"`,
			row+" button"), "the actions are in view at %s", s.name)
		o.photograph("office-long-uid-" + s.name)
	}
	assert.True(t, evaluate[bool](o.tab, `(e => e.scrollWidth === e.clientWidth)(document.querySelector(".table"))`), "the table fits a desktop")
	o.clickIn(row, "Retry")
	o.confirm("Retry now", "is being tried now")
	p.awaitCashedOut(1250)
}

func (o busyOffice) stopsGame(t *testing.T) {
	game := o.game(testbed.Blank)
	own, row := fmt.Sprintf("/games/%s/settings/%d", game, o.ID), fmt.Sprintf(`tr:has(a[href="#/games/%s/0"])`, game)
	o.colleague.Patch(own, object{"target": 9650}).OK()
	o.colleague.Patch(fmt.Sprintf("/games/%s/settings/0", game), object{"maintenance": true}).OK()
	o.visit(string(game), "/games")
	o.awaitText(row, "Open: "+o.Name)
	o.look("games-partly-open")
	o.clickIn(row, "Stop")
	o.confirm("Stop the game", "is stopped for everyone")
	o.awaitText(row+" .badge", "Stopped for everyone")

	o.visit("This game is stopped for everyone", "/games/%s/%d", game, o.ID)
	o.fill("thresholdBets", "777")
	o.colleague.Patch(own, object{"target": 9600}).OK()
	evaluate[bool](o.tab, `document.dispatchEvent(new Event("visibilitychange"))`)
	o.awaitText(".changed", "Target 96.5% → 96.0%")
	o.look("game-stopped")
	o.confirm("Save settings", "in force from the next spin")
	assert.Equal(t, "9600 777 0", o.stateOf(`SELECT CONCAT_WS(' ', target_rtp, threshold_bets, maintenance) FROM game_config WHERE game_id = ? AND merchant_id > 0`, game)())
}

func (o busyOffice) approvesNewGame(t *testing.T) {
	game := ids.Game(uniqueName("upload"))
	request := apitest.BodyAs[office.Request](o.colleague.Post("/math", mathUpload(t, game)))
	o.visit("Approving lists it for every merchant", "%s", requestPath(request, ""))
	o.click("Approve")
	o.tick("delisted")
	o.look("new-game")
	o.confirm("Approve and carry out", "The request is approved")
	assert.Equal(t, "0", o.stateOf(`SELECT listed FROM game WHERE id = ?`, game)())

	o.visit("Audit log", "/log")
	o.set("by", o.member.Name)
	o.set("action", "game.math_changed")
	o.click("Filter")
	eventually(t, "one line is left", func() bool { return len(o.texts("tbody tr")) == 1 })
	o.awaitText("tbody", o.colleague.Name+"approved by "+o.member.Name)
	o.look("log-filtered")
}

func (o busyOffice) settlesLargeTournament() {
	plan := o.tournamentRequest("Grand cup")
	plan["prizes"] = []object{{"places": 1, "amount": aboveApprovalLimit}}
	admin := sharedOperator(o.t, staff.Admin)
	admin.Post(requestPath(apitest.BodyAs[office.Request](o.colleague.Post("/tournaments", plan)), "/approve"), nil).OK()
	id := o.stateOf(`SELECT id FROM tournament WHERE merchant_id = ?`, o.ID)()

	o.visit("Live ranking", "/tournaments/%s", id)
	o.click("Settle now")
	o.confirm("Ask for approval", "waits for a second person")
	o.awaitText(`[aria-label="Waiting for a second person"]`, "Settle the tournament “Grand cup” now")
	o.look("tournament-asked-to-settle")
	request := o.stateOf(`SELECT id FROM staff_request WHERE merchant_id = ? AND status = 'waiting'`, o.ID)()
	o.visit("Who would win now", "/requests/%s", request)
	o.look("request-to-settle")
	admin.Post("/requests/"+request+"/approve", nil).OK()
}

func (o busyOffice) worksByKeyboardOnAPhone(t *testing.T) {
	o.resize(small)
	defer o.resize(desktop)
	assert.Less(t, evaluate[float64](o.tab, `document.querySelector(".sidebar").offsetHeight`), 64.0, "the navigation takes one row")
	evaluate[bool](o.tab, `document.querySelector(".menu").focus(), true`)
	o.do(chromedp.KeyEvent(kb.Enter))
	o.await(`.menu[aria-expanded="true"]`)
	o.photograph("office-menu-320")
	o.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	o.awaitText("h1", "Games")
	o.await(`.menu[aria-expanded="false"]`)
	o.await("main:focus")
}

func (o busyOffice) staysCurrent(t *testing.T) {
	p := o.launched("ann")
	statement := fmt.Sprintf("/merchants/%d/statement", o.ID)
	o.visit("Read at", "%s", statement)
	// The first press adds the days to the address, and the second changes nothing in it.
	for i, total := range []string{"+$1.00", "+$3.00"} {
		o.colleague.Post(p.adminPath("/adjustments"), giftOf(100*(i+1))).OK()
		eventually(t, "the gift is counted", func() bool {
			from, to := daysAround()
			return strings.Contains(o.colleague.Get(statement+"?from="+from+"&to="+to).OK(), fmt.Sprintf(`"adjustments":%d00`, 2*i+1))
		})
		o.click("Show")
		o.awaitText("main", total)
	}

	cy := o.player("cy", 1000)
	cy.token("fortune_ox")
	o.visit("has not entered a game yet", "%s", cy.adminPath(""))
	cy.join("fortune_ox")
	o.exec(`UPDATE staff SET role = 'viewer' WHERE name = ?`, o.member.Name)
	o.awaitText("main", "Playing")
	o.awaitText(".member", "viewer")
	assert.Empty(t, o.texts("main button"))
}
