package e2e

import (
	"fmt"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

// everyPlanField has each field of a plan, with the values that a form could lose: seconds, a stock of 0, a space, an order.
const everyPlanField = `
	"startsAt": "2020-01-02T03:04:05Z", "quota": {"daily": 10, "monthly": 200, "total": 900}, "freeDaily": 1, "fallback": "points",
	"skus": [{"code": "one", "name": "One draw", "draws": 1}, {"code": "five", "name": "Five draws", "draws": 5, "price": 200, "stock": 0}],
	"rules": [{"on": "check_in", "sku": "five"}, {"on": "turnover", "per": 1050, "points": 10}, {"on": "event", "kind": "deposit", "points": 3, "sku": "one"}],
	"whitelist": {"players": ["<b>vip</b>", "eve "], "award": "cap"}, "blacklist": {"players": ["mallory"], "award": "none"},
	"tiers": [{"points": 1000, "awards": ["cap", "coin"]}],
	"awards": [
		{"code": "coin", "name": "A coin", "kind": "money", "amount": 105, "weight": 30},
		{"code": "points", "name": "Points", "kind": "points", "amount": 10, "upTo": 50, "weight": 50},
		{"code": "again", "name": "Another draw", "kind": "draws", "amount": 1, "weight": 15},
		{"code": "cap", "name": "A cap", "kind": "goods", "amount": 2, "cost": 800, "weight": 5, "stock": 100, "tree": "late"},
		{"code": "none", "name": "No luck", "kind": "nothing", "amount": 0, "weight": 0}],
	"trees": [{"name": "late", "nodes": [
		{"id": "lock", "check": "draws_total", "atLeast": 3, "yes": "stock", "no": "instead"},
		{"id": "stock", "check": "in_stock", "yes": "won", "no": "instead"},
		{"id": "won", "give": "drawn"}, {"id": "instead", "give": "coin"}]}]`

func (d officeDay) runsLuckyDraw() {
	eve := shared.casino(d.t).player("eve", 0)
	d.visit(eve.Name, "/merchants") // Which reads the merchants now, and not at the next poll.
	d.showsDraw(eve, d.createsCampaign(eve.casino))
	d.editsCampaign(eve.casino)
	d.freesGoods(eve)

	eventually(d.t, "the award is in the day's books", func() bool {
		return testbed.Get[int](d.t, shared.DB, `SELECT COUNT(*) FROM ledger_day WHERE merchant_id = ? AND subject_code = ?`, eve.ID, luckydraw.AwardSubject) > 0
	})
	d.visit("$10.00 lucky draws", "/merchants/%d/statement", eve.ID)
	d.visit("Lucky-draw award", "/players/%d/statement", eve.uid())
}

// createsCampaign changes the example so that eve always wins its purse.
func (d officeDay) createsCampaign(c *casino) luckydraw.CampaignID {
	d.visit("It starts from a small example", "/campaigns/new")
	d.set("merchant", fmt.Sprint(c.ID))
	d.fill("name", officeMarkup)
	d.fill("whitelist.players", "eve")
	d.set("whitelist.award", "awards.2")
	d.fill("awards.2.code", "bag")
	d.click("Add a tree")
	d.look("new-campaign")
	d.fill("trees.0.nodes", `[{"id": "a", "check": "in_stock", "yes": "won", "no": "a"}, {"id": "won", "give": "drawn"}]`)
	d.fill("reason", "For the spring")
	d.click("Save the campaign")
	d.awaitText(alert, "Nodes: it has a cycle: a → a")
	d.photograph("office-refused-campaign")
	d.click("Remove Tree 1")
	d.confirm("Save the campaign", "The campaign is saved")
	d.awaitText("main a", officeMarkup)
	d.look("campaigns")
	return testbed.Get[luckydraw.CampaignID](d.t, shared.DB, `SELECT id FROM campaign WHERE merchant_id = ?`, c.ID)
}

func (d officeDay) showsDraw(eve *player, id luckydraw.CampaignID) {
	eve.post(eve.token("fortune_ox"), "/draw", object{"campaignId": id, "reqId": "a"}).OK()
	d.visit("Stock of awards", "/campaigns/%d", id)
	assert.Equal(d.t, []string{officeMarkup}, d.texts("h1"))
	assert.Equal(d.t, []string{"1", "$10.00", "$10.00", "$0.00"}, d.texts(".figures dd"))
	assert.Equal(d.t, []string{"A purse bag", "1", "100", "99", "$10.00"}, d.texts(`[aria-label="Stock of awards"] tr:last-child td`))
	d.look("campaign")
	d.click("Pause")
	d.confirm("Pause the campaign", "The campaign is paused")
	d.awaitText(".about", "Paused")
	d.visit("every draw gives A purse", "/campaigns/%d/plan", id)
	d.look("campaign-plan")
	d.visit("Picked", "/campaigns/%d/awards", id)
	assert.Subset(d.t, d.texts("td"), []string{"eve", "Whitelist", "bag"})
	d.look("campaign-awards")
	d.visit("Draw free", "/players/%d/draws", eve.uid())
	d.look("player-draws")
}

func (d officeDay) editsCampaign(c *casino) {
	id := c.addCampaign(everyPlanField)
	plan := c.stateOf(`SELECT plan FROM campaign_plan WHERE campaign_id = ? ORDER BY version DESC LIMIT 1`, id)
	before := plan()
	d.visit("Saving makes a new version", "/campaigns/%d/edit", id)
	d.fill("awards.2.weight", "115")
	d.look("edit-campaign")
	d.confirm("Save the campaign", "waits for a second person")

	d.await(".diff")
	assert.Equal(d.t, []string{"Awards › “again” › Weight 15 → 115"}, d.texts(".diff li"))
	d.awaitText(".notice", "has goods")
	assert.Equal(d.t, []string{"<b>vip</b>", "eve "}, d.texts(`[aria-label="Whitelist"] li`))
	assert.Equal(d.t, []string{"5", "2.5%", "14.29%"}, d.texts(`[aria-label="Awards and odds"] tr:nth-child(4) td.number`))
	assert.Equal(d.t, []string{"", "$0.36", "$2.04"}, d.texts(`[aria-label="Awards and odds"] tr:last-child td.number`))
	d.look("campaign-request")
	sharedOperator(d.t, staff.Operator).Post(evaluate[string](d.tab, `location.hash.slice(1)`)+"/approve", nil).OK()
	assert.JSONEq(d.t, strings.Replace(before, `"weight": 15`, `"weight": 115`, 1), plan())
}

func (d officeDay) freesGoods(eve *player) {
	campaign, award := eve.unconfirmedGoods()
	row := fmt.Sprintf(`tr:has([href="#/campaigns/%d"])`, campaign)
	d.visit("lucky-draw award", "/")
	d.visit("Lucky-draw awards that have not arrived", "/awards")
	d.awaitText(row, eve.stateOf(`SELECT uuid FROM draw_award WHERE id = ?`, award)())
	d.look("stuck-awards")
	d.clickIn(row, "Resolve")
	d.confirm("Record as delivered", "recorded as delivered")
	d.visit("Delivered", "/campaigns/%d/awards", campaign)
	d.visit("Award resolved as delivered", "/log?target=campaign:%d", campaign)
	d.look("log-of-a-campaign")
}
