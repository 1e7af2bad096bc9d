package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

const alert = `[role="alert"]`

func openOffice(t *testing.T, as officeAccount) officeTab {
	b := officeTab{newTab(browser(t), t, http.StatusBadRequest, http.StatusUnauthorized, http.StatusConflict)}
	b.resize(desktop)
	b.open(adminOrigin())
	b.logIn(as)
	b.awaitText("h1", "Overview")
	return b
}

// lookAtAll is look on screens that are tall enough for a long page, the narrowest among them.
func (b officeTab) lookAtAll(name string) {
	b.t.Helper()
	assert.Empty(b.t, b.texts(alert), name)
	for _, s := range []screen{{"phone", 320, 2200}, {"desktop", desktop.width, 1400}} {
		b.resize(s)
		b.photograph("office-" + name + "-" + s.name)
	}
	b.resize(desktop)
}

// send gives the open form a reason, sends it, and waits until it has closed. An earlier change's toast may say the same.
func (b officeTab) send(button, outcome string) {
	b.t.Helper()
	b.confirm(button, outcome)
	eventually(b.t, "the form has closed", func() bool { return evaluate[bool](b.tab, `!document.querySelector("dialog")`) })
}

func (b officeTab) isRefused(button, why string) {
	b.t.Helper()
	b.fill("reason", "Agreed at the morning meeting")
	b.click(button)
	b.awaitText(alert, why)
}

func latestResult(t *testing.T, market offer.MarketID) int64 {
	return testbed.Get[int64](t, shared.DB, `SELECT MAX(id) FROM staff_request WHERE details->'$.marketId' = ?`, market)
}

func officeOpensTradesAndResultsAMarket(t *testing.T) {
	const runner = `<img src=x onerror=alert(1)>Heron`
	c, name := shared.casino(t), uniqueName("Mill Pond Regatta")
	olga, pat := newOfficeAccount(t, "olga"), newOfficeAccount(t, "pat")
	b := openOffice(t, olga)

	b.visit("Bets accepted by", "/merchants/%d", c.ID)
	b.click("Edit sports")
	b.tick("enabled")
	b.look("sports-terms")
	b.send("Save", "The sports terms are saved.")

	b.visit("Shown to players", "/events")
	b.click("New event")
	b.fill("name", name)
	b.fill("sport", "Rowing")
	b.set("startsAt", time.Now().UTC().Add(time.Hour).Format("2006-01-02T15:04"))
	b.look("new-event")
	b.send("Add the event", "The event is added.")
	b.awaitText("main", "It has no market yet.")
	event := testbed.Get[offer.EventID](t, shared.DB, `SELECT id FROM sport_event WHERE INSTR(names, ?)`, name)

	later := time.Now().UTC().Add(2 * time.Hour)
	b.click("Move the start")
	b.set("startsAt", later.Format("2006-01-02T15:04"))
	b.send("Move it", "The start is moved.")
	b.awaitText("main", later.Format("2006-01-02 15:04:00"))

	b.click("Open a market")
	b.fill("name", "First boat home")
	b.click("Add an outcome")
	for row, outcome := range [][2]string{{runner, "1,90"}, {"Otter", "4.35"}, {"Kingfisher", "3.50"}} {
		b.fill(fmt.Sprint("outcome", row), outcome[0])
		b.fill(fmt.Sprint("odds", row), outcome[1])
	}
	b.isRefused("Open it for bets", "Odds 1: “1,90” must be a number with a point")
	b.fill("odds0", "2.05")
	b.lookAtWarning("new-market")
	b.send("Open it for bets", "The market is open.")
	market := testbed.Get[offer.MarketID](t, shared.DB, `SELECT id FROM sport_market WHERE event_id = ?`, event)
	outcome := func(place string) offer.OutcomeID {
		return testbed.Get[offer.OutcomeID](t, shared.DB, `SELECT id FROM sport_outcome WHERE market_id = ? AND feed_id = ?`, market, place)
	}
	heron, otter, kingfisher := outcome("1"), outcome("2"), outcome("3")
	prices := c.stateOf(`SELECT GROUP_CONCAT(odds ORDER BY feed_id) FROM sport_outcome WHERE market_id = ?`, market)
	assert.Equal(t, "20500,43500,35000", prices())

	b.click("Hold")
	b.send("Hold the market", "The market is held.")
	b.awaitText(".market-state", "Staff hold it")
	b.click("Price")
	b.fill(fmt.Sprint("odds", heron), "1.90")
	b.look("price")
	b.send("Offer these odds", "The odds are saved.")
	assert.Equal(t, "19000,43500,35000", prices())
	b.click("Set limit")
	b.fill("limit", "600")
	b.send("Save", "The limit is saved.")
	b.click("Free")
	b.send("Free the market", "The market is freed.")

	ann := c.player("ann", 60_000).joinBook()
	placed := ann.bet("slip", 60_000, bet.SlipLeg{Outcome: heron, Odds: 19_000})
	b.awaitText("main", "$540.00 90%")
	b.lookAtAll("event")
	b.visit(name, "/sports")
	b.lookAtAll("book")
	b.click("Edit settings")
	b.fill("liveDelaySeconds", "31")
	b.isRefused("Save", "Live delay: it must be from 1 s to 30 s")
	b.lookAtWarning("book-settings")
	b.visit(name, "/events")
	b.look("events")

	b.visit("First boat home", "/events/%d", event)
	b.click("Result")
	b.awaitText("dialog", "a second person must approve")
	b.set(fmt.Sprint("result", heron), "won")
	b.isRefused("Settle the bets", "Otter: choose its result")
	b.set(fmt.Sprint("result", otter), "won")
	b.set(fmt.Sprint("result", kingfisher), "leave")
	b.awaitText("dialog", "Pay more than one outcome in full")
	b.isRefused("Settle the bets", "Leave 1 outcome without a result, and its bets unpaid: Kingfisher: tick this")
	b.lookAtWarning("result-doubts")
	b.set(fmt.Sprint("result", kingfisher), "")
	for _, boat := range []offer.OutcomeID{heron, otter} {
		b.set(fmt.Sprint("result", boat), "dead_heat")
		b.fill(fmt.Sprint("share", boat), "0.50")
	}
	b.click("The rest lost")
	b.send("Settle the bets", "waits for a second person. The market is held.")
	b.awaitText("main", "Waiting for a second person")
	assert.Equal(t, "reserve:60000 capture:60000", ann.operations())

	b.visit("somebody else must approve it", "/requests/%d", latestResult(t, market))
	b.click("Log out")
	b.logIn(pat)
	b.awaitText("main", runner+" won in a dead heat of 0.5; Otter won in a dead heat of 0.5; Kingfisher lost")
	b.awaitText("main", "stays held until somebody frees it")
	b.awaitText("main", "$540.00 90%1$600.00$1,140.00")
	b.lookAtAll("request-for-a-result")
	b.click("Approve")
	b.send("Approve and carry out", "The request is approved")
	ann.awaitOperations("reserve:60000 capture:60000 settle:57000")

	b.visit("Approved by "+pat.Name, "/bets/%d", placed.ID)
	b.awaitText(".timeline", "By "+olga.Name+": “Agreed at the morning meeting”")
	b.visit("Odds of “"+runner+"” 2.05 → 1.90", "/log?target=event:%d", event)
	b.lookAtAll("event-log")
	assert.True(t, evaluate[bool](b.tab, `!document.querySelector("main img")`), "a name became markup")
}

