package bet_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
)

// openByHand returns a new market of an event, and its first outcome.
func (b *book) openByHand(event offer.EventID) (offer.MarketID, bet.SlipLeg) {
	require.NoError(b.t, b.Offer().OpenMarket(b.t.Context(), testbed.Author, testbed.Name(), event, offer.NewMarket{
		Name: offer.Text{En: "Rain"}, Outcomes: []offer.NewOutcome{{Name: offer.Text{En: "Yes"}, Odds: 20000}, {Name: offer.Text{En: "No"}, Odds: 20000}},
	}))
	e, err := b.Offer().Event(b.t.Context(), event)
	require.NoError(b.t, err)
	market := e.Markets[len(e.Markets)-1]
	return market.ID, bet.SlipLeg{Outcome: market.Outcomes[0].ID, Odds: 20000}
}

func TestAMarketThatStaffPricedClosesAtTheStartHoweverThatIsLearned(t *testing.T) {
	b := newBook(t)
	p := b.admit(100)
	event, err := b.Offer().AddEvent(t.Context(), testbed.Author, testbed.Name(), offer.NewEvent{Name: offer.Text{En: "Regatta"}, StartsAt: time.Now().Add(time.Hour)})
	require.NoError(t, err)
	for event, start := range map[offer.EventID]func(){
		event: func() {
			require.NoError(t, b.Offer().Reschedule(t.Context(), testbed.Author, event, time.Now().Add(-time.Hour)))
		},
		b.match.Event: func() { b.Receive(b.match.LiveOdds("3", "3", "3")) },
	} {
		market, leg := b.openByHand(event)
		p.Bet(1, leg)
		start()
		b.assertRefused(p, p.Slip(1, leg), bet.Closed)
		require.NoError(t, b.Offer().Trade(t.Context(), testbed.Author, market, offer.Trade{Prices: []offer.NewPrice{offer.NewPrice(leg)}}))
		assert.Equal(t, bet.Pending, b.Dossier(p.Bet(1, leg)).Placement)
	}
}

func TestABetOnAMarketThatOnlyStaffKnowIsNotSentToTheProvider(t *testing.T) {
	b := newBook(t)
	b.UseProvider()
	_, leg := b.openByHand(b.match.Event)
	assert.Equal(t, "accepted captured awaiting", b.state(b.admit(20).Bet(20, leg)))
}

func TestNobodyCanOpenAMarketWhoseResultWaitsNorResultOneThatIsCancelled(t *testing.T) {
	b := newBook(t)
	p := b.admit(1000)
	p.Bet(400, b.match.On(home))
	ask := func(seen int) (office.Request, error) {
		r, err := b.Offer().Resulting(t.Context(), b.match.Market, offer.Verdict{
			Kind: uof.Settlement, SeenClaims: seen, Results: []offer.OutcomeResult{{Outcome: b.match.Outcomes[home], Won: true}},
		})
		require.NoError(t, err)
		return b.Office().Ask(t.Context(), testbed.Author, testbed.Name(), r)
	}
	free := func() error {
		return b.Offer().Trade(t.Context(), testbed.Author, b.match.Market, offer.Trade{Held: new(false)})
	}
	request, err := ask(0)
	require.NoError(t, err)
	require.ErrorContains(t, free(), "waits for a second person")
	b.assertRefused(p, p.Slip(1, b.match.On(home)), bet.Closed)
	_, err = b.Office().Reject(t.Context(), testbed.Author, request.ID)
	require.NoError(t, err)
	require.NoError(t, free())
	p.Bet(1, b.match.On(home))

	b.match.Settle(b.match.Cancel(""))
	_, err = ask(1)
	assert.ErrorContains(t, err, "undo the cancel first")
}
