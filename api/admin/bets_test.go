package admin_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	backoffice "github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
)

type shownBet struct {
	bet.Dossier
	Requests []backoffice.Request `json:"requests"`
}

func (d desk) shown(id bet.ID) shownBet {
	return apitest.BodyAs[shownBet](d.asker.Get(betPath(id, "")))
}

func betPath(id bet.ID, rest string) string { return fmt.Sprint("/bets/", id, rest) }

// debt returns a bet that paid three times its stake to a player who had left when that was reversed.
func (d desk) debt(stake money.Amount) bet.ID {
	id := d.ann.Bet(stake, d.match.On(testbed.Home))
	d.match.Settle(d.match.Result(testbed.Home))
	d.ann.CashOut()
	d.match.Settle(d.match.Result(testbed.Away))
	require.Equal(d.t, 3*stake, d.Dossier(id).Debt)
	return id
}

func clearing(kind bet.Kind, amount int) object {
	return object{"key": testbed.Name(), "kind": kind, "amount": amount}
}

func TestSmallDebtIsCollectedAloneButWrittenOffByTwo(t *testing.T) {
	d := newDesk(t)
	id := d.debt(2000)
	path, collection := betPath(id, "/debt"), clearing(bet.Collect, 1000)
	d.asker.Post(path, clearing(bet.Collect, 6001)).Refused(http.StatusConflict, "less than this")
	d.asker.Post(path, clearing(bet.Collect, 0)).Refused(http.StatusBadRequest, "amount")
	d.asker.Post(path, clearing(bet.Recover, 1000)).Refused(http.StatusBadRequest, "kind must be")

	first := d.ask(path, collection)
	assert.Equal(t, first.ID, d.ask(path, collection).ID, "the same form again")
	second, writeOff := d.ask(path, clearing(bet.Collect, 1000)), d.ask(path, clearing(bet.WriteOff, 1))
	assert.EqualValues(t, 4000, d.shown(id).Debt)
	require.Len(t, d.shown(id).Requests, 1)
	d.approver.Post(approval(writeOff), nil).OK()

	var made []string
	for _, c := range d.shown(id).Commands {
		made = append(made, fmt.Sprint(c.Request, " ", d.shown(id).Records[c.Operation-1].Kind, " ", c.Approved.By))
	}
	assert.Equal(t, []string{fmt.Sprint(first.ID, " collect "), fmt.Sprint(second.ID, " collect "), fmt.Sprint(writeOff.ID, " write_off ", d.approver.Name)}, made)
	assert.Contains(t, d.asker.Get(fmt.Sprintf("/players/%d/sports", d.ann.ID)).OK(), `"debt":{"amount":3999,"policy":"review"}`)
}

func TestLargeDebtCannotBeClearedAloneInSlices(t *testing.T) {
	d := newDesk(t)
	assert.Equal(t, backoffice.Waiting, d.ask(betPath(d.debt(largeStake), "/debt"), clearing(bet.Collect, 1)).Status)
}

func TestLargeLateBetIsResolvedByTwo(t *testing.T) {
	d := newDesk(t)
	d.UseProvider().Treat(d.ann.ID, testbed.Mute)
	id := d.ann.Bet(largeStake, d.match.On(testbed.Home))
	require.True(t, d.Decide(id).Late)
	path := betPath(id, "/resolve")
	d.asker.Post(path, object{"key": testbed.Name(), "outcome": "pending"}).Refused(http.StatusBadRequest, "outcome must be")
	request := d.ask(path, object{"key": testbed.Name(), "outcome": "rejected"})
	assert.Contains(t, d.asker.Get("/late_bets").OK(), request.Key)
	assert.Equal(t, bet.Pending, d.shown(id).Placement)

	d.approver.Post(approval(request), nil).OK()
	assert.EqualValues(t, 100_000, d.ann.Balance())
	d.asker.Post(path, object{"key": testbed.Name(), "outcome": "accepted"}).Refused(http.StatusConflict, "already rejected")
	d.asker.Post(betPath(id, "/retry"), nil).Refused(http.StatusConflict, "already rejected")
}

func TestBetsAreFoundByNumberTicketAndPlayer(t *testing.T) {
	d := newDesk(t)
	first, second := d.ann.Bet(100, d.match.On(testbed.Home)), d.ann.Bet(100, d.match.On(testbed.Away))
	d.Admit(bet.Game, 100).Bet(100, d.match.On(testbed.Draw))
	for query, want := range map[string][]bet.ID{
		fmt.Sprint("betId=", first): {first}, "ticketId=" + d.Dossier(second).TicketID: {second}, fmt.Sprint("uid=", d.ann.ID): {second, first},
		"ticketId=%FF%27": nil,
	} {
		var found []bet.ID
		for _, listed := range apitest.BodyAs[db.Page[bet.Listed]](d.asker.Get("/bets?" + query)).Items {
			found = append(found, listed.ID)
		}
		assert.Equal(t, want, found, query)
	}
	d.asker.Get("/bets?betId=first").Refused(http.StatusBadRequest, "betId must be")
}
