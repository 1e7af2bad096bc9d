package walletcheck

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// firstRound is far above the ids of real rounds, which a wallet may keep unique. Twice it is still exact in any JSON parser.
const firstRound = 1 << 52

// round is a bet that a seamless wallet may have booked.
type round struct {
	bet merchant.Request
	// taken says that the bet was sent as slotd would send it, and is done. Only such a one may get a win.
	taken bool
	ended bool
}

func (c *checker) newBalance() call {
	balance := c.newDebit()
	balance.Action = merchant.Balance
	return balance
}

func (c *checker) newBet(amount money.Amount) call {
	bet := c.newDebit()
	bet.Action, bet.Amount, bet.Round = merchant.Bet, amount, ids.Round(firstRound+rand.Int64N(firstRound))
	return bet
}

func newWin(bet merchant.Request, amount money.Amount) call {
	win := newRollback(bet)
	win.Action, win.Amount = merchant.Win, amount
	return win
}

func newRollback(bet merchant.Request) call {
	rollback := call{Request: bet}
	rollback.Action, rollback.ReqID, rollback.Bet = merchant.Rollback, ids.Transfer(uuid.NewString()), bet.ReqID
	return rollback
}

func (c *checker) placeBet(ctx context.Context) (merchant.Request, error) {
	bet, err := c.mustMove(ctx, c.newBet(stake))
	return bet.request, err
}

func (c *checker) placeTwoBets(ctx context.Context) (first, second merchant.Request, err error) {
	if first, err = c.placeBet(ctx); err == nil {
		second, err = c.placeBet(ctx)
	}
	return first, second, err
}

// roundOf returns the round that a call belongs to, or nil if the wallet has none of its bet.
func (c *checker) roundOf(r merchant.Request) *round {
	if i := slices.IndexFunc(c.rounds, func(known *round) bool { return known.bet.Round == r.Round }); i >= 0 {
		return c.rounds[i]
	}
	return nil
}

// noteAccepted is for a call that the wallet may have booked. Even one that it should have refused opens or ends a round.
func (c *checker) noteAccepted(r merchant.Request) {
	switch known := c.roundOf(r); {
	case r.Action == merchant.Bet && known == nil:
		c.rounds = append(c.rounds, &round{bet: r})
	case r.Action != merchant.Bet && known != nil:
		known.ended = true
	}
}

// bookInRound is book for a bet, a win or a rollback that was not refused.
func (c *checker) bookInRound(o outcome) {
	c.noteAccepted(o.request)
	switch r, known := o.request, c.roundOf(o.request); {
	case r.Action == merchant.Bet && o.done():
		c.held, known.taken = c.held+r.Amount, true
	case r.Action == merchant.Win, r.Action == merchant.Rollback && known != nil && known.taken:
		c.held -= r.Amount
	}
}

// askBalance tries again only while no clear answer comes. The answer has a balance if it is done.
func (c *checker) askBalance(ctx context.Context) (x exchange) {
	for try := range maxTries {
		c.pauseBefore(try, "the balance")
		x = c.send(ctx, c.newBalance())
		if x.answer.Status != "" || x.turnedAway() || x.loose().Status != "" {
			break
		}
	}
	return x
}

// readBalance ends the run if the wallet gives none.
func (c *checker) readBalance(ctx context.Context) (money.Amount, exchange, error) {
	x := c.askBalance(ctx)
	if x.answer.Status == merchant.Done {
		if c.result(Answers); x.flaw != nil {
			c.fail(Answers, "slotd would take this answer as unknown.", x)
		}
		return *x.answer.Balance, x, nil
	}
	c.fail(ReadBalance, "The wallet did not give the balance.", x)
	return 0, x, errStop
}

// measureBalance is measure for a seamless wallet. The next trial starts from the balance that it finds.
func (c *checker) measureBalance(ctx context.Context) (surplus money.Amount, shown exchange, err error) {
	balance, shown, err := c.readBalance(ctx)
	if err != nil {
		return 0, shown, err
	}
	c.judgeBalanceIn(c.lastCall, shown)
	surplus = balance - (c.opening - c.held)
	c.held, c.unmeasured, c.lastCall = c.opening-balance, nil, exchange{}
	return surplus, shown, nil
}