func officeSettlesADisputeAndCorrectsAMarket(t *testing.T) {
	c := shared.casino(t)
	m := c.openMatch()
	ann := c.player("ann", 10_000).joinBook()
	placed := ann.bet("slip", 2000, m.on(testbed.Home))
	other := m.Match
	other.Producer = testbed.NewMatch().Producer
	operations := "reserve:2000 capture:2000"
	follows := func(more string) {
		t.Helper()
		operations += " " + more
		ann.awaitOperations(operations)
	}
	c.feed(m.Result(testbed.Away))
	follows("settle:0")

	b := openOffice(t, newOfficeAccount(t, "olga"))
	homeWon := func() {
		b.click("Result")
		b.set(fmt.Sprint("result", m.Outcomes[testbed.Home]), "won")
		b.click("The rest lost")
	}
	b.visit("From producer", "/events/%d", m.Event)
	homeWon()
	b.isRefused("Settle the bets", "Take back what the present result paid")
	b.tick("correction")
	c.feed(other.Result(testbed.Home))
	b.isRefused("Settle the bets", "look at it again")
	b.click("Close")

	b.visit("with results that disagree", "/")
	b.look("overview-of-sports")
	b.visit("Disputed markets", "/sports")
	b.look("book-with-a-dispute")
	b.visit("Its results disagree", "/events/%d?market=%d", m.Event, m.Market)
	b.lookAtAll("disputed-market")
	homeWon()
	b.awaitText("dialog", "This needs no second person")
	b.look("result")
	b.send("Settle the bets", "The result is in")
	follows("reverse:0 settle:6000")

	// The field drops seconds of zero.
	second := strings.TrimSuffix(placed.PlacedAt.UTC().Format("2006-01-02T15:04:05"), ":00")
	b.awaitText(".claims", "From olga")
	b.click("Cancel bets")
	b.set("from", second)
	b.set("until", second)
	b.look("cancel")
	b.send("Refund the bets", "The bets are cancelled")
	follows("reverse:6000 settle:2000")
	b.click("Undo a cancel")
	b.send("Undo the cancel", "The cancel is undone")
	follows("reverse:2000 settle:6000")
	b.awaitText(".claims", "Cancel undone for all bets")
	b.click("Roll back")
	b.send("Roll the result back", "The result is rolled back")
	follows("reverse:6000")

	b.visit("Result rolled back", "/events/%d/messages", m.Event)
	b.look("messages")
	b.visit("Correction pending", "/bets/%d", placed.ID)
	b.lookAtAll("corrected-bet")

	first, last := c.openMatch(), c.openMatch()
	double := ann.bet("double", 1000, first.on(testbed.Home), last.on(testbed.Away))
	c.feed(last.Settlement(2, testbed.Away, `result="1" void_factor="0.5"`))
	b.visit("$10.00 on an accumulator of 2, to return $57.00", "/bets/%d", double.ID)
	b.awaitText(".timeline", "Result: Quarry Town half won.")
	b.lookAtAll("accumulator")
}

