package report_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestEachCurrencyHasAStatementOfItsOwn(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	f := fixture.New(t, testbed.Open(t, dsn))
	f.At(dsn, time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC))
	f.GiveCurrencies("JPY", "KWD")
	blank, saga := f.Game(testbed.Blank), f.Game(testbed.Saga)
	for currency, bet := range map[string]money.Amount{"USD": 100, "JPY": 400} {
		p := f.AdmitIn(currency, blank, 10*bet)
		p.Finish(p.Spin(bet))
		p.CashOut()
	}
	f.AdmitIn("JPY", saga, 50).Spin(40)
	f.LaunchIn("KWD", saga, 7).Arrive()

	for asked, want := range map[string]string{
		"":    "USD 2 [JPY KWD]: in 1000, bets 100, out 900, closing 0, booked {1 1000}, in flight 0, open {0 0 0 <nil>}",
		"jpy": "JPY 0 [USD KWD]: in 4050, bets 440, out 3600, closing 10, booked {2 4050}, in flight 0, open {1 40 0 <nil>}",
		"KWD": "KWD 3 [USD JPY]: in 0, bets 0, out 0, closing 0, booked {0 0}, in flight 1, open {0 0 0 <nil>}",
	} {
		s, err := f.Follow().Statement(t.Context(), f.Merchant, asked, "2026-03-01", "2026-03-01", report.ForMerchant)
		require.NoError(t, err)
		d := s.Days[0]
		assert.Equal(t, want, fmt.Sprintf("%s %d %v: in %d, bets %d, out %d, closing %d, booked %v, in flight %d, open %v",
			s.Currency, s.Decimals, s.OtherCurrencies, d.In, d.Bets, d.Out, d.Closing, d.Booked.Deposits, d.InFlight.Deposits.Count, d.OpenRounds))
	}
	_, err := f.Follow().Statement(t.Context(), f.Merchant, "EUR", "2026-03-01", "2026-03-01", report.ForMerchant)
	assert.ErrorContains(t, err, `not "EUR"`)
}
