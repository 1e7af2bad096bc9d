package staff

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
)

// The limits on wrong passwords and codes. They are counted in MySQL, so they hold across servers and restarts.
const (
	guessWindow       = 15 * time.Minute
	guessesPerName    = 10
	guessesPerAddress = 100
	// Six digits are few, so whoever has the password must not get a name's guesses anew every quarter of an hour.
	appCodesPerDay = 30
)

var (
	errTooManyGuesses  = refusal.TooMany.Errorf("too many wrong passwords or codes; try again in %.0f minutes", guessWindow.Minutes())
	errTooManyAppCodes = refusal.TooMany.Errorf("too many wrong codes in a day; use a recovery code, and change your password if they were not yours")
)

type guesser struct {
	source []byte
	limit  int
	window time.Duration
	// tooMany is the answer beyond the limit.
	tooMany error
}

func atName(name string) guesser {
	return guesser{digest("name", name), guessesPerName, guessWindow, errTooManyGuesses}
}

func atAddress(address string) guesser {
	return guesser{digest("address", address), guessesPerAddress, guessWindow, errTooManyGuesses}
}

// atAppCodes is not forgotten with a password, or each reset would buy an admin more guesses at a colleague's codes.
func atAppCodes(name string) guesser {
	return guesser{digest("codes", name), appCodesPerDay, 24 * time.Hour, errTooManyAppCodes}
}

func (g guesser) forget(tx *db.Tx) { tx.Write(`DELETE FROM staff_guess WHERE source = ?`, g.source) }

// countGuess counts against all of the sources, or else is refused and counts against none.
func (r Roster) countGuess(ctx context.Context, sources []guesser) error {
	if err := r.DB.Tx(ctx, forgetOldGuesses); err != nil {
		return fmt.Errorf("forget old guesses: %w", err)
	}
	err := r.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		for _, g := range sources {
			tx.Write(`INSERT INTO staff_guess (source, guesses, expires_at) VALUES (?, 1, NOW(6) + INTERVAL ? SECOND)
				ON DUPLICATE KEY UPDATE guesses = guesses + 1`, g.source, int(g.window.Seconds()))
			guesses, err := db.One(ctx, tx, db.Value[int], `SELECT guesses FROM staff_guess WHERE source = ?`, g.source)
			if err != nil {
				return err
			}
			if guesses > g.limit {
				return g.tooMany
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("count a guess: %w", err)
	}
	return nil
}

// forgetOldGuesses waits for no row, so it cannot deadlock with a guess that is being counted.
func forgetOldGuesses(ctx context.Context, tx *db.Tx) error {
	return db.Each(ctx, tx, db.Value[[]byte], func(source *[]byte) error { guesser{source: *source}.forget(tx); return nil },
		`SELECT source FROM staff_guess WHERE expires_at < NOW(6) FOR UPDATE SKIP LOCKED`)
}

// takeBackGuess leaves the wrong ones counted, so that a member's own log-ins give a guesser no fresh start.
func (r Roster) takeBackGuess(ctx context.Context, sources []guesser) error {
	for _, g := range sources {
		if _, err := r.DB.ExecContext(ctx, `UPDATE staff_guess SET guesses = GREATEST(guesses - 1, 0) WHERE source = ?`, g.source); err != nil {
			return fmt.Errorf("take back a guess: %w", err)
		}
	}
	return nil
}
