package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

// newCoin returns a currency's code that no other test has.
func newCoin() string { return fmt.Sprint("COIN", namesGiven.Add(1)) }

func officeAddsACurrencyAndGivesAGiftInIt(t *testing.T) {
	c, coin := shared.casino(t), newCoin()
	b := formsTab{officeTab{newTab(browser(t), t, http.StatusBadRequest, http.StatusUnauthorized, http.StatusConflict)}, c}
	b.open(adminOrigin())
	b.logIn(newOfficeAccount(t, "olga"))
	b.awaitText("h1", "Overview")

	b.addsCurrency(coin)
	b.givesCurrency(coin)
	ann := c.playerIn(coin, "ann", 0)
	ann.gameURL("fortune_ox", `,"currency":"`+coin+`"`)
	b.visit("Gift or adjust", "%s", ann.adminPath(""))
	b.click("Gift or adjust")
	b.awaitText("dialog", "Above 2,000.00")
	b.fill("amount", "1500.000001")
	b.look("gift-in-a-coin")
	b.confirm("Book it", "+1,500.000001")
	ann.awaitPayments("1500000001")
	b.visit("1,500.000001", "/log?target=%s", ann.logTarget())

	b.setsLevelsIn(coin)
	b.addsTestMerchant(coin)
}

func (b formsTab) addsCurrency(coin string) {
	b.visit("The platform's first", "/currencies")
	b.click("Add a currency")
	b.fill("code", coin)
	b.fill("playsAs", "2")
	b.awaitText("dialog", "its decimals must be stated")
	b.fill("decimals", "6")
	b.awaitText("dialog", "$1.00 plays as 2.00")
	b.awaitText("dialog", "Jackpot seed")
	b.look("add-currency")
	b.confirm("Add", coin+" is added")
	b.awaitText("main", coin)
	b.look("currencies")
}

func (b formsTab) givesCurrency(coin string) {
	b.visit("For a launch that names none", "/merchants/%d", b.casino.ID)
	b.click("Give a currency")
	b.set("code", coin)
	b.fill("maxBet"+coin, "4")
	b.look("give-currency")
	b.confirm("Give it", "can launch players in "+coin)
	b.awaitText(`[aria-label="Currencies"]`, coin)

	b.click("Edit market")
	b.awaitValue("maxBet"+coin, "4.000000")
	b.fill("dailyLossLimit", "50")
	b.fill("reason", "A new licence")
	b.click("Save")
	b.awaitText("dialog "+alert, "Daily loss limit in "+coin)
	b.fill("dailyLossLimit"+coin, "100")
	b.lookAtWarning("limits-in-each-currency")
	b.confirm("Save", "The market profile is saved")
	b.awaitText(`[aria-label="Market profile"]`, "$50.00 and 100.00")
	b.look("merchant-with-currencies")
}

func (b formsTab) setsLevelsIn(coin string) {
	b.visit("allows bets up to 4.00", "/games/fortune_ox/%d?currency=%s", b.casino.ID, coin)
	b.fill("currencyLevels."+coin, "1, 5")
	b.confirm("Save settings", "Saved")
	b.awaitText("main", "which hides 5.00")
	b.look("levels-in-a-coin")
}

func (b formsTab) addsTestMerchant(coin string) {
	name := uniqueName("staging")
	b.visit("Add a merchant", "/merchants")
	b.click("Add a merchant")
	b.fill("name", name)
	b.fill("walletUrl", "http://127.0.0.1:1/wallet")
	b.set("currency", coin)
	b.tick("test")
	b.look("add-test-merchant")
	b.confirm("Add", "The secrets of")
	b.click("I have stored it")
	id := testbed.Get[int](b.t, shared.DB, `SELECT id FROM merchant WHERE name = ? AND test AND currency = ?`, name, coin)
	b.visit("This is a test merchant", "/merchants/%d", id)
	b.awaitText(".about", "Test")
	b.look("test-merchant")
}

func TestCommandsWorkInACurrencyWithStatedDecimals(t *testing.T) {
	c, coin := newCasino(t), newCoin()
	run := func(wantExit int, args ...string) string {
		t.Helper()
		exit, stdout, stderr := slotd(t, cluster.Environment(shared.Settings), args...)
		require.Equal(t, wantExit, exit, stdout+stderr)
		return stdout + stderr
	}
	run(0, "currency", "add", coin, "--plays-as", "0.5", "--decimals", "6")
	assert.Regexp(t, coin+` +6 +0.5 `+coin+` +500.000000 `, run(0, "currency", "list"))
	c.editTerms(object{"otherCurrencies": []object{{"code": coin}}})
	ann := c.playerIn(coin, "ann", 2_500_001)
	ann.gameURL("fortune_ox", `,"currency":"`+coin+`"`)
	ann.join("fortune_ox")
	ann.merchantAction("kick").OK()
	eventually(t, "she is cashed out", func() bool { return ann.sessions() == "cashed_out" })

	merchant, file := fmt.Sprint("--merchant=", c.ID), filepath.Join(t.TempDir(), "theirs.csv")
	both := testbed.Column[string](t, shared.DB, `SELECT id FROM transfer WHERE uid = ?`, ann.uid())
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, "req_id,amount\n%s,2.500001\n%s,2.500001\n", both[0], both[1]), 0o600))
	reconcile := []string{"reconcile", file, merchant, "--from=2020-01-01", "--to=2999-01-01"}
	assert.Contains(t, run(1, reconcile...), "give --currency")
	assert.Contains(t, run(0, append(reconcile, "--currency", coin)...), "2 of 2 rows agree")

	assert.Contains(t, run(1, "merchant", "check", merchant, "--player=ann", "--currency=CHF"), "there is play in no other currency")
	assert.Contains(t, run(0, "merchant", "check", merchant, "--player=ann", "--json"), `"currency": "`+coin+`"`)
}

func TestAdminAddsAndRescalesACurrency(t *testing.T) {
	t.Parallel()
	boss, coin := sharedOperator(t, staff.Admin), newCoin()
	boss.Post("/currencies", object{"code": coin, "decimals": 0, "playsAs": "7"}).OK()
	boss.Patch("/currencies/"+coin, object{"playsAs": "777"}).OK()
	assert.Contains(t, boss.Get("/currencies/"+coin+"/preview").OK(), `"playsAs":"777"`)
	assert.Contains(t, boss.Get("/currencies").OK(), `"approvalLimit":777000`)
}
