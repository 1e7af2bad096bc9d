package invoice_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestTheSamePlayIsInvoicedAlikeOnEitherKindOfWallet(t *testing.T) {
	t.Parallel()
	var sections [][]invoice.Section
	for _, kind := range []merchant.Kind{merchant.TransferWallet, merchant.SeamlessWallet} {
		c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{WalletKind: kind})
		// A win is stored as done a moment after its answer, which must not be after the month's end.
		play(c.Admit(c.game("blank", testbed.Blank), 10_000), 10_000).AttemptAll()
		play(c.Admit(c.game("lucky", testbed.Lucky), 100), 100).AttemptAll()
		c.agree(terms(february, 1000))
		c.at("03-02 00:00:00")
		sections = append(sections, c.close(february).Sections)
		c.RequireCleanAudit()
	}
	assert.NotZero(t, sections[0][0].Due)
	assert.Equal(t, sections[0], sections[1])
}
