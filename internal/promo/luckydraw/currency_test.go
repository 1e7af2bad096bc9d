package luckydraw_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const everyRule = `"rules": [{"on": "check_in", "points": 1}, {"on": "event", "kind": "deposit", "points": 10}, {"on": "turnover", "per": 100, "points": 100}]`

func TestOnlyThePlayersOfItsCurrencyTakePartInACampaign(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	s.GiveCurrencies("JPY")
	pushes, channels := s.RecordPushes(), s.Cashier.Hub.Channels
	id, err := s.SaveCampaign(luckydraw.Draft{Currency: "JPY", Plan: s.Plan(everyRule)})
	require.NoError(t, err)
	american, japanese := s.Admit(s.game, 200), s.AdmitIn("JPY", s.game, 200)
	demo := s.LaunchIn("JPY", s.game, 0).Record()
	demo.Realm = catalog.Demo

	for why, p := range map[string]catalog.Player{"only for players in JPY, and this player plays in USD": american.Record(), "demo play has no promotions": demo} {
		views, err := s.Campaigns().Views(ctx, p)
		require.NoError(t, err)
		assert.Empty(t, views)
		_, err = s.Campaigns().CheckIn(ctx, id, p)
		require.ErrorContains(t, err, why)
		_, err = s.Campaigns().Report(ctx, id, p, "1", "deposit")
		require.ErrorContains(t, err, why)
		_, err = s.Campaigns().Buy(ctx, id, p, "1", "one")
		require.ErrorContains(t, err, why)
		_, err = s.Campaigns().Draw(ctx, id, p, "1")
		require.ErrorContains(t, err, why)
	}

	for _, p := range []*fixture.Player{american, japanese} {
		p.Finish(p.Spin(200))
	}
	s.Follow()
	require.NoError(t, s.Campaigns().Follow(ctx))
	_, err = s.Campaigns().Report(ctx, id, japanese.Record(), "1", "deposit")
	require.NoError(t, err)
	assert.EqualValues(t, 210, s.seenBy(japanese).Account.Points)
	assert.Equal(t, []ids.Player{japanese.ID}, testbed.Column[ids.Player](t, s.DB, `SELECT uid FROM draw_account WHERE campaign_id = ?`, id))
	assert.Contains(t, pushes(channels.Merchant(s.Merchant, "JPY")), luckydraw.CodePush)
	assert.Empty(t, pushes(channels.Merchant(s.Merchant, testbed.Currency)))

	japanese.Draw(id)
	awards, err := s.Campaigns().Awards(ctx, id, 0)
	require.NoError(t, err)
	assert.Equal(t, "JPY", awards.Items[0].Currency)
	s.RequireCleanAudit()
}

func TestACampaignKeepsItsCurrency(t *testing.T) {
	s := newScene(t)
	s.GiveCurrencies("JPY")
	for range luckydraw.MaxUnfinished {
		s.AddCampaign(everyRule)
	}
	id, err := s.SaveCampaign(luckydraw.Draft{Currency: "JPY", Plan: s.Plan(everyRule)})
	require.NoError(t, err, "each currency has its own count")

	_, err = s.SaveCampaign(luckydraw.Draft{Campaign: id, Version: 1, Currency: "USD", Plan: s.Plan(everyRule)})
	require.ErrorContains(t, err, "is in JPY, and that cannot change")
	_, err = s.SaveCampaign(luckydraw.Draft{Campaign: id, Version: 1, Plan: s.Plan(everyRule)})
	require.NoError(t, err)
	assert.Equal(t, "JPY", s.books(id).Currency)
}
