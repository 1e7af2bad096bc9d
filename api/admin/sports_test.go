package admin_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	backoffice "github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Stakes on the home side, at 3.00, whose returns are just within the approval limit and just above it.
const smallStake, largeStake = 33_333, 33_334

// desk is two of the staff, a match, and a player with $1,000 in the book.
type desk struct {
	*fixture.Fixture
	t               *testing.T
	asker, approver apitest.Staff
	match           *fixture.Match
	ann             *fixture.Player
}

func newDesk(t *testing.T) desk {
	o := newOffice(t)
	f := fixture.New(t, o.DB)
	return desk{f, t, o.shared(staff.Operator), o.shared(staff.Admin), f.OpenMatch(), f.Admit(bet.Game, 100_000)}
}

func (d desk) marketPath(rest string) string { return fmt.Sprint("/markets/", d.match.Market, rest) }

type shownEvent struct {
	offer.EventBook
	Requests []backoffice.Request `json:"requests"`
}

func (d desk) event() shownEvent {
	return apitest.BodyAs[shownEvent](d.asker.Get(fmt.Sprint("/events/", d.match.Event)))
}

func (d desk) market() offer.MarketBook { return d.event().Markets[0] }

func (d desk) verdict(winner testbed.Side, seenClaims int) object {
	var results []object
	for _, side := range []testbed.Side{testbed.Home, testbed.Draw, testbed.Away} {
		results = append(results, object{"outcomeId": d.match.Outcomes[side], "won": side == winner})
	}
	return object{"key": testbed.Name(), "kind": "bet_settlement", "results": results, "seenClaims": seenClaims}
}

func (d desk) ask(path string, fields object) backoffice.Request {
	d.t.Helper()
	return apitest.BodyAs[backoffice.Request](d.asker.Post(path, fields))
}

func approval(r backoffice.Request) string { return fmt.Sprintf("/requests/%d/approve", r.ID) }

func with(fields, changes object) object {
	fields = maps.Clone(fields)
	maps.Copy(fields, changes)
	return fields
}

func TestResultWithinTheLimitIsCarriedOutAtOnce(t *testing.T) {
	d := newDesk(t)
	id := d.ann.Bet(smallStake, d.match.On(testbed.Home))
	assert.Equal(t, backoffice.Done, d.ask(d.marketPath("/result"), d.verdict(testbed.Home, 0)).Status)
	d.match.Settle()
	assert.EqualValues(t, 99_999, d.Dossier(id).Returned)
	assert.Equal(t, []offer.Stakes{{Outcome: d.match.Outcomes[testbed.Home], Currency: testbed.Currency, Bets: 1, Stakes: smallStake, PossibleReturn: 99_999, Returned: 99_999}},
		apitest.BodyAs[[]offer.Stakes](d.asker.Get(d.marketPath("/stakes"))))
}

func TestLargeResultHoldsItsMarketAndWaitsForASecondPerson(t *testing.T) {
	d := newDesk(t)
	id := d.ann.Bet(largeStake, d.match.On(testbed.Home))
	request := d.ask(d.marketPath("/result"), d.verdict(testbed.Home, 0))
	require.Equal(t, backoffice.Waiting, request.Status)
	assert.Contains(t, string(request.Details), `"outcomes":["Harbour Lights","Draw","Quarry Town"]`)
	assert.Equal(t, offer.HeldByStaff, d.market().Closure)
	require.Len(t, d.event().Requests, 1)

	d.asker.Post(approval(request), nil).Refused(http.StatusForbidden, "somebody else")
	d.match.Settle()
	assert.Equal(t, bet.Awaiting, d.Dossier(id).Settlement)

	d.approver.Post(approval(request), object{"reason": "I saw it too"}).OK()
	d.match.Settle()
	assert.Empty(t, d.event().Requests)
	assert.EqualValues(t, 100_000-largeStake+3*largeStake, d.ann.Balance())
	assert.Equal(t, []bet.Command{{
		Request: request.ID, Message: d.market().Claims[0].Message,
		Asked: auditlog.Author{By: d.asker.Name, Reason: "a test"}, Approved: auditlog.Author{By: d.approver.Name, Reason: "I saw it too"},
	}}, d.shown(id).Commands)

	for _, kind := range []string{"rollback_bet_settlement", "bet_cancel"} {
		undoing := d.ask(d.marketPath("/result"), object{"key": testbed.Name(), "kind": kind, "seenClaims": 1})
		assert.Equal(t, backoffice.Waiting, undoing.Status, "%s of a market that has paid", kind)
	}
}

func TestResultThatTheFeedOvertakesIsNotCarriedOut(t *testing.T) {
	d := newDesk(t)
	id := d.ann.Bet(largeStake, d.match.On(testbed.Home))
	request := d.ask(d.marketPath("/result"), d.verdict(testbed.Home, 0))
	d.match.Settle(d.match.Result(testbed.Away))

	d.approver.Post(approval(request), nil).Refused(http.StatusConflict, "is closed: the market has had another result")
	d.asker.Post(d.marketPath("/result"), d.verdict(testbed.Home, 0)).Refused(http.StatusConflict, "look at it again")
	d.match.Settle()
	assert.Equal(t, bet.Lost, d.Dossier(id).Result)

	d.approver.Post(approval(d.ask(d.marketPath("/result"), d.verdict(testbed.Home, 1))), nil).OK()
	d.match.Settle()
	assert.Equal(t, bet.Won, d.Dossier(id).Result)
}

