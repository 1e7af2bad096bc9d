package e2e

import (
	"context"
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/ticket"
)

const (
	slipButton    = `[data-testid="slip-button"]`
	placedReceipt = `[data-testid="receipt"][data-placement="accepted"]`
	oneBet        = "reserve:2000 capture:2000"
)

// sportsPage is a player's tab on the book, and a match to bet on.
type sportsPage struct {
	*player
	tab   *tab
	match *match
}

func sportsVisit(chromium context.Context, c *casino, balance money.Amount) sportsPage {
	return sportsPage{c.player("ann", balance), newTab(chromium, c.t), c.openMatch()}
}

func (s sportsPage) open(launchFields string) *tab {
	s.t.Helper()
	s.tab.open(s.gameURL(bet.Game, launchFields)).awaitText(testID("available"), "$")
	return s.tab
}

func outcomeOf(m *match, side testbed.Side) string {
	return fmt.Sprintf(`.event:has(#event-%d) .outcome:nth-child(%s)`, m.Event, side)
}

// fill picks the home side of each match, opens the slip and types a stake.
func (s sportsPage) fill(stake string, matches ...*match) {
	s.t.Helper()
	for _, m := range matches {
		s.tab.tap(outcomeOf(m, testbed.Home), 1)
	}
	s.tab.tap(".dock button", 1)
	s.tab.tap(".stake input", 1)
	s.tab.do(chromedp.KeyEvent(stake))
}

// photograph checks that nothing is cut off or out of reach on any screen.
func (s sportsPage) photograph(name string) {
	s.t.Helper()
	for _, size := range []screen{small, {"small-sideways", 568, 320}, sideways, desktop, phone} {
		s.tab.resize(size)
		eventually(s.t, "the slip has its place", func() bool {
			return evaluate[bool](s.tab, `!!document.querySelector("aside") === (innerWidth > 1000)`)
		})
		assert.Empty(s.t, evaluate[[]string](s.tab, `[
			...[...document.querySelectorAll(".top, .scroller, .slip, .slip-legs, .card, .outcome, .dock, dialog")].filter(e => e.scrollWidth > e.clientWidth + 1),
			...[...document.querySelectorAll(".top button, .money, .primary, dialog")].filter(e =>
				(r => r.left < 0 || r.top < 0 || r.right > innerWidth + 1 || r.bottom > innerHeight + 1)(e.getBoundingClientRect())),
		].map(e => e.className + ": " + e.textContent)`), "%s does not fit the %s screen", name, size.name)
		s.tab.photograph("sports-" + name + "-" + size.name)
	}
}

func sportsBetIsPlacedOnceWinsAndIsCorrected(t *testing.T) {
	s := sportsVisit(browser(t), shared.casino(t), 10_000)
	b := s.open("")
	s.fill("20", s.match)
	b.awaitText(testID("possible-return"), "$60.00")
	s.tab.tap(slipButton, 2)
	b.await(placedReceipt)
	b.awaitText(testID("available"), "$80.00")
	assert.Equal(t, oneBet, s.operations())
	s.photograph("placed")
	s.tab.click("Done")

	s.feed(s.match.Result(testbed.Home))
	b.awaitText(testID("news"), "You won, and $60.00 was paid.")
	b.awaitText(testID("available"), "$140.00")
	s.photograph("won")

	// Most of the win is staked again, so the balance cannot give it back.
	next := s.openMatch()
	s.fill("125", next)
	s.tab.tap(slipButton, 1)
	s.tab.click("Done")
	s.feed(s.match.Rollback())
	b.awaitText(testID("news"), "The result was withdrawn")
	s.feed(s.match.Result(testbed.Away))
	b.awaitText(testID("news"), "The result was corrected. The earlier return of $60.00 was reversed. This bet lost.")
	s.tab.click("View")
	b.awaitText(testID("debt"), "You owe $45.00The casino will review this debt.")
	assert.Equal(t, []string{"$0.00", "Open", "Lost", "You owe $45.00 on this bet."}, b.texts(testID("available")+","+testID("state")+","+testID("owed")))
	assert.Equal(t, []string{
		"Stake reserved", "-$20.00", "Accepted", "Settled as won", "+$60.00", "No longer won", "-$15.00", "Debt +$45.00", "Settled as lost",
	}, b.texts("details[open] "+testID("step")))
	s.photograph("corrected")

	b.open("about:blank")
	s.awaitCashedOut(0)
	s.merchantAPI("sports_terms", object{"debtPolicy": bet.RecoverDebts}).OK()
	s.casino.player("ann", 5000)
	b.open(s.gameURL("fortune_ox", "")).awaitScreen("debt", "Repaying a debt of $45.00")
	b.awaitScreen("debt", "taken from your balance")
	b.photograph("phone-debt")
	b.click("OK")
	b.awaitText(testID("balance"), "$5.00")
	b.click("History")
	b.click("Statement")
	for _, subject := range []string{"Sports bet", "Sports return taken back", "Sports debt repaid"} {
		b.awaitText(testID("entry"), subject)
	}
}

