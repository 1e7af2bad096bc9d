package invoice

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// poolFlows is what a merchant's players did to the jackpot pools in one month and currency.
type poolFlows struct {
	// contributions is the whole units by which all that they ever paid in has grown. So a fraction
	// is invoiced in the month that makes it whole, and fractions is the change in what is left over.
	contributions money.Amount
	fractions     money.SubUnits

	drawn, reseed, paid money.Amount
}

func readPoolFlows(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string, month Month) (poolFlows, error) {
	days := month.days()
	flows, err := db.One(ctx, r, func(f *poolFlows) []any { return []any{&f.contributions, &f.fractions, &f.drawn, &f.reseed, &f.paid} }, `
		SELECT IFNULL(SUM(contribution) DIV 10000 - SUM(IF(day < ?, contribution, 0)) DIV 10000, 0),
			IFNULL(SUM(contribution) MOD 10000 - SUM(IF(day < ?, contribution, 0)) MOD 10000, 0),
			IFNULL(SUM(IF(day < ?, 0, drawn)), 0), IFNULL(SUM(IF(day < ?, 0, reseed)), 0),
			(SELECT IFNULL(SUM(amount), 0) FROM ledger_day FORCE INDEX (PRIMARY)
				WHERE merchant_id = ? AND currency = ? AND day BETWEEN ? AND ? AND subject_code = ?)
		FROM jackpot_day WHERE merchant_id = ? AND currency = ? AND day <= ?`,
		month, month, month, month, merchant, currency, days.First, days.Last, ledger.Jackpot, merchant, currency, days.Last)
	if err != nil {
		return flows, fmt.Errorf("sum the jackpots of merchant %d in %s: %w", merchant, currency, err)
	}
	return flows, nil
}

// Settlement is a month of all live merchants. It is for staff: it tells of jackpots that are drawn and not yet shown.
type Settlement struct {
	Month Month `json:"month"`
	// Final says that the month is over, and that all of it has been counted.
	Final    bool      `json:"final"`
	Invoices []Summary `json:"invoices"`
	// Open are the merchants who have terms for the month, and no invoice yet.
	Open     []ids.Merchant `json:"open"`
	Jackpots []Jackpots     `json:"jackpots"`
}

// Jackpots is how the pools of one currency are settled. They grew by Growth and Fractions,
// apart from the first seed of any new one, and Growth = Contributions - Wins + SeedMoney - Unpaid.
type Jackpots struct {
	Currency  string         `json:"currency"`
	Decimals  int            `json:"decimals"`
	Merchants []JackpotShare `json:"merchants"`

	Contributions money.Amount `json:"contributions"`
	Wins          money.Amount `json:"wins"`
	// SeedMoney is what the house put in after wins. No merchant is charged for it.
	SeedMoney money.Amount `json:"seedMoney"`
	// Unpaid is the change in the wins that have left a pool, and have yet to reach their player.
	Unpaid money.Amount `json:"unpaid"`
	Growth money.Amount `json:"growth"`
	// Fractions is the change in the contributions that are too small to invoice yet.
	Fractions money.SubUnits `json:"fractions"`
}

// JackpotShare is a merchant's part, as its invoice has it.
type JackpotShare struct {
	Merchant      ids.Merchant `json:"merchantId"`
	Contributions money.Amount `json:"contributions"`
	Wins          money.Amount `json:"wins"`
}

func (j *Jackpots) add(merchant ids.Merchant, f poolFlows) {
	j.Merchants = append(j.Merchants, JackpotShare{merchant, f.contributions, f.paid})
	j.Contributions += f.contributions
	j.Wins += f.paid
	j.SeedMoney += f.reseed
	j.Unpaid += f.drawn - f.paid
	j.Growth = j.Contributions - j.Wins + j.SeedMoney - j.Unpaid
	j.Fractions += f.fractions
}

// Settlement returns a month's.
func (is Invoices) Settlement(ctx context.Context, month Month) (s Settlement, err error) {
	s.Month = month
	err = is.Reports.DB.Snapshot(ctx, func(snapshot db.Reader) error {
		clock, err := report.ReadClock(ctx, snapshot)
		if err != nil {
			return err
		}
		s.Final = clock.IsFinal(month.days().Last)
		s.Invoices, err = db.All(ctx, snapshot, document[Summary], `
			SELECT i.document FROM merchant m FORCE INDEX (PRIMARY) STRAIGHT_JOIN invoice i ON i.merchant_id = m.id AND i.month = ? ORDER BY m.id`, month)
		if err != nil {
			return err
		}
		s.Open, err = db.All(ctx, snapshot, db.Value[ids.Merchant], `
			SELECT DISTINCT t.merchant_id FROM billing_terms t LEFT JOIN invoice i ON i.merchant_id = t.merchant_id AND i.month = ?
			WHERE t.month <= ? AND i.month IS NULL ORDER BY 1`, month, month)
		if err != nil {
			return err
		}
		s.Jackpots, err = settleJackpots(ctx, snapshot, month)
		return err
	})
	if err != nil {
		return Settlement{}, fmt.Errorf("settle %s: %w", month, err)
	}
	return s, nil
}

func settleJackpots(ctx context.Context, r db.Reader, month Month) (all []Jackpots, _ error) {
	type place struct {
		currency string
		merchant ids.Merchant
	}
	places, err := db.All(ctx, r, func(p *place) []any { return []any{&p.currency, &p.merchant} },
		`SELECT mc.currency, m.id FROM merchant_currency mc STRAIGHT_JOIN merchant m ON m.id = mc.merchant_id WHERE NOT m.test ORDER BY 1, 2`)
	if err != nil {
		return nil, err
	}
	for _, p := range places {
		flows, err := readPoolFlows(ctx, r, p.merchant, p.currency, month)
		if err != nil {
			return nil, err
		}
		if flows == (poolFlows{}) {
			continue
		}
		if len(all) == 0 || all[len(all)-1].Currency != p.currency {
			units, err := catalog.ReadCurrency(ctx, r, p.currency)
			if err != nil {
				return nil, err
			}
			all = append(all, Jackpots{Currency: p.currency, Decimals: units.Decimals})
		}
		all[len(all)-1].add(p.merchant, flows)
	}
	return all, nil
}
