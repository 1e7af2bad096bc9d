package play

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// stepsPerRead is more than nearly every round has, and at most 4 MB.
const stepsPerRead = 100

// laterReads has a process read on in one long round at a time, so that their viewers cannot take its pool or its cores.
var laterReads = semaphore.NewWeighted(1)

// ShownSteps is a stored round's steps, for a reply. A round can be too large to hold, so
// Steps has only the first of a long one, and the others are read while the reply is sent.
type ShownSteps struct {
	Steps []protocol.Step `json:"steps"`

	read func(ctx context.Context, after int) ([]protocol.Step, error)
}

// ReadSteps begins to read a round's steps up to the last that may be seen. show gets each once, in order.
func ReadSteps(ctx context.Context, from *db.DB, id ids.Round, last int, show func(Step) protocol.Step) (s ShownSteps, err error) {
	s.read = func(ctx context.Context, after int) (steps []protocol.Step, _ error) {
		if err := db.Each(ctx, from, StepFields, func(s *Step) error { steps = append(steps, show(*s)); return nil },
			SelectSteps+`FORCE INDEX (PRIMARY) WHERE round_id = ? AND step > ? AND step <= ? ORDER BY step LIMIT ?`, id, after, last, stepsPerRead); err != nil {
			return nil, fmt.Errorf("read the steps of round %d: %w", id, err)
		}
		return steps, nil
	}
	s.Steps, err = s.read(ctx, -1)
	return s, err
}

// Anonymise takes out the player's balance, and what they typed.
func (s *ShownSteps) Anonymise() {
	strip := func(steps []protocol.Step) []protocol.Step {
		for i := range steps {
			steps[i].Balance, steps[i].ReqID = 0, ""
		}
		return steps
	}
	read := s.read
	s.Steps, s.read = strip(s.Steps), func(ctx context.Context, after int) ([]protocol.Step, error) {
		steps, err := read(ctx, after)
		return strip(steps), err
	}
}

// HasMoreSteps reports whether there may be more than Steps has.
func (s ShownSteps) HasMoreSteps() bool { return len(s.Steps) == stepsPerRead }

// EachStep visits all the steps, and may be called once. It holds no connection while it visits one.
func (s ShownSteps) EachStep(ctx context.Context, visit func(*protocol.Step) error) error {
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
