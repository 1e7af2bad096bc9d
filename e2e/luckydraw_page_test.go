package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

// lockedChest gives the coin for certain at first, and has other odds after one draw.
const lockedChest = `"freeDaily": 0,
	"skus": [{"code": "three", "name": "Three draws", "draws": 3}, {"code": "one", "name": "One draw", "draws": 1, "price": 10}],
	"rules": [{"on": "check_in", "points": 100, "sku": "three"}],
	"awards": [
		{"code": "coin", "name": "<b>Coin</b>", "kind": "money", "amount": 250, "weight": 7},
		{"code": "chest", "name": "Chest", "kind": "money", "amount": 5000, "weight": 1, "tree": "later"}],
	"trees": [{"name": "later", "nodes": [
		{"id": "lock", "check": "draws_today", "atLeast": 1, "yes": "won", "no": "instead"},
		{"id": "won", "give": "drawn"}, {"id": "instead", "give": "fallback"}]}]`

// loseDrawAnswers lets each draw reach the platform, and keeps its answer from the page until a reload.
const loseDrawAnswers = `(send => { window.fetch = async (path, request) => {
	const answer = await send(path, request);
	if (path !== "/draw") return answer;
	document.body.dataset.lost = true;
	throw new TypeError("lost");
} })(fetch)`

func pageShowsTheOddsPaysAPrizeAndNeverDrawsTwice(t *testing.T) {
	awayFromMidnight(t)
	c := shared.casino(t)
	game, ann := c.game(testbed.Saga), c.player("ann", 1000)
	wheel := c.addCampaign(lockedChest)
	b := newTab(browser(t), t).open(ann.gameURL(game, ""))
	b.await(readyToBet)

	b.click("Promotions")
	b.awaitScreen("promotions", "You have no draws left.")
	assert.Equal(t, []string{"1<b>Coin</b>$2.50100%", "Chest$50.00Unlocks after 1 draw today, you have 00%"}, b.texts(testID("odds")))
	b.click("Check in")
	b.awaitText(testID("check_in-report"), "You received 100 points and 3 draws.")

	b.doubleTap("Buy: One draw", func() { b.awaitText(testID("buy-report"), "You received 1 draw.") })
	assert.Empty(t, b.texts(`[aria-label="Buy: One draw"][aria-disabled="true"]`), "no second purchase is under way")
	assert.Equal(t, []string{"90"}, b.texts(testID("points")))

	b.doubleTap("Draw", func() { b.awaitText(testID("draw-report"), "You drew: <b>Coin</b> · $2.50") })
	b.awaitText(testID("award"), "$2.50Delivered")
	b.awaitText(testID("balance"), "$12.50") // The prize is in no command's reply.
	assert.Equal(t, []string{"1<b>Coin</b>$2.5087.5%", "2Chest$50.0012.5%"}, b.texts(testID("odds")))
	assert.Equal(t, []string{"3"}, b.texts(testID("draws-left")))
	b.photograph("phone-lucky-draw")

	evaluate[struct{}](b, "%s", loseDrawAnswers)
	b.click("Draw")
	b.await("body[data-lost]")
	b.do(chromedp.Reload())
	b.click("Promotions")
	b.awaitText(testID("draw-report"), "You drew:")
	assert.Equal(t, []string{"2"}, b.texts(testID("draws-left")))
	assert.Len(t, b.texts(testID("award")), 2)

	b.reduceMotion(false)
	b.click("Draw")
	b.awaitText(testID("draws-left"), "1")
	b.await(`.wheel[data-state="stopped"]`)
	tilts := evaluate[[]float64](b, `[...document.querySelectorAll(".wheel-label")].map(label =>
		[label, label.parentElement].reduce((sum, e) => sum + parseFloat(getComputedStyle(e).rotate), 0))`)
	assert.InDeltaSlice(t, []float64{0, 0}, tilts, 0.1, "the labels are upright")

	sharedOperator(t, staff.Operator).Post(fmt.Sprint("/campaigns/", wheel, "/status"), object{"status": "ended"}).OK()
	b.awaitScreen("promotions", "This lucky draw has ended.")
}
