package growth_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// compete leaves out the close, which reads each open round: they are the present.
func compete(t *testing.T, w *world) {
	w.OfferBoards(w.cascades)
	id := w.AddTournament(tournament.Plan{
		EndsAt: time.Now().Add(time.Hour), Scoring: tournament.SumOfMultiples, Rounds: 5, Games: []ids.Game{w.cascades},
		Prizes: []tournament.Band{{Places: 1, Amount: 5}},
	})
	p := w.Admit(w.cascades, 1000)
	p.Attempt(board.Easy, 1)
	p.Finish(p.Spin(100))
	w.FollowCompetitions()
	require.NoError(t, w.Tournaments().Notifier.FollowFreezes(t.Context()))

	view, err := w.Boards().View(t.Context(), w.Merchant, board.Query{}, promo.Viewer{Player: p.ID})
	finds(view.Boards[0].Top, err)(t)
	require.NoError(t, w.Redis.FlushAll(t.Context()).Err())
	finds(w.Tournaments().Shown(t.Context(), w.Merchant, p.Currency, promo.Viewer{Player: p.ID}))(t)
	finds(items(w.Tournaments().List(t.Context(), 0)))(t)
	require.NoError(t, w.Tournaments().Cancel(t.Context(), testbed.Author, id))
	finds(feature.Due[tournament.ID](t.Context(), w.DB, tournament.Workflow, feature.Overdue, sweepLimit))(t)
	_, err = w.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
	prizes := w.Features().Prizes
	require.NoError(t, prizes.PushPaid(t.Context()))
	won, err := prizes.Unseen(t.Context(), p.ID)
	finds(won, err)(t)
	require.NoError(t, prizes.MarkSeen(t.Context(), p.ID, []promo.PaymentID{won[0].ID}))
	p.CashOut()
}

func drawLots(t *testing.T, w *world) {
	id, campaigns := w.AddCampaign(`"rules": [{"on": "turnover", "per": 100, "points": 1}]`), w.Campaigns()
	p := w.Admit(w.cascades, 1000)
	p.Finish(p.Spin(100))
	w.Follow()
	require.NoError(t, campaigns.Follow(t.Context()))
	fixture.Stage(w.Fixture, campaigns.Deliver, p.Draw(id).ID)
	require.NoError(t, campaigns.UseAbandoned(t.Context()))
	w.AddCampaign("") // This looks at the first one's awards.
	finds(campaigns.Views(t.Context(), p.Record()))(t)
	finds(items(campaigns.List(t.Context(), 0)))(t)
	finds(items(campaigns.Awards(t.Context(), id, 0)))(t)
	finds(items(campaigns.Ledger(t.Context(), p.ID, 0)))(t)
	p.CashOut()
}
