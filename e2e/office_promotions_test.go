package e2e

import (
	"fmt"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
)

const officeMarkup = `<b>Spring</b> cup`

// runsPromotions lets one player's three rounds serve a tournament and the boards.
func (d officeDay) runsPromotions() {
	c := shared.casino(d.t)
	saga, dee := c.game(testbed.Saga), c.player("dee", 1000)
	d.visit(c.Name, "/merchants") // Which reads the merchants now, and not at the next poll.
	d.setsBoardRules(c, saga)
	id := d.createsTournament(c, saga)
	dee.winFirstAttempts(saga, board.Easy, board.Medium, board.Expert)

	d.visit("Live ranking", "/tournaments/%d", id)
	d.awaitText(`[aria-label="Live ranking"]`, "22×")
	assert.Equal(d.t, []string{"dee"}, d.texts(fmt.Sprintf(`a[href="#/players/%d"]`, dee.uid())))
	assert.Equal(d.t, []string{officeMarkup}, d.texts("h1"))
	d.look("tournament")
	d.click("Settle now")
	d.confirm("Close it and pay", "The tournament is closing")
	d.awaitText(".about", "Closing")

	d.withdrawsResult(c)
	d.judgesPromotions(c, saga)
}

func (d officeDay) setsBoardRules(c *casino, game ids.Game) {
	d.visit("has never had daily boards", "/boards/%d", c.ID)
	d.click("Set rules")
	d.set("game", string(game))
	for name, typed := range map[string]string{"leastBet": "0.2", "easyMultiple": "2.5", "easyReward": "1.5", "mediumMultiple": "5", "expertMultiple": "10"} {
		d.fill(name, typed)
	}
	d.look("board-rules")
	d.confirm("Save the rules", "The rules are saved")
	assert.Equal(d.t, "20 250 150", c.stateOf(
		`SELECT CONCAT_WS(' ', rules->'$.leastBet', rules->'$.easy.multiple', rules->'$.easy.reward') FROM board_rules WHERE merchant_id = ?`, c.ID)())
}

func (d officeDay) createsTournament(c *casino, game ids.Game) tournament.ID {
	ends := time.Now().UTC().Add(2 * time.Hour).Format("2006-01-02T15:04")
	d.visit("A tournament ranks", "/tournaments")
	d.click("New tournament")
	d.set("merchant", fmt.Sprint(c.ID))
	d.fill("name", officeMarkup)
	d.set("endsAt", ends)
	d.set("scoring", "sum_of_multiples")
	d.fill("rounds", "2")
	d.tick(string(game))
	d.fill("prize0", "50")
	d.click("Add a band")
	d.fill("places1", "4")
	d.fill("prize1", "12.5")
	d.awaitText("dialog output", "$100.00 in all, for 5 places")
	d.look("new-tournament")
	d.confirm("Create the tournament", "The tournament is created")
	d.awaitText("main", officeMarkup)
	d.look("tournaments")

	id := testbed.Get[tournament.ID](d.t, shared.DB, `SELECT id FROM tournament WHERE merchant_id = ?`, c.ID)
	assert.JSONEq(d.t, apitest.JSON(d.t, object{
		"merchantId": c.ID, "name": officeMarkup, "endsAt": ends + ":00Z", "scoring": "sum_of_multiples", "rounds": 2, "games": []ids.Game{game},
		"currency": testbed.Currency, "graceSeconds": 300, "prizes": []object{{"places": 1, "amount": 5000}, {"places": 4, "amount": 1250}},
	}), c.stateOf(`SELECT plan FROM tournament WHERE id = ?`, id)())
	return id
}

func (d officeDay) withdrawsResult(c *casino) {
	const easy, overall = `[aria-label="Easy"]`, `[aria-label="Overall"]`
	d.visit("Generation", "/boards/%d", c.ID)
	d.clickIn(easy, "Annotate")
	d.fill("text", officeMarkup)
	d.confirm("Publish the note", "The note is published")
	d.awaitText(overall, "Note: "+officeMarkup)
	d.click("Edit rules")
	d.await(`select[name="game"]`)
	d.fill("easyMultiple", "3")
	d.confirm("Save the rules", "The rules are saved")
	d.awaitText(`[aria-label="Rules of days to come"]`, "Win 3× or more, for $1.50")
	d.awaitText("main", "Win 2.5× or more")
	d.look("boards")

	d.clickIn(easy, "Withdraw")
	d.confirm("Withdraw the result", "The result is withdrawn")
	d.awaitText(easy, "Nobody has completed this tier yet")
	d.visit("Result withdrawn", "/log?target=boards:%d", c.ID)
	d.awaitText("main", "Easy › Multiple 2.5× → 3×")
	d.look("log-of-boards")
}

// ofTournament returns a column of the one that the form created.
func (d officeDay) ofTournament(column string) int {
	return testbed.Get[int](d.t, shared.DB, `SELECT `+column+` FROM tournament WHERE plan->'$.name' = ? ORDER BY id DESC LIMIT 1`, officeMarkup)
}

// showsPrizes comes some parts after runsPromotions, so that they fill the time that settling takes.
func (d officeDay) showsPrizes() {
	d.visit("Final ranking", "/tournaments/%d", d.ofTournament("id"))
	d.awaitText(`[aria-label="Final ranking"]`, "$50.00Paid")
	d.look("settled-tournament")
	merchant := d.ofTournament("merchant_id")
	eventually(d.t, "the prize is in the day's books", func() bool {
		return testbed.Get[int](d.t, shared.DB, `SELECT COUNT(*) FROM ledger_day WHERE merchant_id = ? AND subject_code = ?`, merchant, tournament.PrizeSubject) > 0
	})
	d.visit("$50.00 tournaments", "/merchants/%d/statement", merchant)
	d.awaitText("main", "$1.50 boards")
	d.look("statement-with-prizes")
}

func (d officeDay) judgesPromotions(c *casino, game ids.Game) {
	asker, cup, rules := sharedOperator(d.t, staff.Operator), c.tournamentRequest("Grand cup"), boardsRequest(game)
	cup["prizes"], rules["expert"] = []object{{"places": 2, "amount": aboveApprovalLimit}}, object{"multiple": 1000, "reward": aboveApprovalLimit}

	d.visit("with $2,000.02 in prizes", "/requests/%d", apitest.BodyAs[office.Request](asker.Post("/tournaments", cup)).ID)
	d.awaitText(`[aria-label="Prizes"]`, "$1,000.01")
	d.look("tournament-request")
	d.visit("Rules asked for", "/requests/%d", apitest.BodyAs[office.Request](asker.Post(c.adminBoardsPath(), rules)).ID)
	d.awaitText(`[aria-label="Rules asked for"]`, "Win 10× or more, for $1,000.01")
	d.awaitText(`[aria-label="Rules now"]`, "Win 10× or more, for no reward")
	d.look("boards-request")
}
