package freeround_test

import (
	"bytes"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func open(t *testing.T) (*fixture.Fixture, *fixture.Player) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	return f, f.Launch(f.Game(testbed.Saga), 1000)
}

func TestKeyGrantsOnceHoweverOftenAndWheneverItIsSent(t *testing.T) {
	f, p := open(t)
	order := p.FreeRoundsOrder(10, 100)
	order.MerchantUID, order.EndsAt = "not launched yet", order.EndsAt.Add(time.Nanosecond)
	granted := make([]ids.FreeGrant, 8)
	var sending sync.WaitGroup
	for i := range granted {
		sending.Go(func() {
			g, err := f.OrderFreeRounds(order)
			assert.NoError(t, err)
			granted[i] = g.ID
		})
	}
	sending.Wait()
	for _, id := range granted {
		assert.Equal(t, testbed.Get[ids.FreeGrant](t, f.DB, `SELECT SUM(id) FROM free_grant WHERE merchant_id = ?`, f.Merchant), id)
	}

	for _, change := range []func(*freeround.Order){
		func(o *freeround.Order) { o.Rounds++ },
		func(o *freeround.Order) { o.Bet = 200 },
		func(o *freeround.Order) { o.MerchantUID = "somebody else" },
		func(o *freeround.Order) { o.Currency = "EUR" },
		func(o *freeround.Order) { o.Games = []ids.Game{"other"} },
		func(o *freeround.Order) { o.StartsAt = new(o.EndsAt.Add(-time.Hour)) },
		func(o *freeround.Order) { o.EndsAt = o.EndsAt.Add(time.Second) },
	} {
		other := order
		change(&other)
		_, err := f.OrderFreeRounds(other)
		assert.ErrorContains(t, err, "has another player or other terms")
	}

	f.Configure(p.Game, func(c *catalog.Config) { c.BetLevels = []money.Amount{20} })
	f.At(testbed.SharedDSN(t), order.EndsAt.Add(time.Hour))
	late, err := f.OrderFreeRounds(order)
	require.NoError(t, err)
	assert.Equal(t, []any{granted[0], freeround.Expired, 0}, []any{late.ID, late.Status, late.Left})
}

func TestBadOrderNamesItsCauseAndMakesNoPlayer(t *testing.T) {
	f, p := open(t)
	f.EditTerms(func(terms *catalog.Terms) { terms.Market.MaxBet = 200 })
	for cause, spoil := range map[string]func(*freeround.Order){
		"grantKey must have 1 to 64":      func(o *freeround.Order) { o.Key = wire.ID(strings.Repeat("k", 65)) },
		"merchant_uid must have 1 to 64":  func(o *freeround.Order) { o.MerchantUID = "" },
		"there is play in no other":       func(o *freeround.Order) { o.Currency = "XYZ" },
		"gameIds must list 1 to 20 games": func(o *freeround.Order) { o.Games = nil },
		"twice":                           func(o *freeround.Order) { o.Games = []ids.Game{p.Game, p.Game} },
		`"sports", which is not a listed`: func(o *freeround.Order) { o.Games = []ids.Game{"sports"} },
		"rounds must be 1 to 1000":        func(o *freeround.Order) { o.Rounds = 1001 },
		"bet must be 1 to":                func(o *freeround.Order) { o.Bet = -100 },
		"200], not 101":                   func(o *freeround.Order) { o.Bet = 101 },
		"200], not 1000":                  func(o *freeround.Order) { o.Bet = 1000 },
		"endsAt is missing":               func(o *freeround.Order) { o.EndsAt = time.Time{} },
		"endsAt has passed":               func(o *freeround.Order) { o.EndsAt = o.EndsAt.AddDate(0, 0, -2) },
		"within 366 days":                 func(o *freeround.Order) { o.EndsAt = o.EndsAt.AddDate(2, 0, 0) },
		"startsAt must be before endsAt":  func(o *freeround.Order) { o.StartsAt = &o.EndsAt },
		"of this century":                 func(o *freeround.Order) { o.StartsAt = new(time.Time) },
	} {
		order := p.FreeRoundsOrder(10, 100)
		order.MerchantUID = "new"
		spoil(&order)
		_, err := f.OrderFreeRounds(order)
		assert.ErrorContains(t, err, cause)
	}
	_, err := f.Catalog.PlayerNamed(t.Context(), f.Merchant, "new")
	assert.ErrorIs(t, err, catalog.ErrNotFound)
}

