package e2e

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// layoutFaults finds what is off the screen, too small to read, wider than its box, or on top of something else.
const layoutFaults = `{
	const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
	const all = selector => [...top.querySelectorAll(selector)].filter(e => e.checkVisibility({visibilityProperty: true}) && !e.closest(".blur") &&
		![e, e.parentElement].some(e => getComputedStyle(e).clipPath === "inset(50%)"));
	const box = e => e.getBoundingClientRect(), name = e => e.className || e.ariaLabel || e.textContent || e.tagName;
	const apart = all(".bar > *, .crest h1 img, .jackpot, .marquee > *, .window, .tally, .status, .mode, .meter, .buttons > *");
	[
		...[...apart, ...all(".alert .action, .playback .action")]
			.filter(e => (r => r.left < -1 || r.top < -1 || r.right > innerWidth + 1 || r.bottom > innerHeight + 1)(box(e))).map(e => name(e) + " is off the screen"),
		...all(":is(main, .replay) *").filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
			.filter(e => parseFloat(getComputedStyle(e).fontSize) < (e.matches("dd, .jackpot strong") ? 10 : 11)).map(e => name(e) + " is too small"),
		...all(".meters, .meter, .mode, .status, .jackpot, .levels, .dialog-body").filter(e => e.scrollWidth > e.clientWidth + 1).map(e => name(e) + " overflows"),
		...apart.flatMap((a, i) => apart.slice(i + 1).filter(b => ((r, s) => Math.min(r.right, s.right) - Math.max(r.left, s.left) > 1 &&
			Math.min(r.bottom, s.bottom) - Math.max(r.top, s.top) > 1)(box(a), box(b))).map(b => name(a) + " covers " + name(b))),
	]
}`

// lookAtGame checks a screen of the game page at each size, and ends on the phone.
func (b *tab) lookAtGame(name string) {
	b.t.Helper()
	for _, s := range []screen{small, shortPhone, sideways, desktop, phone} {
		b.resize(s)
		assert.Empty(b.t, mustEvaluate[[]string](b, layoutFaults), "%s on the %s screen", name, s.name)
		b.photograph(name + "-" + s.name)
	}
}

func gameFitsEveryScreenInBothLanguages(t *testing.T) {
	c := shared.casino(t)
	c.exec(`UPDATE merchant SET market = '{"sessionClock":true,"netPosition":true}' WHERE id = ?`, c.ID)
	plain := shared.casino(t)
	braid := c.game(testbed.Braid, "--bets", "20,10000000")
	tall := ids.Game(uniqueName("tall"))
	files := testbed.Saga.Files(t, tall)
	files.Paytable = bytes.Replace(files.Paytable, []byte(`[1, 2]`), []byte(`[1, 2, 3, 5, 10, 20]`), 1)
	require.NoError(t, c.addFiles(files))
	b := newTab(browser(t), t)
	for _, l := range []struct{ lang, spin, history, replay, bet, autoplay string }{
		{"en", "Spin", "History", "Replay", "Choose your bet", "Autoplay"},
		{"zh", "旋转", "记录", "回放", "选择注额", "自动旋转"},
	} {
		launch := fmt.Sprintf(`,"lang":%q,"nickname":"Maximiliane von Hohenberg"`, l.lang)
		b.open(plain.player("ann "+l.lang, 100_000).gameURL("fortune_ox", launch)).await(readyToBet)
		b.lookAtGame("game-" + l.lang)
		b.resize(sideways)
		assert.Greater(t, mustEvaluate[float64](b, `document.querySelector(".window").offsetWidth / innerWidth`), 0.6, "the reels' share of the width")
		b.click(l.autoplay)
		b.lookAtGame("autoplay-" + l.lang)

		b.open(c.player("rich "+l.lang, money.Max).gameURL("lantern_reef", launch)).await(readyToBet)
		b.lookAtGame("rich-" + l.lang)

		b.open(c.player("bo "+l.lang, 123_456_789_000).gameURL(braid, launch)).click(l.bet)
		b.lookAtGame("bets-" + l.lang)
		b.tap(".levels button:last-child", 1)
		b.click(l.spin)
		b.awaitText(testID("net"), "+")
		b.await(readyToBet)
		b.lookAtGame("ways-win-" + l.lang)
		b.click(l.history)
		b.click(l.replay)
		b.await(marketReplay)
		b.lookAtGame("replay-" + l.lang)
		b.do(chromedp.KeyEvent(kb.Escape))

		b.open(plain.player("cy "+l.lang, 1000).gameURL(tall, launch)).click(l.spin)
		b.await(readyForFree)
		b.lookAtGame("free-spins-" + l.lang)
	}
}
