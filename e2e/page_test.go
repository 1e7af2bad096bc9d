package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
)

const (
	readyToBet    = `.spin[data-turn="bet"]`
	readyForFree  = `.spin[data-turn="free_spin"]`
	sagaLastGrid  = "B B B C C"
	sagaOneRound  = "101:1000 -201:-20 201:20 201:120 201:40 201:40"
	sagaEndsAt    = "$12.00"
	sagaRoundWins = "$2.20"
)

// gameURL launches the player with any further fields.
func (p *player) gameURL(game ids.Game, fields string) string {
	p.t.Helper()
	status, answer := p.launch(fmt.Sprintf(`{"action":"launch","req_id":"r","gameId":%q,"merchant_uid":%q%s}`, game, p.name, fields))
	require.Equal(p.t, http.StatusOK, status, answer)
	var launched map[string]string
	require.NoError(p.t, json.Unmarshal([]byte(answer), &launched))
	return launched["gameUrl"]
}

func (b *tab) open(url string) *tab {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	return b
}

// goBack returns to the page that was left. That is a reload which takes as long as the test likes.
func (b *tab) goBack() *tab {
	evaluate[bool](b, `history.back(), true`)
	return b
}

func (p *player) openGame(game ids.Game) *tab {
	p.t.Helper()
	b := newTab(browser(p.t), p.t).open(p.gameURL(game, ""))
	b.await(readyToBet)
	return b
}

// grid returns the symbols on the reels under a selector, reel by reel.
func (b *tab) grid(under string) string {
	return evaluate[string](b, `[...document.querySelectorAll("%s .reel > .cell")].map(c => c.dataset.symbol).join(" ")`, under)
}

// record notes each change of an expression from now on, so that a test misses no passing state.
func (b *tab) record(expression string) (changes func() []string) {
	b.t.Helper()
	name := uniqueName("record")
	require.True(b.t, evaluate[bool](b, `window.%[1]s = [], new MutationObserver(() => {
		const now = %[2]s;
		if (now && now !== %[1]s.at(-1)) %[1]s.push(now);
	}).observe(document, {subtree: true, childList: true, characterData: true, attributes: true}), true`, name, expression))
	return func() []string { return evaluate[[]string](b, "%s", name) }
}

// recordWins notes each winning screen: its symbols, with the winning ones starred, its multiplier, its lines and its win.
func (b *tab) recordWins(under string) func() []string {
	return b.record(fmt.Sprintf(`(c => c?.querySelector(".step-win") && [
		...[...c.querySelectorAll(".reel > .cell")].map(e => e.dataset.symbol + (e.matches(".winning") ? "*" : "")),
		c.querySelector("[aria-current=true]")?.textContent, c.querySelectorAll("polyline").length + " line",
		c.querySelector(".step-win").textContent, c.querySelector(".free-counter")?.textContent,
	].filter(Boolean).join(" "))(document.querySelector("%s .cabinet"))`, under))
}

func (b *tab) finishSaga() {
	b.t.Helper()
	b.click("Free spin")
	b.await(readyToBet)
}

func pagePlaysACascadeAndFreeSpinsAndItsReplayAgreesWithTheLedger(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 1000)
	b := p.openGame(c.game(testbed.Saga))
	b.reduceMotion(false)
	wins, balances := b.recordWins("main"), b.record(`document.querySelector('`+testID("balance")+`').textContent`)
	banners := b.record(`document.querySelector(".banner")?.dataset.kind`)

	b.click("Spin")
	b.await(readyForFree)
	assert.Equal(t, "101:1000 -201:-20 201:20 201:120", p.entries(), "the cascades went on by themselves, and the free spin waits")
	b.finishSaga()
	assert.Equal(t, []string{
		"A* A* A* B scatter ×1 1 line $0.20",
		"B* B* B* B* scatter ×2 1 line $0.60 × 2 = $1.20 2 free spins",
		"A* A* A* C C ×2 1 line $0.20 × 2 = $0.40 Free spin 1 of 2",
		"A* A* A* C C ×2 1 line $0.20 × 2 = $0.40 Free spin 2 of 2",
	}, wins())
	assert.Equal(t, []string{"$10.00", "$9.80", "$10.00", "$11.20", "$11.60", sagaEndsAt}, balances())
	assert.Equal(t, []string{"free", "big"}, banners())
	assert.Equal(t, []string{sagaRoundWins}, b.texts(testID("win")))
	assert.Equal(t, sagaOneRound, p.entries())

	b.reduceMotion(true)
	b.click("History")
	b.click("Statement")
	b.await(testID("entry"))
	assert.Equal(t, []string{"+$0.40", "+$0.40", "+$1.20", "+$0.20", "-$0.20", "+$10.00"}, b.texts(testID("amount")))
	b.click("Rounds")
	b.awaitText(testID("round"), "Win "+sagaRoundWins)
	replayed := b.recordWins(".replay")
	b.click("Replay")
	b.await(`.replay[data-state="over"] .replay-mark`)
	assert.Equal(t, wins(), replayed())
	assert.Equal(t, sagaLastGrid, b.grid(".replay"))
	assert.Equal(t, []string{sagaRoundWins}, b.texts(testID("replay-win")))
	assert.Equal(t, sagaOneRound, p.entries(), "a replay moves no money")
}

