package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMerchantAPIShowsATransferBeforeAndAfterItFinishes(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1250)
	p.join("fortune_ox")
	c.SetFault(cluster.RejectCredits)
	p.merchantAction("kick").OK()
	var got report.Transfer
	eventually(t, "the credit is rejected", func() bool {
		calls := c.Calls(p.name)
		got = apitest.BodyAs[report.Transfer](c.merchantAPI("transfer", object{"req_id": calls[len(calls)-1].ReqID}))
		return got.Status == cashier.TransferRejected
	})
	assert.Equal(t, "cashout of 1250 USD to ann", fmt.Sprintf("%s of %d %s to %s", got.Kind, got.Amount, got.Currency, got.MerchantUID))
	assert.Contains(t, got.LastError, "account under review")
	assert.Nil(t, got.FinishedAt)
	assert.Equal(t, cashier.Deposit, awaitFeed[report.Transfer](c, "transfer_feed", 1).Items[0].Kind)
	days := apitest.BodyAs[report.Statement](c.merchantStatement()).Days
	assert.Equal(t, report.Total{Count: 1, Amount: 1250}, days[len(days)-1].InFlight.Cashouts)

	c.SetFault(nil)
	p.awaitCashedOut(1250)
	got = apitest.BodyAs[report.Transfer](c.merchantAPI("transfer", object{"req_id": got.ID}))
	assert.Equal(t, cashier.TransferDone, got.Status)
	assert.NotEmpty(t, got.TxID)
	assert.NotNil(t, got.FinishedAt)
	assert.Equal(t, got, awaitFeed[report.Transfer](c, "transfer_feed", 2).Items[1])
}

func TestMerchantAPIReplayLinkShowsOnlyWhatThePlayerSawAndCannotPlay(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	pass := p.token(game)
	d := c.enter(pass)
	first := d.spin("a", 100).Step
	second := d.ack(first).Step

	link := apitest.BodyAs[token.Link](c.merchantAPI("replay_link", object{"roundId": first.Round}))
	assert.WithinDuration(t, time.Now().Add(24*time.Hour), link.ExpiresAt, waitLimit)
	page, ticket, _ := strings.Cut(link.URL, "#replay=")
	assert.Equal(t, c.world.URL+"/play/"+string(game), page)
	replay := read[history.Replay](c, ticket, "/shared_replay")
	first.Balance, second.Balance, first.ReqID, second.ReqID = 0, 0, "", ""
	assert.Equal(t, []protocol.Step{first, second}, replay.Steps)
	assert.EqualValues(t, 100, replay.Win, "only what has been paid")

	_, err := c.dial(ticket)
	assert.Equal(t, protocol.Denied("token invalid"), closeOf(t, err))
	for path, bearer := range map[string]string{"/history": ticket, "/statement": ticket, "/rules": ticket, "/shared_replay": pass} {
		status, _ := c.get(bearer, path)
		assert.Equal(t, http.StatusUnauthorized, status, path)
	}
}

