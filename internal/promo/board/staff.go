package board

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// maxNotes is how many one result can have.
const maxNotes = 5

func findAttempt(ctx context.Context, r db.Reader, id AttemptID) (attempt, error) {
	found, err := readAttempts(ctx, r, `WHERE id = ?`, id)
	if err == nil && len(found) == 0 {
		err = errNoResult
	}
	if err != nil {
		return attempt{}, err
	}
	return found[0], nil
}

var errNoResult = refusal.NotFound.Errorf("there is no such result")

// loggedResult is an attempt in the audit log.
type loggedResult struct {
	Date   string     `json:"date"`
	Player ids.Player `json:"uid"`
	Attempt
	Note Note `json:"note,omitzero"`
}

func (d *day) logged(a attempt) loggedResult {
	return loggedResult{Date: d.date(), Player: a.player, Attempt: a.show(d.now)}
}

// Withdraw takes a result off every board that uses it, before its day is frozen. The
// player's next best takes its place, or somebody else's. A reward that it earned stays.
func (b *Boards) Withdraw(ctx context.Context, by auditlog.Author, id AttemptID) error {
	found, err := findAttempt(ctx, b.DB, id)
	if err != nil {
		return err
	}
	err = b.with(ctx, found.day, func(ctx context.Context, c *change) error {
		attempts, err := c.attemptsOf(ctx, c.tx, found.player)
		if err != nil {
			return err
		}
		a := &attempts[slices.IndexFunc(attempts, func(a attempt) bool { return a.ID == id })]
		logged := c.logged(*a)
		switch {
		case c.frozen():
			return refusal.Conflict.Errorf("%s is frozen; its results can only be annotated", c.date())
		case a.Status != Verified && a.Status != Verifying:
			return refusal.Conflict.Errorf("attempt %d is %s, so it has no result to withdraw", id, logged.Status)
		}
		a.Status = Withdrawn
		c.save(*a)
		if err := c.keepBests(ctx, a.player, attempts); err != nil {
			return err
		}
		return cmp.Or(c.publish(ctx), c.log(ctx, by, ActionWithdrawn, logged, c.logged(*a)))
	})
	if err != nil {
		return fmt.Errorf("withdraw a result: %w", err)
	}
	return nil
}

// Note is a remark on a result, which players see on every board that lists it.
type Note struct {
	Text            string `json:"text"`
	WithdrawsReplay bool   `json:"withdrawsReplay"`
}

// Annotate adds a note to a listed result, also after its day is frozen. It changes no place, and cannot be undone.
func (b *Boards) Annotate(ctx context.Context, by auditlog.Author, id AttemptID, note Note) error {
	if err := wire.CheckLength("text", note.Text, 1, 200); err != nil {
		return refusal.Invalid.Wrap(err)
	}
	a, err := findAttempt(ctx, b.DB, id)
	if err != nil {
		return err
	}
	err = b.with(ctx, a.day, func(ctx context.Context, c *change) error {
		g, err := c.published(ctx, c.tx)
		if err != nil {
			return err
		}
		if c.changed = g.boardsWith(id); len(c.changed) == 0 {
			return refusal.Conflict.Errorf("attempt %d is on no board", id)
		}
		notes, err := readNotes(ctx, c.tx, []AttemptID{id})
		if err != nil {
			return err
		}
		// A withdrawal is never kept out by remarks that came before it.
		if len(notes[id]) >= maxNotes && (!note.WithdrawsReplay || withdrawReplay(notes[id])) {
			return refusal.Conflict.Errorf("a result can have %d notes", maxNotes)
		}
		c.tx.Upsert(`board_note (attempt_id, text, withdraws_replay)`, `withdraws_replay = board_note.withdraws_replay OR new.withdraws_replay`,
			id, note.Text, note.WithdrawsReplay)
		after := c.logged(a)
		after.Note = note
		return c.log(ctx, by, ActionAnnotated, c.logged(a), after)
	})
	if err != nil {
		return fmt.Errorf("annotate a result: %w", err)
	}
	return nil
}

func readNotes(ctx context.Context, r db.Reader, attempts []AttemptID) (map[AttemptID][]Note, error) {
	type row struct {
		attempt AttemptID
		Note
	}
	notes := map[AttemptID][]Note{}
	list, args := db.List(attempts)
	err := db.Each(ctx, r, func(n *row) []any { return []any{&n.attempt, &n.Text, &n.WithdrawsReplay} },
		func(n *row) error { notes[n.attempt] = append(notes[n.attempt], n.Note); return nil },
		`SELECT attempt_id, text, withdraws_replay FROM board_note FORCE INDEX (PRIMARY) WHERE attempt_id IN `+list+` ORDER BY created_at`, args...)
	if err != nil {
		return nil, fmt.Errorf("read notes: %w", err)
	}
	return notes, nil
}

func withdrawReplay(notes []Note) bool {
	return slices.ContainsFunc(notes, func(n Note) bool { return n.WithdrawsReplay })
}
