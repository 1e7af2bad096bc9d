package luckydraw

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

type (
	// CampaignID is the number of one lucky draw.
	CampaignID int64
	// AwardID is the number of one draw in it, and of what that gave.
	AwardID int64
)

// AwardSubject is the ledger's subject for an award of money.
const AwardSubject ledger.Subject = 403

// CodePush is the code of a Push.
const CodePush protocol.Code = -1105

// The actions in the audit log.
const (
	ActionSaved     auditlog.Action = "campaign.saved"
	ActionStatusSet auditlog.Action = "campaign.status_set"
	ActionRetried   auditlog.Action = "campaign.award_retried"
	ActionResolved  auditlog.Action = "campaign.award_resolved"
)

// Workflow delivers an award.
var Workflow = feature.Workflow{Type: "DeliverAward", IDPrefix: "award", Table: "draw_award"}

// Feature returns what the lucky draw gives the core.
func (cs *Campaigns) Feature() feature.Feature {
	return feature.Feature{
		Loops:             []feature.Loop{{Name: "turnover", Interval: 2 * time.Second, Work: cs.Follow}},
		Workflows:         []feature.Workflow{Workflow},
		Sweeps:            []func(context.Context) error{cs.UseAbandoned},
		AuditRules:        auditRules,
		StatementLines:    []report.Line{{Subject: AwardSubject, Field: "drawAwards", Column: "draw_awards"}},
		AppendOnly:        []string{"campaign_plan", "draw_ledger"},
		PersonalData:      []personal.Data{personalData},
		Approvals:         []feature.Approval{{Kind: requestKind, New: func() feature.Change { return new(Draft) }}},
		Calls:             []feature.Calls{{AtEarlierAddresses: goodsAtEarlierAddresses, Move: moveGoods}},
		Gauges:            []feature.Gauge{{Name: "slotd_awards_oldest_seconds", Help: "The age of the oldest award of a lucky draw that is stuck.", Read: cs.oldestStuck}},
		Attention:         []feature.Count{{Field: "stuckAwards", Read: cs.countStuck}},
		UnfinishedQueries: []string{`SELECT 1 FROM draw_order WHERE due_at IS NOT NULL`, `SELECT 1 FROM draw_award WHERE due_at IS NOT NULL`},
		Examples:          []feature.Example{cs.offerExample},
	}
}

const requestKind = "campaign"

// About implements feature.Change.
func (d Draft) About() (string, ids.Merchant) { return requestKind, d.Merchant }

// Execute implements feature.Change.
func (d Draft) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	_, err := Save(ctx, tx, by, d)
	return err
}

// Obsolete says why Save will refuse a draft from now on, whatever else changes, or returns "".
func (d Draft) Obsolete(ctx context.Context, r db.Reader, w feature.Waiting) (string, error) {
	if !d.Plan.EndsAt.After(w.Now) {
		return "the time at which it was to end has passed", nil
	}
	if d.Campaign == 0 {
		return "", nil
	}
	switch c, err := new(plans).find(ctx, r, d.Campaign, d.Merchant); {
	case err != nil:
		return "", err
	case c.version != d.Version:
		return fmt.Sprintf("the campaign is at version %d, and this plan was made from version %d", c.version, d.Version), nil
	case c.statusAt(w.Now) == Ended:
		return fmt.Sprintf("campaign %d has ended", c.id), nil
	}
	return "", nil
}

//go:embed example.json
var examplePlan []byte

func (cs *Campaigns) offerExample(ctx context.Context, by auditlog.Author, merchant ids.Merchant) error {
	if recent, err := cs.Summaries(ctx, merchant); err != nil || len(recent) > 0 {
		return err
	}
	plan, err := wire.DecodeExact[Plan](examplePlan)
	if err != nil {
		return err
	}
	plan.EndsAt = time.Now().AddDate(1, 0, 0)
	return cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return Draft{Merchant: merchant, Plan: plan}.Execute(ctx, tx, by)
	})
}