func sportsSlipHoldsUp(t *testing.T) {
	chromium := browser(t)
	for _, test := range []struct {
		name string
		run  func(sportsPage)
	}{
		{"ChangedOddsAreAStepOfTheirOwn", sportsAsksAboutOdds},
		{"LostAnswerPlacesOneBet", sportsSurvivesALostAnswer},
		{"SecondDeviceTakesOver", func(s sportsPage) { sportsYieldsToASecondDevice(s, newTab(chromium, s.t)) }},
		{"PendingBetIsRejectedAndGoesBackOnTheSlip", sportsFollowsAPendingBet},
		{"MarketProfileHoldsFromTheKeyboard", sportsFollowsTheMarketProfile},
		{"FrozenPlayerSeesBetsAndNoOdds", sportsHidesOddsFromTheFrozen},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(sportsVisit(chromium, shared.casino(t), 10_000)) })
	}
}

func sportsAsksAboutOdds(s sportsPage) {
	b := s.open("")
	s.fill("20,00", s.match)
	s.feed(s.match.Odds("2.80", "3.50", "1.90"))
	b.awaitText(testID("odds-changed"), "3.00 → 2.80")
	s.photograph("odds-changed")
	s.tab.tap(slipButton, 2)
	b.awaitText(slipButton+`[aria-disabled="false"]`, "Place bet · $20.00")
	assert.Empty(s.t, s.operations())

	// The page cannot read the next change, so it learns of it from the refusal.
	b.interceptFetch(`if (path.includes("prices")) throw new TypeError(); return send()`)
	s.feed(s.match.Odds("2.50", "3.50", "1.90"))
	s.tab.tap(slipButton, 2)
	b.awaitText(testID("odds-changed"), "2.80 → 2.50 Nothing has been placed.")
	b.awaitText("dialog "+testID("stale"), "Not up to date")
	s.photograph("stale")
	b.interceptFetch(`return send()`)
	eventually(s.t, "the page is up to date", func() bool { return len(b.texts(testID("stale"))) == 0 })
	s.tab.tap(slipButton, 1)
	s.tab.tap(slipButton, 1)
	b.awaitText(placedReceipt+" "+testID("return"), "$50.00")
	assert.Equal(s.t, oneBet, s.operations())
}

func sportsSurvivesALostAnswer(s sportsPage) {
	b := s.open("")
	s.fill("20", s.match)
	b.interceptFetch(`const answer = await send(); if (request.method === "POST") throw new TypeError(); return answer`)
	s.tab.tap(slipButton, 1)
	b.awaitText(testID("checking"), "It cannot be placed twice.")
	assert.Equal(s.t, oneBet, s.operations())
	b.photograph("sports-checking-phone")
	b.do(chromedp.Reload())
	b.await(placedReceipt)
	b.awaitText(testID("available"), "$80.00")
	assert.Equal(s.t, oneBet, s.operations())
}