func TestSportsFormThatIsSentTwiceActsOnce(t *testing.T) {
	d := newDesk(t)
	event := object{"key": testbed.Name(), "name": object{"en": "The hill race"}, "startsAt": time.Now().Add(time.Hour)}
	added := d.asker.Post("/events", event).OK()
	assert.Equal(t, added, d.asker.Post("/events", event).OK())
	d.asker.Post("/events", with(event, object{"name": object{"en": "Another"}})).Refused(http.StatusConflict, "this key belongs")

	verdict := d.verdict(testbed.Home, 0)
	first := d.ask(d.marketPath("/result"), verdict)
	assert.Equal(t, first.ID, d.ask(d.marketPath("/result"), verdict).ID)
	assert.Len(t, d.market().Claims, 1)
	d.asker.Post(d.marketPath("/result"), with(d.verdict(testbed.Away, 0), object{"key": verdict["key"]})).Refused(http.StatusConflict, "something else")

	market := newMarket(19_000, 19_000)
	for range 2 {
		d.asker.Post(fmt.Sprintf("/events/%d/markets", d.match.Event), market).OK()
	}
	assert.Len(t, d.event().Markets, 2)
}

func newMarket(prices ...odds.Odds) object {
	var outcomes []object
	for i, price := range prices {
		outcomes = append(outcomes, object{"name": object{"en": fmt.Sprint("Runner ", i)}, "odds": price})
	}
	return object{"key": testbed.Name(), "name": object{"en": "First home"}, "outcomes": outcomes}
}

func TestNewOddsLeaveAColleaguesHold(t *testing.T) {
	d := newDesk(t)
	d.approver.Post(d.marketPath("/trade"), object{"held": true}).OK()
	d.asker.Post(d.marketPath("/trade"), object{"prices": []object{{"outcomeId": d.match.Outcomes[testbed.Home], "odds": 21_500}}}).OK()
	assert.Equal(t, offer.HeldByStaff, d.market().Closure)

	d.asker.Post(d.marketPath("/trade"), object{"held": false}).OK()
	home, draw := d.market().Outcomes[0], d.market().Outcomes[1]
	assert.Equal(t, []any{odds.Odds(21_500), true}, []any{home.Odds, home.Open})
	assert.False(t, draw.Active, "an outcome that the odds left out")
}

func TestMistakenSportsCommandIsRefusedAndChangesNothing(t *testing.T) {
	d := newDesk(t)
	home, foreign := d.match.Outcomes[testbed.Home], d.OpenMatch().Outcomes[testbed.Home]
	before, eventPath := d.event(), fmt.Sprint("/events/", d.match.Event)
	result := func(changes object) object { return with(d.verdict(testbed.Home, 0), changes) }
	command := func(kind string) object { return object{"key": testbed.Name(), "kind": kind, "seenClaims": 0} }
	for _, mistake := range []struct {
		path   string
		fields object
		status int
		cause  string
	}{
		{d.marketPath("/result"), result(object{"kind": "odds_change"}), http.StatusBadRequest, "kind must be"},
		{d.marketPath("/result"), command("bet_settlement"), http.StatusBadRequest, "results must be given"},
		{d.marketPath("/result"), result(object{"results": []object{{"outcomeId": foreign, "won": true}}}), http.StatusBadRequest, "not in this market"},
		{d.marketPath("/result"), result(object{"results": []object{{"outcomeId": home, "won": true}, {"outcomeId": home, "won": false}}}), http.StatusBadRequest, "twice"},
		{d.marketPath("/result"), result(object{"results": []object{{"outcomeId": home, "won": true, "deadHeat": "1.5"}}}), http.StatusBadRequest, "results.0.deadHeat"},
		{d.marketPath("/result"), result(object{"status": "settled"}), http.StatusBadRequest, "status"},
		{d.marketPath("/result"), with(command("bet_cancel"), object{"from": time.Now(), "until": time.Now().Add(-time.Hour)}), http.StatusBadRequest, "until must not"},
		{d.marketPath("/result"), command("rollback_bet_settlement"), http.StatusConflict, "no bet_settlement"},
		{d.marketPath("/result"), command("rollback_bet_cancel"), http.StatusConflict, "no bet_cancel"},
		{d.marketPath("/trade"), nil, http.StatusBadRequest, "held or prices"},
		{d.marketPath("/trade"), object{"prices": []object{{"outcomeId": home, "odds": odds.One}}}, http.StatusBadRequest, "prices.0.odds"},
		{d.marketPath("/trade"), object{"prices": []object{{"outcomeId": home, "odds": 1.9}}}, http.StatusBadRequest, "odds"},
		{d.marketPath("/limit"), object{"limit": money.Amount(-1)}, http.StatusBadRequest, "limit"},
		{eventPath + "/markets", newMarket(19_000), http.StatusBadRequest, "outcomes must have"},
		{eventPath + "/start", object{"startsAt": time.Now()}, http.StatusConflict, "the feed gives the time"},
	} {
		d.approver.Post(mistake.path, mistake.fields).Refused(mistake.status, mistake.cause)
	}
	assert.Equal(t, before, d.event())
	assert.Empty(t, d.asker.LogOf(d.match.Event.Target()))
	d.approver.Patch(fmt.Sprintf("/merchants/%d/sports", d.Merchant), object{"acceptance": "provider"}).Refused(http.StatusConflict, "SLOTD_SPORTS_TICKET_URL")
}
