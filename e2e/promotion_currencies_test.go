package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
)

func officeRunsPromotionsInAnotherCurrency(t *testing.T) {
	c := shared.casino(t)
	c.giveCurrencies("JPY", "KWD")
	game := c.game(testbed.Saga)
	b := openOffice(t, newOfficeAccount(t, "olga"))
	chooseAudience := func(currency string) {
		b.await(fmt.Sprintf(`select[name="merchant"] option[value="%d"]`, c.ID))
		b.set("merchant", fmt.Sprint(c.ID))
		b.await(`select[name="currency"]`)
		b.set("currency", currency)
	}

	b.visit("A tournament ranks", "/tournaments")
	b.click("New tournament")
	b.fill("prize0", "50")
	chooseAudience("JPY")
	b.awaitText("dialog output", "¥0 in all") // Dollars that were typed do not become yen.
	b.fill("name", "Yen cup")
	b.set("endsAt", time.Now().UTC().Add(2*time.Hour).Format("2006-01-02T15:04"))
	b.tick(string(game))
	b.fill("prize0", "5000")
	b.awaitText("dialog output", "¥5,000 in all")
	b.look("tournament-in-yen")
	b.send("Create the tournament", "The tournament is created")
	assert.Equal(t, "JPY 5000", c.stateOf(`SELECT CONCAT(currency, ' ', plan->'$.prizes[0].amount') FROM tournament WHERE merchant_id = ?`, c.ID)())

	b.visit("has never had daily boards in USD", "/boards/%d", c.ID)
	chooseAudience("KWD")
	b.click("Show")
	b.awaitText("main", "has never had daily boards in KWD")
	b.click("Set rules")
	b.set("game", string(game))
	for name, typed := range map[string]string{"leastBet": "0.06", "easyMultiple": "2", "easyReward": "1.255", "mediumMultiple": "5", "expertMultiple": "10"} {
		b.fill(name, typed)
	}
	b.send("Save the rules", "The rules are saved")
	b.awaitText("main", "1.255")
	b.lookAtAll("boards-in-dinars")
	assert.Equal(t, "KWD 1255", c.stateOf(`SELECT CONCAT(currency, ' ', rules->'$.easy.reward') FROM board_rules WHERE merchant_id = ?`, c.ID)())

	b.visit("It starts from a small example", "/campaigns/new")
	chooseAudience("KWD")
	b.await(`input[name="awards.1.amount"][data-currency="KWD"]`)
	b.look("campaign-in-dinars")
	b.send("Save the campaign", "The campaign is saved")
	assert.Equal(t, "KWD 1000", c.stateOf(`
		SELECT CONCAT(currency, ' ', plan->'$.awards[1].amount') FROM campaign JOIN campaign_plan ON campaign_id = id WHERE merchant_id = ?`, c.ID)())
}

func sportsKeepsCurrenciesApart(t *testing.T) {
	c := shared.casino(t)
	c.giveCurrencies("JPY", "USDT")
	m := c.openMatch()
	c.playerIn("JPY", "yoko", 5000).joinBook().bet("a", 3000, m.on(testbed.Home))
	c.player("ann", 5000).joinBook().bet("a", 1000, m.on(testbed.Home))

	s := sportsPage{c.playerIn("USDT", "tess", 250_000_000), newTab(browser(t), t), m}
	s.tab.open(s.gameURL(bet.Game, `,"currency":"USDT"`)).awaitText(testID("available"), "250")
	s.fill("", m)
	assert.Equal(t, []string{"5", "10", "20", "50"}, s.tab.texts(".quick button"))
	s.tab.tap(".quick button:last-child", 1)
	s.tab.awaitText(testID("possible-return"), "150")
	s.photograph("slip-in-usdt")
	s.tab.tap(slipButton, 1)
	s.tab.await(placedReceipt)
	s.awaitOperations("reserve:50000000 capture:50000000")
	s.photograph("receipt-in-usdt")

	b := openOffice(t, newOfficeAccount(t, "olga"))
	b.visit("¥6,000", "/events/%d", m.Event)
	b.awaitText("main", "$20.00")
	b.lookAtAll("event-in-currencies")
	b.click("Result")
	b.awaitText("dialog", "1 bet staked ¥3,000 to return up to ¥9,000; 1 bet staked $10.00 to return up to $30.00")
	b.look("result-in-currencies")
}
