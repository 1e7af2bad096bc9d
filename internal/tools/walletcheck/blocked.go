package walletcheck

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// personsTime is how long a person has to block the account, and commandsTime a command, and then its block to take hold.
	personsTime  = 3 * time.Minute
	commandsTime = 20 * time.Second
	blockPoll    = 3 * time.Second
)

var blockedChecks = []Name{BlockedBet, BlockedWin, BlockedRollback}

// blockedPlayer needs the block to come during the run. A wallet may refuse a win whose
// bet it never took, and it takes no bet from a player who is blocked already.
func (c *checker) blockedPlayer(ctx context.Context) error {
	if !c.rollbacksWork(blockedChecks...) {
		return nil
	}
	if !c.passed(BalanceInAnswers) { // They may be all that shows a blocked player's balance.
		c.cannotTry("It needs balance_in_answers to pass.", blockedChecks...)
		return nil
	}
	second := &checker{Options: c.Options, http: c.http, results: c.results, current: c.current, interrupt: c.interrupt}
	second.Player = c.BlockedPlayer
	opening := second.askBalance(ctx).answer
	if opening.Status != merchant.Done || *opening.Balance < MinBalance {
		c.cannotTry(fmt.Sprintf("The second account must have at least %d minor units, and not be blocked until the run asks.", MinBalance), blockedChecks...)
		return nil
	}
	second.opening = *opening.Balance
	second.playAcrossBlock(ctx)
	_ = second.endRounds(ctx) // What it could not do is in doubt.
	c.blockedBalance = new(second.compare(second.blockedAccountsBalance(ctx, second.lastCall)))
	return nil
}

// playAcrossBlock leaves to its caller the rounds that it does not end. Whatever stops it has failed a check, or says why.
func (c *checker) playAcrossBlock(ctx context.Context) {
	var bets [2]outcome
	for i := range bets {
		if bets[i], _ = c.settleQuietly(ctx, c.newBet(stake)); !bets[i].done() {
			c.cannotTry("The second account's bet was not accepted. It must not be blocked until the run asks.", blockedChecks...)
			return
		}
	}
	if why := c.awaitBlock(ctx); why != "" {
		c.cannotTry(why, blockedChecks...)
		return
	}
	balance := c.opening - c.held
	for _, end := range []struct {
		check Name
		call
	}{{BlockedWin, newWin(bets[0].request, stake)}, {BlockedRollback, newRollback(bets[1].request)}} {
		c.current = end.check
		c.result(end.check)
		o, err := c.move(ctx, end.call)
		if err != nil {
			return
		}
		if o.refused {
			continue
		}
		now := c.blockedAccountsBalance(ctx, o.exchange)
		if now == nil {
			c.fail(end.check, "Neither the answer nor /balance gave the blocked player's balance.", o.exchange)
			return
		}
		if *now != balance+stake {
			c.fail(end.check, fmt.Sprintf("After a %s of %d, the blocked player's balance changed by %d.", end.Action, stake, *now-balance), o.exchange)
		}
		balance = *now
	}
}

// blockedAccountsBalance goes by the latest answer if /balance gives none, as it need not for a player who is blocked.
func (c *checker) blockedAccountsBalance(ctx context.Context, latest exchange) *money.Amount {
	if asked := c.askBalance(ctx).answer; asked.Status == merchant.Done {
		return asked.Balance
	}
	return latest.answer.Balance
}

// awaitBlock returns "" once the account is blocked, or else why it has stopped waiting. Only a bet can tell, so it makes small ones and rolls them back.
func (c *checker) awaitBlock(ctx context.Context) (why string) {
	patience := personsTime
	if c.Block == nil {
		fmt.Fprintf(c.Progress, "PLEASE BLOCK PLAYER %q NOW, as for a self-exclusion. Waiting up to %s.\n", c.Player, patience)
	} else {
		patience = commandsTime
		limited, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if err := c.Block(limited); err != nil {
			return fmt.Sprintf("The command that blocks the second account failed: %v.", err)
		}
	}
	for deadline := time.Now().Add(patience); ; {
		bet, err := c.settleQuietly(ctx, c.newBet(1))
		if bet.done() {
			_, err = c.settleQuietly(ctx, newRollback(bet.request))
		}
		switch {
		case err != nil:
			return "A call's outcome stayed unknown while the run waited for the block."
		case bet.refused:
			if reason := bet.answer.Reason; reason != merchant.PlayerBlocked && reason != merchant.LimitReached {
				c.fail(BlockedBet, "A blocked player's bet was not rejected for player_blocked or limit_reached.", bet.exchange)
			}
			return ""
		case time.Now().After(deadline):
			if c.Block != nil {
				c.fail(BlockedBet, fmt.Sprintf("A bet was still accepted %s after the command that blocks the player.", patience), bet.exchange)
			}
			return fmt.Sprintf("The second account's bets were still accepted after %s.", patience)
		}
		select {
		case <-c.interrupt:
			return "The run was interrupted."
		case <-time.After(blockPoll):
		}
	}
}
