package e2e

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/token"
)

const (
	marketWaiting = `.spin[data-turn="wait"][aria-disabled="true"]`
	marketReplay  = `.replay[data-state="over"]`
)

// marketPage is a player at a merchant of their own, and their tab.
type marketPage struct {
	*player
	tab *tab
}

func marketVisit(chromium context.Context, t *testing.T, profile string) marketPage {
	m := marketPage{shared.casino(t).player("ann", 1000), newTab(chromium, t, http.StatusUnauthorized)}
	m.exec(`UPDATE merchant SET market = ? WHERE id = ?`, profile, m.ID)
	return m
}

func (m marketPage) play(game ids.Game, launchFields string) *tab {
	m.t.Helper()
	m.tab.open(m.gameURL(game, launchFields)).await(readyToBet)
	return m.tab
}

func (m marketPage) bets() string { return m.column("round", "bet") }

// call makes one of the merchant's signed calls.
func (m marketPage) call(action, fields string) (answer string) {
	m.t.Helper()
	body := fmt.Sprintf(`{"action":%q,%s}`, action, fields)
	status, answer := m.world.post(m.t, "/"+action, m.signWith(m.RequestSecret, time.Now(), body), body)
	require.Equal(m.t, http.StatusOK, status, answer)
	return answer
}

func (m marketPage) replayURL(round ids.Round) string {
	m.t.Helper()
	var link token.Link
	require.NoError(m.t, json.Unmarshal([]byte(m.call("replay_link", fmt.Sprint(`"roundId":`, round))), &link))
	return link.URL
}

// photograph takes the page on a phone, and if screenshots are saved on a desktop too, which is slow.
func (m marketPage) photograph(name string) {
	m.t.Helper()
	m.tab.photograph("phone-" + name)
	if *screenshotDir != "" {
		m.tab.resize(desktop)
		m.tab.photograph("desktop-" + name)
		m.tab.resize(phone)
	}
}

func (m marketPage) assertSessionIsInView(where string) {
	m.t.Helper()
	assert.True(m.t, evaluate[bool](m.tab, `(strip => strip.top === 0 &&
		[...document.querySelectorAll(".session div")].map(e => e.getBoundingClientRect()).every(r => r.left >= 0 && r.right <= innerWidth) &&
		[...document.querySelectorAll("main, main button, dialog")].map(e => e.getBoundingClientRect()).every(r => r.top >= strip.bottom && r.bottom <= innerHeight)
	)(document.querySelector(".session").getBoundingClientRect())`), where)
}

func pageFollowsItsMerchant(t *testing.T) {
	c, chromium := shared.casino(t), browser(t)
	blank, braid := c.game(testbed.Blank), c.game(testbed.Braid)
	for _, test := range []struct {
		name, profile string
		game          ids.Game
		run           func(marketPage, ids.Game)
	}{
		{"BetsKeepTheLeastTimeApart", `{"minSpinMs":2000}`, blank, marketKeepsPace},
		{"SpinThatIsTooFastIsNotSentAgain", `{"minSpinMs":60000}`, blank, marketDropsAHastySpin},
		{"NewLimitsReachAnOpenPage", `{}`, blank, marketLearnsNewLimits},
		{"ClockAndNetFollowPlay", `{"sessionClock":true,"netPosition":true}`, braid, marketShowsTheSession},
		{"RealityCheckWaitsForAChoice", `{"realityCheckMinutes":30}`, blank, marketChecksReality},
		{"RulesStateTheLimitsAndAKickHasItsOwnWords", `{"minSpinMs":2500,"maxBet":500,"noAutoplay":true,"dailyLossLimit":5000,
			"sessionClock":true,"netPosition":true,"realityCheckMinutes":30}`, "fortune_ox", marketExplainsItself},
		{"ReplayLinkShowsOneRound", `{}`, braid, marketReplaysARound},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(marketVisit(chromium, t, test.profile), test.game) })
	}
}

func marketKeepsPace(m marketPage, game ids.Game) {
	b := m.play(game, "")
	statuses := b.record(`document.querySelector(".status").textContent`)
	b.click("Autoplay")
	b.click("10")
	eventually(m.t, "autoplay places a second bet", func() bool { return strings.HasPrefix(m.bets(), "20 20") })
	assert.NotContains(m.t, statuses(), "Too soon. No bet was placed.", "the page waited, so the server had nothing to refuse")
	assert.Empty(m.t, b.texts(".session"))
}

