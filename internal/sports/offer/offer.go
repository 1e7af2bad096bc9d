// Package offer is what can be bet on: events, markets and odds, and all that the feed or staff have said of their results.
// It moves no money.
//
// It is safe because a message is stored in the transaction that applies it, under a key that
// MySQL accepts once; and because results are only ever added, and what stands is worked out from all of them.
// Each change takes its event's lock, which a bet holds shared while it is decided.
package offer

import (
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Our own numbers. The feed's ids are text.
type (
	// EventID is a match, a race or the like.
	EventID int64
	// MarketID is one question about an event.
	MarketID int64
	// OutcomeID is one answer to it.
	OutcomeID int64
	// MessageID is a message of the feed, or of staff.
	MessageID int64
)

// Offer keeps it all. Set its exported fields before use.
type Offer struct {
	DB *db.DB
	// Waker, if set, has a result settled at once. Otherwise the sweeper finds it.
	Waker feature.Waker

	shown shownCache
}

// SettleWorkflow holds an event's bets against its results.
var SettleWorkflow = feature.Workflow{Type: "SettleEvent", IDPrefix: "event", Table: "sport_settlement"}

// The actions in the audit log.
const (
	ActionSettingsChanged auditlog.Action = "sports.settings_changed"
	ActionFileRead        auditlog.Action = "sports.file_read"
	ActionEventSaved      auditlog.Action = "sports.event_saved"
	ActionMarketOpened    auditlog.Action = "sports.market_opened"
	ActionMarketTraded    auditlog.Action = "sports.market_traded"
	ActionLimitSet        auditlog.Action = "sports.limit_set"
	ActionResulted        auditlog.Action = "sports.market_resulted"
)

// Target names an event in the audit log. What is done to its markets is logged under it.
func (id EventID) Target() string { return auditlog.Target("event", id) }
