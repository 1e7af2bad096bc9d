package board

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// Mine is the day of the player who looks.
type Mine struct {
	// Completed is how many of the three tiers they have.
	Completed int       `json:"completed"`
	Attempts  []Attempt `json:"attempts"`
}

// State says whether a player has a result on a board.
type State string

// The states.
const (
	NoResult   State = "none"
	Incomplete State = "incomplete" // On the overall board, without all three tiers.
	Ranked     State = "ranked"
)

// Standing is how the player who looks is doing on one board.
type Standing struct {
	State State `json:"state"`
	// Verifying says that a result which would improve this one is being verified. Until then this one stands.
	Verifying bool `json:"verifying"`
	Place     int  `json:"place,omitzero"`
	Cost      int  `json:"cost,omitzero"`
	// Gain is the rounds that this result saved on their last, which stood at PlaceBefore.
	Gain        int `json:"gain,omitzero"`
	PlaceBefore int `json:"placeBefore,omitzero"`
	// GapToTenth is how many more rounds they took than tenth place. Zero means that tenth got there first.
	// It is there only for a player who is off a board that is full.
	GapToTenth *int `json:"gapToTenth,omitzero"`

	// These are for the tiers.
	Unlocked     bool `json:"unlocked,omitzero"`
	AttemptsLeft int  `json:"attemptsLeft,omitzero"`
	Rewarded     bool `json:"rewarded,omitzero"`
}

// addOwn adds a player's own progress to a view of all four boards.
func (d *day) addOwn(ctx context.Context, r db.Reader, player ids.Player, v *View) error {
	attempts, err := d.attemptsOf(ctx, r, player)
	if err != nil {
		return err
	}
	bests, err := d.storedBests(ctx, r, player)
	if err != nil {
		return err
	}
	v.Mine = &Mine{Completed: min(len(bests), len(tiers))}
	hopeful := slices.Clone(attempts)
	for i, a := range attempts {
		v.Mine.Attempts = append(v.Mine.Attempts, a.show(d.now))
		if a.Status == Verifying {
			hopeful[i].Status = Verified
		}
	}
	hoped := bestsOf(hopeful)
	for i := range v.Boards {
		board := &v.Boards[i]
		kind := board.Kind
		s := &Standing{State: NoResult, Verifying: !slices.Equal(hoped[kind].attempts, bests[kind].attempts)}
		if board.Mine = s; kind == Overall {
			s.State = Incomplete
		} else {
			s.Unlocked, s.AttemptsLeft, s.Rewarded = unlocked(attempts, kind), AttemptsPerTier-countAt(attempts, kind), rewarded(attempts, kind)
		}
		if b, has := bests[kind]; has {
			s.State, s.Cost, s.Gain, s.PlaceBefore = Ranked, b.cost, b.gain, b.placeBefore
			if s.Place, err = d.placeOf(ctx, r, b); err != nil {
				return err
			}
			if s.Place > Places && len(board.Top) == Places {
				s.GapToTenth = new(b.cost - board.Top[Places-1].Cost)
			}
		}
	}
	return nil
}