func marketDropsAHastySpin(m marketPage, game ids.Game) {
	b := m.play(game, "")
	b.click("Spin")
	b.await(marketWaiting)
	b.do(chromedp.KeyEvent(" a"), chromedp.Click(chromedp.CSS(".spin")))
	assert.Equal(m.t, []string{"No win this time"}, b.texts(".status, dialog"))

	b.do(chromedp.Reload())
	b.await(readyToBet)
	statuses := b.record(`document.querySelector('` + marketWaiting + `') && document.querySelector(".status").textContent`)
	// The spin finds a second of the minute left, however long it takes to arrive.
	wallet := m.holdWallet()
	b.click("Spin")
	wallet.awaitWaiters(1)
	_, err := wallet.tx.Exec(`UPDATE wallet SET last_bet_at = NOW(6) - INTERVAL 58500000 MICROSECOND WHERE uid = ?`, m.uid())
	require.NoError(m.t, err)
	wallet.release()
	eventually(m.t, "the page waits", func() bool { return len(statuses()) > 0 })
	b.photograph("phone-too-fast")
	b.await(readyToBet)
	assert.Equal(m.t, "Too soon. No bet was placed.", statuses()[0])
	assert.Equal(m.t, "20", m.bets())
	b.click("Spin")
	b.awaitText(testID("balance"), "$9.60")
}

func marketLearnsNewLimits(m marketPage, game ids.Game) {
	b := m.play(game, "")
	pass := m.casino.player("bob", 1).token(game)
	bob := m.enter(pass)
	// The game and the lobby each learn of a change in their own time. Another player's large bet and rules show when.
	change := func(profile string, largeBet protocol.Reason) {
		m.exec(`UPDATE merchant SET market = ? WHERE id = ?`, profile, m.ID)
		eventually(m.t, "the servers have the new profile", func() bool {
			levels := read[struct {
				Levels []money.Amount `json:"betLevels"`
			}](m.casino, pass, "/rules").Levels
			return bob.spin("a", 1000).Reason == largeBet && slices.Contains(levels, 1000) == (largeBet != protocol.ReasonInvalidBet)
		})
	}

	for _, bet := range []string{"$1.00", "$2.00"} {
		b.click("Raise the bet")
		b.awaitText(testID("bet"), bet)
	}
	change(`{"maxBet":100,"dailyLossLimit":50}`, protocol.ReasonInvalidBet)
	b.click("Spin")
	b.awaitScreen("invalid_bet", "choose again")
	b.click("OK")
	b.awaitText(testID("bet"), "$1.00")
	b.await(`[aria-label="Raise the bet"][aria-disabled="true"]`)

	b.click("Spin")
	b.awaitScreen("daily_loss", "A smaller bet may still fit")
	assert.Equal(m.t, []string{"$0.50", "$0.50"}, b.texts(testID("loss-limit")+","+testID("loss-left")))
	b.lookAtGame("daily-loss")
	b.click("OK")
	b.click("Lower the bet")

	b.click("Autoplay")
	change(`{"noAutoplay":true,"noTurbo":true}`, protocol.ReasonInsufficientBalance)
	b.click("10")
	b.awaitScreen("autoplay_off", "It has been stopped")
	b.click("OK")
	eventually(m.t, "autoplay and turbo are gone", func() bool { return len(b.texts(`[aria-label$="utoplay"], [aria-label="Turbo"]`)) == 0 })
	b.await(readyToBet)
	assert.Empty(m.t, m.bets())
	b.do(chromedp.KeyEvent("a ")) // A dialog would keep Space from spinning.
	b.awaitText(testID("balance"), "$9.80")
}

func marketShowsTheSession(m marketPage, game ids.Game) {
	b := m.play(game, "")
	shown := b.record(`[...document.querySelectorAll('` + testID("net") + "," + testID("win") + `')].map(e => e.textContent).join(" ")`)
	staff := office.Office{DB: m.world.DB, Catalog: testbed.Catalog(m.world.DB), ApprovalLimit: 500}
	_, err := staff.Adjust(m.t.Context(), auditlog.Author{By: "olga", Reason: "a birthday"}, uniqueName("gift"),
		office.Adjustment{Player: m.uid(), Subject: "gift", Amount: 500})
	require.NoError(m.t, err)

	b.click("Spin")
	b.awaitText(testID("balance"), "$15.70")
	assert.Equal(m.t, []string{"$0.00 $0.00", "-$0.20 $0.00", "-$0.20 $0.90", "+$0.70 $0.90"}, shown(), "the win counts once it is shown, and the gift never")
	assert.NotEqual(m.t, []string{"0:00:00"}, b.texts(testID("clock")))

	m.exec(`UPDATE session SET spell_began_at = NOW(6) - INTERVAL 62 MINUTE WHERE open_uid = ?`, m.uid())
	b.do(chromedp.Reload())
	b.awaitText(testID("clock"), "1:02:")
	assert.Equal(m.t, []string{"+$0.70"}, b.texts(testID("net")))
}

