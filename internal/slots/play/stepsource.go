package play

import (
	"context"
	"iter"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// stepSource gives a round's steps a page at a time: from its rows, or from its seed once it finds them dropped.
type stepSource struct {
	db    *db.DB
	games *catalog.Catalog
	round ids.Round
	last  int

	drawn iter.Seq[Step]
	// next goes on where the last page ended, so that a long round is not drawn from its start for each.
	next func() (Step, bool)
	stop func()
}

// page returns up to stepsPerRead of the steps after one. Call pause after the last.
func (s *stepSource) page(ctx context.Context, after int) ([]Step, error) {
	if s.drawn == nil {
		stored, err := db.All(ctx, s.db, StepFields,
			SelectSteps+`FORCE INDEX (PRIMARY) WHERE round_id = ? AND step > ? AND step <= ? ORDER BY step LIMIT ?`, s.round, after, s.last, stepsPerRead)
		if err != nil || len(stored) > 0 {
			return stored, err
		}
		if s.drawn, err = s.draw(ctx, after < 0); s.drawn == nil {
			return nil, err
		}
	}
	if s.next == nil {
		s.next, s.stop = iter.Pull(s.drawn)
	}
	var steps []Step
	for len(steps) < stepsPerRead {
		step, ok := s.next()
		if !ok || step.Index > s.last {
			break
		}
		if step.Index > after {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// draw returns nil unless the round's steps have been dropped.
func (s *stepSource) draw(ctx context.Context, firstPage bool) (iter.Seq[Step], error) {
	found, err := ReadDropped(ctx, s.db, s.games, s.round)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	if firstPage && found[0].length > stepsPerRead { // A later page has its turn already.
		if err := laterReads.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer laterReads.Release(1)
	}
	return found[0].Steps()
}

// pause frees what drawing holds between two pages.
func (s *stepSource) pause() {
	if s.stop != nil {
		s.stop()
		s.next, s.stop = nil, nil
	}
}
