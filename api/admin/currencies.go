package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

type currencyResponse struct {
	catalog.Currency
	ApprovalLimit money.Amount `json:"approvalLimit"`
}

func (a *Admin) currencies(ctx context.Context, _ call) ([]currencyResponse, error) {
	all, err := a.Catalog.Currencies(ctx)
	listed := make([]currencyResponse, len(all))
	for i, currency := range all {
		listed[i] = currencyResponse{currency, currency.Scale.Of(a.Office.ApprovalLimit)}
	}
	return listed, err
}
