package migration

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/base/db"
)

const writeEvery = 10 * time.Millisecond

// writes has a statement for each table that play writes. Each takes a write's locks and changes nothing, so it waits for no disk and fits every schema.
var writes = map[string]string{
	"wallet":     `UPDATE wallet SET balance = balance WHERE uid = 1`,
	"wallet_log": `UPDATE wallet_log SET amount = amount WHERE id = 1`,
	"session":    `UPDATE session SET reason = reason WHERE id = 1`,
	"transfer":   `UPDATE transfer SET amount = amount WHERE session_id = 1`,
	"round":      `UPDATE round SET bet = bet WHERE id = 1`,
	"round_step": `UPDATE round_step SET win = win WHERE round_id = 1`,
	"feed":       `UPDATE feed SET item_id = item_id WHERE merchant_id = 1 AND topic = 'rounds' AND position = 1`,
}

type write struct {
	table string
	took  time.Duration
}

// whileWriting writes to each table again and again during work, and returns the write that took longest.
func whileWriting(ctx context.Context, database *db.DB, work func() error) (longest write, err error) {
	var (
		writers errgroup.Group
		mu      sync.Mutex
	)
	done := make(chan struct{})
	for table, statement := range writes {
		writers.Go(func() error {
			for {
				start := time.Now()
				if _, err := database.ExecContext(ctx, statement); err != nil {
					return fmt.Errorf("write to %s: %w", table, err)
				}
				took := time.Since(start)
				mu.Lock()
				if took > longest.took {
					longest = write{table, took}
				}
				mu.Unlock()
				select {
				case <-done:
					return nil
				case <-time.After(writeEvery):
				}
			}
		})
	}
	err = work()
	close(done)
	err = errors.Join(err, writers.Wait())
	return longest, err
}