func marketChecksReality(m marketPage, game ids.Game) {
	b := m.play(game, "")
	b.click("Spin")
	b.awaitText(testID("balance"), "$9.80")
	m.exec(`UPDATE session SET spell_began_at = NOW(6) - INTERVAL 31 MINUTE WHERE open_uid = ?`, m.uid())
	b.click("Autoplay")
	b.click("10")
	b.awaitScreen("reality_check", "Time played0:31:")
	assert.Equal(m.t, []string{"-$0.20"}, b.texts(testID("check-net")))
	m.photograph("reality-check")

	b.do(chromedp.KeyEvent(" " + kb.Escape)) // Neither is a choice.
	b.awaitScreen("reality_check", "keep playing")
	b.click("History")
	b.await(testID("round"))
	b.click("Close")
	b.click("Continue")
	b.await(readyToBet)
	assert.Equal(m.t, "20", m.bets())

	wallet := m.holdWallet()
	b.click("Spin")
	wallet.awaitWaiters(1)
	b.do(chromedp.Navigate("about:blank"))
	wallet.killWaiters()
	wallet.release()
	b.goBack().awaitText(testID("balance"), "$9.60")
	assert.Equal(m.t, "20 20", m.bets(), "the spin that was sent again still answered the check")

	b.await(readyToBet)
	m.exec(`UPDATE session SET checked_at = NOW(6) - INTERVAL 31 MINUTE WHERE open_uid = ?`, m.uid())
	b.click("Spin")
	b.awaitScreen("reality_check", "keep playing")
}

func marketExplainsItself(m marketPage, game ids.Game) {
	m.exec(`UPDATE merchant SET rebate = '{"levels":[{"vipLevel":0,"rate":50}],"cap":300}' WHERE id = ?`, m.ID)
	b := m.play(game, "")
	for _, s := range []screen{desktop, sideways, small, phone} {
		b.resize(s)
		m.assertSessionIsInView(s.name)
		b.photograph(s.name + "-market")
	}
	states := func(button, name string, facts ...string) {
		b.click(button)
		for _, fact := range facts {
			b.awaitScreen("rules", fact)
		}
		m.assertSessionIsInView("over the rules")
		evaluate[bool](b, `document.querySelector(".rule:last-child").scrollIntoView(), true`)
		m.photograph(name)
		b.do(chromedp.KeyEvent(kb.Escape))
	}
	states("Rules", "limits", "0.5% of each of your bets", "largest bet is $5.00", "2.5 seconds apart", "no autoplay", "past $50.00", "Every 30 minutes",
		"away for 30 minutes", "bet, M mutes")

	m.call("kick", `"merchant_uid":"ann"`)
	b.awaitScreen("sent_away", "The casino has ended this session")
	assert.Equal(m.t, []string{"Leave"}, b.texts("dialog button"))
	m.photograph("sent-away")
	m.awaitCashedOut(1000)

	m.play(game, `,"lang":"zh"`)
	states("规则", "limits-zh", "每注的 0.5%", "2.5秒", "不提供自动旋转")
	m.call("revoke", `"merchant_uid":"ann"`)
	b.do(chromedp.Reload())
	b.awaitScreen("denied", "重新打开游戏")
}

func marketReplaysARound(m marketPage, game ids.Game) {
	d, b := m.join(game), m.tab
	won := d.spin("a", 20).Step
	d.finish(won)
	b.open(m.replayURL(won.Round)).await(marketReplay)
	assert.Equal(m.t, []string{"$0.20", "$0.90"}, b.texts(".meter dd"), "the bet and the win, and no balance")
	assert.Empty(m.t, b.texts(".replay-open, .spin"))
	assert.Empty(m.t, evaluate[string](b, "location.hash"))
	b.lookAtGame("shared-replay")
	for _, s := range []screen{small, shortPhone, phone} {
		b.resize(s)
		assert.Equal(m.t, 1, mustEvaluate[int](b, `{
			const title = document.querySelector("h1").firstChild, word = new Range();
			title.data = "Mountaineers of Gold", word.setStart(title, 0), word.setEnd(title, 12);
			word.getClientRects().length
		}`), "the lines that a long word of the title takes on the %s screen", s.name)
	}
	b.lookAtGame("shared-replay-title")
	b.click("Watch again")
	b.await(`.replay[data-state="playing"]`)
	b.do(chromedp.Reload())
	b.awaitText("header", fmt.Sprint("Round ", won.Round))
	d.recover() // Had the page connected, it would have taken the session.

	open := m.join("fortune_ox").spin("b", 20).Round
	url := m.replayURL(open)
	b.open(url).awaitText(".replay-open", "not finished")
	b.await(`[data-theme="fortune_ox"] h1 img`)
	b.await(marketReplay)
	m.photograph("replay")

	issuer := token.Issuer{Secret: m.world.Settings["SLOTD_TOKEN_SECRET"]}
	ticket := token.ReplayClaims{Round: open, Player: m.uid(), Merchant: m.ID, MerchantUID: m.name}
	expired, err := issuer.ReplayLink(m.world.URL, "fortune_ox", ticket, time.Now().Add(-2*token.ReplayLifetime))
	require.NoError(m.t, err)
	b.open(expired.URL).awaitScreen("replay_expired", "24 hours")
	m.photograph("replay-expired")
	b.open(url[:len(url)-9]).awaitScreen("replay_invalid", "the whole link")
}
