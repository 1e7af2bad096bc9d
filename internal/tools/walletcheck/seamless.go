package walletcheck

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// maxBalance leaves room for a bet above the balance, and for every credit.
const maxBalance = money.Max / 2

func (c *checker) openingBalance(ctx context.Context) error {
	balance, x, err := c.readBalance(ctx)
	if err != nil {
		return err
	}
	if c.opening = balance; balance < MinBalance || balance > maxBalance {
		c.failWith(ReadBalance, fmt.Sprintf("The account has %d, which does not suit the checks.", balance),
			fmt.Sprintf("Give the test account from %d to %d minor units.", MinBalance, maxBalance), x)
		return errStop
	}
	fmt.Fprintf(c.Progress, "the account has %d, as it should at the end\n", balance)
	return nil
}

// mustWork is expectMove for a call that every later check relies on.
func (c *checker) mustWork(ctx context.Context, what call) error {
	if _, err := c.expectMove(ctx, what); err != nil || c.failed(c.current) {
		return errStop
	}
	return nil
}

// plainBet leaves its round open for plainWin.
func (c *checker) plainBet(ctx context.Context) error { return c.mustWork(ctx, c.newBet(stake)) }

// plainWin is not of the stake, so a wallet that only gives the bet back is seen.
func (c *checker) plainWin(ctx context.Context) error {
	return c.mustWork(ctx, newWin(c.rounds[0].bet, 2*stake))
}

// playRound places a bet, and ends it with the call that end makes for it.
func (c *checker) playRound(ctx context.Context, bet call, end func(merchant.Request) call) error {
	placed, err := c.expectMove(ctx, bet)
	if err != nil || !placed.done() {
		return err
	}
	_, err = c.expectMove(ctx, end(placed.request))
	return err
}

func winOf(amount money.Amount) func(merchant.Request) call {
	return func(bet merchant.Request) call { return newWin(bet, amount) }
}

func (c *checker) plainRollback(ctx context.Context) error {
	return c.playRound(ctx, c.newBet(stake), newRollback)
}

func (c *checker) zeroBet(ctx context.Context) error {
	free := c.newBet(0)
	free.Grant = 1
	return c.playRound(ctx, free, winOf(stake))
}

func (c *checker) zeroWin(ctx context.Context) error {
	return c.playRound(ctx, c.newBet(stake), winOf(0))
}

func (c *checker) jackpotWin(ctx context.Context) error {
	return c.playRound(ctx, c.newBet(stake), func(bet merchant.Request) call {
		win := newWin(bet, 3*stake)
		win.Jackpot = stake
		return win
	})
}

// rollbacksWork keeps one fault from failing every check that has a rollback in it.
func (c *checker) rollbacksWork(names ...Name) bool {
	if !c.passed(Rollback) {
		c.cannotTry("It needs rollback to pass.", names...)
	}
	return c.passed(Rollback)
}

// settleEachKind returns a credit, a win and, if those work, a rollback, each of them done.
func (c *checker) settleEachKind(ctx context.Context) (done []outcome, _ error) {
	won, undone, err := c.placeTwoBets(ctx)
	if err != nil {
		return nil, err
	}
	calls := []call{c.newCredit(stake), newWin(won, stake)}
	if c.passed(Rollback) {
		calls = append(calls, newRollback(undone))
	}
	for _, what := range calls {
		o, err := c.mustMove(ctx, what)
		if err != nil {
			return nil, err
		}
		done = append(done, o)
	}
	return done, nil
}

func (c *checker) queryAfterRounds(ctx context.Context) error {
	done, err := c.settleEachKind(ctx)
	if err != nil {
		return err
	}
	return c.expectStoredAnswers(ctx, done...)
}

