package luckydraw_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

const shop = `
	"freeDaily": 0, "quota": {"daily": 10, "total": 10},
	"skus": [{"code": "one", "name": "One", "draws": 1}, {"code": "three", "name": "Three", "draws": 3, "price": 40, "stock": 4}],
	"rules": [
		{"on": "check_in", "points": 5}, {"on": "check_in", "sku": "one"},
		{"on": "event", "kind": "deposit", "points": 1000}, {"on": "event", "kind": "friend", "sku": "three"},
		{"on": "turnover", "per": 300, "points": 2}, {"on": "turnover", "per": 1000, "sku": "one"}]`

func TestCheckInAndEventGrantOnceForTheirKey(t *testing.T) {
	s := newScene(t)
	id, p, other := s.AddCampaign(shop), s.player(), s.player()
	for day := range int64(2) {
		assert.False(t, s.seenBy(p).Account.CheckedIn)
		assert.Equal(t, map[string]int{"": 20}, race(20, func(i int) error {
			if i%2 == 0 {
				_, err := s.Campaigns().Report(t.Context(), id, p.Record(), "E1", "deposit")
				return err
			}
			receipt, err := s.Campaigns().CheckIn(t.Context(), id, p.Record())
			assert.Equal(t, luckydraw.Receipt{Repeat: receipt.Repeat, Points: 5, Draws: 1}, receipt)
			return err
		}))
		points := 1005 + 5*day
		assert.Equal(t, luckydraw.Account{Points: points, LifetimePoints: points, CheckedIn: true, Draws: day + 1, DrawsLeft: day + 1}, s.seenBy(p).Account)
		s.pass(12 * time.Hour)
	}

	report := func(who *fixture.Player, eventID, kind string) error {
		_, err := s.Campaigns().Report(t.Context(), id, who.Record(), eventID, kind)
		return err
	}
	assert.ErrorContains(t, report(p, "E1", "friend"), "other content")
	assert.ErrorContains(t, report(p, "E2", "dance"), "no rule for this event")
	assert.Equal(t, map[string]int{"": 1, "this id was used with other content": 1},
		race(2, func(i int) error { return report([]*fixture.Player{p, other}[i], "E3", "deposit") }))
	require.NoError(t, s.Campaigns().SetStatus(t.Context(), testbed.Author, id, luckydraw.Paused))
	assert.ErrorContains(t, report(p, "E4", "deposit"), "is paused")
	assert.Equal(t, map[string]int{fmt.Sprintf("take a draw: campaign %d is paused", id): 1}, s.drawAtOnce(id, p, 1))
	assert.NoError(t, report(p, "E1", "deposit"))
	s.RequireCleanAudit()
}

func TestPointsBuyOnlyWhatIsInStockAndWithinTheQuota(t *testing.T) {
	s := newScene(t)
	id, players := s.AddCampaign(shop), []*fixture.Player{s.player(), s.player(), s.player()}
	buy := func(p *fixture.Player, reqID, sku string) error {
		_, err := s.Campaigns().Buy(t.Context(), id, p.Record(), reqID, sku)
		return err
	}
	assert.ErrorContains(t, buy(players[0], "a", "three"), "it costs 40 points, and you have 0")
	for i, p := range players {
		_, err := s.Campaigns().Report(t.Context(), id, p.Record(), fmt.Sprint(i), "deposit")
		require.NoError(t, err)
	}
	assert.ErrorContains(t, buy(players[0], "a", "one"), "no sku \"one\" for sale")
	assert.Equal(t, map[string]int{"": 5}, race(5, func(int) error { return buy(players[0], "a", "three") }))
	assert.Equal(t, map[string]int{"": 2, "the total quota of 10 draws leaves no room for these": 3},
		race(5, func(i int) error { return buy(players[0], fmt.Sprint(i), "three") }))
	assert.Equal(t, luckydraw.Account{Points: 880, LifetimePoints: 1000, Draws: 9, DrawsLeft: 9}, s.seenBy(players[0]).Account)
	assert.Equal(t, map[string]int{"": 1, "Three is sold out": 9}, race(10, func(i int) error { return buy(players[1+i%2], fmt.Sprint(i), "three") }))

	receipt, err := s.Campaigns().Report(t.Context(), id, players[1].Record(), "late", "friend")
	require.NoError(t, err)
	assert.Equal(t, luckydraw.Receipt{}, receipt, "a rule cannot grant what is sold out either")
	s.RequireCleanAudit()
}

func TestTurnoverEarnsOnceWithItsRemainderCarriedOver(t *testing.T) {
	s := newScene(t)
	p := s.Admit(s.game, 10_000)
	held := p.Spin(1000)
	s.pass(time.Second)
	s.AddCampaign(shop)
	p.Finish(held)
	for _, c := range []struct {
		bet           money.Amount
		points, draws int64
	}{{200, 0, 0}, {200, 2, 0}, {1000, 8, 1}, {100, 10, 1}} {
		p.Finish(p.Spin(c.bet))
		s.Follow()
		assert.Equal(t, map[string]int{"": 3}, race(3, func(int) error { return s.Campaigns().Follow(t.Context()) }))
		account := s.seenBy(p).Account
		assert.Equal(t, []int64{c.points, c.draws}, []int64{account.Points, account.Draws})
	}
	assert.EqualValues(t, 1500, s.seenBy(p).Account.Turnover)
	s.RequireCleanAudit()
}