func sportsYieldsToASecondDevice(s sportsPage, second *tab) {
	a, other := s.open(""), sportsPage{s.player, second, s.match}
	s.fill("5", s.match)
	other.open("")
	a.awaitScreen("kicked", "another device")
	other.fill("20", s.match)
	other.tab.tap(slipButton, 1)
	second.await(placedReceipt)

	s.tab.click("Play here")
	second.awaitScreen("kicked", "another device")
	a.awaitText(testID("available"), "$80.00")
	a.awaitText(slipButton, "Place bet · $5.00")
	assert.Equal(s.t, oneBet, s.operations())
	s.tab.click("Close")
	eventually(s.t, "the slip has closed", func() bool { return len(a.texts("dialog")) == 0 })
	// The page presses both at one instant, so that Leave is sure to meet the guard that opening the slip raises.
	require.True(s.t, evaluate[bool](a, `[".dock button", '.top [aria-label="Leave"]'].map(s => document.querySelector(s)).forEach(e => e.click()), true`))
	s.awaitCashedOut(8000)
}

func sportsFollowsAPendingBet(s sportsPage) {
	s.useProvider()
	b := s.open("")
	s.world.provider.Treat(s.uid(), func(ticket.Request, func(ticket.Status) ticket.Status) ticket.Status { return ticket.Pending })
	s.fill("20", s.match)
	s.tab.tap(slipButton, 1)
	b.awaitText(testID("story"), "The bookmaker has yet to accept this bet.")
	b.awaitText(testID("reserved"), "$20.00")
	assert.Equal(s.t, []string{"$80.00"}, b.texts(testID("available")))
	b.photograph("sports-pending-phone")

	s.world.provider.Treat(s.uid(), testbed.Rejecting)
	b.awaitText(testID("story"), "The bookmaker declined this bet. Your stake of $20.00 has been given back.")
	b.awaitText(testID("available"), "$100.00")
	s.photograph("rejected")
	s.tab.click("Put back on the slip")
	b.awaitText(slipButton, "Place bet · $20.00")
}

func sportsFollowsTheMarketProfile(s sportsPage) {
	s.exec(`UPDATE merchant SET market = ? WHERE id = ?`, `{"maxBet":5000,"dailyLossLimit":2000,"sessionClock":true,"netPosition":true,"realityCheckMinutes":30}`, s.ID)
	b := s.open("")
	key := func(keys string) {
		b.await(`[data-guarded="false"]`)
		b.do(chromedp.KeyEvent(keys))
	}
	tabTo := func(selector string) {
		b.await(selector)
		eventually(s.t, "Tab reaches "+selector, func() bool {
			key(kb.Tab)
			return evaluate[bool](b, `document.activeElement.matches(%q)`, selector)
		})
	}
	b.await(outcomeOf(s.match, testbed.Home))
	evaluate[bool](b, `document.getElementById("event-%d").focus()`, s.match.Event)
	key(kb.Enter)
	tabTo(".markets .outcome")
	key(kb.Enter)
	tabTo(".dock button")
	key(kb.Enter)
	tabTo(".stake input")
	key("60")
	b.awaitText(testID("stake-problem"), "That is above the largest stake.Stake $50.00")
	key(kb.Backspace + kb.Backspace + "30" + kb.Enter)
	b.awaitText(testID("stake-problem"), "past your limit")
	s.photograph("loss-limit")
	s.tab.click("Stake $20.00")

	s.exec(`UPDATE session SET spell_began_at = NOW(6) - INTERVAL 31 MINUTE WHERE open_uid = ?`, s.uid())
	key(kb.Enter)
	b.awaitScreen("reality_check", "Time played0:31")
	b.photograph("sports-reality-check-phone")
	tabTo(".action")
	key(kb.Enter)
	tabTo(slipButton + `[aria-disabled="false"]`)
	assert.Empty(s.t, s.operations())
	key(kb.Enter)
	b.await(placedReceipt)
	b.awaitText(testID("net"), "-$20.00")
}

func sportsHidesOddsFromTheFrozen(s sportsPage) {
	s.joinBook().bet("a", 2000, s.match.on(testbed.Home))
	b := s.open("")
	s.fill("5", s.match)
	s.merchantAction("freeze").OK()
	for range 2 { // After the reload it is denied a connection.
		b.awaitText(testID("frozen"), "Your bets stand.")
		b.awaitText(testID("state"), "Open")
		assert.Empty(s.t, b.texts(".outcome, .slip, .dock, dialog"))
		b.do(chromedp.Reload())
	}
	b.await(testID("state"))
	b.photograph("sports-frozen-phone")
	s.merchantAction("unfreeze").OK()
	b.await(outcomeOf(s.match, testbed.Home))
	b.awaitText(testID("available"), "$80.00")
}

