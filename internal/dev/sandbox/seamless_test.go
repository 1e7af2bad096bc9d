package sandbox_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func roundBody(action, reqID, betReqID string, amount int64) string {
	return fmt.Sprintf(`{"action":%q,"req_id":%q,"merchant_uid":"alice","gameId":"ox","currency":"USD","launch_req_id":"l1",
		"roundId":7,"bet_req_id":%q,"amount":%d}`, action, reqID, betReqID, amount)
}

// says sums up an answer: "done 10 USD, balance 90", "rejected limit_reached, balance 90" or "HTTP 409".
func (s site) says(route, body string) string {
	got := s.wallet(route, body)
	if got.status != http.StatusOK {
		return fmt.Sprint("HTTP ", got.status)
	}
	var a struct {
		Status, Reason, Currency string
		Amount, Balance          json.Number
	}
	assert.NoError(s.t, json.Unmarshal([]byte(got.body), &a))
	return strings.Join(strings.Fields(fmt.Sprintln(a.Status, a.Reason, a.Amount, a.Currency)), " ") + ", balance " + a.Balance.String()
}

func (s site) bet(reqID string, amount int64) string {
	return s.says("bet", roundBody("bet", reqID, "", amount))
}

func (s site) win(reqID, betReqID string, amount int64) string {
	return s.says("win", roundBody("win", reqID, betReqID, amount))
}

func (s site) rollback(reqID, betReqID string, amount int64) string {
	return s.says("rollback", roundBody("rollback", reqID, betReqID, amount))
}

func (s site) balance(player, currency string) string {
	return s.says("balance", fmt.Sprintf(`{"action":"balance","req_id":"q","merchant_uid":%q,"currency":%q}`, player, currency))
}

// newSeamlessSite has alice, with 100.
func newSeamlessSite(t *testing.T) site {
	t.Helper()
	s := newSite(t)
	s.topUp("alice", 100)
	return s
}

// assertAliceHas also holds the changes that her account lists against her balance.
func (s site) assertAliceHas(want int64) {
	s.t.Helper()
	account, sum := s.account("alice"), int64(100)
	for _, listed := range account.Transfers {
		sum += listed.Change
	}
	assert.Equal(s.t, want, account.Balance)
	assert.Equal(s.t, want, sum)
}

func TestBalanceIsGivenAndNotStored(t *testing.T) {
	s := newSeamlessSite(t)

	assert.Equal(t, "done USD, balance 100", s.balance("alice", "USD"))
	assert.Contains(t, s.balance("alice", "EUR"), "rejected player_blocked")
	assert.Contains(t, s.balance("nobody", "USD"), "rejected player_blocked")
	assert.Empty(t, s.account("alice").Transfers)
}

func TestRoundsMoveTheirMoneyOnceAndARepeatHasTodaysBalance(t *testing.T) {
	s := newSeamlessSite(t)

	assert.Equal(t, "done 100 USD, balance 0", s.bet("b1", 100))
	assert.Equal(t, "done 0 USD, balance 0", s.bet("free", 0))
	assert.Equal(t, "done 0 USD, balance 0", s.win("w0", "free", 0))
	assert.Equal(t, "done 250 USD, balance 250", s.win("w1", "b1", 250))
	assert.Equal(t, "done 30 USD, balance 220", s.bet("b2", 30))
	assert.Equal(t, "done 100 USD, balance 220", s.bet("b1", 100))
	assert.Equal(t, "done 250 USD, balance 220", s.win("w1", "b1", 250))
	assert.Equal(t, "done 30 USD, balance 250", s.rollback("r2", "b2", 30))
	assert.Equal(t, "done 30 USD, balance 250", s.rollback("r2", "b2", 30))
	assertDone(t, s.query("w1", "alice"), "w1", 250)
	s.assertAliceHas(250)
}

func TestRejectedBetStaysRejectedAndItsRollbackGivesNothing(t *testing.T) {
	s := newSeamlessSite(t)

	assert.Equal(t, "rejected insufficient_funds, balance 100", s.bet("b", 101))
	s.credit("c", "alice", 50)
	assert.Equal(t, "rejected insufficient_funds, balance 150", s.bet("b", 101))
	assert.Equal(t, "done 101 USD, balance 150", s.rollback("r", "b", 101))
	assertDone(t, s.query("r", "alice"), "r", 101)
	s.assertAliceHas(150)
}

