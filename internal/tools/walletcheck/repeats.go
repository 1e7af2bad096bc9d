package walletcheck

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	copies = 8
	// A race is a matter of chance, and the first burst also has to open its connections.
	volleys = 3
)

func (c *checker) repeatedCredit(ctx context.Context) error {
	credit, err := c.mustMove(ctx, c.newCredit(stake))
	if err != nil {
		return err
	}
	return c.repeat(ctx, credit)
}

func (c *checker) repeatedDebit(ctx context.Context) error {
	if _, err := c.mustMove(ctx, c.newCredit(stake)); err != nil {
		return err
	}
	debit, err := c.mustMove(ctx, c.newDebit())
	if err != nil {
		return err
	}
	// Something new for the repeat to take.
	if _, err := c.mustMove(ctx, c.newCredit(2*stake)); err != nil {
		return err
	}
	return c.repeat(ctx, debit)
}

func (c *checker) repeat(ctx context.Context, first outcome) error {
	again := c.probe(ctx, call{Request: first.request})
	err := c.expectNoDrift(ctx, "The repeat", first.exchange, again)
	if !sameAnswer(first.answer, again.answer) {
		c.fail(c.current, "The repeat did not get the first answer.", first.exchange, again)
	}
	return err
}

func (c *checker) parallelCredits(ctx context.Context) error {
	return c.inBursts(func() error { return c.expectOnce(ctx, c.newCredit(stake)) })
}

func (c *checker) expectOnce(ctx context.Context, what call) error {
	shown, err := c.burst(ctx, what)
	if err != nil {
		return err
	}
	return c.expectNoDrift(ctx, fmt.Sprintf("Sending one %s several times at once", what.Action), shown)
}

func (c *checker) parallelDebits(ctx context.Context) error {
	return c.inBursts(func() error {
		if _, err := c.mustMove(ctx, c.newCredit(stake)); err != nil {
			return err
		}
		shown, err := c.burst(ctx, c.newDebit())
		if err != nil {
			return err
		}
		// Copies that each took the stake leave the account below zero, which no debit shows. This fills the deepest such hole.
		if _, err := c.mustMove(ctx, c.newCredit(copies*stake)); err != nil {
			return err
		}
		return c.expectNoDrift(ctx, "Sending one debit several times at once", shown)
	})
}

func (c *checker) inBursts(trial func() error) (err error) {
	for i := 0; i < volleys && err == nil && !c.failed(c.current); i++ {
		err = trial()
	}
	return err
}

func (c *checker) sendAtOnce(ctx context.Context, calls ...call) []exchange {
	all, start := make([]exchange, len(calls)), make(chan struct{})
	var senders sync.WaitGroup
	for i := range all {
		senders.Go(func() {
			<-start
			all[i] = c.exchange(ctx, calls[i])
		})
	}
	close(start)
	senders.Wait()
	c.lastCall = exchange{} // None of them is known to be the last.
	for _, x := range all {
		c.judgeSpeed(x)
	}
	return all
}

// burst sends copies of a new transfer at once, and books it once. A copy may get
// no clear answer, as when the wallet is busy with another: the platform would ask again.
func (c *checker) burst(ctx context.Context, transfer call) (exchange, error) {
	all := c.sendAtOnce(ctx, slices.Repeat([]call{transfer}, copies)...)
	c.unmeasured = append(c.unmeasured, transfer.Request)
	done := slices.IndexFunc(all, func(x exchange) bool { return x.answer.Status == merchant.Done })
	if done < 0 {
		o, err := c.mustMove(ctx, transfer)
		return o.exchange, err
	}
	for _, x := range all {
		if x.answer.Status != "" && !sameAnswer(x.answer, all[done].answer) {
			c.fail(c.current, "Copies of one call, sent at once, got different answers.", all[done], x)
		}
	}
	return all[done], c.book(outcome{exchange: all[done], request: transfer.Request})
}

func (c *checker) changedBody(ctx context.Context) error {
	for _, changed := range []call{c.newCredit(2 * stake), c.newDebit()} {
		first, err := c.mustMove(ctx, c.newCredit(stake))
		if err != nil {
			return err
		}
		changed.ReqID = first.request.ReqID
		if err := c.expectNoDrift(ctx, "A known req_id with another body", first.exchange, c.probe(ctx, changed)); err != nil {
			return err
		}
	}
	return nil
}
