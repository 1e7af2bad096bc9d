package play

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// stepsPerRead is more than nearly every round has, and at most 4 MB.
const stepsPerRead = 100

// laterReads has a process read on in one long round at a time, so that their viewers cannot take its pool or its cores.
var laterReads = semaphore.NewWeighted(1)

// ShownSteps is a stored round's steps, for a reply. A round can be too large to hold, so
// Steps has only the first of a long one, and the others are read while the reply is sent.
type ShownSteps struct {
	Steps []protocol.Step `json:"steps"`

	source *stepSource
	show   func(Step) protocol.Step
}

// ReadSteps begins to read a round's steps up to the last that may be seen. show gets each once, in order.
// Steps that have been dropped are drawn again, from the math in games.
func ReadSteps(ctx context.Context, from *db.DB, games *catalog.Catalog, id ids.Round, last int, show func(Step) protocol.Step) (s ShownSteps, err error) {
	s.source, s.show = &stepSource{db: from, games: games, round: id, last: last}, show
	defer s.source.pause()
	s.Steps, err = s.read(ctx, -1)
	return s, err
}

func (s ShownSteps) read(ctx context.Context, after int) (shown []protocol.Step, _ error) {
	steps, err := s.source.page(ctx, after)
	if err != nil {
		return nil, fmt.Errorf("read the steps of round %d: %w", s.source.round, err)
	}
	for _, step := range steps {
		shown = append(shown, s.show(step))
	}
	return shown, nil
}

// Anonymise takes out the player's balance, and what they typed.
func (s *ShownSteps) Anonymise() {
	strip := func(step protocol.Step) protocol.Step {
		step.Balance, step.ReqID = 0, ""
		return step
	}
	for i, step := range s.Steps {
		s.Steps[i] = strip(step)
	}
	show := s.show
	s.show = func(step Step) protocol.Step { return strip(show(step)) }
}

// HasMoreSteps reports whether there may be more than Steps has.
func (s ShownSteps) HasMoreSteps() bool { return len(s.Steps) == stepsPerRead }

// EachStep visits all the steps, and may be called once. It holds no connection while it visits one.
func (s ShownSteps) EachStep(ctx context.Context, visit func(*protocol.Step) error) error {
	defer s.source.pause()
	for steps := s.Steps; ; {
		for i := range steps {
			if err := visit(&steps[i]); err != nil {
				return err
			}
		}
		if len(steps) < stepsPerRead {
			return nil
		}
		err := laterReads.Acquire(ctx, 1)
		if err == nil {
			steps, err = s.read(ctx, steps[len(steps)-1].Step)
			laterReads.Release(1)
		}
		if err != nil {
			return err
		}
	}
}
