package e2e

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func pageKnowsItsPlaceAmongDevices(t *testing.T) {
	chromium, blank := browser(t), shared.casino(t).game(testbed.Blank)
	const profile = `{"sessionClock":true,"netPosition":true,"realityCheckMinutes":30}`
	for _, test := range []struct {
		name string
		run  func(context.Context, marketPage, ids.Game)
	}{
		{"NetworkThatReturnsNeitherTakesOverNorBets", devicesKeepTheLaterOnePlaying},
		{"BetThatWasPlacedIsToldAsPlayed", devicesTellOfAPlacedBet},
		{"KickReachesAPageThatWasOffline", devicesLearnOfAKick},
		{"SpellOutlastsTheCashout", devicesShareASpell},
		{"PageThatLoadsOutOfSightWaits", devicesWaitToBeSeen},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(chromium, marketVisit(chromium, t, profile), blank) })
	}
}

// spinAsTheNetworkGoes leaves the page without an answer to a spin, which the platform has placed or not.
func (m marketPage) spinAsTheNetworkGoes(placed bool) {
	m.t.Helper()
	wallet := m.holdWallet()
	m.tab.click("Spin")
	wallet.awaitWaiters(1)
	m.tab.setOffline(true)
	m.tab.await(`[data-screen="reconnecting"]`)
	if !placed {
		wallet.killWaiters()
	}
	wallet.release()
}

// awaitOutcome waits until a page that is connecting has played or been refused, and returns its screen, if any.
func (b *tab) awaitOutcome() string {
	b.t.Helper()
	b.await(readyToBet + `, [data-screen="kicked"]`)
	return evaluate[string](b, `document.querySelector("dialog[open]")?.dataset.screen`)
}

func devicesKeepTheLaterOnePlaying(chromium context.Context, m marketPage, game ids.Game) {
	a := m.play(game, "")
	m.spinAsTheNetworkGoes(false)
	b := newTab(chromium, m.t).open(m.gameURL(game, ""))
	b.click("Raise the bet")
	b.click("Spin")
	b.awaitText(testID("balance"), "$9.00")

	a.setOffline(false)
	assert.Equal(m.t, "kicked", a.awaitOutcome())
	m.photograph("playing-elsewhere")
	a.do(chromedp.Reload()) // As a browser does to a tab that it has put to sleep.
	assert.Equal(m.t, "kicked", a.awaitOutcome())
	if !assert.Equal(m.t, "100", m.bets()) {
		return
	}
	b.click("Spin")
	b.awaitText(testID("balance"), "$8.00")

	a.click("Play here")
	b.await(`[data-screen="kicked"]`)
	a.awaitScreen("not_placed", "It cost nothing")
	m.photograph("not-placed")
	a.click("OK")
	a.await(readyToBet)
	assert.Equal(m.t, []string{"-$2.00", "$8.00"}, a.texts(testID("net")+","+testID("balance")))
	assert.Equal(m.t, "100 100", m.bets())
}

func devicesTellOfAPlacedBet(_ context.Context, m marketPage, game ids.Game) {
	a := m.play(game, "")
	m.spinAsTheNetworkGoes(true)
	eventually(m.t, "the bet is placed", func() bool { return m.bets() == "20" })
	assert.Nil(m.t, m.join(game).recover().Open, "a losing round ends with its spin")

	a.setOffline(false)
	a.click("Play here")
	a.awaitScreen("settled", "your balance includes it")
	a.click("OK")
	a.await(readyToBet)
	assert.Equal(m.t, []string{"-$0.20", "$9.80"}, a.texts(testID("net")+","+testID("balance")))
	assert.Equal(m.t, "20", m.bets())
}

func devicesLearnOfAKick(_ context.Context, m marketPage, game ids.Game) {
	b := m.play(game, "")
	m.spinAsTheNetworkGoes(false)
	m.call("kick", `"merchant_uid":"ann"`)
	b.setOffline(false)
	b.awaitScreen("sent_away", "The casino has ended this session")
	m.awaitCashedOut(1000)
	b.open(m.gameURL(game, "")).awaitScreen("not_placed", "It cost nothing")
	assert.Empty(m.t, m.bets())
}

func devicesShareASpell(_ context.Context, m marketPage, game ids.Game) {
	b := m.play(game, "")
	b.click("Spin")
	b.awaitText(testID("balance"), "$9.80")
	b.await(readyToBet)
	m.exec(`UPDATE session SET spell_began_at = NOW(6) - INTERVAL 31 MINUTE WHERE open_uid = ?`, m.uid())
	b.setOffline(true)
	m.awaitCashedOut(980)
	b.setOffline(false)
	b.click("Spin")
	b.awaitScreen("reality_check", "Time played0:3")
	assert.Equal(m.t, []string{"-$0.20", "-$0.20"}, b.texts(testID("net")+","+testID("check-net")))

	m.play("fortune_ox", "").awaitText(testID("clock"), "0:3")
	assert.Equal(m.t, []string{"-$0.20"}, b.texts(testID("net")))
	b.click("Spin")
	b.awaitScreen("reality_check", "keep playing")
	assert.Equal(m.t, "20", m.bets())
}

func devicesWaitToBeSeen(_ context.Context, m marketPage, game ids.Game) {
	a, b := m.tab, m.join(game)
	// A headless browser has no tab that is out of sight.
	call(a, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(document, "hidden", {value: true, configurable: true})`,
	})
	a.open(m.gameURL(game, "")).await(`[data-screen="connecting"]`)
	assert.True(m.t, evaluate[bool](a, `history.state === null`), "it has made no press")
	b.finish(b.spin("a", 20).Step)

	evaluate[bool](a, `delete document.hidden, document.dispatchEvent(new Event("visibilitychange"))`)
	a.awaitText(testID("balance"), "$9.80")
	assertKicked(m.t, b)
}