func TestMerchantAPIStatementBalancesAndHidesUnpaidWins(t *testing.T) {
	c := newCasino(t)
	game, ann, bob := c.game(testbed.Saga), c.player("ann", 1000), c.player("bob", 500)
	stays := bob.join(game)
	stays.ack(stays.spin("a", 20).Step) // 20 of its 220 are paid.
	leaves := ann.join(game)
	leaves.finish(leaves.spin("a", 100).Step)
	sharedOperator(t, staff.Operator).Post(ann.adminPath("/adjustments"), object{"key": uniqueName("key"), "subject": "adjustment", "amount": -30}).OK()
	ann.merchantAction("kick").OK()
	awaitFeed[report.Transfer](c, "transfer_feed", 3)

	reply := c.merchantStatement()
	assert.NotContains(t, reply.Body, "unpaidWins")
	var last report.Day
	var sums [6]money.Amount
	for _, day := range apitest.BodyAs[report.Statement](reply).Days {
		assert.Equal(t, last.Closing, day.Opening)
		assert.Equal(t, day.Closing, day.Opening+day.In-day.Out-day.Bets+day.Wins+day.Adjustments)
		for i, amount := range []money.Amount{day.In, day.Out, day.Bets, day.Wins, day.Adjustments, day.Booked.Cashouts.Amount} {
			sums[i] += amount
		}
		last = day
	}
	assert.Equal(t, [...]money.Amount{1500, 1970, 120, 1120, -30, 1970}, sums)
	assert.Equal(t, stays.recover().Balance, last.Closing)
	assert.Equal(t, report.OpenRounds{Count: 1, Bets: 20}, last.OpenRounds)
	assert.False(t, last.Final)

	from, to := daysAround()
	forStaff := sharedOperator(t, staff.Viewer).Get(fmt.Sprintf("/merchants/%d/statement?from=%s&to=%s", c.ID, from, to))
	assert.Contains(t, forStaff.OK(), `"unpaidWins":200`)
	assert.Len(t, apitest.BodyAs[report.Statement](c.merchantAPI("statement", object{"from": from})).Days, 1)
	assert.Len(t, apitest.BodyAs[report.Statement](c.merchantAPI("statement", object{"from": "2020-01-01", "to": "2020-04-02"})).Days, 93)
	c.merchantAPI("statement", object{"from": "2020-01-01", "to": "2020-04-03"}).Refused(http.StatusBadRequest, "92 days")
}

// pageThrough checks that pages of two make up a feed of three, and what happens at its end.
func pageThrough[T any](c *casino, action string) []T {
	c.t.Helper()
	all := awaitFeed[T](c, action, 3).Items
	page := func(cursor int) apitest.Reply { return c.merchantAPI(action, object{"cursor": cursor, "limit": 2}) }
	assert.Equal(c.t, report.Feed[T]{Items: all[:2], Cursor: 2, More: true}, apitest.BodyAs[report.Feed[T]](page(0)))
	assert.Equal(c.t, report.Feed[T]{Items: all[2:], Cursor: 3}, apitest.BodyAs[report.Feed[T]](page(2)))
	assert.JSONEq(c.t, `{"items":[],"cursor":3,"more":false}`, page(3).OK())
	page(4).Refused(http.StatusBadRequest, "cursor must be 0 to 3, not 4")
	return all
}

func TestMerchantAPIFeedsComeInPagesAndHoldOnlyWhatHasFinished(t *testing.T) {
	c := newCasino(t)
	game, ann := c.game(testbed.Saga), c.player("ann", 1000)
	c.player("bob", 500).join(game).spin("open", 20)
	d := ann.join(game)
	var want []report.Round
	for _, bet := range []money.Amount{20, 100, 200} {
		step := d.spin(fmt.Sprint(bet), bet).Step
		d.finish(step)
		want = append(want, report.Round{ID: step.Round, MerchantUID: "ann", Game: game, Status: play.Settled, Bet: bet, Cost: bet, Win: 11 * bet, Currency: "USD"})
	}
	ann.merchantAction("kick").OK()

	var transfers []string
	all := pageThrough[report.Transfer](c, "transfer_feed")
	for _, got := range all {
		transfers = append(transfers, fmt.Sprintf("%s %s %d %s", got.MerchantUID, got.Kind, got.Amount, got.Status))
	}
	require.Equal(t, []string{"bob deposit 500 done", "ann deposit 1000 done", "ann cashout 4200 done"}, transfers)
	for i, got := range pageThrough[report.Round](c, "round_feed") {
		assert.True(t, got.SettledAt.After(got.StartedAt))
		want[i].Session, want[i].StartedAt, want[i].SettledAt = all[1].Session, got.StartedAt, got.SettledAt
		assert.Equal(t, want[i], got)
	}
}
