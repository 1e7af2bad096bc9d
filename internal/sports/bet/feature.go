package bet

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// The actions in the audit log.
const (
	ActionTermsChanged auditlog.Action = "merchant.sports_changed"
	ActionRetried      auditlog.Action = "bet.retried"
	ActionResolved     auditlog.Action = "bet.resolved"
	ActionDebtCleared  auditlog.Action = "bet.debt_cleared"
)

// Target names a bet in the audit log.
func (id ID) Target() string { return auditlog.Target("bet", id) }

// Feature returns what bets give the core.
func (bs *Bets) Feature() feature.Feature {
	return feature.Feature{
		Products:       []feature.Product{{ID: Game, Name: "Sports", Path: "/sports", Offered: bs.offered}},
		DebtCollectors: []cashier.DebtCollector{recoverFromDeposit},
		Loops:          []feature.Loop{{Name: "bet_payments", Interval: time.Second, Work: bs.PayWaiting}},
		Workflows:      []feature.Workflow{DecideWorkflow},
		AuditRules:     auditRules,
		StatementLines: statementLines,
		RestoreParts:   []restore.Part{{Decide: restoreBets, Unpaid: unpaidBets}},
		AppendOnly:     []string{"bet_operation", "bet_refusal"},
		PersonalData:   []personal.Data{personalData},
		Approvals: []feature.Approval{
			{Kind: resolutionKind, New: func() feature.Change { return &Resolution{Ref: Ref{bets: bs}} }},
			{Kind: clearingKind, New: func() feature.Change { return &Clearing{Ref: Ref{bets: bs}} }},
		},
		Gauges: []feature.Gauge{
			{
				Name: "slotd_bets_oldest_pending_seconds", Help: "The age of the oldest bet that waits for its decision.",
				Read: read[float64](bs, `SELECT IFNULL(TIMESTAMPDIFF(MICROSECOND, MIN(placed_at), NOW(6)) / 1e6, 0) FROM bet FORCE INDEX (bet_due) WHERE due_at IS NOT NULL`),
			},
			{
				Name: "slotd_bets_oldest_unpaid_seconds", Help: "How long a return or a released stake has waited for its player's money to arrive.",
				Read: read[float64](bs, `SELECT IFNULL(TIMESTAMPDIFF(MICROSECOND, MIN(owed_since), NOW(6)) / 1e6, 0) FROM bet`),
			},
			{
				Name: "slotd_payouts_oldest_seconds", Help: "How long the next of the winners who are away has waited for their cash-out to start.",
				Read: func(ctx context.Context) (float64, error) { return cashier.OldestPayout(ctx, bs.DB) },
			},
			{Name: "slotd_bet_debts", Help: "Bets whose corrections have left a debt.", Read: read[float64](bs, countDebts)},
		},
		Attention: []feature.Count{
			{Field: "lateBets", Read: read[int](bs, `
				SELECT COUNT(*) FROM bet b FORCE INDEX (bet_due) LEFT JOIN bet_ticket t FORCE INDEX (PRIMARY) ON t.bet_id = b.id WHERE `+isLate)},
			{Field: "betDebts", Read: read[int](bs, countDebts)},
		},
		UnfinishedQueries: []string{`SELECT 1 FROM bet WHERE due_at IS NOT NULL`, `SELECT 1 FROM bet WHERE owed_since IS NOT NULL`},
		Examples:          []feature.Example{bs.offerExample},
	}
}

const countDebts = `SELECT COUNT(*) FROM bet FORCE INDEX (bet_debts) WHERE in_debt = TRUE`

func read[T int | float64](bs *Bets, query string) func(context.Context) (T, error) {
	return func(ctx context.Context) (T, error) {
		value, err := db.One(ctx, bs.DB, db.Value[T], query)
		if err != nil {
			return 0, fmt.Errorf("measure unfinished bets: %w", err)
		}
		return value, nil
	}
}

func (bs *Bets) offered(ctx context.Context, merchant ids.Merchant) (bool, error) {
	terms, err := bs.Terms(ctx, merchant)
	return terms.Enabled, err
}

// offerExample leaves alone terms that anybody has set.
func (bs *Bets) offerExample(ctx context.Context, by auditlog.Author, merchant ids.Merchant) error {
	set, err := db.One(ctx, bs.DB, db.Value[bool], `SELECT COUNT(*) > 0 FROM sport_merchant WHERE merchant_id = ?`, merchant)
	if err != nil || set {
		return err
	}
	_, err = bs.EditTerms(ctx, by, merchant, func(t *Terms) error {
		if t.Enabled = true; bs.Provider.URL != "" {
			t.Acceptance = Provider
		}
		return nil
	})
	return err
}
