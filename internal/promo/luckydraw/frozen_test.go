package luckydraw_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestADrawPaidForBeforeTheFreezeStillArrives(t *testing.T) {
	s := newScene(t)
	id, p := s.AddCampaign(""), s.Admit(s.game, 100)
	require.NoError(t, s.Campaigns().Take(t.Context(), id, p.Record(), "a"))
	_, err := s.Catalog.ChangeFreeze(t.Context(), testbed.Author, p.ID, func(f *catalog.Freeze) { f.ByMerchant = true })
	require.NoError(t, err)

	s.pass(2 * time.Minute)
	require.NoError(t, s.Campaigns().UseAbandoned(t.Context()))
	fixture.Stage(s.Fixture, s.Campaigns().Deliver, s.seenBy(p).Awards[0].ID)

	assert.EqualValues(t, 107, p.Balance())
	assert.ErrorContains(t, s.Campaigns().Take(t.Context(), id, p.Record(), "b"), "player frozen")
}
