package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

// formsTab is the back office, with a merchant of its own.
type formsTab struct {
	officeTab
	casino *casino
}

func officeFormsKeepWorkAndSpeakPlainly(t *testing.T) {
	b := formsTab{officeTab{newTab(browser(t), t, http.StatusBadRequest, http.StatusUnauthorized, http.StatusConflict)}, shared.casino(t)}
	game := b.casino.game(testbed.Blank)
	b.resize(small)
	b.open("http://" + shared.Nodes[0].Address("admin"))
	olga := newOfficeAccount(t, "olga")
	b.logIn(olga)
	b.awaitText("h1", "Overview")

	b.mendsRebate()
	b.isWarnedOfLargestBet()
	b.isToldOfUnitsAndOfAZeroLimit()
	b.asksAgainForTournament(string(game))
	b.keepsCampaign()
	b.editsCampaignBesideAColleague()
	assert.NotContains(t, evaluate[string](b.tab, `JSON.stringify(localStorage)`), olga.Password)
}

func (b formsTab) value(name string) string {
	return evaluate[string](b.tab, `%s?.value ?? ""`, officeField(name))
}

func (b formsTab) awaitValue(name, want string) {
	b.t.Helper()
	eventually(b.t, name+" holds "+want, func() bool { return b.value(name) == want })
}

// awaitRemark waits until a field has the focus, with the given words in sight beside it.
func (b formsTab) awaitRemark(name, words string) {
	b.t.Helper()
	b.awaitText(fmt.Sprintf(`.field:has([name=%q]) %s`, name, alert), words)
	assert.Equal(b.t, name, evaluate[string](b.tab, `document.activeElement.name ?? ""`))
	assert.True(b.t, evaluate[bool](b.tab, `(r => r.top >= 0 && r.bottom <= innerHeight)(document.activeElement.getBoundingClientRect())`), name)
	b.photograph("office-remark-" + name)
}

func (b formsTab) rejectLastRequest() int64 {
	id := testbed.Get[int64](b.t, shared.DB, `SELECT MAX(id) FROM staff_request WHERE merchant_id = ?`, b.casino.ID)
	sharedOperator(b.t, staff.Operator).Post(fmt.Sprint("/requests/", id, "/reject"), object{"reason": "Too dear"}).OK()
	return id
}

func (b formsTab) mendsRebate() {
	b.visit("Market profile", "/merchants/%d", b.casino.ID)
	b.click("Edit rebate")
	b.fill("cap", "25")
	b.click("Add a level")
	b.fill("level0", "3")
	b.fill("rate0", "4.75")
	b.fill("reason", "A trial")
	b.click("Save")
	b.awaitRemark("cap", "Cap: it must be from 0.0% to 20.0%.")
	assert.True(b.t, evaluate[bool](b.tab, `(e => e.scrollWidth <= e.clientWidth)(%s)`, officeField("rate0")), "the rate is not clipped")

	b.visit("Breaker", "/merchants")
	b.visit("Market profile", "/merchants/%d", b.casino.ID)
	b.click("Edit rebate")
	b.awaitValue("rate0", "4.75")
	b.await(`[data-restored="From your draft. Without it: 3.0"] [name="cap"]`)
	b.lookAtWarning("restored-draft")
	b.fill("cap", "4")
	b.click("Save")
	b.awaitRemark("rate0", "Make it at most 4.0%.")
	b.click("Discard it")
	b.awaitValue("cap", "3.0")
	assert.Empty(b.t, b.texts(".level"))
	b.click("Cancel")
}

func (b formsTab) isWarnedOfLargestBet() {
	maxBet := b.casino.stateOf(`SELECT IFNULL(market->>'$.maxBet', '0') FROM merchant WHERE id = ?`, b.casino.ID)
	b.click("Edit market")
	b.fill("maxBet", "0.01")
	b.fill("reason", "A trial")
	b.click("Save")
	b.awaitRemark("maxBet", "Largest bet: it is below the smallest bet of")
	require.Equal(b.t, "0", maxBet())
	b.click("save it anyway")
	b.awaitText(".toast", "The market profile is saved")
	require.Equal(b.t, "1", maxBet())
	b.casino.exec(`UPDATE merchant SET market = '{}' WHERE id = ?`, b.casino.ID)
}

func (b formsTab) isToldOfUnitsAndOfAZeroLimit() {
	b.click("Edit market")
	assert.Empty(b.t, b.texts(".toast p"), "the last form's outcome is not taken for this one's")
	b.fill("minSpinMs", "90000")
	b.fill("reason", "A trial")
	b.click("Save")
	b.awaitRemark("minSpinMs", "it must be from 0 ms to 60,000 ms.")
	b.click("Cancel")

	b.visit("what the open bets could win", "/sports")
	b.click("Edit settings")
	b.fill("liabilityLimit", "0")
	b.fill("reason", "A trial")
	b.click("Save")
	b.awaitRemark("liabilityLimit", "zero does not mean no limit")
	b.click("Cancel")
}

