// Package prune drops the steps of old rounds. They are much of what a round stores, and its seed draws them again.
//
// It is safe because a round loses its steps only once it has been drawn again and found the same, and in the transaction
// that stores their digest. It follows the merchants' feeds, so it meets only real rounds that have finished, each once, oldest first.
package prune

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// A batch ends with the round that reaches either.
	roundsPerBatch = 200
	stepsPerBatch  = 400
	// turnTime is when a turn begins no more batches. With the loop's pause, a backlog keeps one connection busy for half of the time.
	turnTime = time.Second
)

// Steps drops them.
type Steps struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	Log     *zap.Logger
	// After is how long a finished round keeps its steps. Zero is for ever.
	After time.Duration
}

// place is a row of step_cursor.
type place struct {
	merchant ids.Merchant
	position int64
}

// Drop takes one turn. The merchants get a batch each, over and over while there is time, in an order of chance so that none is always last.
func (s Steps) Drop(ctx context.Context) error {
	if s.After == 0 {
		return nil
	}
	behind, err := db.All(ctx, s.DB, func(p *place) []any { return []any{&p.merchant, &p.position} }, `
		SELECT m.id, IFNULL(c.position, 0) FROM merchant m LEFT JOIN step_cursor c FORCE INDEX (PRIMARY) ON c.merchant_id = m.id ORDER BY RAND()`)
	if err != nil {
		return fmt.Errorf("read where dropping steps has come to: %w", err)
	}
	// One merchant's failure does not hold up the others.
	for began := time.Now(); len(behind) > 0 && time.Since(began) < turnTime; {
		next, failure := s.dropBatch(ctx, behind[0])
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("drop steps of merchant %d: %w", behind[0].merchant, failure))
		} else if next != behind[0] {
			behind = append(behind, next)
		}
		behind = behind[1:]
	}
	return err
}

// dropBatch returns the place from which to go on, which is the same if there is nothing more to do in this turn.
func (s Steps) dropBatch(ctx context.Context, from place) (place, error) {
	// A look at one round, so that a merchant with none that is old enough costs next to nothing.
	rounds, to, err := s.oldRounds(ctx, from, 1)
	if err == nil && len(rounds) > 0 {
		rounds, to, err = s.oldRounds(ctx, from, roundsPerBatch)
	}
	if err != nil || len(rounds) == 0 {
		return from, err
	}
	// Drawing takes a while, so it comes before the transaction.
	ready, differences, err := audit.CheckForDropping(ctx, s.DB, s.Catalog, rounds)
	if err != nil {
		return from, err
	}
	reached := from
	err = s.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		tx.Upsert(`step_cursor (merchant_id, position)`, `position = step_cursor.position`, from.merchant, 0)
		moved, err := tx.Change(ctx, `UPDATE step_cursor SET position = ? WHERE merchant_id = ? AND position = ?`, to.position, from.merchant, from.position)
		if err != nil || moved == 0 { // Another server has been quicker.
			return err
		}
		play.DropSteps(tx, ready)
		tx.AfterCommit(func() {
			reached = to
			for round, difference := range differences {
				s.Log.Error("a round keeps its steps, since it differs from what its seed draws", zap.Int64("round", int64(round)), zap.String("cause", difference))
			}
		})
		return nil
	})
	return reached, err
}

// oldRounds returns the rounds that follow a place, up to the first that is too young, and the place of the last.
func (s Steps) oldRounds(ctx context.Context, from place, most int) (rounds []ids.Round, to place, _ error) {
	type row struct {
		position int64
		id       ids.Round
		steps    int
		old      bool
	}
	rows, err := db.All(ctx, s.DB, func(r *row) []any { return []any{&r.position, &r.id, &r.steps, &r.old} }, `
		SELECT f.position, r.id, r.steps, (r.settled_at <= NOW(6) - INTERVAL ? MICROSECOND) IS TRUE
		FROM feed f FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = CAST(f.item_id AS SIGNED)
		WHERE f.merchant_id = ? AND f.topic = 'rounds' AND f.position > ? ORDER BY f.position LIMIT ?`, s.After.Microseconds(), from.merchant, from.position, most)
	if young := slices.IndexFunc(rows, func(r row) bool { return !r.old }); young >= 0 {
		rows = rows[:young]
	}
	to = from
	for i, steps := 0, 0; i < len(rows) && steps < stepsPerBatch; i++ {
		rounds, steps, to.position = append(rounds, rows[i].id), steps+rows[i].steps, rows[i].position
	}
	return rounds, to, err
}