func TestGrantIsInItsPlayersCurrency(t *testing.T) {
	f, p := open(t)
	f.GiveCurrencies("KWD")
	settings, err := f.Catalog.FreshSettings(t.Context(), f.Merchant, "KWD", p.Game)
	require.NoError(t, err)
	order := p.FreeRoundsOrder(1, settings.BetLevels[0])
	order.Currency = "KWD"
	_, err = f.OrderFreeRounds(order)
	require.ErrorIs(t, err, catalog.ErrOtherCurrency)

	order.MerchantUID, order.Currency = "new", ""
	_, err = f.OrderFreeRounds(order)
	require.ErrorContains(t, err, "currency is missing")
	for _, named := range []string{"kwd", ""} {
		order.Key, order.Currency = wire.ID(testbed.Name()), named
		grant, err := f.OrderFreeRounds(order)
		require.NoError(t, err)
		assert.Equal(t, "KWD", grant.Currency)
	}
}

func TestFrozenPlayerOrOneWithTooManyGrantsGetsNoMore(t *testing.T) {
	f, p := open(t)
	var last freeround.Grant
	for range freeround.MaxLive {
		last = p.GrantFreeRounds(1, 100)
	}
	_, err := f.OrderFreeRounds(p.FreeRoundsOrder(1, 100))
	require.ErrorContains(t, err, "the limit is 20")
	_, err = f.Features().FreeRounds.Cancel(t.Context(), testbed.Author, last)
	require.NoError(t, err)
	p.GrantFreeRounds(1, 100)

	_, err = f.Catalog.ChangeFreeze(t.Context(), testbed.Author, p.ID, func(freeze *catalog.Freeze) { freeze.ByStaff = true })
	require.NoError(t, err)
	_, err = f.OrderFreeRounds(p.FreeRoundsOrder(1, 100))
	assert.ErrorContains(t, err, "player frozen")
}

func TestCancelIsLoggedOnceAndOnlyItsMerchantFindsAGrant(t *testing.T) {
	f, p := open(t)
	grants, grant := f.Features().FreeRounds, p.GrantFreeRounds(3, 100)
	for _, ref := range []freeround.Ref{{ID: grant.ID}, {Key: wire.ID(grant.Key)}} {
		_, err := grants.Find(t.Context(), fixture.New(t, f.DB).Merchant, ref)
		require.ErrorIs(t, err, freeround.ErrNotFound)
		found, err := grants.Find(t.Context(), f.Merchant, ref)
		require.NoError(t, err)
		found, err = grants.Cancel(t.Context(), testbed.Author, found)
		require.NoError(t, err)
		assert.Equal(t, []any{freeround.Cancelled, 0}, []any{found.Status, found.Left})
	}
	assert.Equal(t, 1, testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM audit_log WHERE action = ? AND target = ?`, freeround.ActionCancelled, catalog.PlayerTarget(p.ID)))
}

func TestBetFallsToAMultipleThatNewMathAllowsAndNeverRises(t *testing.T) {
	t.Parallel()
	files := testbed.Saga.Files(t, "saga")
	math, err := engine.Load(bytes.Replace(files.Paytable, []byte(`"3": 100`), []byte(`"3": 4`), 1), files.Strips)
	require.NoError(t, err)
	require.EqualValues(t, 25, math.BetStep())
	for granted, played := range map[money.Amount]money.Amount{100: 100, 40: 25, 20: 0, 1000: 100} {
		assert.Equal(t, played, freeround.BetIn(&catalog.Settings{Math: math, Market: catalog.Market{MaxBet: 110}}, granted), granted)
	}
}