func officeWorksALateBetAndADebt(t *testing.T) {
	awayFromMidnight(t)
	c := shared.casino(t)
	ann, bob := c.unansweredBet("ann", 2000), c.unansweredBet("bob", 500)
	b := openOffice(t, newOfficeAccount(t, "olga"))
	b.awaitText(".concerns", "bets late.")
	b.visit(fmt.Sprint("Bet ", bob.id), "/late_bets")
	b.look("late-bets")

	b.visit("This bet is late.", "%s", bob.path(""))
	assert.Contains(t, evaluate[string](b.tab, `document.querySelector("main .outside").href`), fmt.Sprint("/workflows/bet-", bob.id))
	b.click("Retry")
	b.send("Retry now", "The bet is being tried now.")
	b.awaitText(".timeline", "The provider accepted the ticket.")

	ticket := c.stateOf(`SELECT ticket_id FROM bet WHERE id = ?`, ann.id)()
	b.visit("The bet with this ticket", "/bets?q=%s", ticket)
	b.visit("The latest bets of ann", "/bets?q=%d", ann.uid())
	b.look("bet-search")
	b.visit("This bet is late.", "%s", ann.path(""))
	b.lookAtAll("late-bet")
	b.click("Resolve")
	b.awaitText("dialog", ticket)
	b.look("resolve-bet")
	b.isRefused("Book this decision", "choose what the provider has confirmed")
	b.set("outcome", "accepted")
	b.send("Book this decision", "The bet is accepted.")

	ann.winAndLoseAfterLeaving(6000)
	b.visit(fmt.Sprint("Bet ", ann.id), "/debts")
	b.look("debts")
	b.visit("This player owes $60.00", "/players/%d/bets", ann.uid())
	b.look("player-bets")
	b.visit("The player owes $60.00", "%s", ann.path(""))
	b.click("Record as collected")
	b.fill("amount", "60.01")
	b.isRefused("Record it", "Amount: it must be from $0.01 to $60.00")
	b.fill("amount", "45")
	b.send("Record it", "$45.00 is recorded as collected.")
	b.awaitText("main", "The player owes $15.00")
	b.click("Write off")
	b.look("write-off")
	b.send("Ask to write it off", "waits for a second person")

	request, approver := office.Request{ID: c.latestRequest()}, sharedOperator(t, staff.Operator)
	b.visit(fmt.Sprint("Write off $15.00 that ann owes on bet ", ann.id), "/requests/%d", request.ID)
	b.lookAtAll("request-to-write-off")
	approver.Post(requestPath(request, "/approve"), nil).OK()
	b.visit("Approved by "+approver.Name, "%s", ann.path(""))
	steps := b.texts(".timeline li")
	require.Len(t, steps, 11)
	for i, says := range []string{
		"Harbour Lights was priced at 3.00", "its stake of $20.00 was reserved", "The ticket was first sent", "its stake was captured.By olga",
		"Result: Harbour Lights won", "$60.00 was paid", "Result: Harbour Lights lost", "the wallet gave $0.00, and $60.00 became a debt",
		"settled as lost", "$45.00 of the debt was recorded as collected", "$15.00 of the debt was written off",
	} {
		assert.Contains(t, steps[i], says)
	}
	b.click("operation 3")
	assert.Contains(t, evaluate[string](b.tab, `document.activeElement.matches("li") ? document.activeElement.textContent : ""`), "$60.00 was paid")
	b.lookAtAll("bet")

	b.visit("Debt $15.00 → $0.00", "/log?target=bet:%d", ann.id)
	b.visit("Sports return", "/players/%d/statement", ann.uid())
	eventually(t, "the statement has the write-off", func() bool {
		return testbed.Get[bool](t, shared.DB, `SELECT COUNT(*) > 0 FROM figure_day WHERE merchant_id = ? AND field = 'sportsDebtsWrittenOff'`, c.ID)
	})
	b.visit("$60.00$0.00$45.00$15.00$0.00", "/merchants/%d/statement?from=%[2]s&to=%[2]s", c.ID, time.Now().UTC().Format(time.DateOnly))
	b.lookAtAll("sports-statement")
}
