// Package audit checks that the books are whole. It reads one consistent
// snapshot and locks nothing, so it can run while play goes on.
package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// maxPerRule keeps a report readable when one fault breaks every row.
const maxPerRule = 100

// Violation is one thing that is wrong.
type Violation struct {
	Rule   string `json:"rule"`
	Detail string `json:"detail"`
}

// Report is what an audit found.
type Report struct {
	// Violations has at most 100 for each rule.
	Violations []Violation `json:"violations"`
	Rules      []string    `json:"rules"`
	// Checked counts the rows of each table.
	Checked map[string]int64 `json:"checked"`
}

type auditor struct {
	snapshot db.Reader
	catalog  *catalog.Catalog
}

// rule describes each place where the books break it.
type rule struct {
	name  string
	check func(context.Context, auditor) ([]string, error)
}

var allRules = slices.Concat(rules, reportRules, tournamentRules, boardRules, luckyDrawRules)

// Run checks every rule, and tells progress of each before it starts.
func Run(ctx context.Context, database *db.DB, progress func(rule string)) (report Report, err error) {
	err = database.Snapshot(ctx, func(snapshot db.Reader) error {
		report, err = auditor{snapshot, catalog.New(database)}.run(ctx, progress)
		return err
	})
	return report, err
}

func (a auditor) run(ctx context.Context, progress func(rule string)) (report Report, err error) {
	if report.Checked, err = countRows(ctx, a.snapshot); err != nil {
		return Report{}, err
	}
	for _, r := range allRules {
		progress(r.name)
		details, err := r.check(ctx, a)
		if err != nil {
			return Report{}, fmt.Errorf("check rule %s: %w", r.name, err)
		}
		report.Rules = append(report.Rules, r.name)
		for _, detail := range details[:min(len(details), maxPerRule)] {
			report.Violations = append(report.Violations, Violation{r.name, detail})
		}
	}
	return report, nil
}

func countRows(ctx context.Context, snapshot db.Reader) (counts map[string]int64, err error) {
	counts = map[string]int64{}
	for _, table := range []string{"wallet", "wallet_log", "session", "transfer", "payment", "round", "round_step", "jackpot_pool"} {
		if counts[table], err = db.One(ctx, snapshot, db.Value[int64], `SELECT COUNT(*) FROM `+table); err != nil {
			return nil, fmt.Errorf("count %s: %w", table, err)
		}
	}
	return counts, nil
}

// queries makes a rule's check out of SQL that selects one description for each violation.
func queries(all ...string) func(context.Context, auditor) ([]string, error) {
	return func(ctx context.Context, a auditor) (details []string, _ error) {
		for _, query := range all {
			found, err := db.All(ctx, a.snapshot, db.Value[string], query+` LIMIT ?`, maxPerRule)
			if err != nil {
				return nil, err
			}
			details = append(details, found...)
		}
		return details, nil
	}
}