// judgeBalanceIn holds the answer to a round's call against the /balance that followed it.
func (c *checker) judgeBalanceIn(x, then exchange) {
	if x.Round == 0 || x.flaw != nil {
		return
	}
	c.result(BalanceInAnswers)
	switch given := x.answer.Balance; {
	case given == nil && x.answer.Status == merchant.Done:
		c.fail(BalanceInAnswers, fmt.Sprintf("The answer to a %s has no balance.", x.Action), x)
	case given != nil && *given != *then.answer.Balance:
		c.fail(BalanceInAnswers, fmt.Sprintf("The answer to a %s has another balance than the next /balance.", x.Action), x, then)
	}
}

// expectMove sends a call, and fails the check at hand unless the balance then changes as the contract has it.
func (c *checker) expectMove(ctx context.Context, what call) (outcome, error) {
	before := c.held
	o, err := c.move(ctx, what)
	if err != nil {
		return o, err
	}
	change := before - c.held
	surplus, shown, err := c.measure(ctx)
	if surplus != 0 {
		c.failForAmount(o, change, surplus, shown)
	}
	return o, err
}

func (c *checker) failForAmount(o outcome, change, surplus money.Amount, balance exchange) {
	c.fail(c.current, fmt.Sprintf("After a %s of %d, the balance changed by %d, not by %d.", o.request.Action, o.request.Amount, change+surplus, change), o.exchange, balance)
}

// settleQuietly is move for a call that only tidies up, whose refusal is not the fault of the check at hand.
func (c *checker) settleQuietly(ctx context.Context, what call) (outcome, error) {
	o := c.settle(ctx, what, fewRefusals)
	return o, c.book(o)
}

// endRounds gives each open round its bet back: as a win if it can, since rollbacks may be what is broken.
func (c *checker) endRounds(ctx context.Context) error {
	for _, r := range c.rounds {
		if r.ended {
			continue
		}
		end := newRollback(r.bet)
		if r.taken && c.passed(Win) {
			end = newWin(r.bet, r.bet.Amount)
		}
		if _, err := c.settleQuietly(ctx, end); err != nil {
			return err
		}
	}
	return nil
}

// evenOut brings the balance back to the opening one, by calls that the run has seen to work.
func (c *checker) evenOut(ctx context.Context) error {
	if err := c.endRounds(ctx); err != nil {
		return err
	}
	if _, _, err := c.measure(ctx); err != nil || c.unsettled {
		return err
	}
	switch {
	case c.held > 0 && c.passed(Credit):
		_, err := c.settleQuietly(ctx, c.newCredit(c.held))
		return err
	case c.held < 0 && c.passed(Bet):
		return c.lose(ctx, -c.held)
	}
	return nil
}

// lose plays a round that costs the account an amount. Where wins work it wins 1, since the wallet may refuse a win of 0.
func (c *checker) lose(ctx context.Context, amount money.Amount) error {
	var win money.Amount
	if c.passed(Win) {
		win = 1
	}
	bet, err := c.settleQuietly(ctx, c.newBet(amount+win))
	if bet.done() {
		_, err = c.settleQuietly(ctx, newWin(bet.request, win))
	}
	return err
}

// restoreBalance is restore for a seamless wallet, whose own last word on the balance it reports.
func (c *checker) restoreBalance(ctx context.Context) Balance {
	if len(c.rounds) == 0 && c.held == 0 {
		return c.compare(&c.opening)
	}
	_ = c.evenOut(ctx) // What it could not do shows in the balance, or is in doubt.
	return c.compare(c.askBalance(ctx).answer.Balance)
}

func (c *checker) compare(closing *money.Amount) Balance {
	for _, r := range c.rounds {
		if !r.ended {
			c.doubt(r.bet, "No win or rollback has ended its round. Close that by hand.")
		}
	}
	b := Balance{Opening: c.opening, Closing: closing, Currency: c.Currency, Doubts: c.doubts}
	switch {
	case closing == nil:
		b.Why = "The wallet gave no balance at the end. Set it to that of the start."
	case c.unsettled:
		b.Why = fmt.Sprintf("The wallet now gives %d, which may yet change.", *closing)
	case *closing != c.opening:
		b.Owed, b.Surplus = max(c.opening-*closing, 0), max(*closing-c.opening, 0)
		b.Why = fmt.Sprintf("The wallet now gives %d, and no call could be trusted to even that out.", *closing)
	}
	b.Restored = b.Why == "" && len(c.doubts) == 0
	return b
}
