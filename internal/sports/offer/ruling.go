package offer

import (
	"slices"
	"time"

	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

// Claim is what one message says of one market's result: a settlement, a cancel, or the rollback of either. It is stored as JSON.
type Claim struct {
	Message  MessageID    `json:"messageId"`
	Kind     uof.Kind     `json:"kind"`
	Producer uof.Producer `json:"producer"`
	Stamp    int64        `json:"timestamp"`

	// Results are a settlement's, by the feed's id of the outcome. Pays is set for one that
	// is confirmed, or that arrived while live results were paid: a later change of that setting moves no money.
	Results   map[string]odds.Result `json:"results,omitzero"`
	Confirmed bool                   `json:"confirmed,omitzero"`
	Pays      bool                   `json:"pays,omitzero"`
	// Outcomes are those whose settlement is rolled back, or nil for all.
	Outcomes []string `json:"outcomes,omitzero"`
	// From and Until are as in a uof.Message.
	From  int64 `json:"from,omitzero"`
	Until int64 `json:"until,omitzero"`
}

func (c Claim) covers(placed time.Time) bool {
	at := placed.UnixMilli()
	return at >= c.From && (c.Until == 0 || at <= c.Until)
}

// Claims are all of one market's, in the order of arrival.
type Claims []Claim

// Standing is where a selection stands.
type Standing string

// The standings. Only a Decided or a Refunded one has a result that pays.
const (
	Undecided   Standing = "undecided"
	Unconfirmed Standing = "unconfirmed" // There is a live result.
	Disputed    Standing = "disputed"    // Results disagree, so no money moves until staff decide.
	Decided     Standing = "decided"
	Refunded    Standing = "refunded" // A cancel covers the time of the bet.
)

// Ruling is what the claims come to for one selection.
type Ruling struct {
	Standing Standing     `json:"standing"`
	Result   *odds.Result `json:"result,omitzero"`
	// Message is the one that gave the result.
	Message MessageID `json:"messageId,omitzero"`
}

// Pays reports whether a bet may be settled by the result.
func (r Ruling) Pays() bool { return r.Standing == Decided || r.Standing == Refunded }

// Rule returns the ruling for a bet on an outcome that was placed at the given time. A cancel outranks any result.
func (all Claims) Rule(outcome string, placed time.Time) Ruling {
	for _, c := range all {
		if c.Kind == uof.Cancel && c.covers(placed) && !slices.ContainsFunc(all, func(r Claim) bool {
			return r.Kind == uof.CancelRollback && r.covers(placed) && all.undoes(r, c)
		}) {
			return Ruling{Refunded, new(odds.Refund), c.Message}
		}
	}
	return all.result(outcome)
}

// result goes by the best kind of result that stands: confirmed, then live and paying, then live.
func (all Claims) result(outcome string) Ruling {
	standing := all.inForce(outcome)
	if len(standing) == 0 {
		return Ruling{Standing: Undecided}
	}
	best := slices.MaxFunc(standing, func(a, b Claim) int { return a.rank() - b.rank() })
	result := best.Results[outcome]
	switch {
	case !best.Pays:
		return Ruling{Unconfirmed, &result, best.Message}
	case slices.ContainsFunc(standing, func(c Claim) bool { return c.rank() == best.rank() && c.Results[outcome] != result }):
		return Ruling{Standing: Disputed}
	}
	return Ruling{Decided, &result, best.Message}
}

func (c Claim) rank() int {
	switch {
	case c.Confirmed:
		return 2
	case c.Pays:
		return 1
	}
	return 0
}

// inForce returns the settlements of an outcome that nothing has replaced or rolled back.
func (all Claims) inForce(outcome string) (standing []Claim) {
	for _, c := range all {
		if _, names := c.Results[outcome]; names && !slices.ContainsFunc(all, func(other Claim) bool { return all.ends(other, c, outcome) }) {
			standing = append(standing, c)
		}
	}
	return standing
}

// ends reports whether a claim takes the place of a settlement, for one outcome. Only staff replace another producer's.
func (all Claims) ends(c, settlement Claim, outcome string) bool {
	if c.Kind == uof.SettlementRollback {
		return (c.Outcomes == nil || slices.Contains(c.Outcomes, outcome)) && all.undoes(c, settlement)
	}
	_, names := c.Results[outcome]
	return names && (c.Confirmed || !settlement.Confirmed) && (c.Producer == settlement.Producer || c.Producer == uof.Staff) && c.follows(settlement)
}

// undoes reports whether a rollback reaches a claim. A producer that had made such
// claims takes back only its own. One that had made none can only mean another's. Only staff undo what staff did.
func (all Claims) undoes(rollback, c Claim) bool {
	switch {
	case rollback.Producer == c.Producer, rollback.Producer == uof.Staff:
	case c.Producer == uof.Staff:
		return false
	case rollback.Producer != 0 && slices.ContainsFunc(all, func(own Claim) bool {
		return own.Producer == rollback.Producer && own.Kind == c.Kind && rollback.follows(own)
	}):
		return false
	}
	return rollback.follows(c)
}

// follows goes by timestamps within one producer, and otherwise by arrival.
func (c Claim) follows(other Claim) bool {
	if c.Producer == other.Producer && c.Stamp != other.Stamp {
		return c.Stamp > other.Stamp
	}
	return c.Message > other.Message
}

// allRefunded reports whether a cancel stands for every bet, so that no result matters.
func (all Claims) allRefunded() bool {
	return slices.ContainsFunc(all, func(c Claim) bool {
		return c.Kind == uof.Cancel && c.From == 0 && c.Until == 0 &&
			!slices.ContainsFunc(all, func(r Claim) bool { return r.Kind == uof.CancelRollback && all.undoes(r, c) })
	})
}

func (all Claims) disputed() bool {
	if all.allRefunded() {
		return false
	}
	seen := map[string]bool{}
	for _, c := range all {
		for outcome := range c.Results {
			if !seen[outcome] && all.result(outcome).Standing == Disputed {
				return true
			}
			seen[outcome] = true
		}
	}
	return false
}
