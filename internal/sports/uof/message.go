// Package uof reads the messages of an odds feed, which have the shape of Sportradar's Unified Odds Feed.
// It does no I/O. docs/integrate/sports-provider.md is the contract.
package uof

import (
	"time"

	"github.com/slotd/slotd/internal/sports/odds"
)

// Kind is the name of a message's root element.
type Kind string

// The kinds of message.
const (
	OddsChange         Kind = "odds_change"
	BetStop            Kind = "bet_stop"
	Settlement         Kind = "bet_settlement"
	SettlementRollback Kind = "rollback_bet_settlement"
	Cancel             Kind = "bet_cancel"
	CancelRollback     Kind = "rollback_bet_cancel"
	Alive              Kind = "alive"
	SnapshotComplete   Kind = "snapshot_complete"
	FixtureKind        Kind = "fixtures_fixture"
	Descriptions       Kind = "market_descriptions"
)

// Producer is one source within the feed, which messages call product. It is 0 in a message that names none.
type Producer int

// Staff is the producer of what staff do by hand. No message from outside can name it.
const Staff Producer = -1

// Message is all that slotd takes from one message. Two that are equal here are the same message, so a
// field's JSON must not change: its hash is stored. Markets, outcomes and groups are sorted, and none is there twice.
type Message struct {
	Kind     Kind     `json:"kind"`
	Producer Producer `json:"producer,omitzero"`
	// Timestamp is in Unix milliseconds, by the producer's own clock. A fixture's is its generated_at, or 0.
	Timestamp int64    `json:"timestamp,omitzero"`
	Event     string   `json:"event,omitzero"`
	Markets   []Market `json:"markets,omitzero"`

	// State is an odds change's sport_event_status.
	State *State `json:"state,omitzero"`
	// Groups are the markets that a bet stop concerns, or nil for all. StopStatus is what they become, and is never Active.
	Groups     []string `json:"groups,omitzero"`
	StopStatus Status   `json:"stopStatus,omitzero"`
	// Confirmed says that a settlement has certainty 2.
	Confirmed bool `json:"confirmed,omitzero"`
	// From and Until bound the bets that a cancel or its rollback concerns, in Unix milliseconds. 0 is no bound.
	From  int64 `json:"from,omitzero"`
	Until int64 `json:"until,omitzero"`
	// Subscribed is an alive's, and RequestID that of a snapshot_complete.
	Subscribed bool   `json:"subscribed,omitzero"`
	RequestID  string `json:"requestId,omitzero"`

	// Lang is the language of a fixture or of descriptions: the primary subtag of xml:lang in lower case, or DefaultLang.
	Lang         string        `json:"lang,omitzero"`
	Fixture      *Fixture      `json:"fixture,omitzero"`
	Descriptions []Description `json:"descriptions,omitzero"`
}

// DefaultLang is that of names that state none, and the one that stands in for a missing translation.
const DefaultLang = "en"

// Status is where a market stands.
type Status string

// The statuses, which messages number 1, 0, -1, -2, -3 and -4.
const (
	Active     Status = "active"
	Inactive   Status = "inactive"
	Suspended  Status = "suspended"
	HandedOver Status = "handed_over"
	Settled    Status = "settled"
	Cancelled  Status = "cancelled"
)

// MarketKey tells the markets of one event apart.
type MarketKey struct {
	// Type is the market's id, such as 1 for the winner of a match.
	Type int `json:"id"`
	// Specifiers are as SortSpecifiers returns them.
	Specifiers string `json:"specifiers,omitzero"`
}

// Market is what a message says of one market.
type Market struct {
	MarketKey
	Status   Status    `json:"status,omitzero"` // In an odds change.
	Outcomes []Outcome `json:"outcomes,omitzero"`
}

// Outcome is what a message says of one outcome.
type Outcome struct {
	ID string `json:"id"`
	// Odds and Active are an odds change's. Odds are 0 if it gives none, and an outcome is active unless it says otherwise.
	Odds   odds.Odds `json:"odds,omitzero"`
	Active bool      `json:"active,omitzero"`
	// Result is a settlement's, as odds.Result.Plain returns it. It is nil while the outcome is undecided.
	Result *odds.Result `json:"result,omitzero"`
}

// Phase is how far an event is.
type Phase string

// The phases. Of a sport_event_status, 0 is Upcoming, 1 and 2 are Live, and 3, 4, 5 (cancelled) and 9 (abandoned) are Ended.
// Any other number leaves the phase "".
const (
	Upcoming Phase = "upcoming"
	Live     Phase = "live"
	Ended    Phase = "ended"
)

// State is how an event stands.
type State struct {
	Phase Phase `json:"phase,omitzero"`
	// Score is such as "2:1", and Clock such as "75:02". Either may be "".
	Score string `json:"score,omitzero"`
	Clock string `json:"clock,omitzero"`
}

// Fixture names an event. Any of it may be missing.
type Fixture struct {
	StartsAt *time.Time `json:"startsAt,omitzero"`
	Names
}

// Names are those of an event, in one language.
type Names struct {
	Name       string `json:"name,omitzero"`
	Sport      string `json:"sport,omitzero"`
	Tournament string `json:"tournament,omitzero"`
	// Competitors has the home side first, and then the away side. One that the fixture leaves out is empty, and keeps its place.
	Competitors []Named `json:"competitors,omitzero"`
	// Players are those that the competitors list.
	Players []Named `json:"players,omitzero"`
}

// Named is an id with its name.
type Named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Description names a type of market and its outcomes, with placeholders. One with a Variant adds to the one without.
type Description struct {
	Type     int      `json:"id"`
	Variant  string   `json:"variant,omitzero"`
	Name     string   `json:"name"`
	Groups   []string `json:"groups,omitzero"`
	Outcomes []Named  `json:"outcomes,omitzero"` // In the order of the message, in which pages show them.
}

// The limits of a message. Text is counted in characters.
const (
	MaxBytes    = 8 << 20
	MaxDepth    = 32
	MaxMarkets  = 5_000  // Markets or descriptions.
	MaxOutcomes = 50_000 // In the whole message.

	MaxProducer         = 32_767
	MaxEventIDLength    = 64
	MaxOutcomeIDLength  = 128
	MaxSpecifiersLength = 255 // Also of a variant.
	MaxNameLength       = 255
	MaxStateLength      = 32 // A score or a clock.
	MaxLangLength       = 8
)
