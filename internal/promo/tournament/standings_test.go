package tournament_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

func TestAFinishedTournamentStaysOnShowWhileItIsAmongTheLastToFinishOrThePlayersOwn(t *testing.T) {
	s := newScene(t)
	long, winner, onlooker := s.best(), s.Launch(s.game, 0), s.Launch(s.game, 0)
	s.win(winner, 5)
	finishThree := func() {
		for range 3 {
			s.pass(time.Second)
			require.NoError(t, s.Tournaments().Cancel(t.Context(), testbed.Author, s.best()))
		}
	}
	shownTo := func(p *fixture.Player) (listed []tournament.ID) {
		shown, err := s.Tournaments().Shown(t.Context(), s.Merchant, p.Currency, promo.Viewer{Player: p.ID})
		require.NoError(t, err)
		for _, standings := range shown {
			listed = append(listed, standings.ID)
		}
		return listed
	}
	finishThree()
	s.pass(2 * time.Hour)
	s.Settle(long)
	assert.Equal(t, []tournament.ID{long + 3, long + 2, long}, shownTo(onlooker))

	finishThree()
	assert.Equal(t, []tournament.ID{long + 6, long + 5, long + 4}, shownTo(onlooker))
	assert.Equal(t, []tournament.ID{long + 6, long + 5, long + 4, long}, shownTo(winner))
}
