package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// These two need settings that the shared world lacks.
func TestWalletOnHTTP2AndSignalsThatNeedApproval(t *testing.T) {
	w := newWorld(t, cluster.Options{
		Prepare: cluster.TrustAddresses, Settings: map[string]string{"SLOTD_SIGNALS_NEED_APPROVAL": "true", "SLOTD_APPROVAL_LIMIT": "1000"},
	})
	books := catalog.New(w.DB, w.Settings["SLOTD_SECRETS_KEY"])

	t.Run("a connection that dies silently costs one attempt", func(t *testing.T) {
		c := w.casino(t)
		address, err := w.AddAddress(t.Context(), c.Merchant, true)
		require.NoError(t, err)
		require.NoError(t, books.EditMerchant(t.Context(), testbed.Author, c.ID, func(terms *catalog.Terms) error { terms.WalletURL = address.URL; return nil }))
		p := c.player("ann", 1250)
		d := p.join("fortune_ox")
		require.Positive(t, address.Silence())
		d.Close()
		p.awaitCashedOut(1250)
		assert.LessOrEqual(t, testbed.Get[int](t, w.DB, `SELECT attempts FROM transfer WHERE uid = ? AND kind = 'cashout'`, p.uid()), 2)
	})

	t.Run("a large signal waits as a request, which closes once the merchant answers", func(t *testing.T) {
		c := w.casino(t)
		s := c.stuckCashout(cluster.Down)
		s.signal("resolve", `{"by":"olga","reason":"their ticket","outcome":"done","amount":1250}`)
		s.awaitMemo("LastResolve", "waiting: this needs a second person, so it became request 1")
		assert.Equal(t, "cashing_out", s.player.sessions())

		c.SetFault(nil)
		s.signal("retry")
		s.player.awaitCashedOut(1250)
		eventually(t, "the request closes", func() bool {
			return testbed.Get[office.Status](t, w.DB, `SELECT status FROM staff_request`) == office.Closed
		})
		assert.NotContains(t, s.auditLog(), auditlog.Resolved)
	})
}
