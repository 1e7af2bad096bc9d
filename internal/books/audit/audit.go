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

// Books is what a rule reads.
type Books struct {
	Snapshot db.Reader
	catalog  *catalog.Catalog
}

// Check describes each place where the books break a rule.
type Check func(context.Context, Books) ([]string, error)

// Rule is a named check. Rules of the same name are reported as one, so a feature can add to a rule of the core.
type Rule struct {
	Name  string
	Check Check
}

// Run checks the core's rules and then the features', and tells progress of each before it starts.
func Run(ctx context.Context, database *db.DB, features []Rule, progress func(rule string)) (report Report, err error) {
	err = database.Snapshot(ctx, func(snapshot db.Reader) error {
		report, err = Books{snapshot, catalog.New(database)}.run(ctx, withCore(features), progress)
		return err
	})
	return report, err
}

func withCore(features []Rule) []Rule {
	return slices.Concat(rules, seamlessRules, demoRules, reportRules, freeRoundRules, fairRules, invoiceRules, restoreRules, features)
}

func (b Books) run(ctx context.Context, all []Rule, progress func(rule string)) (report Report, err error) {
	if report.Checked, err = countRows(ctx, b.Snapshot); err != nil {
		return Report{}, err
	}
	for _, r := range all {
		if slices.Contains(report.Rules, r.Name) {
			continue
		}
		progress(r.Name)
		details, err := b.check(ctx, all, r.Name)
		if err != nil {
			return Report{}, fmt.Errorf("check rule %s: %w", r.Name, err)
		}
		report.Rules = append(report.Rules, r.Name)
		for _, detail := range details[:min(len(details), maxPerRule)] {
			report.Violations = append(report.Violations, Violation{r.Name, detail})
		}
	}
	return report, nil
}

func (b Books) check(ctx context.Context, all []Rule, name string) (details []string, _ error) {
	for _, r := range all {
		if r.Name == name {
			found, err := r.Check(ctx, b)
			if err != nil {
				return nil, err
			}
			details = append(details, found...)
		}
	}
	return details, nil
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

// Queries makes a rule out of SQL that selects one description for each violation.
func Queries(name string, all ...string) Rule {
	return Rule{name, func(ctx context.Context, a Books) (details []string, _ error) {
		for _, query := range all {
			found, err := db.All(ctx, a.Snapshot, db.Value[string], query+` LIMIT ?`, maxPerRule)
			if err != nil {
				return nil, err
			}
			details = append(details, found...)
		}
		return details, nil
	}}
}
