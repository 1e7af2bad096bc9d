package invoice

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
)

// Section is an invoice's part in one currency.
type Section struct {
	report.CurrencyRevenue
	JackpotContributions money.Amount `json:"jackpotContributions"`
	// DebtsCollected is what the merchant has had from players outside their wallets.
	DebtsCollected money.Amount        `json:"debtsCollected"`
	Costs          Costs[money.Amount] `json:"costs"`
	Corrections    []Correction        `json:"corrections"`
	// LossBroughtForward is the LossCarriedForward of the month before.
	LossBroughtForward money.Amount `json:"lossBroughtForward"`

	// The rest follows from those and the terms.
	// FreeRoundsOverCap is the part of that cost which stays with the merchant, though the terms name another bearer.
	FreeRoundsOverCap  money.Amount `json:"freeRoundsOverCap"`
	SharedCosts        money.Amount `json:"sharedCosts"`
	HouseCosts         money.Amount `json:"houseCosts"`
	NetRevenue         money.Amount `json:"netRevenue"`
	LossCarriedForward money.Amount `json:"lossCarriedForward"`
	Share              money.Amount `json:"share"`
	// Due is what the merchant owes the house. If it is negative, the house owes the merchant.
	Due money.Amount `json:"due"`
}

// cost is one of a section's, under its name in CSV.
type cost struct {
	name   string
	amount money.Amount
	bearer Bearer
}

func (s *Section) costs(t Terms) []cost {
	return []cost{
		{"prizes", s.Costs.Prizes, t.Bearers.Prizes},
		{"gifts", s.Costs.Gifts, t.Bearers.Gifts},
		{"rebates", s.Costs.Rebates, t.Bearers.Rebates},
		{"free_rounds", s.Costs.FreeRounds, t.Bearers.FreeRounds},
	}
}

func (s *Section) workOut(t Terms) {
	borne := map[Bearer]money.Amount{}
	for _, c := range s.costs(t) {
		borne[c.bearer] += c.amount
	}
	if bearer := t.Bearers.FreeRounds; bearer != Merchant {
		s.FreeRoundsOverCap = max(0, s.Costs.FreeRounds-part(max(0, s.Revenue+s.FreeRoundWins), t.FreeRoundsCap))
		borne[bearer] -= s.FreeRoundsOverCap
	}
	s.SharedCosts, s.HouseCosts = borne[Shared], borne[House]

	// The pools pay jackpots, so what those cost a merchant is its contributions. Free rounds are a cost, for whoever bears it.
	s.NetRevenue = s.Revenue + s.JackpotWins - s.JackpotContributions + s.FreeRoundWins + s.DebtsCollected - s.SharedCosts - s.LossBroughtForward
	s.LossCarriedForward = max(0, -s.NetRevenue)
	s.Share = part(max(0, s.NetRevenue), t.RevenueShare)

	s.Due = s.Share + s.JackpotContributions - s.JackpotWins - s.HouseCosts
	for _, c := range s.Corrections {
		s.Due += c.Amount
	}
}

// part rounds down. It goes in two steps, since a month's amount can be too large for money.SubUnits.
func part(a money.Amount, r money.Rate) money.Amount {
	const whole = money.Amount(money.Whole)
	return a/whole*money.Amount(r) + (a % whole).At(r).Amount()
}

// sections works out each currency of a month, given those of the month before.
func (is Invoices) sections(ctx context.Context, r db.Reader, a account, month Month, before []Section) (all []Section, _ error) {
	corrections, err := readCorrections(ctx, r, a.ID, month)
	if err != nil {
		return nil, err
	}
	currencies := a.Currencies()
	for _, c := range corrections { // The merchant may have given one up since.
		if !slices.Contains(currencies, c.Currency) {
			currencies = append(currencies, c.Currency)
		}
	}
	for _, currency := range currencies {
		s, err := is.readSection(ctx, r, a, currency, month)
		if err != nil {
			return nil, err
		}
		s.Corrections = slices.DeleteFunc(slices.Clone(corrections), func(c Correction) bool { return c.Currency != currency })
		if i := indexOf(before, currency); i >= 0 {
			s.LossBroughtForward = before[i].LossCarriedForward
		}
		s.workOut(a.termsFor(month))
		all = append(all, s)
	}
	return all, nil
}

func indexOf(sections []Section, currency string) int {
	return slices.IndexFunc(sections, func(s Section) bool { return s.Currency == currency })
}

func (is Invoices) readSection(ctx context.Context, r db.Reader, a account, currency string, month Month) (s Section, err error) {
	if s.CurrencyRevenue, err = report.ReadRevenue(ctx, r, a.ID, currency, month.days()); err != nil {
		return s, err
	}
	other, err := is.Reports.ReadOtherSums(ctx, r, a.ID, currency, month.days())
	if err != nil {
		return s, err
	}
	pools, err := readPoolFlows(ctx, r, a.ID, currency, month)
	s.JackpotContributions, s.DebtsCollected = pools.contributions, other.Collected
	s.Costs = Costs[money.Amount]{Prizes: other.Prizes, Gifts: other.Adjustments, Rebates: other.Rebates, FreeRounds: s.FreeRoundWins}
	return s, err
}
