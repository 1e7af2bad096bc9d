package chaos

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const callStays = "call_goes_to_one_address"

// address returns the merchant's present one.
func (m *faultyMerchant) address() *cluster.Address { return m.addresses[len(m.addresses)-1] }

// readdress gives a merchant a new wallet URL. The first merchant's speak HTTP/2, and the other's HTTP/1.1.
func (r *run) readdress(ctx context.Context, m *faultyMerchant) error {
	address, err := r.AddAddress(ctx, m.Merchant, m == r.merchants[0])
	if err != nil {
		return err
	}
	m.addresses = append(m.addresses, address)
	r.retry(ctx, 1, func() error {
		_, err := r.operator.call(ctx, http.MethodPatch, fmt.Sprint("/merchants/", m.ID), fmt.Sprintf(`{"reason": "chaos", "set": {"walletUrl": %q}}`, address.URL))
		return err
	})
	return nil
}

// unanswered returns the calls that a wallet books, and does not own up to, while its URL changes.
func (r *run) unanswered() []merchant.Action {
	actions := []merchant.Action{merchant.Debit, merchant.Credit, merchant.Query, merchant.Bet, merchant.Win}
	for _, part := range r.promoDriver.features {
		if action, _ := part.calls(); action != "" {
			actions = append(actions, action)
		}
	}
	return actions
}

func changeWalletURL(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	return m.failWhile(ctx, cluster.ApplyAndFail, r.unanswered(), func() error { return r.readdress(ctx, m) })
}

// moveWallet shuts the old address for good as well, so two of the staff must move what waits for it.
func moveWallet(ctx context.Context, r *run, f fault) error {
	m := r.merchants[f.which]
	old := m.address()
	if err := m.failWhile(ctx, cluster.ApplyAndFail, r.unanswered(), func() error { old.Shut.Store(true); return r.readdress(ctx, m) }); err != nil {
		return err
	}
	// A transaction that chose the old address may commit for a while yet.
	for quiet := time.Now().Add(db.TxTimeout); ; {
		if (!r.moveCalls(ctx, m, old) && time.Now().After(quiet)) || !sleep(ctx, time.Second) {
			return ctx.Err()
		}
	}
}

// moveCalls reports whether there were any to move.
func (r *run) moveCalls(ctx context.Context, m *faultyMerchant, from *cluster.Address) bool {
	var request office.Request
	ask := fmt.Sprintf(`{"key": "move-%d", "reason": "chaos", "from": %q, "to": %q}`, time.Now().UnixNano(), from.URL, m.address().URL)
	asked := r.retry(ctx, 1, func() error {
		reply, err := r.operator.call(ctx, http.MethodPost, fmt.Sprint("/merchants/", m.ID, "/move_calls"), ask)
		if err != nil {
			return err
		}
		return json.Unmarshal(reply, &request)
	})
	if asked {
		r.retry(ctx, 1, func() error {
			_, err := r.approver.call(ctx, http.MethodPost, fmt.Sprint("/requests/", request.ID, "/approve"), `{"reason": "chaos"}`)
			return err
		})
	}
	return asked
}

// checkAddresses asks the wallets where each call came. They share their books, so money alone would not show a call that strayed.
func (r *run) checkAddresses(ctx context.Context, m *faultyMerchant) error {
	type call struct {
		id    ids.Transfer
		moved bool
	}
	query, args := `SELECT id, moved_by IS NOT NULL FROM transfer WHERE merchant_id = ?`, []any{m.ID}
	for _, part := range r.promoDriver.features {
		if _, more := part.calls(); more != "" {
			query, args = query+` UNION ALL `+more, append(args, m.ID)
		}
	}
	return db.Each(ctx, r.DB, func(c *call) []any { return []any{&c.id, &c.moved} }, func(c *call) error {
		var came []string
		for _, a := range m.addresses {
			if a.HasHeard(c.id) {
				came = append(came, a.URL)
			}
		}
		if c.moved {
			r.report.Checked["callsMoved"]++
		} else if len(came) > 1 {
			r.violate(callStays, "%s heard of %s at %q, and nobody had moved it", m.Name, c.id, came)
		}
		return nil
	}, query, args...)
}
