package playground

import (
	"net/http"

	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

type kindSwitch struct {
	WalletKind merchant.Kind `json:"walletKind"`
}

// serveWalletKind does what staff would in the back office, so unlike a fault it outlasts a restart.
func (p *playground) serveWalletKind(w http.ResponseWriter, r *http.Request) {
	wanted, ok := readSwitch(w, r, "walletKind must be transfer or seamless", func(s kindSwitch) bool { return s.WalletKind.Check() == nil })
	if !ok {
		return
	}
	err := p.Catalog.EditMerchant(r.Context(), auditlog.CommandLine("sandbox"), p.Merchant, func(t *catalog.Terms) error {
		t.WalletKind = wanted.WalletKind
		return nil
	})
	if err != nil {
		p.fail(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, wanted)
}
