package board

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

type (
	// DayID is the number of one day of a merchant's four boards in one currency.
	DayID int64
	// AttemptID is the number of one run of rounds at a tier.
	AttemptID int64
)

// RewardSubject is the ledger's subject for a tier's reward.
const RewardSubject ledger.Subject = 402

// The codes of a Push and of a Progress.
const (
	CodePush     protocol.Code = -1103
	CodeProgress protocol.Code = -1104
)

// The actions in the audit log.
const (
	ActionConfigured auditlog.Action = "boards.configured"
	ActionRejected   auditlog.Action = "boards.result_rejected"
	ActionWithdrawn  auditlog.Action = "boards.result_withdrawn"
	ActionAnnotated  auditlog.Action = "boards.result_annotated"
)

// Workflow makes a day's boards final.
var Workflow = feature.Workflow{Type: "FreezeBoards", IDPrefix: "boards", Table: "board_day"}

// Feature returns what the boards give the core.
func (b *Boards) Feature() feature.Feature {
	return feature.Feature{
		Loops:          []feature.Loop{{Name: "boards", Interval: time.Second, Work: b.Follow}},
		Workflows:      []feature.Workflow{Workflow},
		AuditRules:     auditRules,
		StatementLines: []report.Line{{Subject: RewardSubject, Field: "boardRewards", Column: "board_rewards"}},
		AppendOnly:     []string{"board_place"},
		PersonalData:   []personal.Data{personalData},
		Approvals:      []feature.Approval{{Kind: requestKind, New: func() feature.Change { return new(Setup) }}},
		Gauges:         []feature.Gauge{promo.OverdueGauge(b.DB, Workflow)},
		UnfinishedQueries: []string{
			`SELECT 1 FROM board_attempt WHERE status = 'verifying'`,
			`SELECT 1 FROM board_day d WHERE NOT counted AND feed_cursor < (SELECT MAX(position) FROM feed f WHERE f.merchant_id = d.merchant_id AND f.topic = 'rounds')`,
		},
		Examples: []feature.Example{b.offerExample},
	}
}

const requestKind = "boards"

// About implements feature.Change.
func (s Setup) About() (string, ids.Merchant) { return requestKind, s.Merchant }

// Obsolete implements feature.Change.
func (s Setup) Obsolete(ctx context.Context, r db.Reader, w feature.Waiting) (string, error) {
	target, err := targetIn(ctx, r, s.Merchant, s.Currency)
	if err != nil {
		return "", err
	}
	if changed, err := w.Superseded(ActionConfigured, target); !changed {
		return "", err
	}
	return "other rules have been set since it was asked for", nil
}

func (b *Boards) offerExample(ctx context.Context, by auditlog.Author, merchant ids.Merchant) error {
	first, err := promo.ChooseCurrency(ctx, b.DB, merchant, "")
	if err != nil {
		return err
	}
	if rules, err := b.Rules(ctx, merchant, first); err != nil || rules != nil {
		return err
	}
	example := Setup{Merchant: merchant, Rules: Rules{
		Enabled: true, Game: "fortune_ox", LeastBet: 20,
		Easy:   Tier{Multiple: 200, Reward: 100},
		Medium: Tier{Multiple: 500, Reward: 300},
		Expert: Tier{Multiple: 1000, Reward: 1000},
	}}
	return b.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return example.Execute(ctx, tx, by) })
}
