package admin

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

type merchantResponse struct {
	catalog.Merchant
	Breaker string            `json:"breaker"`
	Backlog []cashier.Backlog `json:"backlog"`
	// EarlierAddresses are the wallet URLs that it no longer has, and for which calls still wait.
	EarlierAddresses []walletcall.Unfinished `json:"earlierAddresses"`
}

func (a *Admin) merchants(ctx context.Context, _ call) (described []merchantResponse, _ error) {
	status, err := a.Cashier.Status(ctx)
	if err != nil {
		return nil, err
	}
	backlogs := map[ids.Merchant][]cashier.Backlog{}
	for _, b := range status.Backlogs {
		backlogs[b.Merchant] = append(backlogs[b.Merchant], b)
	}
	earlier, err := a.Office.EarlierAddresses(ctx)
	if err != nil {
		return nil, err
	}
	addresses := map[ids.Merchant][]walletcall.Unfinished{}
	for _, u := range earlier {
		addresses[u.Merchant] = append(addresses[u.Merchant], u)
	}
	all, err := a.Catalog.Merchants(ctx)
	for _, m := range all {
		described = append(described, merchantResponse{m, a.Breaker.State(ctx, m.ID).String(), backlogs[m.ID], addresses[m.ID]})
	}
	return described, err
}

// secretsResponse is the only time that a pair of secrets is shown.
type secretsResponse struct {
	ID            ids.Merchant    `json:"id"`
	RequestSecret merchant.Secret `json:"requestSecret"`
	WalletSecret  merchant.Secret `json:"walletSecret"`
	OverlapUntil  *time.Time      `json:"overlapUntil"`
}

func showSecrets(m catalog.Merchant, err error) (secretsResponse, error) {
	return secretsResponse{m.ID, m.RequestSecret, m.Wallet.Secret, m.OverlapUntil}, err
}

type newMerchant struct {
	withReason
	catalog.NewMerchant
}

func (a *Admin) addMerchant(ctx context.Context, c call, r newMerchant) (secretsResponse, error) {
	if err := merchant.CheckURL(r.WalletURL, a.AllowHTTPWallets); err != nil {
		return secretsResponse{}, refusal.Invalid.Wrap(wire.At("walletUrl", err))
	}
	return showSecrets(a.Catalog.AddMerchant(ctx, c.author(r.withReason), r.NewMerchant))
}

func (a *Admin) editMerchant(ctx context.Context, c call, e edit) (warned, error) {
	w, err := a.warnOfTerms(ctx, id[ids.Merchant](c), e)
	if err != nil {
		return warned{}, err
	}
	change := func(t *catalog.Terms) error {
		was := t.WalletURL
		if err := apply[catalog.Terms](e)(t); err != nil || t.WalletURL == was {
			return err
		}
		return wire.At("walletUrl", merchant.CheckURL(t.WalletURL, a.AllowHTTPWallets))
	}
	return w.edit(c, func() error { return a.Catalog.EditMerchant(ctx, c.author(e.withReason), id[ids.Merchant](c), change) })
}

type moveRequest struct {
	withKey
	From string `json:"from"`
	To   string `json:"to"`
}

func (a *Admin) moveCalls(ctx context.Context, c call, r moveRequest) (office.Request, error) {
	return a.Office.MoveCalls(ctx, c.author(r.withReason), r.Key, office.Move{Merchant: id[ids.Merchant](c), From: r.From, To: r.To})
}

type rotateRequest struct {
	withReason
	OverlapHours *int16 `json:"overlapHours"`
}

func (a *Admin) rotate(ctx context.Context, c call, r rotateRequest) (secretsResponse, error) {
	if r.OverlapHours == nil { // No overlap cuts the merchant off, so it is never the default.
		return secretsResponse{}, refusal.Invalid.Errorf("overlapHours is missing")
	}
	return showSecrets(a.Catalog.RotateSecrets(ctx, c.author(r.withReason), id[ids.Merchant](c), time.Duration(*r.OverlapHours)*time.Hour))
}

func (a *Admin) statement(ctx context.Context, c call) (report.Statement, error) {
	return a.Reports.Statement(ctx, id[ids.Merchant](c), c.Query("currency"), c.Query("from"), c.Query("to"), report.ForStaff)
}

// statementCSV is for passing on to the merchant, so it has the staff's column only when asked.
func (a *Admin) statementCSV(ctx context.Context, c call) error {
	from, to := c.Query("from"), c.Query("to")
	statement, err := a.Reports.Statement(ctx, id[ids.Merchant](c), c.Query("currency"), from, to, report.Reader(c.Query("for") == "staff"))
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := statement.WriteCSV(&file); err != nil {
		return err
	}
	name := fmt.Sprintf("statement-%d-%s-%s", statement.Merchant, from, to)
	if c.Query("currency") != "" {
		name += "-" + statement.Currency
	}
	c.Header("Content-Disposition", `attachment; filename="`+name+`.csv"`)
	c.Header("Cache-Control", "no-store")
	c.Data(http.StatusOK, "text/csv; charset=utf-8", file.Bytes())
	return nil
}
