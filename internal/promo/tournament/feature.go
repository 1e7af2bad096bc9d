package tournament

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

// ID is a tournament's number.
type ID int64

// PrizeSubject is the ledger's subject for a prize.
const PrizeSubject ledger.Subject = 401

// CodePush is the code of a Push.
const CodePush protocol.Code = -1102

// The actions in the audit log.
const (
	ActionCreated     auditlog.Action = "tournament.created"
	ActionSettleAsked auditlog.Action = "tournament.settle_asked"
	ActionSettled     auditlog.Action = "tournament.settled"
	ActionCancelled   auditlog.Action = "tournament.cancelled"
)

// Workflow takes a tournament from its start to its last prize.
var Workflow = feature.Workflow{Type: "Tournament", IDPrefix: "tournament", Table: "tournament"}

// Feature returns what tournaments give the core.
func (ts *Tournaments) Feature() feature.Feature {
	return feature.Feature{
		// The interval is also the least time between two pushes about a tournament.
		Loops:          []feature.Loop{{Name: "tournaments", Interval: 2 * time.Second, Work: ts.Follow}},
		Workflows:      []feature.Workflow{Workflow},
		AuditRules:     auditRules,
		StatementLines: []report.Line{{Subject: PrizeSubject, Field: "tournamentPrizes", Column: "tournament_prizes"}},
		AppendOnly:     []string{"tournament_event"},
		PersonalData:   []personal.Data{personalData},
		Approvals: []feature.Approval{
			{Kind: requestKind, New: func() feature.Change { return new(Plan) }},
			{Kind: earlyEndKind, New: func() feature.Change { return new(EarlyEnd) }},
		},
		Gauges:            []feature.Gauge{promo.OverdueGauge(ts.DB, Workflow)},
		UnfinishedQueries: []string{`SELECT 1 FROM tournament WHERE due_at IS NOT NULL`},
		Examples:          []feature.Example{ts.renewExamples},
	}
}

const requestKind = "tournament"

// About implements feature.Change.
func (p Plan) About() (string, ids.Merchant) { return requestKind, p.Merchant }

// Execute implements feature.Change.
func (p Plan) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	_, err := Create(ctx, tx, by, p)
	return err
}

// Obsolete implements feature.Change.
func (p Plan) Obsolete(_ context.Context, _ db.Reader, w feature.Waiting) (string, error) {
	if !p.EndsAt.After(w.Now) {
		return "the time at which it was to end has passed", nil
	}
	return "", nil
}
