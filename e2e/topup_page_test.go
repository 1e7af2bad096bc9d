package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
)

const (
	withCashier = `,"cashier_url":"` + cashierURL + `"`
	// stayHere keeps the browser from the cashier, whose address is nobody's.
	stayHere   = `window.opened = [], window.open = url => void opened.push(url), true`
	comeBack   = `dispatchEvent(new Event("focus"))`
	noDialog   = `body:not(:has(dialog[open]))`
	foundEmpty = `[data-testid="cashier"]:is([data-state="nothing"], [data-state="pending"])`
)

func playerRunsOutOfMoneyTopsUpAndPlaysOn(t *testing.T) {
	c := shared.casino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 20)
	b := newTab(browser(t), t).open(p.gameURL(game, withCashier))
	b.click("Spin")
	b.awaitText(testID("balance"), "$0.00")
	b.await(readyToBet)
	b.click("Spin")
	b.awaitScreen("insufficient_balance", "Deposit")
	b.lookAtGame("out-of-money")

	evaluate[bool](b, stayHere)
	b.tap("dialog[open] .action:not(.quiet)", 2)
	b.awaitScreen("cashier", "Waiting for your deposit")
	assert.Equal(t, []string{cashierURL}, evaluate[[]string](b, "opened"), "a double tap opens it once")
	b.click("Check now")
	b.await(foundEmpty)
	b.lookAtGame("cashier-en")
	eventually(t, "that check is over", func() bool { return p.topUps() == "done:0" })

	c.player("ann", 500)
	evaluate[bool](b, comeBack)
	b.awaitText(testID("balance"), "$5.00")
	b.await(noDialog)
	b.lookAtGame("topped-up")
	b.click("Spin")
	b.awaitText(testID("balance"), "$4.80")
	assert.Equal(t, "101:20 -201:-20 101:500 -201:-20", p.entries())
	assert.Equal(t, "credited", p.sessions(), "they never left")

	c.editTerms(object{"cashierUrl": cashierURL})
	broke := c.player("bo", 0)
	b.open(broke.gameURL("fortune_ox", `,"lang":"zh"`)).awaitScreen("cashier", "充值后即可游戏")
	b.lookAtGame("cashier-zh")
	news := b.record(`document.querySelector('[data-testid="top-up"]')?.textContent`)
	c.player("bo", 1000)
	broke.merchantAction("top_up").OK()
	b.awaitText(testID("balance"), "$10.00")
	b.await(noDialog)
	b.lookAtGame("topped-up-zh")
	assert.Contains(t, fmt.Sprint(news()), "充值已到账")
}

func sportsPageTopsUp(t *testing.T) {
	s := sportsVisit(browser(t), shared.casino(t), 0)
	b := s.open(withCashier)
	b.awaitScreen("cashier", "Deposit to play")
	s.photograph("cashier")
	b.click("Close")
	s.photograph("deposit-button")

	s.fill("20", s.match)
	b.awaitText(testID("stake-problem"), "Deposit")
	s.photograph("stake-above-balance")
	evaluate[bool](b, stayHere)
	b.tap(testID("stake-problem")+" button", 1)
	b.awaitScreen("cashier", "Waiting for your deposit")
	s.casino.player(s.name, 5000)
	evaluate[bool](b, comeBack)
	b.awaitText(testID("available"), "$50.00")
	b.await(`body:not(:has([data-screen="cashier"]))`)
	b.tap(slipButton, 1)
	b.await(placedReceipt)
}

func pageTalksOnlyToItsMerchantsFrame(t *testing.T) {
	c := shared.casino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><ol></ol><script>
			addEventListener("message", ({data}) => document.querySelector("ol").append(Object.assign(document.createElement("li"), {
				hidden: true, textContent: [data.type, data.balance ?? data.win ?? data.bet].join(" ").trim()})));
			const frame = Object.assign(document.createElement("iframe"), {src: decodeURIComponent(location.hash.slice(1)), style: "border: 0; width: 100%; height: 99vh"});
			document.body.prepend(frame);
		</script>`)
	}))
	defer site.Close()
	parent := newTab(browser(t), t)
	frameWith := func(cashier string) *tab {
		framed := parent.open(site.URL + "#" + p.gameURL(game, fmt.Sprintf(`,"cashier_url":%q`, cashier))).inFrame()
		framed.await(readyToBet)
		return framed
	}
	heard := func() []string {
		return evaluate[[]string](parent, `[...document.querySelectorAll("li")].map(e => e.textContent)`)
	}
	hears := func(message string) {
		t.Helper()
		eventually(t, "the parent hears "+message, func() bool { return slices.Contains(heard(), message) })
	}
	refresh := func() { evaluate[bool](parent, `frames[0].postMessage({type: "slotd:refresh"}, "*"), true`) }

	b := frameWith(cashierURL)
	refresh()
	b.click("Deposit")
	hears("slotd:cashier")
	assert.Equal(t, []string{"slotd:ready", "slotd:cashier"}, heard(), "this parent is not the merchant's")
	assert.Empty(t, p.topUps())

	b = frameWith(site.URL + "/cashier")
	b.click("Spin")
	b.await(readyForFree)
	hears("slotd:round_started 20")
	assert.NotContains(t, fmt.Sprint(heard()), "round_ended")
	b.finishSaga()
	hears("slotd:round_ended 220")
	c.player("ann", 500)
	refresh()
	hears("slotd:balance 1700")
	b.click("Leave")
	hears("slotd:leave")
	p.awaitCashedOut(1700)
}
