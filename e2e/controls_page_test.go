package e2e

import (
	"bytes"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func leaveWarnsOfMoreToComeAndPaysWhatShows(t *testing.T) {
	c := shared.casino(t)
	saga, p := c.game(testbed.Saga), c.player("ann", 1000)
	home := c.world.URL + "/play/standing-in-for-the-merchant"
	launch := `,"return_url":"` + home + `"`
	b := newTab(browser(t), t).open(p.gameURL(saga, launch))
	b.click("Spin")
	b.await(readyForFree)
	b.click("Leave")
	b.awaitScreen("leave", "After 24 hours, the rest is paid without you")
	b.lookAtGame("leave")
	b.click("Leave")
	p.awaitCashedOut(1120)

	b.open(p.gameURL(c.game(testbed.Braid), launch)).awaitScreen("open_elsewhere", "It waits for you in Saga")
	b.lookAtGame("open-elsewhere")
	b.click("OK")
	// The press comes from the page itself, so that it is sure to meet the win on screen and unpaid.
	require.True(t, evaluate[bool](b, `new MutationObserver((_, watcher) => {
		if (document.querySelector(".step-win")) watcher.disconnect(), document.querySelector('[aria-label="Leave"]').click();
	}).observe(document, {subtree: true, childList: true}), true`))
	b.click("Spin")
	eventually(t, "it is back at the merchant's", func() bool { return evaluate[string](b, "location.href") == home })
	p.awaitCashedOut(1190)
}

func secondPressNeverFallsThroughToSpin(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 1000)
	b := p.openGame(c.game(testbed.Blank))
	sheetIsGone := func() { eventually(t, "the dialog has closed", func() bool { return len(b.texts("dialog")) == 0 }) }

	// Wherever a dialog's button lies, on some screen it lies over Spin.
	b.click("Autoplay")
	require.True(t, evaluate[bool](b, `(r => document.querySelector("dialog .quiet").style.cssText =
		"position: fixed; margin: 0; left:" + r.left + "px; top:" + r.top + "px; width:" + r.width + "px; height:" + r.height + "px"
	)(document.querySelector(".spin").getBoundingClientRect()), true`))
	b.doubleTap("Close", sheetIsGone)

	b.click("Choose your bet")
	b.doubleTap("$1.00", sheetIsGone)
	b.doubleTap("Raise the bet", func() {})
	b.awaitText(testID("bet"), "$5.00")
	b.click("Spin")
	b.await(readyToBet)
	b.awaitText(testID("balance"), "$5.00")
	assert.Equal(t, "500", p.column("round", "bet"), "a button that repeats took both taps, and no other did")

	b.do(chromedp.Reload())
	b.await(readyToBet)
	assert.Equal(t, []string{"$5.00"}, b.texts(testID("bet")), "the bet is remembered")
	b.do(chromedp.KeyEvent("b"))
	b.await(`[data-screen="bet"]`)
	b.do(chromedp.KeyEvent(kb.Escape))
	sheetIsGone()
}

func reelLingersOnlyWhereItsScatterCouldTrigger(t *testing.T) {
	c := shared.casino(t)
	game, p := ids.Game(uniqueName("tease")), c.player("ann", 1000)
	files := testbed.Saga.Files(t, game)
	files.Paytable = bytes.Replace(files.Paytable, []byte(`"scatter": 1`), []byte(`"scatter": 3`), 1)
	files.Strips = bytes.Replace(files.Strips, []byte(`[["A"], ["A"], ["A"], ["B"], ["scatter"]]`), []byte(`[["scatter"], ["scatter"], ["A"], ["B"], ["scatter", "C"]]`), 1)
	require.NoError(t, c.addFiles(files))
	b := p.openGame(game)
	b.reduceMotion(false)
	lingering := b.record(`String([...document.querySelectorAll(".reel")].findIndex(r => r.matches(".lingering")) + 1 || "")`)
	b.click("Turbo")
	b.await(`[aria-label="Turbo"][aria-pressed="true"]`)
	b.click("Spin")
	b.awaitText(testID("balance"), "$9.80")
	b.await(readyToBet + "," + readyForFree)
	assert.Equal(t, []string{"5"}, lingering(), "the third and fourth reels have no scatter")
}
