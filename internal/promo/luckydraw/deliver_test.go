package luckydraw_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

func (s *scene) always(kind luckydraw.Kind) luckydraw.CampaignID {
	return s.AddCampaign(fmt.Sprintf(`"awards": [{"code": "coin", "name": "Prize", "kind": %q, "amount": 7, "weight": 1}]`, kind))
}

func (s *scene) deliver(award luckydraw.Award) time.Duration {
	return fixture.Stage(s.Fixture, s.Campaigns().Deliver, award.ID)
}

func TestAwardArrivesOnceHoweverOftenItIsDelivered(t *testing.T) {
	s := newScene(t)
	for kind, want := range map[luckydraw.Kind][3]int64{luckydraw.Money: {7, 0, 0}, luckydraw.Points: {0, 7, 0}, luckydraw.Draws: {0, 0, 7}} {
		p := s.player()
		award := p.Draw(s.always(kind))
		assert.Equal(t, luckydraw.Pending, award.Status)
		testbed.Race(10, func(int) { assert.Equal(t, promo.Done, s.deliver(award)) })
		v := s.seenBy(p)
		assert.Equal(t, want, [3]int64{int64(p.Balance()), v.Account.Points, v.Account.Draws})
		assert.Equal(t, luckydraw.Delivered, v.Awards[0].Status)
	}
	s.RequireCleanAudit()
}

func TestMoneyWaitsWhileThePlayersOwnIsInTransit(t *testing.T) {
	s := newScene(t)
	p := s.Admit(s.game, 100)
	cashout := s.Drain(p.Close())
	award := p.Draw(s.always(luckydraw.Money))
	assert.Positive(t, s.deliver(award))
	assert.Equal(t, luckydraw.Delayed, s.seenBy(p).Awards[0].Status)
	assert.ErrorContains(t, s.Campaigns().Resolve(t.Context(), testbed.Author, award.ID), "only goods")

	s.Attempt(*cashout)
	_, err := s.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
	s.pass(2 * time.Second)
	assert.Equal(t, promo.Done, s.deliver(award))
	s.Attempt(*s.Drain(p.Session()))
	assert.EqualValues(t, 107, p.AtMerchant())
	statement, err := s.Follow().Statement(t.Context(), s.Merchant, "", "2030-01-30", "2030-01-30", report.ForMerchant)
	require.NoError(t, err)
	day := statement.Days[0]
	assert.Equal(t, []money.Amount{100, 7, 7, 107, 0}, []money.Amount{day.In, day.Prizes, day.Lines["drawAwards"], day.Out, day.Closing})
	s.RequireCleanAudit()
}

func TestGoodsAreSentAgainUntilTheMerchantOrAnOperatorSaysDone(t *testing.T) {
	s := newScene(t)
	id, p := s.always(luckydraw.Goods), s.player()
	award, byHand := p.Draw(id), p.Draw(id)
	stuck := func() (found []string) {
		all, err := s.Campaigns().Stuck(t.Context())
		require.NoError(t, err)
		for _, d := range all {
			if d.Campaign == id {
				found = append(found, fmt.Sprint(d.Attempts, " ", d.LastError))
			}
		}
		return found
	}
	s.Wallet.Fail(luckydraw.Action, fixture.Reject)
	wait := s.deliver(award)
	assert.InDelta(t, 1.05, wait.Seconds(), 0.05)
	assert.InDelta(t, wait.Seconds(), s.deliver(award).Seconds(), 1e-5, "it is not due yet")
	assert.Equal(t, []string{"1 rejected: "}, stuck())

	s.Wallet.Fail(luckydraw.Action, fixture.LoseReply)
	require.NoError(t, s.Campaigns().Retry(t.Context(), testbed.Author, award.ID))
	s.deliver(award)
	s.deliver(byHand)
	assert.Equal(t, []string{"2 HTTP status 502", "1 HTTP status 502"}, stuck())

	s.Wallet.Fail(luckydraw.Action, fixture.NoFault)
	require.NoError(t, s.Campaigns().Resolve(t.Context(), testbed.Author, byHand.ID))
	s.pass(3 * time.Second)
	assert.Equal(t, promo.Done, s.deliver(award))
	assert.Equal(t, promo.Done, s.deliver(byHand))
	assert.Empty(t, stuck())
	assert.Len(t, s.Wallet.Calls(), 4)
	assert.Equal(t, 2, s.Wallet.Goods(), "each went under one id")
	assert.ErrorContains(t, s.Campaigns().Retry(t.Context(), testbed.Author, award.ID), "already delivered")
}

func TestHoldStopsDrawsAndGoods(t *testing.T) {
	s := newScene(t)
	id, p := s.always(luckydraw.Goods), s.player()
	award := p.Draw(id)
	hold := func(held bool) {
		_, err := walletcall.SetHold(t.Context(), s.DB, held, testbed.Author)
		require.NoError(t, err)
	}
	hold(true)
	assert.Equal(t, map[string]int{"take a draw: draws are on hold": 1}, s.drawAtOnce(id, p, 1))
	assert.Positive(t, s.deliver(award))
	assert.Empty(t, s.Wallet.Calls())
	hold(false)
	s.pass(2 * time.Second)
	assert.Equal(t, promo.Done, s.deliver(award))
}

func TestMerchantGetsOnlySoManyCallsForGoodsAtOnce(t *testing.T) {
	s := newScene(t)
	id, p, campaigns := s.always(luckydraw.Goods), s.player(), s.Campaigns()
	var awards []luckydraw.Award
	for range luckydraw.MaxCalls + 1 {
		awards = append(awards, p.Draw(id))
	}
	oneTurnedBack := make(chan struct{})
	s.Wallet.OnCall(func() { <-oneTurnedBack })
	release := sync.OnceFunc(func() { close(oneTurnedBack) })
	testbed.Race(len(awards), func(i int) {
		fixture.Stage(s.Fixture, campaigns.Deliver, awards[i].ID)
		release()
	})
	assert.Equal(t, 1, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM draw_award WHERE campaign_id = ? AND attempts = 0`, id))
}
