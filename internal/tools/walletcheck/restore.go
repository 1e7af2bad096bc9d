package walletcheck

import (
	"context"
	"fmt"
)

// restore gives back what the run holds, and says how sure that is.
func (c *checker) restore(ctx context.Context) Balance {
	if c.seamless() {
		return c.restoreBalance(ctx)
	}
	for _, r := range c.unmeasured {
		c.doubt(r, "It was sent wrongly or again on purpose, and the run ended before it saw the effect. Undo whatever it moved beyond its first valid call.")
	}
	if !c.passed(RepeatedDebit) && !c.passed(QueryAfter) {
		for _, r := range c.resent {
			c.doubt(r, "Its answer was lost and it was sent again. If you applied it twice, give back what the first call took.")
		}
	}
	balance := Balance{Opening: c.opening, Currency: c.Currency}
	switch owed := min(c.held, c.opening); {
	case owed <= 0:
	case c.withhold != "":
		balance.Owed, balance.Why = owed, c.withhold
	default:
		c.giveBack(ctx, c.newCredit(owed), &balance)
	}
	balance.Doubts = c.doubts
	balance.Restored = balance.Owed == 0 && len(c.doubts) == 0
	return balance
}

func (c *checker) giveBack(ctx context.Context, credit call, balance *Balance) {
	fmt.Fprintf(c.Progress, "giving back %d under req_id %s\n", credit.Amount, credit.ReqID)
	c.current, balance.ReqID = Credit, credit.ReqID
	unseen := c.whenEmpty < c.opening && c.failed(Credit)
	o := c.settle(ctx, credit, maxTries)
	c.judgeAnswers(o)
	switch {
	case c.book(o) != nil:
	case o.refused:
		c.fail(Credit, "The credit that restores the balance was refused.", o.exchange)
		balance.Owed, balance.Why = credit.Amount, "The wallet refused the credit that gives it back."
	case unseen:
		c.doubt(credit.Request, "You answered done, but so you did for a credit that did not show. If it is not in the balance, add it.")
	}
}
