package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/slots/history"
)

func (c *casino) get(token, path string) (status int, answer string) {
	return fetch(c.t, http.MethodGet, c.world.URL+path, http.Header{"Authorization": {"Bearer " + token}}, "")
}

func read[T any](c *casino, token, path string) (value T) {
	c.t.Helper()
	status, answer := c.get(token, path)
	require.Equal(c.t, http.StatusOK, status, answer)
	require.NoError(c.t, json.Unmarshal([]byte(answer), &value))
	return value
}

func TestReplayHasOnlyRevealedStepsAndOnlyForItsPlayer(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	token := p.token(game)
	d := c.enter(token)

	var seen []bot.Step
	for reply := d.spin("a", 100); !reply.Settled; reply = d.ack(reply.Step) {
		seen = append(seen, reply.Step)
		assert.Equal(t, seen, read[history.Replay](c, token, fmt.Sprint("/replay?roundId=", reply.Round)).Steps)
		assert.Equal(t, reply.Balance-900, read[history.Page[history.Round]](c, token, "/history").Items[0].Win, "only what has been paid")
	}

	path := fmt.Sprint("/replay?roundId=", seen[0].Round)
	namesake := c.world.casino(t).player("ann", 1).token(game)
	for _, test := range []struct {
		token, path string
		status      int
	}{
		{namesake, path, http.StatusNotFound},
		{token, "/replay?roundId=999999999999", http.StatusNotFound},
		{token, "/replay?roundId=1%20OR%201", http.StatusBadRequest},
		{token, "/history?before=-1", http.StatusBadRequest},
		{"", path, http.StatusUnauthorized},
		{token + "x", "/rules", http.StatusUnauthorized},
		{p.expiredToken(), path, http.StatusUnauthorized},
		{p.expiredToken(), "/statement", http.StatusUnauthorized},
	} {
		status, answer := c.get(test.token, test.path)
		assert.Equal(t, test.status, status, "%s: %s", test.path, answer)
	}
	assert.Empty(t, read[history.Page[history.Entry]](c, namesake, "/statement").Items)
	_, rules := c.get(token, "/rules")
	assert.NotContains(t, rules, `"reels"`, "the strips are not the player's to see")
}

func TestHistoryAndStatementComeInPagesThatMissNothing(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Blank))
	d := c.enter(token)
	for i := range history.PageSize + 1 {
		d.finish(d.spin(fmt.Sprint(i), 20).Step)
	}

	rounds := read[history.Page[history.Round]](c, token, "/history")
	older := read[history.Page[history.Round]](c, token, fmt.Sprint("/history?before=", rounds.Next))
	require.Len(t, rounds.Items, history.PageSize)
	require.Len(t, older.Items, 1)
	assert.Zero(t, older.Next)
	assert.True(t, older.Items[0].At.Before(rounds.Items[history.PageSize-1].At))

	entries := read[history.Page[history.Entry]](c, token, "/statement")
	assert.EqualValues(t, 1000-21*20, entries.Items[0].BalanceAfter)
	rest := read[history.Page[history.Entry]](c, token, fmt.Sprint("/statement?before=", entries.Next)).Items
	require.Len(t, rest, 2)
	assert.Equal(t, []string{"bet", "deposit"}, []string{rest[0].Subject, rest[1].Subject})
}

func TestPointsFromACheckInBuyDraws(t *testing.T) {
	c := newCasino(t)
	token := c.player("ann", 0).token("fortune_ox")
	campaign := c.addCampaign(`"freeDaily": 0, "rules": [{"on": "check_in", "points": 5}], "skus": [{"code": "pair", "name": "Pair", "draws": 2, "price": 3}]`)

	assert.JSONEq(t, `{"repeat": false, "points": 5, "draws": 0}`, c.post(token, "/check_in", object{"campaignId": campaign}).OK())
	assert.JSONEq(t, `{"repeat": false, "points": -3, "draws": 2}`, c.post(token, "/buy", object{"campaignId": campaign, "reqId": "a", "sku": "pair"}).OK())
	assert.Contains(t, c.fetch(token, "/campaigns").OK(), `"account":{"points":2,`)
}

func TestAPrizeIsListedUntilItIsSeenAndTheStatementNamesIt(t *testing.T) {
	c := newCasino(t)
	ann, cup := c.player("ann", 0), c.addTournament(killCount(1))
	token := ann.token("fortune_ox")
	ann.kill(cup, "a").OK()
	sharedOperator(t, staff.Operator).Post(fmt.Sprint("/tournaments/", cup, "/settle"), nil).OK()

	var prizes []promo.Prize
	eventually(t, "the prize is listed", func() bool {
		prizes = apitest.BodyAs[map[string][]promo.Prize](c.fetch(token, "/prizes"))["prizes"]
		return len(prizes) > 0
	})
	assert.Contains(t, c.fetch(token, "/statement").OK(), `"amount":500,"balanceAfter":500,"promotion":{"name":"Cup","place":1}`)

	ann.merchantAction("freeze").OK()
	assert.JSONEq(t, `{"prizes": []}`, c.fetch(token, "/prizes").OK(), "a frozen player is not enticed")
	ann.merchantAction("unfreeze").OK()
	assert.Contains(t, c.fetch(token, "/prizes").OK(), `"Cup"`, "the news has waited")

	c.post(token, "/prizes_seen", object{"prizeIds": []int{}}).Refused(http.StatusBadRequest, "1 to 20 ids")
	c.post(token, "/prizes_seen", object{"prizeIds": []promo.PaymentID{prizes[0].ID}}).OK()
	assert.JSONEq(t, `{"prizes": []}`, c.fetch(ann.token("lantern_reef"), "/prizes").OK())
}

func TestPlayersAreGivenTheNamesOfGames(t *testing.T) {
	c := newCasino(t)
	token := c.player("ann", 1000).token("fortune_ox")
	c.addBoards("lantern_reef")
	c.addTournament(tournament.Plan{
		Scoring: tournament.BestMultiple, Games: []ids.Game{"lantern_reef", "fortune_ox"}, Prizes: []tournament.Band{{Places: 1, Amount: 5}},
	})
	d := c.enter(token)
	d.finish(d.spin("a", 20).Step)

	assert.Contains(t, c.fetch(token, "/tournaments").OK(), `"gameNames":["Lantern Reef","Fortune Ox"]`)
	assert.Contains(t, c.fetch(token, "/boards").OK(), `"gameName":"Lantern Reef"`)
	assert.Contains(t, c.fetch(token, "/history").OK(), `"gameName":"Fortune Ox"`)
}
