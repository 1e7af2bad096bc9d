package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

func (b *tab) awaitScreen(name, says string) {
	b.t.Helper()
	b.awaitText(`dialog[open][data-screen="`+name+`"]`, says)
}

func (p *player) expiredToken() string {
	issuer := token.Issuer{Secret: p.world.Settings["SLOTD_TOKEN_SECRET"], Lifetime: -time.Minute}
	expired, _, err := issuer.Issue(token.Claims{Player: p.uid(), Merchant: p.ID, MerchantUID: p.name, Game: "fortune_ox"}, time.Now())
	require.NoError(p.t, err)
	return expired
}

func pageHasAScreenForEachWayOfBeingTurnedAway(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 0)
	url := p.gameURL("fortune_ox", "")
	b := newTab(browser(t), t).open(url)
	b.awaitScreen("no_balance", "Top up")
	b.photograph("phone-no-balance")

	c.player("ann", 1000)
	c.SetFault(cluster.Down)
	tries := b.record(`document.querySelector('[data-screen="retry"] .muted')?.textContent`)
	b.click("Try again")
	b.awaitScreen("gave_up", "Your money is safe")
	assert.Equal(t, []string{"Try 1 of 5", "Try 2 of 5", "Try 3 of 5", "Try 4 of 5", "Try 5 of 5"}, tries())
	c.SetFault(nil)
	b.click("Try again")
	b.awaitText(testID("balance"), "$10.00")

	b.open(c.world.URL+"/play/fortune_ox#token="+p.expiredToken()).awaitScreen("denied", "open the game again")
	b.open(c.world.URL+"/play/fortune_ox").awaitScreen("denied", "open the game again")
}

func pageHasAScreenForEachRefusal(t *testing.T) {
	c := shared.casino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 50)
	b := p.openGame(game)
	refused := func(reason, says string) {
		t.Helper()
		b.awaitScreen(reason, says)
		b.click("OK")
		b.await(readyToBet)
	}
	resend := func(bet money.Amount) {
		evaluate[bool](b, `sessionStorage.setItem("slotd:spin:%d:%s", JSON.stringify({reqId: %q, bet: %d, at: Date.now(), pressId: history.state.press.id})), true`,
			p.uid(), game, p.column("round", "req_id"), bet)
		b.do(chromedp.Reload())
	}

	b.click("Spin")
	b.awaitText(testID("balance"), "$0.30")
	b.await(readyToBet)
	resend(20)
	refused("settled", "That round is over")
	resend(100)
	refused("conflict", "another bet")
	evaluate[bool](b, `sessionStorage.setItem("slotd:spin:%d:%s", JSON.stringify({reqId: "long ago", bet: 20, at: Date.now() - 31e3, pressId: history.state.press.id})), true`,
		p.uid(), game)
	b.do(chromedp.Reload())
	refused("not_placed", "It cost nothing") // That one is too old to be placed without a press.

	b.click("Raise the bet")
	b.click("Spin")
	refused("insufficient_balance", "Lower your bet")

	c.exec(`UPDATE player SET frozen = TRUE WHERE uid = ?`, p.uid())
	b.click("Spin")
	refused("frozen", "contact the casino")
	c.exec(`UPDATE player SET frozen = FALSE WHERE uid = ?`, p.uid())

	pass := c.player("bob", 0).token(game)
	// Until the server has the new settings, the bet is still merely too high.
	for _, change := range []struct{ reason, setting string }{{"maintenance", "maintenance = TRUE"}, {"invalid_bet", "maintenance = FALSE, bet_levels = '[700]'"}} {
		// The worst order: the game server reads the change at once, and the lobby has just read what it replaces.
		time.Sleep(2 * catalog.SettingsLag) // The page's own reading of the rules comes within the first.
		read[struct{}](c, pass, "/rules")
		c.exec(`UPDATE game_config SET `+change.setting+` WHERE game_id = ?`, game)
		eventually(t, "the spin is refused as "+change.reason, func() bool {
			b.click("Spin")
			b.await("dialog[open] .action")
			defer b.click("OK")
			return len(b.texts(`[data-screen="`+change.reason+`"]`)) > 0
		})
	}
	b.awaitScreen("bet", "$7.00") // A bet does not rise unseen.
	assert.Equal(t, "20", p.column("round", "bet"))

	rich := c.player("rich", money.Max)
	b.open(rich.gameURL(game, "")).click("Spin")
	refused("limit_reached", "Nothing was charged")
	assert.Equal(t, []string{"$90,071,992,547,409.91"}, b.texts(testID("balance")))
}

func shippedGameLooksRightExplainsItselfAndIsSmall(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 100_000)
	const nickname = `<img src=x onerror=alert(1)>🐂`
	b := newTab(browser(t), t).open(p.gameURL("fortune_ox", fmt.Sprintf(`,"nickname":%q`, nickname)))
	b.await(readyToBet)
	assert.Equal(t, []string{nickname}, b.texts(".nickname"))

	b.open(p.gameURL("fortune_ox", `,"nickname":"Ann"`)).await(readyToBet)
	b.click("Raise the bet")
	b.awaitText(".jackpot small", "at this bet")
	b.lookAtGame("jackpot-share")
	assert.True(t, evaluate[bool](b, `[...document.images].every(i => i.naturalWidth > 0)`))

	b.click("Rules")
	rules := strings.Join(b.texts(`[data-screen="rules"]`), "")
	for _, fact := range []string{
		"5×$100.004×$25.003×$10.00", "20 lines", "×1, ×2, ×3, ×5", "3 or more scatters award 10 free spins", "1% of every bet", "A bet of $10.00 or more",
		"5,000 times its bet, which is $5,000.00", "aiming at 97%", "from 94% to 98.1%", "After 24 hours away",
	} {
		assert.Contains(t, rules, fact)
	}
	assert.Len(t, b.texts(`.pays img[alt="Scatter"], .run img[alt="Scatter"]`), 1+3, "the scatter is pictured, though it pays nothing")
	b.lookAtGame("rules")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.click("Spin")
	b.awaitText(testID("balance"), "$999")
	b.click("History")
	b.await(testID("round"))
	b.photograph("phone-history")

	b.open("about:blank")
	fresh := newTab(browser(t), t).open(p.gameURL("fortune_ox", `,"lang":"zh-CN"`))
	fresh.click("规则")
	fresh.awaitText(`[data-screen="rules"]`, "20 条赔付线")
	fresh.photograph("phone-rules-zh")
	assert.Equal(t, "zh-CN", evaluate[string](fresh, "document.documentElement.lang"))
	bytes := evaluate[int](fresh, `performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)`)
	t.Log("bytes loaded:", bytes)
	assert.True(t, bytes > 20_000 && bytes < 300_000, bytes)
}