func pageSurvivesAReloadAndGoingOfflinePastTheCashout(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 1000)
	b := p.openGame(c.game(testbed.Saga))
	b.click("Spin")
	b.await(readyForFree)

	b.do(chromedp.Reload())
	b.await(readyForFree)
	assert.Equal(t, []string{"$11.20", "$1.40"}, b.texts(testID("balance")+","+testID("win")))
	assert.Equal(t, "B B B C scatter", b.grid("main"), "the screen before the free spin")

	b.setOffline(true)
	b.await(`[data-screen="reconnecting"]`)
	p.awaitCashedOut(1120)
	b.setOffline(false)
	b.finishSaga()
	assert.Equal(t, []string{sagaEndsAt, sagaRoundWins}, b.texts(testID("balance")+","+testID("win")))
	assert.Equal(t, "20", p.column("round", "bet"))
	assert.True(t, strings.HasSuffix(p.entries(), "-101:-1120 101:1120 201:40 201:40"), p.entries())
}

func pageForgetsFreeSpinsThatWereFinishedElsewhere(t *testing.T) {
	c := shared.casino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	b := p.openGame(game)
	b.click("Spin")
	b.await(readyForFree)

	elsewhere := p.join(game)
	elsewhere.finish(*elsewhere.recover().Open)
	b.click("Play here")
	b.await(readyToBet)
	assert.Empty(t, b.texts(testID("free-spins")), "the next press is a bet, and must not look like a free spin")
	assert.Equal(t, []string{sagaEndsAt, "$0.00"}, b.texts(testID("balance")+","+testID("win")))
}

func pageSendsAnUnansweredSpinAgainAfterAReload(t *testing.T) {
	c := shared.casino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	b := p.openGame(game)

	wallet := p.holdWallet()
	b.click("Spin")
	wallet.awaitWaiters(1)
	remembered := evaluate[string](b, `JSON.parse(Object.values(sessionStorage)[0]).reqId`)
	b.do(chromedp.Navigate("about:blank"))
	wallet.killWaiters()
	wallet.release()

	b.goBack().await(readyToBet)
	assert.Equal(t, remembered+":settled", p.column("round", "req_id, ':', status"))
	assert.Equal(t, []string{"$9.80"}, b.texts(testID("balance")))
}

func secondTabKicksTheFirstWhichCanTakeItBack(t *testing.T) {
	c := shared.casino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	chromium := browser(t)
	home := c.world.URL + "/play/standing-in-for-the-merchant"
	first := newTab(chromium, t).open(p.gameURL(game, fmt.Sprintf(`,"return_url":%q`, home)))
	first.await(readyToBet)

	second := newTab(chromium, t).open(p.gameURL(game, ""))
	first.await(`[data-screen="kicked"]`)
	second.click("Spin")
	second.awaitText(testID("balance"), "$9.80")

	first.click("Play here")
	second.await(`[data-screen="kicked"]`)
	first.awaitText(testID("balance"), "$9.80")
	assert.Equal(t, debitOnly, p.actions())

	first.click("Leave")
	eventually(t, "it is back at the merchant's", func() bool { return evaluate[string](first, "location.href") == home })
	p.awaitCashedOut(980)
}

func pagePlaysFromTheKeyboardAndAutoplayStops(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 10_000)
	b := p.openGame(c.game(testbed.Blank))

	b.do(chromedp.KeyEvent(kb.ArrowUp + kb.ArrowUp + kb.ArrowDown + "m "))
	b.awaitText(testID("balance"), "$99.00")
	b.await(`[aria-label="Sound"][aria-pressed="false"]`)
	assert.Zero(t, evaluate[int](b, `document.getAnimations().filter(a => !(a instanceof CSSTransition)).length`), "reduced motion")
	b.await(readyToBet)

	b.do(chromedp.Focus(chromedp.CSS(`[aria-label="Sound"]`)), chromedp.KeyEvent(" "))
	b.await(`[aria-label="Sound"][aria-pressed="true"]`)
	assert.Equal(t, "100", p.column("round", "bet"), "on another button, Space presses that button")

	b.do(chromedp.KeyEvent("a"))
	b.await(`[data-screen="autoplay"]`)
	b.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Tab + kb.Enter)) // Past the limits and 10, to 25.
	eventually(t, "rounds start by themselves", func() bool { return strings.Count(p.column("round", "bet"), "100") >= 3 })
	b.click("Stop autoplay")
	b.await(readyToBet)
	assert.Less(t, len(strings.Fields(p.column("round", "bet"))), 26)
}
