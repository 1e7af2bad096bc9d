package bet_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// worldBook has a limit of 200 and a largest return of 1,000, which are twice that in yen. A home win pays three times its stake.
func worldBook(t *testing.T) *book {
	b := ownBook(t)
	b.GiveCurrencies("JPY", "USDT")
	b.configure(func(s *offer.Settings) { s.LiabilityLimit, s.MaxReturn = 200, 1000 })
	return b
}

// testMerchant returns another merchant of the same book.
func (b *book) testMerchant() *fixture.Fixture {
	f := fixture.NewWith(b.t, b.DB, catalog.NewMerchant{Test: true})
	f.SportsTerms(func(t *bet.Terms) { t.Enabled = true })
	return f
}

// fill takes all the room that a player finds on the home win, and returns that stake.
func (b *book) fill(p *fixture.Player) money.Amount {
	b.t.Helper()
	most := *b.assertRefused(p, p.Slip(1000, b.match.On(home)), bet.LiabilityLimit).MaxStake
	p.Bet(most, b.match.On(home))
	return most
}

func (b *book) homeMarket() (offer.MarketBook, offer.OutcomeBook) {
	b.t.Helper()
	event, err := b.Offer().Event(b.t.Context(), testbed.Get[offer.EventID](b.t, b.DB, `SELECT id FROM sport_event`))
	require.NoError(b.t, err)
	k := event.Markets[0]
	return k, k.Outcomes[slices.IndexFunc(k.Outcomes, func(o offer.OutcomeBook) bool { return o.ID == b.match.Outcomes[home] })]
}

func TestEachCurrencyAndTestMerchantHasItsOwnLiability(t *testing.T) {
	t.Parallel()
	b := worldBook(t)
	b.configure(func(s *offer.Settings) { s.MaxReturn = 10_000 })
	first, second := b.testMerchant(), b.testMerchant()
	assert.EqualValues(t, 100, b.fill(first.Admit(bet.Game, 5000)))
	assert.EqualValues(t, 200, b.fill(b.AdmitIn("JPY", bet.Game, 5000)))
	assert.EqualValues(t, 100, b.fill(b.admit(5000)))
	assert.EqualValues(t, 100, b.fill(second.Admit(bet.Game, 5000)))
	b.AdmitIn("USDT", bet.Game, 5000).Bet(5000, b.match.On(home))

	market, outcome := b.homeMarket()
	var listed []string
	for _, l := range outcome.Liabilities {
		listed = append(listed, fmt.Sprint(l.Amount, "/", l.Limit, " ", l.Currency, " ", l.TestMerchant))
	}
	assert.Equal(t, []string{
		"200/200 USD 0", "400/400 JPY 0", "10000/2000000 USDT 0", fmt.Sprint("200/200 USD ", first.Merchant), fmt.Sprint("200/200 USD ", second.Merchant),
	}, listed)
	assert.EqualValues(t, 200, outcome.Liability)

	largest, err := b.Offer().LargestLiabilities(t.Context())
	require.NoError(t, err)
	listed = nil
	for _, l := range largest {
		listed = append(listed, fmt.Sprint(l.Amount, "/", l.Limit, " ", l.Currency))
	}
	assert.Equal(t, []string{"400/400 JPY", "200/200 USD", "10000/2000000 USDT"}, listed)

	stakes, err := b.Offer().Stakes(t.Context(), market.ID)
	require.NoError(t, err)
	listed = nil
	for _, s := range stakes {
		listed = append(listed, fmt.Sprint(s.Stakes, " ", s.Currency, " ", s.Test))
	}
	assert.Equal(t, []string{"200 JPY false", "100 USD false", "5000 USDT false", "200 USD true"}, listed)

	require.NoError(t, b.Offer().SetLimit(t.Context(), testbed.Author, market.ID, new(money.Amount(300))))
	assert.EqualValues(t, 100, b.fill(b.AdmitIn("JPY", bet.Game, 5000)), "the market's own limit is 600 in yen")
	b.RequireCleanAudit()

	b.match.Settle(b.match.Result(home))
	_, outcome = b.homeMarket()
	assert.Empty(t, outcome.Liabilities)
	b.RequireCleanAudit()
}

func TestTheLargestReturnAndStakeFollowTheScale(t *testing.T) {
	t.Parallel()
	b := worldBook(t)
	b.configure(func(s *offer.Settings) { s.LiabilityLimit = 10_000 })
	require.NoError(t, b.Catalog.EditCurrency(t.Context(), testbed.Author, "JPY", catalog.CurrencyTerms{Scale: new(money.Scale(1_470_000))}))
	p := b.AdmitIn("JPY", bet.Game, 5000)

	rules, err := b.Bets().Rules(t.Context(), p.ID)
	require.NoError(t, err)
	assert.Equal(t, []money.Amount{1470, 1470}, []money.Amount{rules.MaxStake, rules.MaxReturn})
	assert.Equal(t, []money.Amount{700, 1000, 3000, 7000}, rules.QuickStakes)
	assert.EqualValues(t, 1470, *b.assertRefused(p, p.Slip(1471, b.match.On(home)), bet.StakeTooHigh).MaxStake)

	id := p.Bet(1200, b.match.On(home))
	require.NoError(t, b.Catalog.EditCurrency(t.Context(), testbed.Author, "JPY", catalog.CurrencyTerms{Scale: new(money.Unscaled)}))
	b.match.Settle(b.match.Result(home))
	assert.EqualValues(t, 1470, b.Dossier(id).Returned, "a bet keeps the cap that it was placed under")
	b.RequireCleanAudit()
}

func TestAResultIsHeldAgainstEachCurrencysApprovalLimit(t *testing.T) {
	t.Parallel()
	b := worldBook(t)
	b.admit(100).Bet(100, b.match.On(home))
	b.AdmitIn("JPY", bet.Game, 200).Bet(200, b.match.On(home))
	b.testMerchant().Admit(bet.Game, 100).Bet(100, b.match.On(home))
	market, _ := b.homeMarket()
	cancel, err := b.Offer().Resulting(t.Context(), market.ID, offer.Verdict{Kind: "bet_cancel"})
	require.NoError(t, err)

	desk := b.Office()
	for i, want := range []office.Status{office.Waiting, office.Done} {
		desk.ApprovalLimit = money.Amount(299 + i) // Each could return 300, or in yen 600.
		r, err := desk.Ask(t.Context(), testbed.Author, testbed.Name(), cancel)
		require.NoError(t, err)
		assert.Equal(t, want, r.Status)
	}
}

func TestADemoPlayerCannotBet(t *testing.T) {
	t.Parallel()
	b := ownBook(t)
	p := b.admit(100)
	testbed.Exec(t, b.DB, `UPDATE player SET realm = 'demo' WHERE uid = ?`, p.ID)
	b.assertRefused(p, p.Slip(10, b.match.On(home)), bet.Unavailable)
}

func TestOnlyTheTicketsOfATestMerchantSaySo(t *testing.T) {
	t.Parallel()
	b := ownBook(t)
	for f, isTest := range map[*fixture.Fixture]bool{b.Fixture: false, b.testMerchant(): true} {
		provider, p := f.UseProvider(), f.Admit(bet.Game, 100)
		id := p.Bet(10, b.match.On(home))
		require.Equal(t, bet.Accepted, f.Decide(id).Placement)
		assert.Equal(t, isTest, provider.Calls(p.ID)[0].Test)
		assert.Equal(t, isTest, f.Dossier(id).Test)
	}
}