func waysGameHasItsThemeAndExplainsEachWin(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 1000)
	b := p.openGame("lantern_reef")
	assert.True(t, evaluate[bool](b, `[...document.images].every(i => i.naturalWidth > 0)`))
	b.photograph("phone-lantern-reef")
	b.click("Rules")
	b.await(`[data-screen="rules"] img[alt="Whale"]`)
	rules := strings.Join(b.texts(`[data-screen="rules"]`), "")
	for _, fact := range []string{"243 ways", "4 scatters award 15 free spins", "multiplied by 3", "on 5 neighbouring reels"} {
		assert.Contains(t, rules, fact)
	}

	b.open(p.gameURL(c.game(testbed.Braid), "")).click("Spin")
	b.awaitText(".tally", "3 reels · 4 ways$0.80")
	b.awaitText(".tally", "3 reels · 1 way$0.10")
	b.awaitText(testID("balance"), "$10.70")
}

func pageShowsAJackpotAndPlaysALargeWaysGame(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 1000)
	b := p.openGame(c.game(testbed.Lucky))
	assert.Equal(t, []string{"$1,000.00", "$20.00 at this bet"}, b.texts(".jackpot strong, .jackpot small"))
	amounts := b.record(`document.querySelector('.banner[data-kind="jackpot"] .banner-amount')?.textContent`)
	b.click("Spin")
	b.awaitText(testID("balance"), "$30.00")
	assert.Equal(t, []string{"$20.00"}, amounts())

	b.open(p.gameURL(c.game(testbed.Sprawl), "")).click("Spin")
	eventually(t, "the round is over", func() bool { return p.column("round", "status") == "settled settled" })
	var stored [][]string
	require.NoError(t, json.Unmarshal([]byte(testbed.Get[string](t, c.world.DB,
		`SELECT grid FROM round_step s JOIN round r ON r.id = s.round_id WHERE uid = ? ORDER BY created_at DESC, step DESC LIMIT 1`, p.uid())), &stored))
	var byReel []string
	for col := range 8 {
		for _, row := range stored {
			byReel = append(byReel, row[col])
		}
	}
	b.await(readyToBet)
	assert.Equal(t, strings.Join(byReel, " "), b.grid("main"))
	b.photograph("phone-plain")
}

func newcomerSpinsInTwoClicksAndWatchesATransferStickAndHeal(t *testing.T) {
	demo, settings := startDemo(t, filepath.Join(t.TempDir(), "demo"))
	b := newTab(browser(t), t)
	b.resize(desktop)
	b.open(settings["SLOTD_SANDBOX_URL"]).awaitText(testID("merchant-balance"), "$1,000.00")

	b.click("Play")
	game := b.inFrame()
	game.await(readyToBet)
	balances := game.record(`document.querySelector('` + testID("balance") + `').textContent`)
	game.click("Spin")
	eventually(t, "the bet is placed", func() bool { return slices.Contains(balances(), "$999.80") })
	b.awaitText(testID("merchant-balance"), "$0.00")
	b.photograph("desktop-sandbox")
	for _, s := range []screen{small, sideways} {
		b.resize(s)
		evaluate[bool](b, `document.querySelector(".stage").scrollIntoView(), true`)
		assert.True(t, evaluate[bool](b, `(r => r.top >= 0 && r.bottom <= innerHeight + 1)(document.querySelector("iframe").getBoundingClientRect())`), s.name)
		assert.Empty(t, mustEvaluate[[]string](game, layoutFaults), "the framed game on the %s screen", s.name)
		b.photograph("sandbox-" + s.name)
	}
	b.resize(desktop)

	b.click("Down")
	eventually(t, "the player has left", func() bool {
		// By chance the round may have more to come, and then the page asks first.
		evaluate[bool](game, `[...document.querySelectorAll("button")].findLast(e => (e.ariaLabel ?? e.textContent) === "Leave").click(), true`)
		return len(b.texts("iframe")) == 0
	})
	b.awaitText(testID("transfer")+`[data-kind="cashout"][data-state="sent"]`, "Stuck")
	b.await(testID("transfer") + ` a[href*="/workflows/transfer-"]`)
	b.photograph("desktop-sandbox-stuck")

	b.click("Healthy")
	// The newest, since a page that was slow to connect has had an earlier cash-out.
	b.await(testID("transfer") + `:first-child[data-kind="cashout"][data-state="done"]`)
	b.awaitText(testID("wallet-balance"), "$0.00")
	assert.NotEqual(t, []string{"$0.00"}, b.texts(testID("merchant-balance")))
	b.open("about:blank")
	require.NoError(t, demo.Stop())
}