func (b formsTab) asksAgainForTournament(game string) {
	b.visit("A tournament ranks", "/tournaments")
	b.click("New tournament")
	b.set("merchant", fmt.Sprint(b.casino.ID))
	b.fill("name", "Spring cup")
	b.set("endsAt", time.Now().UTC().Add(2*time.Hour).Format("2006-01-02T15:04"))
	b.set("scoring", "sum_of_multiples")
	b.fill("rounds", "7")
	b.tick(game)
	b.fill("leastBet", "50")
	b.fill("prize0", "5000")
	b.click("Add a band")
	b.fill("prize1", "6000")
	b.fill("reason", "For the spring")
	b.click("Create the tournament")
	b.awaitRemark("leastBet", "Make it at most $10.00.")
	b.fill("leastBet", "10")
	b.click("Create the tournament")
	b.awaitRemark("prize1", "it must not be more than the places above it win")
	b.fill("prize1", "60")
	b.confirm("Create the tournament", "waits for a second person")

	b.rejectLastRequest()
	b.click("New tournament")
	b.awaitText("dialog .notice", "Too dear")
	b.photograph("office-rejected-tournament")
	b.click("Fill it in again")
	b.awaitValue("rounds", "7")
	b.awaitText("dialog output", "$5,060.00 in all")
	b.await(fmt.Sprintf(`[value=%q]:checked`, game))
	b.fill("prize0", "70")
	b.confirm("Create the tournament", "The tournament is created")
}

func (b formsTab) keepsCampaign() {
	b.visit("In a campaign", "/campaigns")
	b.visit("It starts from a small example", "/campaigns/new")
	b.set("merchant", fmt.Sprint(b.casino.ID))
	b.click("Remove Award 2")
	b.click("Add an award")
	b.set("awards.3.kind", "goods")
	b.set("awards.3.tree", "draws_today")
	for name, typed := range map[string]string{"code": "cap", "name": "A cap", "amount": "1", "weight": "19", "stock": "2", "lock": "5"} {
		b.fill("awards.3."+name, typed)
	}
	b.fill("reason", "For the spring")
	require.True(b.t, evaluate[bool](b.tab, `history.back(), true`))
	b.awaitText("h1", "Promotions")
	require.True(b.t, evaluate[bool](b.tab, `history.forward(), true`))
	b.awaitValue("awards.3.lock", "5")
	b.awaitText(`.field:has([name="awards.3.weight"])`, "Chance: 19%")
	b.click("Save the campaign")
	b.awaitRemark("awards.3.lock", "Locked for: the quota leaves no draw after 5")
	b.fill("awards.3.lock", "3")
	b.confirm("Save the campaign", "waits for a second person")
	b.awaitText("main", "Has the player taken 3 draws or more today?")

	b.visit("Too dear", "/requests/%d", b.rejectLastRequest())
	b.awaitText("a.primary", "Edit and ask again")
	b.tap("a.primary", 1)
	b.awaitText("main", "It starts from request")
	b.awaitValue("awards.2.lock", "3")
	b.awaitValue("merchant", fmt.Sprint(b.casino.ID))
	assert.Empty(b.t, b.texts(`[aria-label="Trees"] textarea`), "a lock needs no JSON")
	b.resize(sideways)
	b.photograph("office-campaign-asked-again")
}

func (b formsTab) editsCampaignBesideAColleague() {
	const awards = `"fallback": "none", "awards": [
		{"code": "none", "name": "Nothing", "kind": "nothing"}, {"code": "coin", "name": "A coin", "kind": "money", "amount": 7, "weight": 1, "stock": 5}]`
	c := shared.casino(b.t)
	id, eve := c.addCampaign(awards), c.player("eve", 0)
	eve.post(eve.token("fortune_ox"), "/draw", object{"campaignId": id, "reqId": "a"}).OK()
	b.visit("With the 1 gone", "/campaigns/%d/edit", id)
	b.await(`[name="awards.1.code"][readonly]`)
	b.fill("awards.1.stock", "0")
	b.fill("reason", "They are gone")
	b.click("Save the campaign")
	b.awaitRemark("awards.1.stock", "Make it at least 1.")
	b.fill("awards.1.stock", "4")

	theirs := fixture.CampaignPlan(b.t, time.Now().Truncate(time.Second), `"name": "Theirs", `+awards)
	sharedOperator(b.t, staff.Operator).Post("/campaigns", object{"key": testbed.Name(), "merchantId": c.ID, "campaignId": id, "version": 1, "plan": theirs}).OK()
	b.click("Save the campaign")
	b.click("Make my changes to that version")
	b.awaitValue("name", "Theirs")
	b.confirm("Save the campaign", "The campaign is saved")
	assert.Equal(b.t, "Theirs 4", c.stateOf(
		`SELECT CONCAT_WS(' ', plan->>'$.name', plan->'$.awards[1].stock') FROM campaign_plan WHERE campaign_id = ? AND version = 3`, id)())
}
