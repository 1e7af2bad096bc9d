package board

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// Status is where an attempt stands.
type Status string

// The statuses. MySQL has Ended as Running, since a round that began in time may still finish it.
const (
	Running   Status = "running"
	Ended     Status = "ended"     // By another attempt, by midnight, or by MaxCost.
	Verifying Status = "verifying" // It has its win, and its rounds are being drawn again.
	Verified  Status = "verified"
	Rejected  Status = "rejected"  // Its rounds are not what their seeds draw.
	Withdrawn Status = "withdrawn" // By staff.
)

// Attempt is a run of rounds at one tier, as its player sees it.
type Attempt struct {
	ID     AttemptID `json:"attemptId"`
	Tier   Kind      `json:"tier"`
	Number int       `json:"number"`
	Status Status    `json:"status"`
	// Cost is its rounds so far, the winning one included.
	Cost int `json:"cost"`
}

// attempt is a row of board_attempt.
type attempt struct {
	Attempt
	day                 DayID
	player              ids.Player
	entryNo, afterEntry int64
	startedAt, endsAt   time.Time
	round               *ids.Round
	finishedAt          *time.Time
	paymentKey          *string
}

func readAttempts(ctx context.Context, r db.Reader, rest string, args ...any) ([]attempt, error) {
	attempts, err := db.All(ctx, r, func(a *attempt) []any {
		return []any{
			&a.ID, &a.Tier, &a.Number, &a.Status, &a.Cost, &a.day, &a.player, &a.entryNo, &a.afterEntry,
			&a.startedAt, &a.endsAt, &a.round, &a.finishedAt, &a.paymentKey,
		}
	}, `
		SELECT id, tier, number, status, cost, day_id, uid, entry_no, after_entry, started_at, ends_at, round_id, finished_at, payment_key
		FROM board_attempt `+rest, args...)
	if err != nil {
		return nil, fmt.Errorf("read attempts: %w", err)
	}
	return attempts, nil
}

// attemptsOf returns a player's attempts of the day, in the order in which they were made.
func (d *day) attemptsOf(ctx context.Context, r db.Reader, player ids.Player) ([]attempt, error) {
	return readAttempts(ctx, r, `FORCE INDEX (board_attempt_once) WHERE day_id = ? AND uid = ? ORDER BY id`, d.id, player)
}

func (a attempt) show(now time.Time) Attempt {
	if a.Status == Running && (!now.Before(a.endsAt) || a.Cost >= MaxCost) {
		a.Status = Ended
	}
	return a.Attempt
}

// covers reports whether a round that started then belongs to the attempt.
func (a attempt) covers(started time.Time) bool {
	return !started.Before(a.startedAt) && started.Before(a.endsAt)
}

// save queues what can change of an attempt, and has its player told.
func (c *change) save(attempts ...attempt) {
	rows := db.NewChanges("board_attempt", "id", "status", "cost", "ends_at", "round_id", "finished_at", "payment_key")
	for _, a := range attempts {
		rows.Add(a.ID, a.Status, a.Cost, a.endsAt, a.round, a.finishedAt, a.paymentKey)
	}
	c.tx.Update(rows, "")
	c.touched = append(c.touched, attempts...)
}
