package report_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestFeedDoesNotPassOverARowThatCommitsLate(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	game := f.Game(testbed.Blank)
	slow, quick := f.Admit(game, 100), f.Admit(game, 200)
	late := *f.Drain(slow.Close())
	var cursor int64
	read := func() (amounts []money.Amount) {
		feed, err := f.Follow().Transfers(t.Context(), f.Merchant, cursor, report.MaxFeedItems)
		require.NoError(t, err)
		for _, item := range feed.Items {
			amounts = append(amounts, item.Amount)
		}
		cursor = feed.Cursor
		return amounts
	}
	require.Equal(t, []money.Amount{100, 200}, read())

	require.NoError(t, f.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		require.NoError(t, f.Cashier.ResolveIn(ctx, tx, testbed.Author, late, cashier.Booking{Outcome: merchant.Done, Amount: &late.Amount}))
		// A read sends the writes, so this transfer has the earlier time and the lower ids.
		_, err := db.One(ctx, tx, db.Value[int], `SELECT 1`)
		quick.CashOut()
		assert.Equal(t, []money.Amount{200}, read())
		return err
	}))
	assert.Equal(t, []money.Amount{100}, read())
	assert.Empty(t, read())
	_, err := f.Follow().Transfers(t.Context(), f.Merchant, cursor+1, 1)
	assert.ErrorContains(t, err, "cursor must be 0 to 4")
}

func TestRivalFollowersAndAReaderSeeEachFinishedRoundOnceWhilePlayGoesOn(t *testing.T) {
	t.Parallel()
	const players, rounds = 6, 8
	f := fixture.New(t, testbed.SharedDB(t))
	game, reports := f.Game(testbed.Lucky), f.Follow()
	f.Admit(game, 1000).Spin(100) // It stays open.
	played := make([]ids.Round, players*rounds)
	var seen []ids.Round
	testbed.Race(players+1, func(i int) {
		for cursor := int64(0); i == players && len(seen) < len(played) && !t.Failed(); {
			assert.NoError(t, reports.Follow(t.Context()))
			feed, err := reports.Rounds(t.Context(), f.Merchant, cursor, 5)
			assert.NoError(t, err)
			for _, round := range feed.Items {
				seen = append(seen, round.ID)
			}
			cursor = feed.Cursor
		}
		if i < players {
			p := f.Admit(game, 1000)
			for n := range rounds {
				played[i*rounds+n] = p.Finish(p.Spin(100)).Round
				assert.NoError(t, reports.Follow(t.Context()))
			}
		}
	})
	assert.ElementsMatch(t, played, seen)
	f.RequireCleanAudit()
}
