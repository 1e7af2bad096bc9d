package tournament

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// prizesPerStep keeps one step of the workflow short.
const prizesPerStep = 50

var byWorkflow = auditlog.Author{By: "slotd", Reason: "the tournament is over"}

// stage runs one of the workflow's steps, unless the tournament is over. It notes when that is next due, for the sweeper.
func (ts *Tournaments) stage(ctx context.Context, id ID, name string, do func(context.Context, *db.Tx, *row) (time.Duration, error)) (wait time.Duration, err error) {
	err = ts.with(ctx, id, func(ctx context.Context, tx *db.Tx, t *row) error {
		if wait = promo.Done; t.over() {
			return nil
		}
		if wait, err = do(ctx, tx, t); err != nil {
			return err
		}
		t.dueAt = new(t.now.Add(wait))
		t.save(tx)
		return nil
	})
	if err != nil {
		return 0, fmt.Errorf("%s tournament %d: %w", name, id, err)
	}
	return wait, nil
}

// Open marks a tournament running once it has begun.
func (ts *Tournaments) Open(ctx context.Context, id ID) (wait time.Duration, err error) {
	return ts.stage(ctx, id, "open", func(_ context.Context, tx *db.Tx, t *row) (time.Duration, error) {
		if t.phase() == Scheduled {
			return t.window.From.Sub(t.now), nil
		}
		tx.Write(`UPDATE tournament SET status = ? WHERE id = ? AND status = ?`, Running, t.id, Scheduled)
		return promo.Done, nil
	})
}

// Close is done once the window is over, and all that belongs to it has been counted.
func (ts *Tournaments) Close(ctx context.Context, id ID) (wait time.Duration, err error) {
	if err := ts.DB.AwaitCommits(ctx); err != nil {
		return 0, fmt.Errorf("close tournament %d: %w", id, err)
	}
	return ts.stage(ctx, id, "close", func(ctx context.Context, tx *db.Tx, t *row) (time.Duration, error) {
		switch {
		case t.phase() != Closing:
			return t.window.To.Sub(t.now), nil
		case t.counted || t.plan.Scoring == Events: // An event is counted under this lock, or refused.
			t.counted = true
			return promo.Done, nil
		case t.window.SealedAt == nil:
			unfinished, wait, err := t.window.Seal(ctx, tx, t.now, ts.CommitMargin)
			if err != nil || wait > 0 {
				return wait, err
			}
			return promo.Again, t.score(ctx, tx, unfinished)
		}
		more, err := t.countBatch(ctx, tx)
		switch {
		case t.counted:
			return promo.Done, err
		case more:
			return promo.Again, err
		}
		return promo.PollInterval(t.now.Sub(*t.window.SealedAt)), err
	})
}

// Settle ranks a tournament that has been counted, and makes its prizes owed. Only one call does so,
// but each leaves a line in the audit log unless the tournament was cancelled.
func (ts *Tournaments) Settle(ctx context.Context, id ID) error {
	err := ts.with(ctx, id, func(ctx context.Context, tx *db.Tx, t *row) error {
		won, err := t.end(ctx, tx, Settled, `status = 'running' AND counted`)
		if err != nil || t.status == Cancelled {
			return err
		}
		if !won {
			return auditlog.Append(tx, byWorkflow, ActionSettleAsked, Target(id), t.logged(), t.logged())
		}
		before := t.logged()
		winners, err := t.award(ctx, tx)
		if err != nil {
			return err
		}
		after := logged{Status: Settled, EndsAt: t.window.To, Entrants: t.entrants, Winners: winners}
		return auditlog.AppendOnce(tx, byWorkflow, ActionSettled, Target(id), before, after)
	})
	if err != nil {
		return fmt.Errorf("settle tournament %d: %w", id, err)
	}
	return nil
}

// end is the one conditional update by which a tournament becomes settled or cancelled.
func (t *row) end(ctx context.Context, tx *db.Tx, status Status, condition string) (won bool, err error) {
	changed, err := tx.Change(ctx, `UPDATE tournament SET status = ?, shown_until = NOW(6) + INTERVAL 1 DAY WHERE id = ? AND `+condition, status, t.id)
	return changed == 1, err
}

func (t *row) award(ctx context.Context, tx *db.Tx) (winners int, err error) {
	leaders, err := t.leaders(ctx, tx, t.plan.places())
	if err != nil {
		return 0, err
	}
	who, err := lookUp(ctx, tx, leaders)
	if err != nil {
		return 0, err
	}
	key := func(e entry) string { return promo.PrizeKey(t.uuid, who[e.player].MerchantUID) }
	for i, e := range leaders {
		tx.Insert(`tournament_prize (tournament_id, place, uid, payment_key)`, t.id, i+1, e.player, key(e))
	}
	for _, e := range slices.SortedFunc(slices.Values(leaders), func(a, b entry) int { return cmp.Compare(a.player, b.player) }) {
		cashier.Owe(tx, e.player, cashier.Grant{Key: key(e), Subject: PrizeSubject, Amount: t.plan.PrizeAt(slices.Index(leaders, e) + 1)})
		promo.TellWinner(tx, e.player, key(e))
	}
	return len(leaders), nil
}

// Occasions is the promo.OccasionReader of PrizeSubject.
func Occasions(ctx context.Context, r db.Reader, keys []string) (map[string]promo.Occasion, error) {
	return promo.ReadOccasions(ctx, r, func(o *promo.Occasion) []any { return []any{&o.Name, &o.Place} }, `
		SELECT z.payment_key, t.plan->>'$.name', z.place
		FROM tournament_prize z FORCE INDEX (tournament_prize_once) STRAIGHT_JOIN tournament t FORCE INDEX (PRIMARY) ON t.id = z.tournament_id
		WHERE z.payment_key IN `, keys)
}

// Pay pays some of the prizes, and is done when none is owed. The sweeper pays them too, and each is paid once.
func (ts *Tournaments) Pay(ctx context.Context, id ID) (wait time.Duration, err error) {
	t, err := find(ctx, ts.DB, id, "")
	if err != nil {
		return 0, err
	}
	if !t.over() { // As after a database restore.
		return 0, fmt.Errorf("tournament %d is not settled: %w", id, promo.ErrOutOfTurn)
	}
	owed, err := db.All(ctx, ts.DB, db.Value[string], `
		SELECT payment_key FROM tournament_prize z FORCE INDEX (PRIMARY) STRAIGHT_JOIN payment p FORCE INDEX (payment_once) USING (payment_key)
		WHERE z.tournament_id = ? AND p.paid_at IS NULL ORDER BY z.place`, id)
	if err != nil {
		return 0, fmt.Errorf("find the unpaid prizes of tournament %d: %w", id, err)
	}
	paid := 0
	for i := 0; i < len(owed) && i < prizesPerStep; i++ {
		if done, err := ts.Cashier.PayOwed(ctx, owed[i]); err != nil {
			return 0, err
		} else if done {
			paid++
		}
	}
	var dueAt *time.Time
	if paid < len(owed) {
		if wait = promo.Again; paid == 0 { // Their money is in transit.
			wait = promo.PollInterval(t.now.Sub(t.window.To))
		}
		dueAt = new(t.now.Add(wait))
	}
	return wait, ts.with(ctx, id, func(_ context.Context, tx *db.Tx, t *row) error {
		t.dueAt = dueAt
		t.save(tx)
		return nil
	})
}