func TestRollbackThatOvertakesItsBetKeepsItOut(t *testing.T) {
	s := newSeamlessSite(t)

	assert.Equal(t, "done 10 USD, balance 100", s.rollback("r", "b", 10))
	assert.Equal(t, "rejected player_blocked, balance 100", s.bet("b", 10))
	assert.Equal(t, http.StatusConflict, s.credit("b", "alice", 10).status, "only a bet can be the late one")
	s.assertAliceHas(100)
}

func TestRollbackOfABetInTheWrongCurrencyCanFinish(t *testing.T) {
	s := newSeamlessSite(t)
	inEuros := func(body string) string { return strings.Replace(body, "USD", "EUR", 1) }

	assert.Contains(t, s.says("bet", inEuros(roundBody("bet", "b", "", 10))), "rejected player_blocked")
	for range 2 {
		assert.Contains(t, s.says("rollback", inEuros(roundBody("rollback", "r", "b", 10))), "done 10 EUR")
	}
	s.assertAliceHas(100)
}

func TestBetsThatRaceTheirRollbacksTakeNothing(t *testing.T) {
	s := newSeamlessSite(t)
	var calls sync.WaitGroup
	for i := range 10 {
		bet, rollback := fmt.Sprint("b", i), fmt.Sprint("r", i)
		for range 2 {
			calls.Go(func() { assert.NotContains(t, s.bet(bet, 10), "HTTP") })
			calls.Go(func() { assert.Contains(t, s.rollback(rollback, bet, 10), "done 10") })
		}
	}
	calls.Wait()
	s.assertAliceHas(100)
}

func TestBarredPlayerCannotBetButIsStillPaid(t *testing.T) {
	for reason, balance := range map[string]string{"limit_reached": "done USD", "player_blocked": "rejected player_blocked"} {
		s := newSeamlessSite(t)
		s.bet("b1", 10)
		s.bet("b2", 10)
		require.NoError(t, s.client.Bar(t.Context(), "alice", reason))

		assert.Equal(t, reason, s.account("alice").Barred)
		assert.Contains(t, s.balance("alice", "USD"), balance)
		assert.Equal(t, "rejected "+reason+", balance 80", s.bet("b3", 10))
		assert.Equal(t, "done 5 USD, balance 85", s.win("w", "b1", 5))
		assert.Equal(t, "done 10 USD, balance 95", s.rollback("r", "b2", 10))

		require.ErrorContains(t, s.client.Bar(t.Context(), "alice", "tired"), "reason must be")
		require.NoError(t, s.client.Bar(t.Context(), "alice", ""))
		assert.Equal(t, "done 10 USD, balance 85", s.bet("b4", 10))
	}
}

func TestCallThatDisagreesWithTheBooksMovesNothing(t *testing.T) {
	s := newSeamlessSite(t)
	s.topUp("bob", 0)
	s.bet("b", 10)
	s.credit("c", "alice", 10)

	assert.Equal(t, "HTTP 409", s.bet("b", 20))
	assert.Equal(t, "HTTP 409", s.rollback("r", "b", 20), "another amount")
	assert.Equal(t, "HTTP 409", s.rollback("r", "c", 10), "not a bet")
	assert.Equal(t, "HTTP 409", s.says("rollback", strings.Replace(roundBody("rollback", "r", "b", 10), "alice", "bob", 1)), "another's bet")
	assert.Equal(t, "HTTP 400", s.rollback("r", "", 10))
	assert.Equal(t, "HTTP 400", s.bet("negative", -1))
	s.assertAliceHas(100)
}

func TestWinThatDoesNotFitIsLeftFreeToSucceedLater(t *testing.T) {
	s := newSeamlessSite(t)
	s.bet("b1", 10)

	assert.Equal(t, "rejected balance_limit, balance 90", s.win("w", "b1", maxAmount))
	s.bet("b2", 90)
	assert.Contains(t, s.win("w", "b1", maxAmount), "done")
	s.assertAliceHas(maxAmount)
}
