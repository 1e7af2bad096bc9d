package offer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Exposure is one of an outcome's liabilities, each of which is held against its own limit.
type Exposure struct {
	Currency string `json:"currency"`
	// TestMerchant is whose bets they are. All live merchants share one liability in each currency.
	TestMerchant ids.Merchant `json:"testMerchantId,omitzero"`
	Amount       money.Amount `json:"amount"`
	Limit        money.Amount `json:"limit"`

	outcome         OutcomeID
	scale           money.Scale
	inFirstCurrency bool
}

// exposures are those above zero, by outcome. The live ones come first, and of those the first currency's.
type exposures map[OutcomeID][]Exposure

func (all exposures) read(event EventID) db.Read {
	return db.NewRead(func(e *Exposure) []any {
		return []any{&e.outcome, &e.Currency, &e.TestMerchant, &e.Amount, &e.scale, &e.inFirstCurrency}
	}, func(e *Exposure) error { all[e.outcome] = append(all[e.outcome], *e); return nil }, `
		SELECT l.outcome_id, l.currency, l.owner, l.amount, c.scale, c.code = (SELECT currency FROM deployment) AS is_first
		FROM sport_market m FORCE INDEX (sport_market_in_event)
			STRAIGHT_JOIN sport_outcome o FORCE INDEX (sport_outcome_in_market) ON o.market_id = m.id
			STRAIGHT_JOIN bet_liability l FORCE INDEX (PRIMARY) ON l.outcome_id = o.id STRAIGHT_JOIN currency c FORCE INDEX (PRIMARY) ON c.code = l.currency
		WHERE m.event_id = ? AND l.amount > 0 ORDER BY l.owner, is_first DESC, l.currency`, event)
}

// addExposures takes the limit of the outcome's market.
func (o *OutcomeBook) addExposures(all []Exposure, limit money.Amount) {
	for _, e := range all {
		e.Limit = scaleLimit(limit, e.scale)
		o.Liabilities = append(o.Liabilities, e)
		if e.inFirstCurrency && e.TestMerchant == 0 {
			o.Liability = e.Amount
		}
	}
}

// Stakes adds up the bets on an outcome that were not rejected: those in one currency, and either live or of test merchants.
// Unlike a liability, it counts those that are settled, which a correction moves.
type Stakes struct {
	Outcome        OutcomeID    `json:"outcomeId"`
	Currency       string       `json:"currency"`
	Test           bool         `json:"test,omitzero"`
	Bets           int          `json:"bets"`
	Stakes         money.Amount `json:"stakes"`
	PossibleReturn money.Amount `json:"possibleReturn"`
	Returned       money.Amount `json:"returned"`
}

// Stakes returns those of a market's outcomes. It reads each of the market's bets, so nothing should poll it.
func (o *Offer) Stakes(ctx context.Context, id MarketID) ([]Stakes, error) {
	if _, err := db.One(ctx, o.DB, db.Value[MarketID], `SELECT id FROM sport_market WHERE id = ?`, id); err != nil {
		return nil, lookupError(err, "market", id)
	}
	all, err := db.All(ctx, o.DB, func(s *Stakes) []any {
		return []any{&s.Outcome, &s.Currency, &s.Test, &s.Bets, &s.Stakes, &s.PossibleReturn, &s.Returned}
	}, `
		SELECT l.outcome_id, b.currency, b.realm = 'test', COUNT(*), LEAST(SUM(b.stake), ?), LEAST(SUM(b.possible_return), ?), LEAST(SUM(b.returned), ?)
		FROM bet_leg l FORCE INDEX (bet_leg_market) STRAIGHT_JOIN bet b FORCE INDEX (PRIMARY) ON b.id = l.bet_id
		WHERE l.market_id = ? AND b.placement <> 'rejected' GROUP BY 1, 2, 3 ORDER BY 1, 3, 2`, money.Max, money.Max, money.Max, id)
	return all, lookupError(err, "market", id)
}

// Liability is what the open live bets on an outcome could win in one currency, beyond their stakes.
type Liability struct {
	Outcome  OutcomeID    `json:"outcomeId"`
	Event    EventID      `json:"eventId"`
	Market   MarketID     `json:"marketId"`
	Names    Names        `json:"names"`
	Currency string       `json:"currency"`
	Amount   money.Amount `json:"amount"`
	Limit    money.Amount `json:"limit"`

	scale money.Scale
}

// LargestLiabilities returns up to a page of the live ones. Between currencies, their size goes by the scales, as their limits do.
func (o *Offer) LargestLiabilities(ctx context.Context) ([]Liability, error) {
	all, err := o.largestInEachCurrency(ctx)
	if err != nil {
		return nil, fmt.Errorf("list liabilities: %w", err)
	}
	if len(all) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(all, func(a, b Liability) int {
		return cmp.Compare(float64(b.Amount)/float64(b.scale), float64(a.Amount)/float64(a.scale))
	})
	all = all[:min(len(all), db.PageSize)]
	outcomes := make([]OutcomeID, len(all))
	for i, l := range all {
		outcomes[i] = l.Outcome
	}
	quotes, err := readQuotes(ctx, o.DB, outcomes, "")
	for i, l := range all {
		q := quotes.Of[l.Outcome]
		all[i].Event, all[i].Market, all[i].Names, all[i].Limit = q.Event, q.Market, q.NamesIn(uof.DefaultLang), scaleLimit(q.Limit, l.scale)
	}
	return all, err
}

func (o *Offer) largestInEachCurrency(ctx context.Context) (all []Liability, _ error) {
	var reads []db.Read
	err := db.Each(ctx, o.DB, func(c *catalog.Currency) []any { return []any{&c.Code, &c.Scale} }, func(c *catalog.Currency) error {
		scale := c.Scale
		reads = append(reads, db.NewRead(func(l *Liability) []any { return []any{&l.Outcome, &l.Currency, &l.Amount} },
			func(l *Liability) error { l.scale = scale; all = append(all, *l); return nil }, `
			SELECT outcome_id, currency, amount FROM bet_liability FORCE INDEX (bet_liability_size)
			WHERE owner = 0 AND currency = ? AND amount > 0 ORDER BY amount DESC LIMIT ?`, c.Code, db.PageSize))
		return nil
	}, `SELECT code, scale FROM currency ORDER BY code`)
	if err == nil {
		err = db.Together(ctx, o.DB, reads...)
	}
	return all, err
}
