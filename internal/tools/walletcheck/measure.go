package walletcheck

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/money"
)

// measure returns by how much the account held more than the answers said. It empties that of a transfer wallet.
// A surplus was never the player's. A shortfall may still be in the account, so it is not given back unless confirmed.
func (c *checker) measure(ctx context.Context) (surplus money.Amount, shown exchange, err error) {
	if c.seamless() {
		return c.measureBalance(ctx)
	}
	debits, err := c.drain(ctx)
	if err != nil {
		return 0, shown, err
	}
	if last := debits[len(debits)-1]; last.answer.Amount != 0 {
		c.fail(c.current, fmt.Sprintf("The account was not empty after %d debits.", maxDebits), last.exchange)
		return 0, shown, errStop
	}
	surplus, c.unmeasured = c.held-c.whenEmpty, nil
	c.held = min(c.held, c.whenEmpty)
	c.whenEmpty = c.held
	return surplus, debits[0].exchange, nil
}

func (c *checker) measuredBy() string {
	if c.seamless() {
		return "the next /balance"
	}
	return "the next debits"
}

// expectNoDrift fails the check at hand if the given calls moved money that they should not have.
func (c *checker) expectNoDrift(ctx context.Context, cause string, calls ...exchange) error {
	suspects := c.unmeasured
	surplus, debit, err := c.measure(ctx)
	if surplus < 0 && !c.seamless() {
		if surplus, err = c.confirmShortfall(ctx, -surplus); err != nil {
			c.unmeasured = suspects
		}
	}
	switch {
	case surplus > 0:
		c.fail(c.current, fmt.Sprintf("%s added money: %s found %d too much.", cause, c.measuredBy(), surplus), append(calls, debit)...)
	case surplus < 0:
		c.fail(c.current, fmt.Sprintf("%s took money: %s found %d too little.", cause, c.measuredBy(), -surplus), append(calls, debit)...)
	}
	return err
}

// confirmShortfall tells money that was taken from money that debits have stopped giving,
// as at a daily limit. Only in the first case does a further credit come out again.
func (c *checker) confirmShortfall(ctx context.Context, short money.Amount) (surplus money.Amount, err error) {
	credit, err := c.mustMove(ctx, c.newCredit(stake))
	if err != nil {
		return 0, err
	}
	late, debit, err := c.measure(ctx)
	if err != nil {
		return 0, err
	}
	if late < 0 {
		c.doubt(credit.request, "You answered done, but it did not show in the balance. If it is not there, add it to the account.")
		c.failWith(Debit, "Debits have stopped giving what is credited.", "Lift any limit on the test account's debits.", credit.exchange, debit)
		if !c.failed(c.current) {
			delete(c.results, c.current) // It has shown nothing.
		}
		return 0, errStop
	}
	c.held += short
	c.whenEmpty = c.held
	return late - short, nil
}

// expectArrival fails the check at hand unless a credit, sent once, shows in the balance.
func (c *checker) expectArrival(ctx context.Context, credit outcome) (surplus money.Amount, err error) {
	surplus, debit, err := c.measure(ctx)
	if surplus == 0 {
		return 0, err
	}
	amount := credit.request.Amount
	if c.seamless() {
		c.failForAmount(credit, amount, surplus, debit)
		if surplus < 0 {
			c.doubt(credit.request, fmt.Sprintf("You answered done, but %d of it did not show in the balance. If it lands later, or elsewhere, take that out.", -surplus))
		}
		return surplus, err
	}
	c.fail(c.current, fmt.Sprintf("After a credit of %d, the next debits found %d.", amount, amount+surplus), credit.exchange, debit)
	if surplus < 0 {
		// It may land later, or in a bonus balance, so to give it again could make money.
		c.doubt(credit.request, fmt.Sprintf("You answered done, but %d of it did not show in the balance. If it is nowhere, add that to the account.", -surplus))
	}
	return surplus, err
}
