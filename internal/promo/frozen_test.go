package promo_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// Each request has passed the lobby's look at the player, and arrives while the freeze is about to commit.
func TestNothingIsEarnedInARaceWithAFreeze(t *testing.T) {
	f, ctx := fixture.New(t, testbed.SharedDB(t)), t.Context()
	game := f.Game(testbed.Blank)
	f.OfferBoards(game)
	cup := f.AddTournament(tournament.Plan{
		EndsAt: time.Now().Add(time.Hour), Scoring: tournament.Events, EventKind: "kill", Prizes: []tournament.Band{{Places: 1, Amount: 5}},
	})
	wheel, campaigns := f.AddCampaign(`"skus": [{"code": "one", "name": "One", "draws": 1, "price": 1}],
		"rules": [{"on": "check_in", "points": 1}, {"on": "event", "kind": "kill", "points": 1}]`), f.Campaigns()
	turnedAway := func(_ any, err error) bool { return assert.ErrorContains(t, err, "player frozen") }

	for name, refused := range map[string]func(catalog.Player) bool{
		"tournament event": func(p catalog.Player) bool {
			receipt, err := f.Tournaments().Report(ctx, tournament.Event{Tournament: cup, ID: "a", Kind: "kill", Player: p})
			return assert.NoError(t, err) && receipt.Score == 0
		},
		"campaign event": func(p catalog.Player) bool {
			receipt, err := campaigns.Report(ctx, wheel, p, "a", "kill")
			return assert.NoError(t, err) && receipt.Points == 0
		},
		"attempt":  func(p catalog.Player) bool { return turnedAway(f.Boards().Start(ctx, p, board.Easy, 1)) },
		"check-in": func(p catalog.Player) bool { return turnedAway(campaigns.CheckIn(ctx, wheel, p)) },
		"purchase": func(p catalog.Player) bool { return turnedAway(campaigns.Buy(ctx, wheel, p, "a", "one")) },
		"draw":     func(p catalog.Player) bool { return turnedAway(campaigns.Draw(ctx, wheel, p, "a")) },
	} {
		p := f.Launch(game, 0).Record()
		_, err := campaigns.Report(ctx, wheel, p, name, "kill") // A point to spend.
		require.NoError(t, err)
		answer := make(chan bool, 1)
		require.NoError(t, f.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
			_, err := tx.Change(ctx, `UPDATE player SET staff_frozen = TRUE WHERE uid = ?`, p.ID)
			go func() { answer <- refused(p) }()
			for len(answer) == 0 && testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM performance_schema.data_lock_waits`) == 0 {
				time.Sleep(5 * time.Millisecond)
			}
			return err
		}))
		assert.True(t, <-answer, name)
	}
	f.RequireCleanAudit()
}

func TestARoundBetBeforeTheFreezeStillWins(t *testing.T) {
	f, now := fixture.New(t, testbed.SharedDB(t)), time.Date(2025, 1, 1, 12, 0, 0, 0, time.UTC)
	f.At(testbed.SharedDSN(t), now)
	game := f.Game(testbed.Saga)
	f.OfferBoards(game)
	cup := f.AddTournament(tournament.Plan{
		EndsAt: now.Add(time.Hour), Scoring: tournament.BestMultiple, Games: []ids.Game{game}, Prizes: []tournament.Band{{Places: 1, Amount: 500}},
	})
	p := f.Admit(game, 1000)
	p.Attempt(board.Easy, 1)
	step := p.Spin(100)

	_, err := f.Catalog.ChangeFreeze(t.Context(), testbed.Author, p.ID, func(f *catalog.Freeze) { f.ByMerchant = true })
	require.NoError(t, err)
	p.Finish(step)
	f.FollowCompetitions()
	f.At(testbed.SharedDSN(t), now.Add(2*time.Hour))
	f.Settle(cup)
	_, err = f.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
	p.CashOut()

	assert.EqualValues(t, 1000+1000+10+500, p.AtMerchant())
	f.RequireCleanAudit()
}
