package luckydraw_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

func (s *scene) drawAtOnce(id luckydraw.CampaignID, p *fixture.Player, n int) map[string]int {
	campaigns := s.Campaigns()
	return race(n, func(int) error {
		_, err := campaigns.Draw(s.t.Context(), id, p.Record(), testbed.Name())
		return err
	})
}

func TestQuotasHoldInParallelAndAcrossDaysAndMonths(t *testing.T) {
	s := newScene(t)
	id, p := s.AddCampaign(`"quota": {"daily": 3, "monthly": 5, "total": 9}, "freeDaily": 3`), s.player()
	allows := func(n int, quota string) {
		t.Helper()
		assert.EqualValues(t, n, s.seenBy(p).Account.DrawsLeft)
		got := s.drawAtOnce(id, p, 10)
		assert.Equal(t, n, got[""], "%v", got)
		assert.Equal(t, 10-n, got["take a draw: you have reached the "+quota+" quota of draws"], "%v", got)
		assert.Equal(t, quota, s.seenBy(p).Account.QuotaReached)
	}
	allows(3, "daily")
	s.pass(12*time.Hour - time.Microsecond)
	allows(0, "daily")
	s.pass(time.Microsecond)
	allows(2, "monthly")
	s.pass(24*time.Hour - time.Microsecond)
	allows(0, "monthly")
	s.pass(time.Microsecond)
	allows(3, "daily")
	s.pass(24 * time.Hour)
	allows(1, "total")
	s.pass(40 * 24 * time.Hour)
	allows(0, "total")
	assert.Len(t, s.seenBy(p).Awards, 9)
	s.RequireCleanAudit()
}

func TestRepeatedRequestHasOneAward(t *testing.T) {
	s := newScene(t)
	id, p, awards := s.AddCampaign(ladder), s.player(), make([]luckydraw.Award, 10)
	assert.Equal(t, map[string]int{"": 10}, race(10, func(i int) (err error) {
		awards[i], err = s.Campaigns().Draw(t.Context(), id, p.Record(), "a")
		return err
	}))
	for _, award := range awards {
		assert.Equal(t, awards[0], award)
	}
	require.NoError(t, s.Campaigns().SetStatus(t.Context(), testbed.Author, id, luckydraw.Ended))
	again, err := s.Campaigns().Draw(t.Context(), id, p.Record(), "a")
	require.NoError(t, err)
	assert.Equal(t, awards[0], again)
	assert.EqualValues(t, 9, s.seenBy(p).Account.FreeDraws)

	stranger := p.Record()
	stranger.Merchant++
	_, err = s.Campaigns().Draw(t.Context(), id, stranger, "a")
	assert.ErrorContains(t, err, "not found")
}

func TestUnusedOrderIsUsedAgainAndNeverLost(t *testing.T) {
	s := newScene(t)
	id, back, gone := s.AddCampaign(`"freeDaily": 1`), s.player(), s.player()
	for _, p := range []*fixture.Player{back, back, gone} {
		require.NoError(t, s.Campaigns().Take(t.Context(), id, p.Record(), testbed.Name()))
	}
	assert.Equal(t, luckydraw.Account{DrawsLeft: 1}, s.seenBy(back).Account)
	assert.Equal(t, map[string]int{"": 1, "take a draw: you have no draws left": 4}, s.drawAtOnce(id, back, 5))

	require.NoError(t, s.Campaigns().SetStatus(t.Context(), testbed.Author, id, luckydraw.Ended))
	require.NoError(t, s.Campaigns().UseAbandoned(t.Context()))
	assert.Empty(t, s.seenBy(gone).Awards)
	s.pass(2 * time.Minute)
	assert.Equal(t, map[string]int{"": 3}, race(3, func(int) error { return s.Campaigns().UseAbandoned(t.Context()) }))
	assert.Len(t, s.seenBy(gone).Awards, 1)
	assert.Len(t, s.seenBy(back).Awards, 1)
	s.RequireCleanAudit()
}

func TestParallelRefusalsOfANewPlayerAreClear(t *testing.T) {
	s := newScene(t)
	assert.Equal(t, map[string]int{"take a draw: you have no draws left": 30}, s.drawAtOnce(s.AddCampaign(shop), s.player(), 30))
}

func TestOrderThatIsUsedAgainAfterARestoreIsPaidUnderTheSameKey(t *testing.T) {
	s := newScene(t)
	id, p := s.AddCampaign(""), s.player()
	award := p.Draw(id)
	key := func() string {
		return testbed.Get[string](t, s.DB, `SELECT uuid FROM draw_award WHERE id = ?`, award.ID)
	}
	before := key()
	testbed.Exec(t, s.DB, `DELETE FROM draw_award WHERE id = ?; UPDATE draw_order SET due_at = NOW() WHERE id = ?;
		UPDATE campaign_stock SET used = 0 WHERE campaign_id = ?`, award.ID, award.ID, id)
	p.Draw(id)
	assert.Equal(t, before, key())
}

func TestNewVersionCannotTakeBackStockThatHasGone(t *testing.T) {
	s := newScene(t)
	withStock := func(n int) string {
		return fmt.Sprintf(`"fallback": "none", "awards": [
			{"code": "none", "name": "Nothing", "kind": "nothing"}, {"code": "cap", "name": "Cap", "kind": "goods", "amount": 1, "weight": 1, "stock": %d}]`, n)
	}
	id, p := s.AddCampaign(withStock(2)), s.player()
	campaigns := s.Campaigns() // Its cache has the first version.
	draw := func() string {
		award, err := campaigns.Draw(t.Context(), id, p.Record(), testbed.Name())
		require.NoError(t, err)
		return award.Code
	}
	assert.Equal(t, []string{"cap", "cap", "none"}, []string{draw(), draw(), draw()})
	save := func(version int, fields string) error {
		_, err := s.SaveCampaign(luckydraw.Draft{Campaign: id, Version: version, Plan: s.Plan(fields)})
		return err
	}
	assert.ErrorContains(t, save(1, withStock(1)), `2 of the award "cap" have gone`)
	require.NoError(t, save(1, withStock(3)))
	assert.ErrorContains(t, save(1, withStock(9)), "is at version 2")
	assert.Equal(t, []string{"cap", "none"}, []string{draw(), draw()})
	require.NoError(t, save(2, ""))
	assert.Equal(t, "coin", draw())
	s.RequireCleanAudit()
}
