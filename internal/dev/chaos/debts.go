package chaos

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
)

// clearings is how much of a bet's debt staff have been told that they ended.
type clearings struct{ collected, writtenOff money.Amount }

// act has staff clear some of a debt, now and then. The bots bet in visits of their own.
func (s *sportsBook) act(ctx context.Context, _ *player, n int) {
	if s.dice.IntN(3) > 0 {
		return
	}
	var queue db.Page[bet.Listed]
	if reply, err := s.operator.call(ctx, http.MethodGet, "/bets?debt=true", ""); err != nil || json.Unmarshal(reply, &queue) != nil {
		return
	}
	// A third are left alone, to be recovered or to stay owed.
	debts := slices.DeleteFunc(queue.Items, func(b bet.Listed) bool { return b.ID%3 == 0 || b.Debt == 0 })
	if len(debts) == 0 {
		return
	}
	b, kind := debts[s.dice.IntN(len(debts))], []bet.Kind{bet.Collect, bet.WriteOff}[s.dice.IntN(2)]
	amount := max(1, b.Debt/money.Amount(1+s.dice.IntN(2)))
	if !s.clear(ctx, b.ID, fmt.Sprintf(`{"key": "debt-%d", "reason": "chaos", "kind": %q, "amount": %d}`, n, kind, amount)) {
		return
	}
	c := s.cleared[b.ID]
	*map[bet.Kind]*money.Amount{bet.Collect: &c.collected, bet.WriteOff: &c.writtenOff}[kind] += amount
	s.cleared[b.ID] = c
}

// clear asks until it knows whether that was done. It is refused if the debt has been recovered meanwhile.
func (s *sportsBook) clear(ctx context.Context, id bet.ID, body string) bool {
	var request office.Request
	call := func(by *operator, answers int, method, path, body string) bool {
		return s.retry(ctx, answers, func() error {
			reply, err := by.call(ctx, method, path, body)
			if err != nil {
				return err
			}
			return json.Unmarshal(reply, &request)
		})
	}
	if call(s.operator, 1+s.dice.IntN(2), http.MethodPost, fmt.Sprint("/bets/", id, "/debt"), body) && request.Status == office.Waiting {
		path := fmt.Sprint("/requests/", request.ID)
		// An approval is also refused when it repeats one whose answer was lost.
		if !call(s.approver, 1, http.MethodPost, path+"/approve", `{"reason": "chaos"}`) {
			call(s.approver, 1, http.MethodGet, path, "")
		}
	}
	return request.Status == office.Done
}
