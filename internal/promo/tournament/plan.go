package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
)

// The limits of a Plan.
const (
	MaxLength = 93 * 24 * time.Hour
	MaxGames  = 50
	MaxRounds = 500
	MaxPlaces = 500
	// MaxGrace covers the usual timeout of a round, after which its player's absence costs them nothing.
	MaxGrace = 48 * time.Hour
)

// Scoring is what a tournament ranks by.
type Scoring string

// The ways to score.
const (
	BestMultiple   Scoring = "best_multiple"
	SumOfMultiples Scoring = "sum_of_multiples"
	Events         Scoring = "events"
)

// Plan is what an operator sets. It never changes: players enter on its terms.
type Plan struct {
	Merchant ids.Merchant `json:"merchantId"`
	// Currency is that of its players and its amounts. Without it, it is the merchant's first.
	Currency string `json:"currency,omitzero"`
	Name     string `json:"name"`
	// StartsAt is at once if it is missing or past.
	StartsAt time.Time `json:"startsAt,omitzero"`
	EndsAt   time.Time `json:"endsAt"`
	Scoring  Scoring   `json:"scoring"`
	Prizes   []Band    `json:"prizes"`

	// These are for scoring by multiples.
	Games    []ids.Game   `json:"games,omitempty"`
	LeastBet money.Amount `json:"leastBet,omitzero"`
	// GraceSeconds is how long a round that is open at the close has to finish.
	GraceSeconds int `json:"graceSeconds,omitzero"`
	// Rounds is how many of a player's first rounds a sum counts.
	Rounds int `json:"rounds,omitzero"`

	// EventKind is the kind of event that counts.
	EventKind string `json:"eventKind,omitzero"`
}

// Band is some places in a row, each of which wins the amount. The first band starts at first place.
type Band struct {
	Places int          `json:"places"`
	Amount money.Amount `json:"amount"`
}

// PrizeAt returns what a place wins, counting from 1.
func (p Plan) PrizeAt(place int) money.Amount {
	for _, band := range p.Prizes {
		if place >= 1 && place <= band.Places {
			return band.Amount
		}
		place -= band.Places
	}
	return 0
}

func (p Plan) places() (n int) {
	for _, band := range p.Prizes {
		n += band.Places
	}
	return n
}

var errTooLong = fmt.Errorf("a tournament must start within %[1]d days, and last at most %[1]d", MaxLength/(24*time.Hour))

func (p Plan) check(now time.Time) error {
	start := promo.Later(p.StartsAt, now)
	switch {
	case !p.EndsAt.After(start):
		return promo.ErrEndsTooSoon
	case start.Sub(now) > MaxLength:
		return wire.At("startsAt", errTooLong)
	case p.EndsAt.Sub(start) > MaxLength:
		return wire.At("endsAt", errTooLong)
	}
	return cmp.Or(wire.CheckLength("name", p.Name, 1, 64), p.checkScoring(), p.checkPrizes())
}

func (p Plan) checkScoring() error {
	switch {
	case !slices.Contains([]Scoring{BestMultiple, SumOfMultiples, Events}, p.Scoring):
		return fmt.Errorf("scoring must be %s, %s or %s", BestMultiple, SumOfMultiples, Events)
	case p.Scoring != SumOfMultiples && p.Rounds != 0:
		return fmt.Errorf("rounds is only for %s", SumOfMultiples)
	case p.Scoring != Events && p.EventKind != "":
		return fmt.Errorf("eventKind is only for %s", Events)
	case p.Scoring == Events && (len(p.Games) > 0 || p.LeastBet != 0 || p.GraceSeconds != 0):
		return fmt.Errorf("games, leastBet and graceSeconds are not for %s", Events)
	case p.Scoring == Events:
		return wire.CheckLength("eventKind", p.EventKind, 1, 64)
	case p.Scoring == SumOfMultiples && (p.Rounds < 1 || p.Rounds > MaxRounds):
		return wire.CheckRange("rounds", p.Rounds, 1, MaxRounds)
	}
	return cmp.Or(
		wire.CheckCount("games", "games", len(p.Games), 1, MaxGames),
		wire.CheckRange("leastBet", p.LeastBet, 0, money.Amount(engine.MaxBet)),
		wire.CheckRange("graceSeconds", p.GraceSeconds, 0, int(MaxGrace.Seconds())))
}

func (p Plan) checkPrizes() error {
	for i, band := range p.Prizes {
		field := fmt.Sprint("prizes.", i)
		if err := cmp.Or(wire.CheckRange(field+".places", band.Places, 1, MaxPlaces), wire.CheckRange(field+".amount", band.Amount, 1, promo.MaxPrize)); err != nil {
			return err
		}
		if i > 0 && band.Amount > p.Prizes[i-1].Amount {
			return wire.Fault{Field: field + ".amount", Problem: "it must not be more than the places above it win"}.
				Errorf("%s pays more than the places above it", field)
		}
	}
	return wire.Fault{Field: "prizes", Problem: fmt.Sprintf("1 to %d places can win, not %d", MaxPlaces, p.places())}.
		Wrap(wire.CheckRange("the number of places with a prize", p.places(), 1, MaxPlaces))
}
