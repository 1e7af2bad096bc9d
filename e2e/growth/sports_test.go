package growth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bench/backfill"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

// storePastBets has many bets lose, and adds as many events that are over, each with a market, an outcome and a message.
func storePastBets(t *testing.T, f *fixture.Fixture) {
	m, p := f.OpenMatch(), f.Admit(bet.Game, 20)
	require.NoError(t, backfill.CopyBet(t.Context(), f.DB, p.Bet(20, m.On(testbed.Home)), 2*fewRows))
	p.CashOut()
	m.Settle(m.Result(testbed.Away))
	testbed.Exec(t, f.DB, `
		INSERT INTO sport_event (id, feed_id, names, phase, stamps) SELECT id + 10, ticket_id, '{}', 'ended', '{}' FROM bet;
		INSERT INTO sport_market (id, event_id, market_type, specifiers, variant, status, producer, stamps)
			SELECT id + 10, id + 10, 1, '', '', 'settled', ?, '{}' FROM bet;
		INSERT INTO sport_outcome (market_id, feed_id, odds, active, message_id) SELECT id + 10, '1', 20000, FALSE, 0 FROM bet;
		INSERT INTO sport_message (hash, kind, producer, stamp, event_id, sender, body, received_at, keep_until)
			SELECT UNHEX(SHA2(ticket_id, 256)), 'odds_change', 1, 1, id + 10, 'feed', '', placed_at, placed_at + INTERVAL 1 DAY FROM bet`, m.Producer)
	for testbed.Get[bool](t, f.DB, `SELECT COUNT(*) > 0 FROM outbox`) {
		f.Follow()
	}
}

func betAndSettle(t *testing.T, w *world) {
	ctx, m := t.Context(), w.OpenMatch()
	w.UseProvider()
	w.SportsTerms(func(t *bet.Terms) { t.DebtPolicy = bet.RecoverDebts })
	bets, book := w.Bets(), w.Offer()
	p := w.Admit(bet.Game, 100)
	finds(book.ShownEvents(ctx, "en"))(t)
	_, err := book.ShownEvent(ctx, m.Event, "en")
	require.NoError(t, err)
	finds(book.Prices(ctx, []offer.OutcomeID{m.Outcomes[testbed.Home]}, "en"))(t)

	id := p.Bet(20, m.On(testbed.Home))
	testbed.Exec(t, w.DB, `UPDATE bet SET due_at = NOW(6) - INTERVAL 1 MINUTE WHERE id = ?; UPDATE bet_ticket SET last_error = 'lost' WHERE bet_id = ?`, id, id)
	finds(feature.Due[bet.ID](ctx, w.DB, bet.DecideWorkflow, feature.Overdue, sweepLimit))(t)
	finds(bets.Late(ctx))(t)
	w.Decide(id)
	finds(book.LargestLiabilities(ctx))(t)
	_, err = bets.Account(ctx, p.ID)
	require.NoError(t, err)
	finds(items(bets.OfPlayer(ctx, p.ID, bet.Filter{Open: true}, 0, "en")))(t)

	// It wins while the player's money is on its way, is paid after that, and is then disputed and rolled back.
	cashout, other := w.Drain(p.Close()), m.Match
	other.Producer = 3
	w.Receive(m.Stop(), m.Result(testbed.Home))
	finds(feature.Due[offer.EventID](ctx, w.DB, offer.SettleWorkflow, feature.Urgency("due_at IS NOT NULL"), sweepLimit))(t)
	m.Settle()
	w.Attempt(*cashout)
	require.NoError(t, bets.PayWaiting(ctx))
	finds(w.Cashier.NextPayouts(ctx, sweepLimit))(t)
	w.Attempt(*w.Drain(p.Session()))
	m.Settle(other.Result(testbed.Away))
	finds(book.Disputes(ctx))(t)
	m.Settle(m.Rollback())
	for _, search := range []bet.Search{{}, {InDebt: true}, {Player: p.ID}, {TicketID: w.Dossier(id).TicketID}} {
		finds(items(bets.List(ctx, search, 0)))(t)
	}
	p.Connect()
	p.CashOut()

	testbed.Exec(t, w.DB, `UPDATE sport_message SET keep_until = NOW(6) - INTERVAL 1 SECOND WHERE event_id = ? AND kind = 'odds_change'`, m.Event)
	require.NoError(t, book.Prune(ctx))
	finds(items(book.Events(ctx, offer.EventFilter{}, 0)))(t)
	finds(items(book.Messages(ctx, m.Event, 0)))(t)
	_, err = book.Event(ctx, m.Event)
	require.NoError(t, err)
	feed, err := bets.Feed(ctx, w.Merchant, 0, 100)
	finds(feed.Items, err)(t)
}
