package lobby

import (
	"cmp"
	"context"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (l *Lobby) mountInvoices(public gin.IRoutes) {
	merchantAPI(l, public, "revenue", l.revenue)
	merchantAPI(l, public, "invoices", l.invoices)
	merchantAPI(l, public, "invoice", l.invoice)
}

type revenueRequest struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func (l *Lobby) revenue(ctx context.Context, caller catalog.Merchant, r revenueRequest) (report.Revenue, error) {
	return l.Reports.Revenue(ctx, caller.ID, r.From, cmp.Or(r.To, r.From))
}

type invoicesResponse struct {
	Invoices []invoice.Summary `json:"invoices"`
}

func (l *Lobby) invoices(ctx context.Context, caller catalog.Merchant, _ struct{}) (invoicesResponse, error) {
	all, err := invoice.Invoices{Reports: l.Reports}.List(ctx, caller.ID)
	return invoicesResponse{all}, err
}

type invoiceRequest struct {
	Month string `json:"month"`
}

func (l *Lobby) invoice(ctx context.Context, caller catalog.Merchant, r invoiceRequest) (invoice.Invoice, error) {
	month, err := invoice.ParseMonth("month", r.Month)
	if err != nil {
		return invoice.Invoice{}, err
	}
	return invoice.Invoices{Reports: l.Reports}.Closed(ctx, caller.ID, month)
}
