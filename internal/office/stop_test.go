package office_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (d desk) statesAt(merchants ...ids.Merchant) (found []catalog.GameState) {
	settings, err := d.Catalog.FreshSettings(d.t.Context(), 0, "", d.p.Game)
	require.NoError(d.t, err)
	states, err := d.Catalog.States(d.t.Context(), settings.Game)
	require.NoError(d.t, err)
	for _, s := range states {
		if slices.Contains(merchants, s.Merchant) {
			found = append(found, s.State)
		}
	}
	return found
}

func TestStopReachesEveryMerchantAndResumingRestoresEachOnesOwnState(t *testing.T) {
	d := open(t)
	game, sharing, later := d.p.Game, fixture.New(t, d.DB), fixture.New(t, d.DB)
	expect := func(states ...catalog.GameState) {
		t.Helper()
		assert.Equal(t, states, d.statesAt(d.f.Merchant, sharing.Merchant, later.Merchant))
		d.f.Dealer.Catalog = testbed.Catalog(d.DB)
	}
	d.f.Configure(game, func(*catalog.Config) {})
	require.NoError(t, d.Catalog.Configure(t.Context(), ann, 0, game, func(c *catalog.Config) error { c.Maintenance = true; return nil }))
	expect(catalog.Open, catalog.InMaintenance, catalog.InMaintenance)
	begun := d.p.Spin(100)

	require.NoError(t, d.Catalog.SetStopped(t.Context(), ann, game, true))
	later.Configure(game, func(c *catalog.Config) { c.Maintenance = false })
	d.f.Configure(game, func(c *catalog.Config) { c.ThresholdBets++ })
	_, err := d.Catalog.AddGame(t.Context(), bob, d.newMath("2"), catalog.GameOptions{})
	require.NoError(t, err)
	require.NoError(t, d.Catalog.EditGame(t.Context(), bob, game, func(l *catalog.Listing) error { l.Name = "Renamed"; return nil }))
	expect(catalog.Stopped, catalog.Stopped, catalog.Stopped)
	d.p.Finish(begun)
	assert.Equal(t, protocol.ReasonMaintenance, fixture.Reply[protocol.Refusal](d.p, protocol.Spin{ReqID: "new", Bet: 100}).Reason)

	require.NoError(t, d.Catalog.SetStopped(t.Context(), ann, game, false))
	expect(catalog.Open, catalog.InMaintenance, catalog.Open)
	d.p.Finish(d.p.Spin(100))
}

func TestGameIsNotShownAsOpenWhereNobodyCanPlayIt(t *testing.T) {
	d := open(t)
	d.f.EditTerms(func(terms *catalog.Terms) { terms.Enabled = false })
	assert.Equal(t, []catalog.GameState{catalog.Disabled}, d.statesAt(d.f.Merchant))
	testbed.Exec(t, d.DB, `UPDATE merchant SET market = '{"maxBet": 1}' WHERE id = ?`, d.f.Merchant)
	assert.Equal(t, []catalog.GameState{catalog.NoBetLevel}, d.statesAt(d.f.Merchant))
	require.NoError(t, d.Catalog.EditGame(t.Context(), bob, d.p.Game, func(l *catalog.Listing) error { l.Listed = false; return nil }))
	assert.Equal(t, []catalog.GameState{catalog.Delisted}, d.statesAt(d.f.Merchant))
}
