package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const (
	topUp = 1_000_000_000_000
	// longestWait is how long a player waits to be admitted, or for their money.
	longestWait = 15 * time.Minute
	retryPause  = time.Second
	// pageRetries is how often the game page tries again, unless it is in line.
	pageRetries = 5
	// firstPollAfter is the usual grace, within which no money comes.
	firstPollAfter = 3 * time.Second
	// closeNotice is how long the reason for a closed connection may trail the command that it failed.
	closeNotice = 100 * time.Millisecond
)

// The platform must do neither to a player who is still there.
var (
	errCashedOut    = errors.New("wrongly cashed out")
	errDisconnected = errors.New("wrongly disconnected")
)

// player is one bot, and its own record of the money.
type player struct {
	name     string
	merchant sandbox.Client
	old      bool
	tally    *tally
	game     sandbox.Launch
	seeds    bot.SeedKeeper
	conn     *bot.Conn
	left     bool
	err      error

	tries             int
	turnedAway        bool // The game page would have given up.
	start, bets, wins money.Amount
	balanced          bool
}

func (p *player) fail(err error) {
	if err == nil {
		return
	}
	if p.conn != nil && !p.left {
		select {
		case <-p.conn.Done():
		case <-time.After(closeNotice):
		}
		err = blame(err, p.conn.Err())
		p.conn.Close()
	}
	p.err = fmt.Errorf("%s: %w", p.name, err)
}

// blame marks the error of a player whom the platform has dropped. closed is why their connection ended, if it has.
func blame(err, closed error) error {
	switch {
	case errors.Is(err, protocol.ErrSessionClosed), errors.Is(closed, bot.ClosedError(protocol.CashedOut)):
		return fmt.Errorf("%w: %w", errCashedOut, err)
	case closed != nil:
		return fmt.Errorf("%w: %w", errDisconnected, err)
	}
	return err
}

// check holds a balance that somebody reports against the player's own record.
func (p *player) check(who string, balance money.Amount) error {
	if want := p.start - p.bets + p.wins; balance != want {
		return fmt.Errorf("%s says that the balance is %d, but bets and wins make it %d", who, balance, want)
	}
	return nil
}

func (p *player) launch(ctx context.Context, game string) error {
	balance, err := p.merchant.TopUp(ctx, p.name, topUp)
	if err != nil {
		return err
	}
	p.start = money.Amount(balance)
	p.game, err = p.merchant.Launch(ctx, p.name, game)
	p.seeds.SeedClient = bot.SeedClientOf(p.game)
	return err
}

// enter tries until the player is admitted, as an SDK does.
func (p *player) enter(ctx context.Context, since time.Time) (err error) {
	for failures := 0; ; {
		p.tries++
		if p.conn, err = bot.DialLean(ctx, p.game.WSURL, bot.Hello(p.game.Token, p.old)); err == nil {
			p.tally.connects.Record(time.Since(since))
			return nil
		}
		pause := retryPause
		if line, ok := protocol.ReadInLine(err); ok {
			pause, failures = line.Wait, 0
		} else if failures++; failures > pageRetries {
			p.turnedAway = true
		}
		if bot.Final(err) || time.Since(since) > longestWait || sleep(ctx, pause) != nil {
			return fmt.Errorf("connect, try %d: %w", p.tries, err)
		}
	}
}

// connect enters, and then asks for the player's balance.
func (p *player) connect(ctx context.Context, since time.Time) error {
	if err := p.enter(ctx, since); err != nil {
		return err
	}
	admitted := time.Now()
	state, err := p.retryBusy(ctx, func() (bot.Reply, error) { return p.conn.Recover(ctx) })
	if err != nil {
		return fmt.Errorf("recover: %w", err)
	}
	p.tally.recovers.Record(time.Since(admitted))
	return p.check("recover", state.Balance)
}

// leave closes the connection after a delay, and waits for the merchant to be credited.
func (p *player) leave(ctx context.Context, delay time.Duration, polls <-chan time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, delay+longestWait)
	defer cancel()
	if err := errors.Join(sleep(ctx, delay), p.conn.Err()); err != nil {
		return err
	}
	closed := time.Now()
	p.conn.Close()
	if p.left = true; p.conn.Welcome.Seamless {
		return p.checkSeamless(ctx)
	}

	// The merchant's own time of the credit is what counts, so a slow poll costs no precision.
	for pause := firstPollAfter; ; pause = retryPause {
		if sleep(ctx, pause) != nil || await(ctx, polls) != nil {
			return fmt.Errorf("not cashed out: %w", ctx.Err())
		}
		account, err := p.merchant.Account(ctx, p.name)
		if err != nil {
			return err
		}
		// Only the newest can be this visit's, since the visit began with a debit.
		if len(account.Transfers) > 0 && account.Transfers[0].Action == "credit" {
			return p.checkCredit(money.Amount(account.Balance), account.Transfers[0].At.Sub(closed))
		}
	}
}

// checkSeamless has nothing to wait for, since the last reply came after the last win.
func (p *player) checkSeamless(ctx context.Context) error {
	account, err := p.merchant.Account(ctx, p.name)
	if err == nil {
		err = p.check("the merchant", money.Amount(account.Balance))
	}
	p.balanced = err == nil
	return err
}

func (p *player) checkCredit(balance money.Amount, afterClose time.Duration) error {
	if afterClose < 0 {
		return fmt.Errorf("%w, %s before leaving", errCashedOut, -afterClose)
	}
	p.tally.cashouts.Record(afterClose)
	err := p.check("the merchant", balance)
	p.balanced = err == nil
	return err
}
