package admin

import (
	"context"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// overviewResponse is what needs somebody's attention.
type overviewResponse struct {
	cashier.Status
	StuckTransfers       int                     `json:"stuckTransfers"`
	WaitingRequests      int                     `json:"waitingRequests"`
	ReportsBehindSeconds float64                 `json:"reportsBehindSeconds"`
	Drifted              []driftedTable          `json:"drifted"`
	Disputes             []cashier.Dispute       `json:"disputes"`
	EarlierAddresses     []walletcall.Unfinished `json:"earlierAddresses"`
	// Features has each feature.Count, by its field.
	Features map[string]int `json:",embed"` //nolint:staticcheck // It knows only encoding/json's options.
}

type driftedTable struct {
	report.GameCurrency
	report.Table
}

func (a *Admin) overview(ctx context.Context, _ call) (o overviewResponse, err error) {
	if o.Status, err = a.Cashier.Status(ctx); err != nil {
		return o, err
	}
	if o.WaitingRequests, err = a.Office.CountWaiting(ctx); err != nil {
		return o, err
	}
	if o.Disputes, err = a.Cashier.OpenDisputes(ctx); err != nil {
		return o, err
	}
	if o.EarlierAddresses, err = a.Office.EarlierAddresses(ctx); err != nil {
		return o, err
	}
	stuck, err := a.Cashier.StuckTransfers(ctx)
	if err != nil {
		return o, err
	}
	behind, err := a.Reports.Behind(ctx)
	if err != nil {
		return o, err
	}
	o.StuckTransfers, o.ReportsBehindSeconds, o.Features = len(stuck), behind.Seconds(), map[string]int{}
	for _, count := range a.Joined.Attention {
		if o.Features[count.Field], err = count.Read(ctx); err != nil {
			return o, err
		}
	}
	tables, err := a.Reports.Drift(ctx)
	for _, at := range slices.SortedFunc(maps.Keys(tables), report.GameCurrency.Compare) {
		for _, t := range tables[at] {
			if t.Verdict == report.Drifted {
				o.Drifted = append(o.Drifted, driftedTable{at, t})
			}
		}
	}
	return o, err
}

// activity is apart from the overview, which every page of the back office reads for its counts.
func (a *Admin) activity(ctx context.Context, _ call) ([]report.Activity, error) {
	return a.Reports.Activity(ctx)
}
