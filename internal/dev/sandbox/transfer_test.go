package sandbox_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDebitTakesTheWholeBalanceEvenIfZero(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 1250)

	assertDone(t, s.debit("d1", "alice"), "d1", 1250)
	assertDone(t, s.debit("d2", "alice"), "d2", 0)
	assert.Zero(t, s.account("alice").Balance)
}

func TestRepeatsAndQueriesGetTheFirstAnswerEvenAfterARestart(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 1250)
	assert.Equal(t, reply{http.StatusOK, `{"req_id":"d1","status":"not_found"}`}, s.query("d1", "alice"))
	debit, credit := s.debit("d1", "alice"), s.credit("c1", "alice", 700)
	assertDone(t, debit, "d1", 1250)
	assertDone(t, credit, "c1", 700)

	require.NoError(t, s.merchant.Close())
	s = openSite(t, s.config)

	assert.Equal(t, debit, s.debit("d1", "alice"))
	assert.Equal(t, debit, s.query("d1", "alice"))
	assert.Equal(t, credit, s.credit("c1", "alice", 700))
	assert.Equal(t, credit, s.query("c1", "alice"))
	assert.Equal(t, credit, s.wallet("credit", " "+creditBody("c1", "alice", `700, "new_field": 1`)))
	assert.EqualValues(t, 700, s.account("alice").Balance)
}

// race makes 20 calls at once, and counts each different reply.
func race(call func(i int) reply) map[reply]int {
	var (
		wg      sync.WaitGroup
		mu      sync.Mutex
		replies = map[reply]int{}
	)
	for i := range 20 {
		wg.Go(func() {
			got := call(i)
			mu.Lock()
			defer mu.Unlock()
			replies[got]++
		})
	}
	wg.Wait()
	return replies
}

func TestParallelRepeatsMoveMoneyOnce(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 1250)

	debits := race(func(int) reply { return s.debit("d1", "alice") })
	credits := race(func(int) reply { return s.credit("c1", "alice", 700) })
	strangers := race(func(int) reply { return s.debit("d2", "nobody") })

	assert.Equal(t, map[reply]int{s.query("d1", "alice"): 20}, debits)
	assert.Equal(t, map[reply]int{s.query("c1", "alice"): 20}, credits)
	assert.Equal(t, map[reply]int{rejected("d2", "unknown_player"): 20}, strangers)
	assert.EqualValues(t, 700, s.account("alice").Balance)
}

func TestParallelTransfersLoseNoMoney(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 0)

	race(func(i int) reply { return s.credit(fmt.Sprint("c", i), "alice", 5) })
	race(func(i int) reply { return s.debit(fmt.Sprint("d", i), "alice") })

	totals := map[string]int64{}
	for _, transfer := range s.account("alice").Transfers {
		totals[transfer.Action] += transfer.Amount
	}
	assert.Equal(t, map[string]int64{"credit": 100, "debit": 100}, totals)
}

func TestOneReqIDRacedForManyPlayersPaysOne(t *testing.T) {
	s := newSite(t)
	for i := range 20 {
		s.topUp(fmt.Sprint("p", i), 0)
	}

	replies := race(func(i int) reply { return s.credit("c1", fmt.Sprint("p", i), 700) })

	statuses := map[int]int{}
	for got, count := range replies {
		statuses[got.status] += count
	}
	assert.Equal(t, map[int]int{http.StatusOK: 1, http.StatusConflict: 19}, statuses)
	var total int64
	for i := range 20 {
		total += s.account(fmt.Sprint("p", i)).Balance
	}
	assert.EqualValues(t, 700, total)
}

func TestSameReqIDWithOtherContentIsAConflict(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 0)
	s.topUp("bob", 0)
	first := creditBody("c1", "alice", "700")
	assertDone(t, s.wallet("credit", first), "c1", 700)

	for was, is := range map[string]string{"700": "701", "alice": "bob", "USD": "EUR", "cashout": "rebate", "ox": "cat"} {
		assert.Equal(t, http.StatusConflict, s.wallet("credit", strings.Replace(first, was, is, 1)).status, is)
	}
	assert.Equal(t, http.StatusConflict, s.debit("c1", "alice").status)
	assert.Equal(t, http.StatusConflict, s.query("c1", "bob").status)
	assert.EqualValues(t, 700, s.account("alice").Balance)
	assert.Zero(t, s.account("bob").Balance)
}

func TestRejectedDebitStaysRejected(t *testing.T) {
	s := newSite(t)
	assert.Equal(t, rejected("d1", "unknown_player"), s.debit("d1", "alice"))

	s.topUp("alice", 1250)

	assert.Equal(t, rejected("d1", "unknown_player"), s.debit("d1", "alice"))
	assert.Equal(t, rejected("d1", "unknown_player"), s.query("d1", "alice"))
	assert.EqualValues(t, 1250, s.account("alice").Balance)
}

func TestCreditPastTheLimitIsRejectedUntilThereIsRoom(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", maxAmount-1)
	assertDone(t, s.credit("c1", "alice", 1), "c1", 1)

	assert.Equal(t, rejected("c2", "balance_limit"), s.credit("c2", "alice", 1))
	assertDone(t, s.credit("c1", "alice", 1), "c1", 1) // a repeat needs no room

	assertDone(t, s.debit("d1", "alice"), "d1", maxAmount)
	assertDone(t, s.credit("c2", "alice", 1), "c2", 1)
}

func TestOtherCurrencyIsRejected(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 1250)
	inEuros := strings.NewReplacer("USD", "EUR").Replace

	assert.Equal(t, rejected("d1", "wrong_currency"), s.wallet("debit", inEuros(debitBody("d1", "alice"))))
	assert.Equal(t, rejected("c1", "wrong_currency"), s.wallet("credit", inEuros(creditBody("c1", "alice", "5"))))
	assert.EqualValues(t, 1250, s.account("alice").Balance)
}

func TestIDsCompareExactly(t *testing.T) {
	s := newSite(t)
	ids := []string{"Alice", "alice", "Alice ", "Alicé", strings.Repeat("🎰", 64), `a'b\&c`}
	for i, id := range ids {
		s.topUp(id, int64(i+1))
	}

	for i, id := range ids {
		assert.EqualValues(t, i+1, s.account(id).Balance, id)
		assert.Contains(t, s.debit(id, id).body, fmt.Sprintf(`"amount":%d,`, i+1), id)
	}
}
