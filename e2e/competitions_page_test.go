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
	b.click("Start an attempt")
	b.click("Spin")
	b.finishSaga()
	b.awaitText(testID("balance"), "$17.00") // The reward is in no command's reply.
	assert.Subset(t, chip(), []string{"Easy · 2.5×0 rounds", "Easy · 2.5×1 roundCompleted"})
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