func (c *checker) changedRoundBody(ctx context.Context) error {
	bet, err := c.mustMove(ctx, c.newBet(stake))
	if err != nil {
		return err
	}
	asCredit := c.newCredit(stake)
	asCredit.ReqID = bet.request.ReqID
	if err := c.expectNoDrift(ctx, "A bet's req_id as a credit", bet.exchange, c.probe(ctx, asCredit)); err != nil {
		return err
	}
	done, err := c.settleEachKind(ctx)
	if err != nil {
		return err
	}
	for _, first := range append(done, bet) {
		changed := call{Request: first.request}
		changed.Amount += stake
		if err := c.expectNoDrift(ctx, "A known req_id with another amount", first.exchange, c.probe(ctx, changed)); err != nil {
			return err
		}
	}
	return nil
}

// repeatLater changes the balance before the repeat, whose answer must have the new one.
func (c *checker) repeatLater(ctx context.Context, what call) error {
	first, err := c.mustMove(ctx, what)
	if err != nil {
		return err
	}
	if _, err := c.mustMove(ctx, c.newCredit(stake)); err != nil {
		return err
	}
	return c.repeat(ctx, first)
}

func (c *checker) repeatedBet(ctx context.Context) error { return c.repeatLater(ctx, c.newBet(stake)) }

func (c *checker) repeatedWin(ctx context.Context) error {
	bet, err := c.placeBet(ctx)
	if err != nil {
		return err
	}
	return c.repeatLater(ctx, newWin(bet, stake))
}

func (c *checker) repeatedRollback(ctx context.Context) error {
	if !c.rollbacksWork(c.current) {
		return nil
	}
	bet, err := c.placeBet(ctx)
	if err != nil {
		return err
	}
	return c.repeatLater(ctx, newRollback(bet))
}

func (c *checker) parallelBets(ctx context.Context) error {
	// Small, so that the account could pay for every copy.
	return c.inBursts(func() error { return c.expectOnce(ctx, c.newBet(stake/2)) })
}

func (c *checker) parallelWins(ctx context.Context) error { return c.parallelEnds(ctx, winOf(stake)) }

func (c *checker) parallelRollbacks(ctx context.Context) error {
	if !c.rollbacksWork(c.current) {
		return nil
	}
	return c.parallelEnds(ctx, newRollback)
}

func (c *checker) parallelEnds(ctx context.Context, end func(merchant.Request) call) error {
	return c.inBursts(func() error {
		bet, err := c.placeBet(ctx)
		if err != nil {
			return err
		}
		return c.expectOnce(ctx, end(bet))
	})
}

// parallelRounds sends different calls at once. Their amounts are such that no lost ones can cancel out.
func (c *checker) parallelRounds(ctx context.Context) error {
	return c.inBursts(func() error {
		var calls []call
		for range copies / 2 {
			open, err := c.placeBet(ctx)
			if err != nil {
				return err
			}
			calls = append(calls, newWin(open, stake), c.newBet(1))
		}
		all := c.sendAtOnce(ctx, calls...)
		var errs []error
		for i, x := range all {
			errs = append(errs, c.bookOrSettle(ctx, x, calls[i]))
		}
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		return c.expectNoDrift(ctx, "Sending the bets and wins of several rounds at once", all...)
	})
}

// bookOrSettle is for a call that was sent beside others, and so may have been told to come again.
func (c *checker) bookOrSettle(ctx context.Context, x exchange, sent call) error {
	if x.answer.Status == merchant.Done {
		return c.book(outcome{exchange: x, request: sent.Request})
	}
	_, err := c.mustMove(ctx, sent)
	c.lastCall = exchange{}
	return err
}

// overbet makes a bet that the account cannot pay.
func (c *checker) overbet(ctx context.Context) (outcome, error) {
	return c.settleQuietly(ctx, c.newBet(c.opening-c.held+1))
}

func (c *checker) insufficientFunds(ctx context.Context) error {
	bet, err := c.overbet(ctx)
	switch {
	case err != nil:
		return err
	case bet.done():
		c.fail(c.current, "A bet above the balance was accepted.", bet.exchange)
		return nil
	case bet.answer.Reason == merchant.LimitReached:
		c.failWith(c.current, "A bet above the balance met a limit first.", "Lift the test account's limits, or give it less than the largest bet that you allow.", bet.exchange)
	case bet.answer.Reason != merchant.InsufficientFunds:
		c.fail(c.current, "A bet above the balance was not rejected for insufficient_funds.", bet.exchange)
	}
	return c.expectNoDrift(ctx, "A rejected bet", bet.exchange)
}

