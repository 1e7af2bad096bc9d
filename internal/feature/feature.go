// Package feature is how a feature, such as a promotion, plugs into the core.
//
// A feature returns one Feature, and the core asks everything through that value, so it never imports
// the feature. Package all lists them. docs/develop/adding-a-feature.md goes through it step by step.
package feature

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Feature is what a feature gives the core. Every part is optional. Join makes one of several.
type Feature struct {
	Products []Product
	// DebtCollectors may take from the deposit of a player who has a debt.
	DebtCollectors []cashier.DebtCollector

	// Loops each run on one worker at a time.
	Loops []Loop
	// Workflows are started, and woken, for the rows that are due. Sweeps do overdue work that needs no workflow, every second.
	Workflows []Workflow
	Sweeps    []func(context.Context) error

	AuditRules     []audit.Rule
	StatementLines []report.Line
	// RestoreParts keep what it pays from being paid again after a restore, unless that is a row of payment.
	RestoreParts []restore.Part
	// AppendOnly names the tables on which slotd's MySQL account gets no right to update or delete.
	AppendOnly []string
	// PersonalData is what it holds of a player, and what of its work keeps them from being erased.
	PersonalData []personal.Data

	// Approvals are the changes that may need a second person.
	Approvals []Approval
	// Calls are what it owes merchants' wallets, which staff can move to a new address.
	Calls []Calls

	// Gauges go to /metrics, and Attention to the back office's overview.
	Gauges    []Gauge
	Attention []Count
	// UnfinishedQueries each select a 1 for every piece of work that is still to be done. A chaos run waits until they find none.
	UnfinishedQueries []string

	Examples []Example
}

// Join returns a Feature with the parts of all, in order.
func Join(features ...Feature) (all Feature) {
	for _, f := range features {
		all.Products = append(all.Products, f.Products...)
		all.DebtCollectors = append(all.DebtCollectors, f.DebtCollectors...)
		all.Loops = append(all.Loops, f.Loops...)
		all.Workflows = append(all.Workflows, f.Workflows...)
		all.Sweeps = append(all.Sweeps, f.Sweeps...)
		all.AuditRules = append(all.AuditRules, f.AuditRules...)
		all.StatementLines = append(all.StatementLines, f.StatementLines...)
		all.RestoreParts = append(all.RestoreParts, f.RestoreParts...)
		all.AppendOnly = append(all.AppendOnly, f.AppendOnly...)
		all.PersonalData = append(all.PersonalData, f.PersonalData...)
		all.Approvals = append(all.Approvals, f.Approvals...)
		all.Calls = append(all.Calls, f.Calls...)
		all.Gauges = append(all.Gauges, f.Gauges...)
		all.Attention = append(all.Attention, f.Attention...)
		all.UnfinishedQueries = append(all.UnfinishedQueries, f.UnfinishedQueries...)
		all.Examples = append(all.Examples, f.Examples...)
	}
	return all
}

// Loop is work that is repeated, with a pause after each run. Its name shows in metrics and logs.
type Loop struct {
	Name     string
	Interval time.Duration
	Work     func(context.Context) error
}

// Calls is one kind of walletcall.Call, whose rows the feature keeps.
type Calls struct {
	// AtEarlierAddresses counts, in FeatureCalls, those that wait for a wallet URL which their merchant no longer has.
	AtEarlierAddresses func(context.Context, db.Reader) ([]walletcall.Unfinished, error)
	// Move has those of one address go on at another, and returns how many.
	Move func(context.Context, *db.Tx, walletcall.Move) (int64, error)
}

// Gauge is a metric that is read at each scrape. Those of the same name are added up.
type Gauge struct {
	Name, Help string
	Read       func(context.Context) (float64, error)
}

// Count is how many things of one kind wait for staff.
type Count struct {
	// Field is its name in JSON.
	Field string
	Read  func(context.Context) (int, error)
}

// Example sets the feature up for the demo's merchant. The demo repeats it, so it leaves alone what is there.
type Example func(ctx context.Context, by auditlog.Author, merchant ids.Merchant) error
