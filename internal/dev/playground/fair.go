package playground

import (
	"net/http"

	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

type fairSwitch struct {
	ProvablyFair *bool `json:"provablyFair"`
}

// serveFairness edits the merchant's market profile. Provably fair rounds need a fixed RTP, so that goes on and off with them.
func (p *playground) serveFairness(w http.ResponseWriter, r *http.Request) {
	wanted, ok := readSwitch(w, r, "provablyFair must be true or false", func(s fairSwitch) bool { return s.ProvablyFair != nil })
	if !ok {
		return
	}
	err := p.Catalog.EditMerchant(r.Context(), auditlog.CommandLine("sandbox"), p.Merchant, func(t *catalog.Terms) error {
		t.Market.FixedRTP, t.Market.ProvablyFair = *wanted.ProvablyFair, *wanted.ProvablyFair
		return nil
	})
	if err != nil {
		p.fail(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, wanted)
}
