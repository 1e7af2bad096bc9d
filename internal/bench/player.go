package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/slotd/slotd/internal/bot"
	"github.com/slotd/slotd/internal/money"
	"github.com/slotd/slotd/internal/sandbox"
)

const (
	startingBalance money.Amount = 1_000_000_000_000
	connectTries                 = 60
	cashoutPatience              = 2 * time.Minute
)

// player is one bot, and its own record of the money.
type player struct {
	name     string
	merchant sandbox.Client
	conn     *bot.Conn
	err      error

	bets, wins   money.Amount
	spins, acks  []time.Duration
	cashedOut    bool
	cashoutDelay time.Duration
	balanced     bool
}

func (p *player) fail(err error) {
	if err == nil {
		return
	}
	p.err = fmt.Errorf("%s: %w", p.name, err)
	if p.conn != nil {
		p.conn.Close()
	}
}

// check holds a balance that somebody reports against the player's own record.
func (p *player) check(who string, balance money.Amount) error {
	if want := startingBalance - p.bets + p.wins; balance != want {
		return fmt.Errorf("%s says that the balance is %d, but bets and wins make it %d", who, balance, want)
	}
	return nil
}

func (p *player) join(ctx context.Context, game string) error {
	if _, err := p.merchant.TopUp(ctx, p.name, int64(startingBalance)); err != nil {
		return err
	}
	launch, err := p.merchant.Launch(ctx, p.name, game)
	if err != nil {
		return err
	}
	if p.conn, err = bot.Join(ctx, launch.WSURL, launch.Token, connectTries); err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	state, err := p.conn.Recover(ctx)
	if err != nil {
		return fmt.Errorf("recover: %w", err)
	}
	return p.check("recover", state.Balance)
}

func (p *player) playUntil(ctx context.Context, end time.Time) error {
	for time.Now().Before(end) {
		if err := p.playRound(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) playRound(ctx context.Context) error {
	levels := p.conn.Welcome.BetLevels
	bet, sent := levels[rand.IntN(len(levels))], time.Now()
	reply, err := p.conn.Spin(ctx, strconv.Itoa(len(p.spins)), bet)
	if err != nil {
		return fmt.Errorf("spin: %w", err)
	}
	if reply.Reason != "" {
		return fmt.Errorf("spin refused: %s", reply.Reason)
	}
	p.spins, p.bets = append(p.spins, time.Since(sent)), p.bets+bet

	for !reply.Settled {
		step, sent := reply.Step, time.Now()
		if reply, err = p.conn.Ack(ctx, step); err != nil {
			return fmt.Errorf("ack: %w", err)
		}
		p.acks, p.wins = append(p.acks, time.Since(sent)), p.wins+step.StepWin
	}
	return p.check("the last ack", reply.Balance)
}

// leave closes the connection after a delay, and waits for the merchant to be credited.
func (p *player) leave(ctx context.Context, delay time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, delay+cashoutPatience)
	defer cancel()
	if err := sleep(ctx, delay); err != nil {
		return err
	}
	closed := time.Now()
	p.conn.Close()
	for {
		// The merchant's own time of the credit is what counts, so a slow poll costs no precision.
		if err := sleep(ctx, time.Second); err != nil {
			return fmt.Errorf("not cashed out: %w", err)
		}
		account, err := p.merchant.Account(ctx, p.name)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(account.Transfers, func(t sandbox.Transfer) bool { return t.Action == "credit" }); i >= 0 {
			err := p.check("the merchant", money.Amount(account.Balance))
			p.cashedOut, p.cashoutDelay, p.balanced = true, account.Transfers[i].At.Sub(closed), err == nil
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
