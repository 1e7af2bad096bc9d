package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sandboxIsALobbyWithDemosCurrenciesFreeRoundsAndACashier(t *testing.T) {
	demo, settings := startDemo(t, filepath.Join(t.TempDir(), "demo"))
	b := newTab(browser(t), t)
	look := func(name string) {
		for _, s := range []screen{small, sideways, desktop} {
			b.resize(s)
			b.photograph(name + "-" + s.name)
		}
	}
	b.open(settings["SLOTD_SANDBOX_URL"]).awaitText(".game-facts", "Hit rate")
	eventually(t, "the thumbnails show", func() bool {
		return evaluate[int](b, `[...document.querySelectorAll(".launcher img")].filter(i => i.naturalWidth).length`) == 5
	})
	look("lobby")

	b.click("Provably fair")
	eventually(t, "the switch is the merchant's setting", func() bool {
		return mustEvaluate[bool](b, `fetch("/playground/state?player=alice").then(r => r.json()).then(s => s.provablyFair)`)
	})
	b.click("Demo")
	b.inFrame().awaitText(testID("demo"), "Play money only")
	assert.Empty(t, b.inFrame().texts(`[data-icon="shield"]`), "a demo has no seeds")
	b.awaitText(testID("messages"), "slotd:balance")
	b.click("Close")
	assert.Empty(t, b.texts(testID("transfer")))

	eventually(t, "the name's field has the focus, though the lobby moves as it loads", func() bool {
		b.tap("#new-player", 1)
		return evaluate[bool](b, `document.activeElement.id === "new-player"`)
	})
	b.do(chromedp.KeyEvent("yui\tJ"))
	b.click("Add")
	b.awaitText(testID("merchant-balance"), "¥200,000")
	b.awaitText(testID("tile-jackpot"), "¥")
	b.click("Give 10 free rounds")
	b.awaitText(".offers", "Gave 10 free rounds at ¥40")
	look("lobby-yen")

	b.click("Play")
	game := b.inFrame()
	game.awaitText(`[data-screen="free_rounds"]`, "You have 10 free rounds")
	game.click("Later")
	game.awaitText(testID("balance"), "¥200,000")
	game.click("Deposit")
	b.await("dialog.cashier")
	look("lobby-cashier")
	b.click("Pay in ¥2,000")
	game.awaitText(testID("balance"), "¥202,000")
	b.click("Top up ¥20,000")
	game.awaitText(testID("balance"), "¥222,000")
	b.awaitText(testID("messages"), "balance=222000")
	look("lobby-playing")

	b.open("about:blank")
	require.NoError(t, demo.Stop())
}
