package db

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"
)

// slowBarrier is how long a wait may take and still speak for the present. Others may have queued behind a longer one, so that is made again.
const slowBarrier = 3 * time.Second

// AwaitCommits returns once every commit that MySQL had begun is visible, and fails if one takes longer than TxTimeout.
//
// TxTimeout does not bound a commit that waits for a replica: slotd hangs up, and MySQL finishes it
// whenever one answers. So whoever takes a span of time to be complete calls this before reading it.
// Commits become visible in the order of the binary log, so it only has to add one that changes nothing.
func (d *DB) AwaitCommits(ctx context.Context) error {
	for {
		began, name := time.Now(), rand.Text()[:16]
		err := d.Tx(ctx, func(_ context.Context, tx *Tx) error {
			tx.Insert(`turnstile (name)`, name)
			tx.Write(`DELETE FROM turnstile WHERE name = ?`, name)
			return nil
		})
		if err != nil {
			return fmt.Errorf("wait for earlier commits: %w", err)
		}
		if time.Since(began) < slowBarrier {
			return nil
		}
	}
}
