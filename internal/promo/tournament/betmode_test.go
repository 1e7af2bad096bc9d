package tournament_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

func TestBoughtRoundCountsAndScoresByItsPrice(t *testing.T) {
	s := newScene(t)
	game := s.Game(testbed.Shop)
	id := s.AddTournament(tournament.Plan{
		EndsAt: s.now.Add(time.Hour), Scoring: tournament.BestMultiple, Games: []ids.Game{game}, LeastBet: 200, Prizes: podium,
	})
	buyer, other := s.Admit(game, 1000), s.Admit(game, 1000)
	buyer.Finish(buyer.SpinIn("buy", 800))
	other.Finish(other.SpinIn("ante", 125))
	s.Follow()
	s.pass(time.Hour + promo.CommitMargin)
	s.Settle(id)
	assert.Equal(t, []string{fmt.Sprint(buyer.ID, ":125")}, s.ranking(id), "1000 for 800, at a base bet below the least")
}
