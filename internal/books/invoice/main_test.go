package invoice_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var (
	february = invoice.MonthOf(time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC))
	march    = february.Add(1)
	april    = february.Add(2)
	may      = february.Add(3)
)

// casino is a merchant that was added in February 2026, on a clock that has stopped.
type casino struct {
	*fixture.Fixture
	t   *testing.T
	dsn string
}

func newCasino(t *testing.T, dsn string, m catalog.NewMerchant) *casino {
	added := time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)
	return &casino{fixture.NewWith(t, testbed.Open(t, testbed.WithClock(t, dsn, added)), m), t, dsn}
}

// at moves the clock to a time in 2026, such as "03-31 23:59:59".
func (c *casino) at(when string) {
	now, err := time.Parse(time.DateTime, "2026-"+when)
	require.NoError(c.t, err)
	c.At(c.dsn, now)
}

func (c *casino) invoices() invoice.Invoices { return invoice.Invoices{Reports: c.Follow()} }

// game adds one whose jackpot, if it has one, has a seed of 5000.
func (c *casino) game(id ids.Game, template testbed.Template) ids.Game {
	_, err := c.Catalog.AddGame(c.t.Context(), testbed.Author, template.Files(c.t, id), catalog.GameOptions{
		Mode: catalog.Fixed, BetLevels: []money.Amount{20, 100, 1000, 10_000, 100_000}, JackpotSeed: new(money.Amount(5000)),
	})
	require.NoError(c.t, err)
	return id
}

// terms has the merchant bear every cost.
func terms(from invoice.Month, share money.Rate) invoice.DatedTerms {
	bearers := invoice.Costs[invoice.Bearer]{Prizes: invoice.Merchant, Gifts: invoice.Merchant, Rebates: invoice.Merchant, FreeRounds: invoice.Merchant}
	return invoice.DatedTerms{From: from, Terms: invoice.Terms{RevenueShare: share, Bearers: bearers}}
}

func (c *casino) agree(t invoice.DatedTerms) {
	c.t.Helper()
	require.NoError(c.t, c.invoices().SetTerms(c.t.Context(), testbed.Author, c.Merchant, t))
}

func (c *casino) tryClose(month invoice.Month) (invoice.Invoice, error) {
	return c.invoices().Close(c.t.Context(), testbed.Author, c.Merchant, month, "")
}

func (c *casino) close(month invoice.Month) invoice.Invoice {
	c.t.Helper()
	v, err := c.tryClose(month)
	require.NoError(c.t, err)
	return v
}

func (c *casino) preview(month invoice.Month) invoice.Invoice {
	c.t.Helper()
	v, err := c.invoices().Preview(c.t.Context(), c.Merchant, month)
	require.NoError(c.t, err)
	return v
}

// play finishes a round for each bet.
func play(p *fixture.Player, bets ...money.Amount) *fixture.Player {
	for _, bet := range bets {
		p.Finish(p.Spin(bet))
	}
	return p
}

// figures returns the amounts of an invoice's CSV that are not 0, by currency and line, and for a game's by its id too.
func figures(t *testing.T, v invoice.Invoice) map[string]string {
	var file strings.Builder
	require.NoError(t, v.WriteCSV(&file))
	rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	require.NoError(t, err)
	all := map[string]string{}
	for _, row := range rows[1:] {
		line, about, currency, minor, major := row[4], row[5], row[6], row[8], row[9]
		if strings.HasPrefix(line, "game_") {
			line += " " + about
		}
		if minor != "0" {
			all[currency+" "+line] = major
		}
	}
	return all
}
