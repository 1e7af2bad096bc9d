package admin

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/office/staff"
)

func (a *Admin) invoiceRoutes() []Route {
	return []Route{
		{get, "/activity", staff.Viewer, noBody(a.activity)},
		{get, "/settlements/:month", staff.Viewer, noBody(a.settlement)},
		{get, "/merchants/:id/revenue", staff.Viewer, noBody(a.revenue)},
		{get, "/merchants/:id/billing", staff.Viewer, noBody(a.billing)},
		{post, "/merchants/:id/billing", staff.Admin, withBody(a.setBillingTerms)},
		{post, "/merchants/:id/billing/:month/withdraw", staff.Admin, withBody(a.withdrawBillingTerms)},
		{get, "/merchants/:id/invoices/:month", staff.Viewer, noBody(a.invoice)},
		{get, "/merchants/:id/invoices/:month/csv", staff.Viewer, a.invoiceCSV},
		{post, "/merchants/:id/invoices/:month/close", staff.Operator, withBody(a.closeMonth)},
		{post, "/merchants/:id/invoices/:month/corrections", staff.Admin, withBody(a.correctInvoice)},
	}
}

func (a *Admin) invoices() invoice.Invoices { return invoice.Invoices{Reports: a.Reports} }

func (c call) month() (invoice.Month, error) { return invoice.ParseMonth("month", c.Param("month")) }

func (a *Admin) settlement(ctx context.Context, c call) (invoice.Settlement, error) {
	month, err := c.month()
	if err != nil {
		return invoice.Settlement{}, err
	}
	return a.invoices().Settlement(ctx, month)
}

func (a *Admin) revenue(ctx context.Context, c call) (report.Revenue, error) {
	return a.Reports.Revenue(ctx, id[ids.Merchant](c), c.Query("from"), c.Query("to"))
}

func (a *Admin) billing(ctx context.Context, c call) (invoice.Billing, error) {
	return a.invoices().Billing(ctx, id[ids.Merchant](c))
}

type billingTermsRequest struct {
	withReason
	From          string                        `json:"from"`
	RevenueShare  *money.Rate                   `json:"revenueShare"`
	Bearers       invoice.Costs[invoice.Bearer] `json:"bearers"`
	FreeRoundsCap money.Rate                    `json:"freeRoundsCap"`
}

func (a *Admin) setBillingTerms(ctx context.Context, c call, r billingTermsRequest) (done, error) {
	from, err := invoice.ParseMonth("from", r.From)
	if err != nil {
		return done{}, err
	}
	if r.RevenueShare == nil { // A share of nothing is allowed, but is never the default.
		return done{}, refusal.Invalid.Wrap(wire.Fault{Field: "revenueShare", Problem: "it is missing"}.Errorf("revenueShare is missing"))
	}
	terms := invoice.DatedTerms{From: from, Terms: invoice.Terms{RevenueShare: *r.RevenueShare, Bearers: r.Bearers, FreeRoundsCap: r.FreeRoundsCap}}
	return done{}, a.invoices().SetTerms(ctx, c.author(r.withReason), id[ids.Merchant](c), terms)
}

func (a *Admin) withdrawBillingTerms(ctx context.Context, c call, r withReason) (done, error) {
	month, err := c.month()
	if err != nil {
		return done{}, err
	}
	return done{}, a.invoices().WithdrawTerms(ctx, c.author(r), id[ids.Merchant](c), month)
}

func (a *Admin) invoice(ctx context.Context, c call) (invoice.Invoice, error) {
	month, err := c.month()
	if err != nil {
		return invoice.Invoice{}, err
	}
	return a.invoices().Preview(ctx, id[ids.Merchant](c), month)
}

func (a *Admin) invoiceCSV(ctx context.Context, c call) error {
	v, err := a.invoice(ctx, c)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := v.WriteCSV(&file); err != nil {
		return err
	}
	kind := "invoice"
	if v.ClosedAt.IsZero() {
		kind = "preview"
	}
	c.Header("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s.csv"`, kind, v.Number))
	c.Header("Cache-Control", "no-store")
	c.Data(http.StatusOK, "text/csv; charset=utf-8", file.Bytes())
	return nil
}

type closeMonthRequest struct {
	withReason
	Digest string `json:"digest"`
}

func (a *Admin) closeMonth(ctx context.Context, c call, r closeMonthRequest) (invoice.Invoice, error) {
	month, err := c.month()
	if err != nil {
		return invoice.Invoice{}, err
	}
	return a.invoices().Close(ctx, c.author(r.withReason), id[ids.Merchant](c), month, r.Digest)
}

type correctionRequest struct {
	withKey
	Currency string       `json:"currency"`
	Amount   money.Amount `json:"amount"`
	Note     string       `json:"note"`
}

// correctionResponse names the invoice that carries a correction.
type correctionResponse struct {
	Month invoice.Month `json:"month"`
}

func (a *Admin) correctInvoice(ctx context.Context, c call, r correctionRequest) (correctionResponse, error) {
	month, err := c.month()
	if err != nil {
		return correctionResponse{}, err
	}
	correction := invoice.Correction{Corrects: month, Currency: r.Currency, Amount: r.Amount, Note: r.Note}
	on, err := a.invoices().Correct(ctx, c.author(r.withReason), r.Key, id[ids.Merchant](c), correction)
	return correctionResponse{on}, err
}
