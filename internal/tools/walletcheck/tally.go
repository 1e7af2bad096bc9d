package walletcheck

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// maxDebits bounds the emptying of an account that gives a part at a time.
const maxDebits = 100

// tally is the player's money while the run has it.
type tally struct {
	// opening is what the opening debits took, or the first /balance gave.
	opening money.Amount
	// held is what has left the account and not gone back. A credit in doubt counts
	// as gone back and a debit in doubt as nothing, so that no doubt can make money.
	held money.Amount
	// whenEmpty is what held should be whenever the account is empty.
	whenEmpty money.Amount
	// unmeasured are the calls that could have moved money unseen since the account was last empty.
	unmeasured []merchant.Request
	// withhold says why a credit cannot be trusted to restore the balance, if so.
	withhold string
	doubts   []Doubt

	// rounds are those of a seamless wallet, in the order of their bets.
	rounds []*round
	// lastCall is the latest that could move money, until a /balance has been held against its answer.
	lastCall exchange
	// unsettled says that a call may yet be applied, so that no difference in the balance can be trusted to last.
	unsettled bool
}

func (p *tally) doubt(r merchant.Request, why string) {
	for _, d := range p.doubts {
		if d.ReqID == r.ReqID && d.Action == r.Action {
			return
		}
	}
	d := Doubt{ReqID: r.ReqID, Action: r.Action, Why: why}
	if r.Action != merchant.Debit {
		d.Amount = &r.Amount
	}
	p.doubts = append(p.doubts, d)
}

// book records an outcome, once for each req_id. A doubt ends the run.
func (c *checker) book(o outcome) error {
	switch {
	case o.refused:
	case o.request.Round != 0:
		c.bookInRound(o)
	case o.request.Action == merchant.Credit:
		c.held -= o.request.Amount
	case o.done():
		c.held += o.answer.Amount
	}
	if !o.inDoubt() {
		return nil
	}
	c.unsettled = true
	c.doubt(o.request, "No clear answer came. "+c.adviceInDoubt(o.request.Action))
	c.fail(c.current, fmt.Sprintf("The outcome of a %s stayed unknown after %d tries.", o.request.Action, maxTries), o.exchange)
	return errStop
}

func (c *checker) adviceInDoubt(action merchant.Action) string {
	switch {
	case c.seamless():
		return "Once your wallet is done with it, set the balance to what it was at the start."
	case action == merchant.Credit:
		return "If your books do not have it, add the amount to the account."
	}
	return "If your books do not have it, nothing is lost; if they do, give back what it took."
}

// probe sends a call that must move no money.
func (c *checker) probe(ctx context.Context, what call) exchange {
	x := c.send(ctx, what)
	if what.Action == merchant.Query || what.Action == merchant.Balance {
		return x
	}
	if what.Round != 0 && x.loose().done() {
		c.noteAccepted(what.Request)
	}
	c.unmeasured = append(c.unmeasured, what.Request)
	if x.timedOut {
		c.doubt(what.Request, "It should move nothing, but it got no answer and may yet be applied. If it was, undo it.")
	}
	return x
}

// drain debits until nothing more comes, or maxDebits times. The last of the debits says which.
func (c *checker) drain(ctx context.Context) (debits []outcome, err error) {
	for range maxDebits {
		o := c.settle(ctx, c.newDebit(), fewRefusals)
		debits = append(debits, o)
		if o.done() && !c.firstDebit.done() {
			c.firstDebit = o
		}
		empty := !o.inDoubt() && o.answer.Amount == 0
		if empty && c.firstDebit.done() {
			c.judgeEmpty(o)
		} else {
			c.judgeAnswers(o)
		}
		if err := c.book(o); err != nil || empty {
			return debits, err
		}
	}
	return debits, nil
}

func (c *checker) judgeEmpty(o outcome) {
	c.result(ZeroBalance)
	if o.refused || o.loose().Amount == nil {
		c.fail(ZeroBalance, "A debit of the empty account was not answered with done and 0.", o.exchange)
		return
	}
	c.judgeAnswers(o)
}
