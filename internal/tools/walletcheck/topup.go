package walletcheck

import "context"

// secondDebit plays a top-up: a debit, new money, and another debit before any cash-out. A rebate
// stands in for the player's deposit, since it is the only credit that does not end a stay.
func (c *checker) secondDebit(ctx context.Context) error {
	if !c.passed(Rebate) {
		delete(c.results, SecondDebit) // It could show nothing.
		return nil
	}
	if _, err := c.mustMove(ctx, c.newCredit(stake)); err != nil {
		return err
	}
	first, err := c.mustMove(ctx, c.newDebit())
	if err != nil {
		return err
	}
	deposit, err := c.mustMove(ctx, c.newRebate())
	if err != nil {
		return err
	}
	second, err := c.move(ctx, c.newDebit())
	if err != nil {
		return err
	}
	if second.done() && second.answer.Amount == 0 {
		c.fail(SecondDebit, "A second debit in one stay did not take the money that had come since the first.", first.exchange, deposit.exchange, second.exchange)
	}
	// The stay ends, so that even a wallet which failed gives the money up again.
	if _, err := c.mustMove(ctx, c.newCredit(stake)); err != nil {
		return err
	}
	return c.expectNoDrift(ctx, "A second debit in one stay", first.exchange, second.exchange)
}
