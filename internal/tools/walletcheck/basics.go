package walletcheck

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/slotd/slotd/internal/tenant/merchant"
)

// queryBefore also shows that the wallet can be reached, before any money is at stake.
func (c *checker) queryBefore(ctx context.Context) error {
	x := c.query(ctx, c.newDebit().Request)
	switch {
	case x.code == 0:
		c.failWith(QueryBefore, "The wallet could not be reached.", "Check the wallet URL, its certificate, and any firewall.", x)
		return errStop
	case x.code == http.StatusUnauthorized || x.code == http.StatusForbidden:
		c.failWith(QueryBefore, "A call with a valid signature was refused.",
			"Verify with the wallet secret, not the request secret: drop whsec_, decode the base64, and sign id.timestamp.body. Check both clocks too.", x)
		return errStop
	case x.answer.Status != merchant.NotFound:
		c.fail(QueryBefore, "A query for a new req_id was not answered with not_found.", x)
	}
	return nil
}

// open empties the account, which is how the run learns its balance.
func (c *checker) open(ctx context.Context) error {
	debits, err := c.drain(ctx)
	c.opening, c.whenEmpty = c.held, c.held
	for _, o := range debits {
		if o.resent {
			c.resent = append(c.resent, o.request)
		}
	}
	if c.opening > 0 {
		fmt.Fprintf(c.Progress, "took %d from the account, to be given back at the end\n", c.opening)
	}
	last := debits[len(debits)-1]
	switch {
	case err != nil:
	case last.answer.Amount != 0:
		c.explainEndless(ctx, debits)
	case len(debits) == 1 && last.refused:
		c.failWith(Debit, "The debit was refused.", "Check the wallet URL, and that the wallet knows this player, currency, game and launch_req_id.", last.exchange)
	case c.opening < MinBalance:
		c.failWith(Debit, fmt.Sprintf("The account gave %d, which is too little for the checks.", c.opening),
			fmt.Sprintf("Put at least %d minor units into the test account.", MinBalance), debits[0].exchange)
	default:
		return nil
	}
	return errStop
}

// explainEndless tells a wallet that gives a little at a time from one whose debits take
// nothing, to which giving back their sum would be a gift. Only the second reports a credit back.
func (c *checker) explainEndless(ctx context.Context, debits []outcome) {
	last := debits[len(debits)-1]
	each := last.answer.Amount
	if !slices.ContainsFunc(debits, func(o outcome) bool { return o.answer.Amount != each }) {
		c.withhold = fmt.Sprintf("Each of %d debits answered %d, and whether they took it could not be told. If they did not, nothing is owed.", maxDebits, each)
		credit, err := c.mustMove(ctx, c.newCredit(1))
		if err != nil {
			return
		}
		next, err := c.mustMove(ctx, c.newDebit())
		if err != nil {
			return
		}
		c.withhold = ""
		if next.answer.Amount > each {
			c.opening, c.held = each, 0
			c.doubt(credit.request, "No debit can take it out again. Take it from the account.")
			c.fail(Debit, "A debit answers with the balance, but leaves it in the account.", last.exchange, credit.exchange, next.exchange)
			return
		}
		c.opening = c.held
	}
	c.failWith(Debit, fmt.Sprintf("The account was not empty after %d debits.", maxDebits),
		fmt.Sprintf("Use a test account that holds less than %d times the most that one debit gives.", maxDebits-1), last.exchange)
}

// plainCredit proves the instrument: every later check relies on a credit showing in the next debits.
func (c *checker) plainCredit(ctx context.Context) error {
	credit, err := c.mustMove(ctx, c.newCredit(stake))
	if err != nil {
		return err
	}
	surplus, err := c.expectArrival(ctx, credit)
	if surplus > 0 {
		c.withhold = "The wallet adds more than a credit's amount, so to give it back would make money."
	}
	if surplus != 0 {
		return errStop
	}
	return err
}

func (c *checker) queryAfter(ctx context.Context) error {
	credit, err := c.mustMove(ctx, c.newCredit(stake))
	if err != nil {
		return err
	}
	return c.expectStoredAnswers(ctx, c.firstDebit, credit)
}

func (c *checker) expectStoredAnswers(ctx context.Context, done ...outcome) error {
	for _, o := range done {
		if x := c.query(ctx, o.request); !sameAnswer(o.answer, x.answer) || (x.flaw != nil && o.flaw == nil) {
			c.fail(QueryAfter, fmt.Sprintf("A query did not repeat the %s's answer.", o.request.Action), o.exchange, x)
		}
	}
	return c.expectNoDrift(ctx, "A query", done[len(done)-1].exchange)
}

// rebate sends a cash-out first, so that the debits which look for the rebate begin a stay of their own.
func (c *checker) rebate(ctx context.Context) error {
	if _, err := c.mustMove(ctx, c.newCredit(stake)); err != nil {
		return err
	}
	return c.creditArrives(ctx, c.newRebate())
}

func (c *checker) creditArrives(ctx context.Context, credit call) error {
	o, err := c.move(ctx, credit)
	if err != nil {
		return err
	}
	if o.refused {
		return c.expectNoDrift(ctx, "A refused credit", o.exchange)
	}
	_, err = c.expectArrival(ctx, o)
	return err
}

// sameAnswer allows merchant_tx_id to be left out, as the platform does.
func sameAnswer(a, b merchant.Answer) bool {
	return a.Status == b.Status && a.Amount == b.Amount && (a.TxID == b.TxID || a.TxID == "" || b.TxID == "")
}
