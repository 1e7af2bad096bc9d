package walletcheck

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// The pauses between tries add up to about half a minute.
	maxTries   = 8
	firstPause = 250 * time.Millisecond
	maxPause   = 8 * time.Second
	// fewRefusals is enough for a trial. The last credit is worth all the tries.
	fewRefusals = 2
)

// outcome is what became of a transfer, after as many calls as it took.
type outcome struct {
	exchange // The last that was sent, or the query that settled it.
	request  merchant.Request
	// refused means that no money moved. If it is neither that nor done, it is in doubt.
	refused bool
	resent  bool
	flawed  []exchange
}

func (o outcome) done() bool    { return o.answer.Status == merchant.Done }
func (o outcome) inDoubt() bool { return !o.done() && !o.refused }

func (c *checker) newDebit() call {
	return call{Request: merchant.Request{
		Action: merchant.Debit, ReqID: ids.Transfer(uuid.NewString()), MerchantUID: c.Player,
		Game: c.Game, Currency: c.Currency, LaunchReqID: c.LaunchReqID,
	}}
}

func (c *checker) newCredit(amount money.Amount) call {
	credit := c.newDebit()
	credit.Action, credit.LaunchReqID, credit.Amount, credit.Kind = merchant.Credit, "", amount, "cashout"
	return credit
}

func (c *checker) newRebate() call {
	credit := c.newCredit(stake)
	credit.Kind = "rebate"
	return credit
}

func (c *checker) query(ctx context.Context, about merchant.Request) exchange {
	return c.send(ctx, call{Request: about.Query()})
}

func (c *checker) pauseBefore(try int, subject string) {
	if try > 0 {
		fmt.Fprintln(c.Progress, "asking again about", subject)
		time.Sleep(min(firstPause<<(try-1), maxPause))
	}
}

// settle sends a transfer, always under one id, until its outcome is known or the tries run out.
func (c *checker) settle(ctx context.Context, transfer call, maxRefusals int) outcome {
	o := outcome{request: transfer.Request}
	refusals, unknown, maySend := 0, false, true
	for try := range maxTries {
		c.pauseBefore(try, fmt.Sprint(transfer.Action, " ", transfer.ReqID))
		if maySend {
			o.exchange, o.resent = c.send(ctx, transfer), unknown
			if o.flaw != nil {
				o.flawed = append(o.flawed, o.exchange)
			}
		}
		rejected := o.answer.Status == merchant.Rejected
		if o.done() || (rejected && (transfer.Action == merchant.Debit || transfer.Action == merchant.Bet)) {
			o.refused = rejected
			return o
		}
		asked := c.query(ctx, transfer.Request)
		if asked.answer.Status == merchant.Done && !c.failed(QueryBefore) {
			o.exchange, o.refused = asked, false
			return o
		}
		// A refusal speaks only for its own call: an earlier one may still be under way.
		unknown = unknown || (!rejected && !o.turnedAway())
		if o.refused = !unknown; o.refused {
			if refusals++; refusals == maxRefusals {
				return o
			}
		}
		maySend = !unknown || c.safeToRepeat(transfer.Action, asked)
	}
	return o
}

// safeToRepeat is false for a wallet that was seen to apply a repeat, unless it can be believed that it has not seen the first.
func (c *checker) safeToRepeat(action merchant.Action, asked exchange) bool {
	repeats := map[merchant.Action]Name{
		merchant.Debit: RepeatedDebit, merchant.Credit: RepeatedCredit, merchant.Bet: RepeatedBet, merchant.Win: RepeatedWin, merchant.Rollback: RepeatedRollback,
	}[action]
	// A wallet need not answer a query for a bet.
	return !c.failed(repeats) || (asked.answer.Status == merchant.NotFound && c.passed(QueryAfter) && action != merchant.Bet)
}

// judgeAnswers blames flawed answers, unless they amount to a refusal, which is for the check at hand to explain.
func (c *checker) judgeAnswers(o outcome) {
	c.result(Answers)
	if len(o.flawed) > 0 && !o.refused {
		c.fail(Answers, "slotd would take this answer as unknown.", o.flawed[0])
	}
}

// move settles a transfer and books it. Unless it is done, the check at hand fails.
func (c *checker) move(ctx context.Context, transfer call) (outcome, error) {
	o := c.settle(ctx, transfer, fewRefusals)
	c.judgeAnswers(o)
	if err := c.book(o); err != nil {
		return o, err
	}
	if o.refused {
		c.fail(c.current, fmt.Sprintf("The %s was refused.", transfer.Action), o.exchange)
	}
	return o, nil
}

// mustMove is move for a transfer that the rest of the run cannot do without.
func (c *checker) mustMove(ctx context.Context, transfer call) (outcome, error) {
	o, err := c.move(ctx, transfer)
	if o.refused {
		return o, errStop
	}
	return o, err
}