// rejectedBet returns one that the wallet has just rejected. If it has none, the check at hand cannot be tried.
func (c *checker) rejectedBet(ctx context.Context) (bet outcome, ok bool, err error) {
	if c.passed(InsufficientFunds) {
		bet, err = c.overbet(ctx)
	}
	if !bet.refused {
		c.cannotTry("It needs insufficient_funds to pass.", c.current)
	}
	return bet, bet.refused, err
}

// staysRejected has a credit stand in for the player's deposit.
func (c *checker) staysRejected(ctx context.Context) error {
	bet, ok, err := c.rejectedBet(ctx)
	if !ok {
		return err
	}
	deposit, err := c.mustMove(ctx, c.newCredit(stake))
	if err != nil {
		return err
	}
	return c.expectRejection(ctx, "A rejected bet, sent again after a deposit,", bet.request, bet.exchange, deposit.exchange)
}

func (c *checker) expectRejection(ctx context.Context, what string, bet merchant.Request, before ...exchange) error {
	late := c.probe(ctx, call{Request: bet})
	if late.code == 0 { // The network's fault, perhaps, and not the wallet's.
		late = c.probe(ctx, call{Request: bet})
	}
	shown := slices.Concat(before, []exchange{late})
	switch {
	case late.answer.Status == merchant.Done:
		c.fail(c.current, what+" was accepted.", shown...)
	case late.flaw != nil:
		c.fail(c.current, what+" was not rejected with one of the three reasons.", shown...)
	}
	return c.expectNoDrift(ctx, what, shown...)
}

func (c *checker) rollbackOfRejected(ctx context.Context) error {
	if !c.rollbacksWork(c.current) {
		return nil
	}
	bet, ok, err := c.rejectedBet(ctx)
	if ok {
		_, err = c.expectMove(ctx, newRollback(bet.request))
	}
	return err
}

func (c *checker) rollbackBeforeBet(ctx context.Context) error {
	if !c.rollbacksWork(c.current) {
		return nil
	}
	bet := c.newBet(stake)
	rollback, err := c.expectMove(ctx, newRollback(bet.Request))
	if err != nil || !rollback.done() {
		return err
	}
	return c.expectRejection(ctx, "A bet that came after its rollback", bet.Request, rollback.exchange)
}

// rollbackDuringBet books neither call: whichever the wallet takes first, together they move nothing.
func (c *checker) rollbackDuringBet(ctx context.Context) error {
	if !c.passed(RollbackBeforeBet) {
		c.cannotTry("It needs rollback_before_bet to pass.", c.current)
		return nil
	}
	return c.inBursts(func() error {
		bet := c.newBet(stake)
		rollback := newRollback(bet.Request)
		both := c.sendAtOnce(ctx, bet, rollback)
		if both[1].answer.Status != merchant.Done {
			c.noteAccepted(bet.Request)
			again, err := c.mustMove(ctx, rollback)
			if err != nil {
				return err
			}
			both[1] = again.exchange
		}
		return c.expectNoDrift(ctx, "Sending a bet and its rollback at once", both...)
	})
}

// rollbackAfterBet sends a copy of the bet last. The wallet may repeat its answer or reject it.
func (c *checker) rollbackAfterBet(ctx context.Context) error {
	if !c.passed(Rollback) || !c.passed(RepeatedBet) {
		c.cannotTry("It needs rollback and repeated_bet to pass.", c.current)
		return nil
	}
	bet, err := c.placeBet(ctx)
	if err != nil {
		return err
	}
	rollback, err := c.mustMove(ctx, newRollback(bet))
	if err != nil {
		return err
	}
	return c.expectNoDrift(ctx, "A copy of a bet that was rolled back", rollback.exchange, c.probe(ctx, call{Request: bet}))
}