// sportsFitsEveryScreenInBothLanguages has a world of its own, since it changes the whole book's limits.
func sportsFitsEveryScreenInBothLanguages(t *testing.T) {
	c := ownWorld(t, cluster.Options{Host: shared.Stack}).casino(t)
	c.exec(`UPDATE sport_settings SET max_return = 1e12, liability_limit = 1e15, live_delay_seconds = 1`)
	c.exec(`UPDATE merchant SET market = '{"sessionClock":true,"netPosition":true}' WHERE id = ?`, c.ID)
	s := sportsVisit(browser(t), c, 25_000)
	long, third, fourth := c.openMatch(), c.openMatch(), c.openMatch()
	const longName = "<b>Northern Lighthouse Keepers and Ferrymen Athletic Reserves</b>"
	c.feed(s.match.LiveOdds("1.45", "4.20", "7.50"),
		long.Fixture("en", html.EscapeString(longName), strings.Repeat("Wanderers", 5)), long.Fixture("zh", "北方灯塔守护者与渡船工人竞技俱乐部预备队", "流浪者"), long.Odds("100000", "1.0001", "12.345"),
		third.Fixture("en", "Mill Lane", "Old Orchard"), third.Fixture("zh", "磨坊巷", "老果园"),
		strings.Replace(fourth.Fixture("en", "Cinder Bay", "Fern Valley"), "Football", "Ice hockey", 1), strings.Replace(fourth.Fixture("zh", "煤渣湾", "蕨谷"), "Football", "冰球", 1))

	early := s.joinBook()
	early.bet("a", 1000, third.on(testbed.Home), fourth.on(testbed.Away))
	c.feed(third.Settlement(2, testbed.Home, `result="1" void_factor="0.5"`), fourth.Settlement(2, testbed.Away, `result="1" dead_heat_factor="0.5"`))
	s.awaitOperations("reserve:1000 capture:1000 settle:1900")
	fifth, sixth := c.openMatch(), c.openMatch()
	c.feed(fifth.Fixture("en", "Mill Lane", "Cinder Bay"), fifth.Fixture("zh", "磨坊巷", "煤渣湾"), sixth.Stop(),
		strings.Replace(sixth.Fixture("en", "Fern Valley", "Old Orchard"), "Football", "Ice hockey", 1), strings.Replace(sixth.Fixture("zh", "蕨谷", "老果园"), "Football", "冰球", 1))

	b := s.open(`,"lang":"zh-CN","nickname":"小安"`)
	b.awaitText(testID("event"), "港湾灯塔")
	assert.Equal(t, "zh-CN", evaluate[string](b, "document.documentElement.lang"))
	s.tab.tap(outcomeOf(fifth, testbed.Draw), 1)
	s.tab.tap(outcomeOf(fifth, testbed.Away), 1)
	b.awaitText(".pick-note", "已替换“平局”")
	s.photograph("zh-events")
	s.fill("１０。５", s.match)
	b.awaitText(testID("possible-return"), "28.92")
	s.photograph("zh-slip")
	s.tab.tap(slipButton, 1)
	b.awaitText(placedReceipt, "投注成功")
	s.tab.tap(".receipt .secondary", 1)
	b.awaitText(testID("leg-result"), "赢一半，退一半\n并列名次 · 按 50% 返还")
	s.photograph("zh-bets")
	s.tab.click("规则")
	b.awaitScreen("rules", "更正与欠款")
	s.photograph("zh-rules")

	s.player = c.player("rich", money.Max/2)
	s.open(`,"nickname":"Annabel of the Longest Name"`).awaitText(testID("event"), longName)
	s.photograph("large-events")
	s.tab.tap(fmt.Sprint("#event-", s.match.Event), 1)
	s.tab.tap(".markets .outcome", 1)
	s.photograph("large-event")
	s.tab.click("All events")
	s.fill("9,999,999,999.99", long, fifth)
	b.awaitText(testID("possible-return"), "$10,000,000,000.00")
	b.awaitText(testID("capped"), "Capped")
	s.photograph("large-slip")
	s.tab.tap(slipButton, 1)
	b.await(placedReceipt)
	s.tab.tap(".receipt .secondary", 1)
	s.photograph("large-bets")
}
