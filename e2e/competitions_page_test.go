package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

func pagePlaysADailyBoardAndFollowsATournament(t *testing.T) {
	awayFromMidnight(t)
	const markup = `<img src=x onerror=alert(1)>`
	c, admin := shared.casino(t), sharedOperator(t, staff.Admin)
	game, ann := c.game(testbed.Saga), c.player("ann", 1000)
	admin.Post(fmt.Sprint("/merchants/", c.ID, "/boards"), object{
		"key": uniqueName("key"), "enabled": true, "gameId": game, "leastBet": 20,
		"easy": object{"multiple": 250, "reward": 500}, "medium": object{"multiple": 500, "reward": 0}, "expert": object{"multiple": 1000, "reward": 0},
	}).OK()
	admin.Post("/tournaments", object{
		"key": uniqueName("key"), "merchantId": c.ID, "name": markup, "endsAt": time.Now().Add(time.Hour), "games": []ids.Game{game},
		"scoring": "sum_of_multiples", "rounds": 30, "prizes": []object{{"places": 1, "amount": 300}, {"places": 2, "amount": 100}},
	}).OK()
	b := newTab(browser(t), t).open(ann.gameURL(game, fmt.Sprintf(`,"nickname":%q`, markup)))
	b.await(readyToBet)
	chip := b.record(`document.querySelector(".attempt-chip")?.textContent`)

	b.click("Promotions")
	b.click("Daily boards")
	b.click("Medium")
	b.awaitScreen("promotions", "Locked until you complete Easy")
	b.click("Easy")
	b.resize(shortPhone)
	b.placeOverSpin("Start an attempt")
	b.doubleTap("Start an attempt", func() {
		eventually(t, "the sheet has closed", func() bool { return len(b.texts("dialog[open]")) == 0 })
	})
	assert.Equal(t, []string{"$10.00"}, b.texts(`main:has(.spin[data-turn="bet"]) `+testID("balance")), "no bet is placed")
	b.resize(phone)
	b.click("Spin")
	b.finishSaga()
	b.awaitText(testID("balance"), "$17.00") // The reward is in no command's reply.
	assert.Subset(t, chip(), []string{"Easy · 2.5×0 rounds", "Easy · 2.5×1 roundCompleted"})
	b.awaitText(testID("prize"), "Daily board reward")
	b.photograph("phone-attempt")

	b.click("Promotions")
	b.click("Daily boards")
	b.awaitText(testID("tiers-done"), "1/3")
	assert.Equal(t, []string{"1st"}, b.texts(testID("own-place")))
	assert.Equal(t, []string{"1<***>You1 round"}, b.texts(testID("leader")))
	b.photograph("phone-boards")
	b.click("Replay: Easy, 1st")
	b.await(`.replay[data-state="over"]`)
	assert.Equal(t, []string{sagaRoundWins}, b.texts(testID("replay-win")))
	b.do(chromedp.KeyEvent(kb.Escape))
	attempt := testbed.Get[int64](t, c.world.DB, `SELECT id FROM board_attempt WHERE uid = ?`, ann.uid())
	admin.Post(fmt.Sprint("/attempts/", attempt, "/withdraw"), nil).OK()
	b.awaitScreen("promotions", "The casino withdrew your Easy result of 1 round")
	b.photograph("phone-withdrawn")

	b.click("Tournaments")
	b.awaitText(".own", "1stScore11×1/30 roundsPrize$3.00")
	assert.Equal(t, []string{markup}, b.texts(".tournament h3"))
	rival := c.player("bob", 1000).join(game)
	for _, reqID := range []string{"r1", "r2"} {
		rival.finish(rival.spin(reqID, 20).Step)
	}
	b.awaitText(testID("own-place"), "2nd")
	assert.Equal(t, []string{"1***22×$3.00", "2<***>You11×$1.00"}, b.texts(testID("leader")))
	b.photograph("phone-tournament")
}

// placeOverSpin brings a button of the open sheet to lie over Spin, whatever the page's layout.
func (b *tab) placeOverSpin(name string) {
	b.t.Helper()
	b.aimAtName(name)
	assert.True(b.t, evaluate[bool](b, `(button => {
		const middle = e => (box => [box.x + box.width / 2, box.y + box.height / 2])(e.getBoundingClientRect());
		const spin = middle(document.querySelector(".spin"));
		button.closest(".dialog-body").scrollBy(0, middle(button)[1] - spin[1]);
		button.style.translate = (spin[0] - middle(button)[0]) + "px " + (spin[1] - middle(button)[1]) + "px";
		return button.contains(document.elementFromPoint(...spin));
	})([...document.querySelectorAll("dialog button")].find(e => e.textContent === %q))`, name))
}
