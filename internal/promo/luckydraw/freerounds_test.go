package luckydraw_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func (s *scene) freeRoundsAt(bet int) string {
	return fmt.Sprintf(`"awards": [{"code": "coin", "name": "Rounds", "kind": "free_rounds", "amount": 5, "weight": 1,
		"freeRounds": {"gameId": %q, "bet": %d, "days": 3}}]`, s.game, bet)
}

func TestAwardOfFreeRoundsIsGrantedOnceAndCanBePlayed(t *testing.T) {
	s := newScene(t)
	p, id := s.player(), s.AddCampaign(s.freeRoundsAt(100))
	award := p.Draw(id)
	assert.NotEmpty(t, award.GameName)
	testbed.Race(10, func(int) { assert.Equal(t, promo.Done, s.deliver(award)) })

	grants, err := s.Features().FreeRounds.Of(t.Context(), p.ID, 0)
	require.NoError(t, err)
	require.Len(t, grants.Items, 1)
	grant := grants.Items[0]
	assert.Equal(t, freeround.Offer{Games: []ids.Game{s.game}, Rounds: 5, Bet: 100}, grant.Offer)
	assert.Equal(t, []any{freeround.ByLuckyDraw, s.now.AddDate(0, 0, 3)}, []any{grant.Source, grant.EndsAt})
	assert.EqualValues(t, 500, s.books(id).AwardStock[0].Cost)
	require.Equal(t, cashier.Admitted, p.Connect())
	p.Finish(p.SpinFree(grant))
	s.RequireCleanAudit()
}

func TestFreeRoundsThatCannotBePlayedAreWarnedOf(t *testing.T) {
	s := newScene(t)
	for bet, warnings := range map[int]int{100: 0, 101: 1} {
		plan := s.books(s.AddCampaign(s.freeRoundsAt(bet))).Plan
		found, err := s.Campaigns().Warnings(t.Context(), luckydraw.Draft{Merchant: s.Merchant, Plan: plan})
		require.NoError(t, err)
		assert.Len(t, found, warnings)
	}
}

func TestFreeRoundEarnsNoTurnover(t *testing.T) {
	s := newScene(t)
	s.AddCampaign(`"rules": [{"on": "turnover", "per": 100, "points": 1}]`)
	p := s.Admit(s.game, 1000)
	p.Finish(p.SpinFree(p.GrantFreeRounds(1, 200)))
	p.Finish(p.Spin(100))
	s.Follow()
	require.NoError(t, s.Campaigns().Follow(t.Context()))
	assert.EqualValues(t, 1, s.seenBy(p).Account.Points)
}
