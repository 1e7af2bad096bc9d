package office_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/slots/freeround"
)

func TestFreeRoundsAboveTheLimitWaitForASecondPersonEvenInSlices(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p, o := f.Admit(f.Game(testbed.Saga), 1000), f.Office()
	ask := func(key string, rounds int) office.Request {
		r, err := o.GrantFreeRounds(t.Context(), ann, key, p.ID, freeround.Offer{Games: []ids.Game{p.Game}, Rounds: rounds, Bet: 100}, 7)
		require.NoError(t, err)
		return r
	}
	grants := func() []freeround.Grant {
		page, err := f.Features().FreeRounds.Of(t.Context(), p.ID, 0)
		require.NoError(t, err)
		return page.Items
	}
	assert.Equal(t, office.Done, ask("first", 10).Status)
	assert.Equal(t, office.Done, ask("first", 10).Status)
	slice := ask("second", 1)
	assert.Equal(t, office.Waiting, slice.Status)
	require.Len(t, grants(), 1)

	_, err := o.Approve(t.Context(), bob, slice.ID)
	require.NoError(t, err)
	require.Len(t, grants(), 2)
	small, large := grants()[0], grants()[1]
	assert.Equal(t, []any{freeround.ByStaff, "", small.CreatedAt.AddDate(0, 0, 7)}, []any{small.Source, small.Key, small.EndsAt})

	p.Finish(p.SpinFree(small))
	_, err = o.CancelFreeRounds(t.Context(), ann, small.ID)
	require.ErrorContains(t, err, "has no round left")
	_, err = o.CancelFreeRounds(t.Context(), ann, large.ID)
	require.NoError(t, err)
	assert.Equal(t, office.Done, ask("third", 9).Status, "cancelled rounds no longer count")
	f.RequireCleanAudit()
}
