package erasure

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

const (
	// Remembered is how long the hash of a name outlives its erasure, so that the call can be repeated, and a freeze that crossed it still holds.
	Remembered = 30 * 24 * time.Hour

	playersPerTurn = 20
	// turnTime is when a turn of the loop begins no more batches.
	turnTime = time.Second
)

// progress is a row of erasure.
type progress struct {
	stage Stage
	part  string
	after int64
}

func readProgress(ctx context.Context, r db.Reader, id ids.Player) (progress, error) {
	at, err := db.One(ctx, r, func(p *progress) []any { return []any{&p.stage, &p.part, &p.after} },
		`SELECT stage, part, after_id FROM erasure WHERE uid = ?`, id)
	if err != nil {
		return at, fmt.Errorf("read the erasure of player %d: %w", id, err)
	}
	return at, nil
}

func (e Eraser) at(ctx context.Context, stage Stage, after ids.Player) ([]ids.Player, error) {
	players, err := db.All(ctx, e.db, db.Value[ids.Player],
		`SELECT uid FROM erasure FORCE INDEX (erasure_stage) WHERE stage = ? AND uid > ? ORDER BY uid LIMIT ?`, stage, after, playersPerTurn)
	if err != nil {
		return nil, fmt.Errorf("find the players who are %s: %w", stage, err)
	}
	return players, nil
}

// GoOn takes one turn at the erasures that their calls did not finish, and forgets the names whose time has come.
func (e Eraser) GoOn(ctx context.Context) error {
	until := time.Now().Add(turnTime)
	players, err := e.at(ctx, Erasing, 0)
	for _, id := range players {
		if failure := e.work(ctx, id, Erasing, until); failure != nil {
			err = errors.Join(err, fmt.Errorf("erase player %d: %w", id, failure))
		}
	}
	return errors.Join(err, e.forgetNames(ctx))
}

// Redact takes every erased player out of the append-only tables, and returns how many there were. It needs a MySQL account that may change those.
func (e Eraser) Redact(ctx context.Context) (count int, _ error) {
	for _, stage := range []Stage{Erasing, Erased} {
		for after := ids.Player(0); ; {
			players, err := e.at(ctx, stage, after)
			if err != nil {
				return count, err
			}
			if len(players) == 0 {
				break
			}
			for _, after = range players {
				if err := e.work(ctx, after, stage, time.Time{}); err != nil {
					return count, fmt.Errorf("redact player %d: %w", after, err)
				}
				if stage == Erased {
					count++
				}
			}
		}
	}
	return count, nil
}

// work takes batches until the stage is over. With a time, it begins none but the first after that.
func (e Eraser) work(ctx context.Context, id ids.Player, stage Stage, until time.Time) error {
	for {
		if over, err := e.takeBatch(ctx, id, stage); over || err != nil || (!until.IsZero() && time.Now().After(until)) {
			return err
		}
	}
}

// takeBatch goes through a stage's parts from where the last batch stopped, until one has more than a batch. It reports whether the stage is over.
func (e Eraser) takeBatch(ctx context.Context, id ids.Player, stage Stage) (over bool, _ error) {
	parts := map[Stage][]personal.Part{Erasing: e.data.Parts, Erased: e.data.AppendOnly}[stage]
	err := e.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		p, err := catalog.LockPlayer(ctx, tx, id)
		if err != nil {
			return err
		}
		at, err := readProgress(ctx, tx, id)
		if over = at.stage != stage; err != nil || over {
			return err
		}
		person, err := e.catalog.Person(ctx, tx, p)
		if err != nil {
			return err
		}
		first := slices.IndexFunc(parts, func(part personal.Part) bool { return part.Name == at.part })
		if first < 0 { // It has not begun, or another release began it.
			first, at.after = 0, 0
		}
		for _, part := range parts[first:] {
			next, more, err := part.Erase(ctx, tx, person, at.after)
			if err != nil {
				return fmt.Errorf("%s: %w", part.Name, err)
			}
			if more {
				tx.Write(`UPDATE erasure SET part = ?, after_id = ? WHERE uid = ?`, part.Name, next, id)
				return nil
			}
			at.after = 0
		}
		over = true
		return endStage(tx, person, stage)
	})
	return over, err
}

// endStage lets the name be forgotten only after the redaction, which finds it in lists by its hash.
func endStage(tx *db.Tx, p personal.Person, stage Stage) error {
	if stage == Erasing {
		tx.Write(`UPDATE erasure SET stage = ?, part = '', after_id = 0 WHERE uid = ?`, Erased, p.Player)
		return nil
	}
	tx.Write(`UPDATE erasure SET stage = ?, part = '', after_id = 0, forget_at = ? WHERE uid = ?`, Redacted, p.ErasedAt.Add(Remembered), p.Player)
	return auditlog.AppendOnce(tx, auditlog.CommandLine("redact"), auditlog.Redacted, catalog.PlayerTarget(p.Player), auditlog.Nothing, auditlog.Nothing)
}

// forgetNames looks at a frozen player again after another while.
func (e Eraser) forgetNames(ctx context.Context) error {
	due, err := db.All(ctx, e.db, func(id *ids.Player) []any { return []any{id, new(Stage)} },
		`SELECT uid, stage FROM erasure FORCE INDEX (erasure_forget) WHERE forget_at <= NOW(6) ORDER BY forget_at LIMIT ?`, playersPerTurn)
	for _, id := range due {
		err = errors.Join(err, e.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
			p, err := catalog.LockPlayer(ctx, tx, id)
			if err != nil {
				return err
			}
			if p.Freeze.Frozen() {
				tx.Write(`UPDATE erasure SET forget_at = NOW(6) + INTERVAL ? SECOND WHERE uid = ?`, Remembered.Seconds(), id)
				return nil
			}
			catalog.ForgetName(tx, id)
			tx.Write(`UPDATE erasure SET forget_at = NULL WHERE uid = ?`, id)
			return nil
		}))
	}
	if err != nil {
		return fmt.Errorf("forget erased names: %w", err)
	}
	return nil
}
