package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// spilledAmounts lists the long amounts under a selector that are broken over lines, or reach beyond their sheet.
const spilledAmounts = `(box => {
	const spilled = box.scrollWidth > box.clientWidth ? ["it scrolls sideways"] : [];
	for (const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
		const amount = /\d[\d,.]{9,}/.exec(texts.currentNode.data), range = new Range();
		if (!amount) continue;
		range.setStart(texts.currentNode, amount.index);
		range.setEnd(texts.currentNode, amount.index + amount[0].length);
		const [line, ...more] = range.getClientRects();
		if (more.length || line?.right > box.getBoundingClientRect().right) spilled.push(texts.currentNode.data);
	}
	return spilled.join("; ") || "fits";
})(document.querySelector(%q))`

func (b *tab) assertFitsSmallScreens(name, selector string) {
	b.t.Helper()
	for _, s := range []screen{small, sideways} {
		b.resize(s)
		assert.Equal(b.t, "fits", evaluate[string](b, spilledAmounts, selector), "%s, %s", name, s.name)
	}
	// These come last: on a slow machine the audit holds the page up until its connection drops, which ends news that has been read.
	for _, s := range []screen{small, sideways} {
		b.resize(s)
		b.photograph(s.name + "-" + name)
	}
	b.await(readyToBet)
	b.resize(phone)
}

// tabTo moves the focus to the button of that name, by the keyboard alone.
func (b *tab) tabTo(name string) {
	b.t.Helper()
	eventually(b.t, "the focus reaches "+name, func() bool {
		b.do(chromedp.KeyEvent(kb.Tab))
		return evaluate[bool](b, `(e => e.matches("button") && [e.ariaLabel, e.textContent].includes(%q))(document.activeElement)`, name)
	})
}

func pageTellsOfAPrizeOnceAndItsSheetsFitSmallScreens(t *testing.T) {
	awayFromMidnight(t)
	const sheet, largest = "dialog[open] > .dialog-body", "10,000,000,000.00"
	c := shared.casino(t)
	game, ann := c.game(testbed.Blank), c.player("ann", 1000)
	c.addBoards(game)
	c.addCampaign(fmt.Sprintf(`"awards": [{"code": "coin", "name": "Coin", "kind": "money", "amount": %d, "weight": 1}]`, promo.MaxPrize))
	win := func() {
		cup := c.addTournament(tournament.Plan{Scoring: tournament.Events, EventKind: "kill", Prizes: []tournament.Band{{Places: 1, Amount: promo.MaxPrize}}})
		ann.kill(cup, "a").OK()
		sharedOperator(t, staff.Operator).Post(fmt.Sprint("/tournaments/", cup, "/settle"), nil) // It takes two people.
		sharedOperator(t, staff.Admin).Post(fmt.Sprint("/tournaments/", cup, "/settle"), nil).OK()
	}
	token := ann.token(game)
	b := newTab(browser(t), t, http.StatusUnauthorized).open(ann.gameURL(game, ""))
	b.await(readyToBet)
	lookAtSheets := func(lang, promotions, closeSheet, history, statement string, tabs ...string) {
		b.assertFitsSmallScreens(lang+"-prize", ".prize-news ul")
		b.click(promotions)
		for i, content := range []string{".tournament .own", ".kinds", ".wheel"} {
			b.tabTo(tabs[i])
			b.do(chromedp.KeyEvent(kb.Enter))
			b.await(content)
			b.assertFitsSmallScreens(fmt.Sprint(lang, "-promotion-", i+1), sheet)
		}
		b.tabTo(tabs[3])
		b.do(chromedp.KeyEvent(kb.Enter))
		b.awaitText(testID("draw-report"), largest)
		b.assertFitsSmallScreens(lang+"-drawn", sheet)
		b.click(closeSheet)
		b.click(history)
		b.click(statement)
		b.awaitText(testID("entry"), "Cup · ")
		b.assertFitsSmallScreens(lang+"-statement", sheet)
	}

	win()
	b.awaitText(testID("prize"), "Cup · 1st")
	b.awaitText(testID("balance"), "$10,000,000,010.00")
	eventually(t, "the player counts as told", func() bool { return c.fetch(token, "/prizes").OK() == `{"prizes":[]}` })
	lookAtSheets("en", "Promotions", "Close", "History", "Statement", "Tournaments", "Daily boards", "Lucky draw", "Draw")

	b.do(chromedp.Navigate("about:blank"))
	win()
	b.open(ann.gameURL(game, `,"lang":"zh"`))
	b.awaitText(testID("prize"), "锦标赛奖金")
	var cups []string
	for _, prize := range b.texts(testID("prize")) {
		if strings.Contains(prize, "Cup") { // On a slow machine the draw's money may be late, and so be here too.
			cups = append(cups, prize)
		}
	}
	assert.Len(t, cups, 1, "the first has been told")
	lookAtSheets("zh", "活动", "关闭", "记录", "余额明细", "锦标赛", "每日榜单", "幸运抽奖", "抽奖")

	require.NoError(t, testbed.Catalog(c.world.DB).RevokeTokens(t.Context(), testbed.Author, ann.uid()))
	b.click("游戏记录")
	b.awaitScreen("history", "此链接已过期")
	b.photograph("phone-history-expired")
}
