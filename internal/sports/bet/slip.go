package bet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
)

// Slip is a player's request for a bet.
type Slip struct {
	// ReqID is new for each bet. Sent again, it gets the same answer.
	ReqID      string       `json:"reqId"`
	Stake      money.Amount `json:"stake"`
	Legs       []SlipLeg    `json:"legs"`
	OddsChange OddsChange   `json:"oddsChange"`

	// Client is the connection that holds the session, so that a device which was taken over cannot bet.
	Client ids.Client `json:"client"`
	// RealityChecked says that the player has just seen a reality check, and chosen to go on.
	RealityChecked bool `json:"realityChecked"`
}

// SlipLeg is an outcome at the odds that the player saw.
type SlipLeg struct {
	Outcome offer.OutcomeID `json:"outcomeId"`
	Odds    odds.Odds       `json:"odds"`
}

func (s Slip) check() error {
	if n := len(s.Legs); n < 1 || n > MaxLegs {
		return fmt.Errorf("legs must have 1 to %d items, not %d", MaxLegs, n)
	}
	if !slices.Contains([]OddsChange{NoChange, HigherOdds, AnyOdds}, s.OddsChange) {
		return fmt.Errorf("oddsChange must be %s, %s or %s", NoChange, HigherOdds, AnyOdds)
	}
	problem := cmp.Or(wire.CheckLength("reqId", s.ReqID, 1, protocol.MaxReqIDLength),
		wire.CheckLength("client", s.Client, 1, 64), wire.CheckRange("stake", s.Stake, 1, money.Max))
	for i, l := range s.Legs {
		problem = cmp.Or(problem, wire.CheckRange(fmt.Sprint("legs.", i, ".odds"), l.Odds, odds.One+1, odds.Max))
	}
	return problem
}

// hash is of what the bet is, whatever the order of its legs. It is stored, so it never changes.
func (s Slip) hash() []byte {
	h := sha256.New()
	fmt.Fprint(h, s.Stake, " ", s.OddsChange)
	for _, l := range slices.SortedFunc(slices.Values(s.Legs), func(a, b SlipLeg) int { return cmp.Compare(a.Outcome, b.Outcome) }) {
		fmt.Fprintf(h, " %d@%d", l.Outcome, l.Odds)
	}
	return h.Sum(nil)
}

// Reason says why a slip was refused, or a pending bet rejected.
type Reason string

// The reasons.
const (
	// NotConnected alone is not final: the same slip may be sent again once the page has connected.
	NotConnected Reason = "not_connected"

	Unavailable         Reason = "unavailable" // The merchant has no book now, or its provider is not set up.
	Frozen              Reason = "frozen"
	Closed              Reason = "closed"
	OddsChanged         Reason = "odds_changed"
	SameEvent           Reason = "same_event"
	InsufficientBalance Reason = "insufficient_balance"
	StakeTooHigh        Reason = "stake_too_high"
	LossLimit           Reason = "loss_limit"
	LiabilityLimit      Reason = "liability_limit"
	RealityCheck        Reason = "reality_check"

	// Only a seamless wallet causes these.
	MerchantLimit     Reason = "merchant_limit"
	Blocked           Reason = "blocked"
	WalletUnavailable Reason = "wallet_unavailable" // It gave no clear answer. If it took the stake, that goes back.

	// These only reject a pending bet.
	ByProvider Reason = "by_provider"
	TimedOut   Reason = "timed_out" // The provider cancelled it, or a live delay could not be ended in time.
	ByStaff    Reason = "by_staff"
)

// Refusal is the answer to a slip that made no bet. No money moved.
type Refusal struct {
	Reason Reason `json:"reason"`
	// Legs are those at fault, each with its odds as they now are.
	Legs []SlipLeg `json:"legs,omitzero"`
	// MaxStake is the most that a limit allowed.
	MaxStake *money.Amount `json:"maxStake,omitzero"`
}

// takeQuotes gives a bet's legs the odds that are offered, unless its player does not accept them.
func (b *bet) takeQuotes(quotes offer.Quotes) *Refusal {
	faults, events := map[Reason][]SlipLeg{}, map[offer.EventID]bool{}
	for _, l := range b.legs {
		q, reason := quotes.Of[l.outcome], Reason("")
		switch {
		case !q.Open:
			reason = Closed
		case events[q.Event]:
			reason = SameEvent
		case q.Odds < l.asked && b.OddsChange != AnyOdds, q.Odds > l.asked && b.OddsChange == NoChange:
			reason = OddsChanged
		}
		faults[reason], events[q.Event] = append(faults[reason], SlipLeg{l.outcome, q.Odds}), true
	}
	for _, reason := range []Reason{Closed, SameEvent, OddsChanged} {
		if legs := faults[reason]; legs != nil {
			return &Refusal{Reason: reason, Legs: legs}
		}
	}
	b.legs = slices.Clone(b.legs) // A copy of the bet as it was may share them.
	for i := range b.legs {
		l, q := &b.legs[i], quotes.Of[b.legs[i].outcome]
		l.market, l.odds, l.pricedBy, l.Selection = q.Market, q.Odds, q.PricedBy, q.Selection
	}
	b.price()
	return nil
}
