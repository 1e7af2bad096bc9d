package history_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestFreeRoundsHaveTheirPlaceAmongThePaidOnEveryPage(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	p := f.Launch(f.Game(testbed.Blank), 0)
	p.AutoSettle = true
	grant := p.GrantFreeRounds(100, 100)
	require.Equal(t, cashier.Admitted, p.Connect())

	var played []ids.Round
	for i, run := range []int{23, 21, 1, 1, 18, 1, 20} { // Free and paid by turns. The first come before any entry.
		if i == 1 {
			p.CashOut()
			p.TopUp(1000)
			require.Equal(t, cashier.Admitted, p.Connect())
		}
		for range run {
			if i%2 == 0 {
				played = append(played, p.SpinFree(grant).Round)
			} else {
				played = append(played, p.Spin(20).Round)
			}
		}
	}

	var listed []ids.Round
	for page := (history.Page[history.Round]{}); len(listed) == 0 || page.Next != 0; {
		var err error
		page, err = history.History{DB: f.DB}.Rounds(t.Context(), p.ID, page.Next)
		require.NoError(t, err)
		require.NotEmpty(t, page.Items)
		require.LessOrEqual(t, len(page.Items), history.PageSize)
		for _, r := range page.Items {
			listed = append(listed, r.ID)
			assert.Equal(t, r.Grant == grant.ID, r.Cost == 0)
		}
		require.LessOrEqual(t, len(listed), len(played))
	}
	slices.Reverse(listed)
	assert.Equal(t, played, listed)
}

func TestReplayOfAFreeRoundHasTheStepsThatItsPlayerReceived(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	p := f.Admit(f.Game(testbed.Saga), 1000)
	received := []protocol.Step{p.SpinFree(p.GrantFreeRounds(1, 100))}
	for last := received[0]; last.HasNext; last = received[len(received)-1] {
		received = append(received, p.Next(last))
	}
	replay, err := history.History{DB: f.DB}.Replay(t.Context(), p.ID, received[0].Round)
	require.NoError(t, err)
	assert.Equal(t, received, replay.Steps)
}

func TestBoughtRoundIsReplayedWithItsModeAndExtras(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	p := f.Admit(f.Game(testbed.Shop), 1000)
	first := p.SpinIn("buy", 800)
	received := []protocol.Step{first, p.Next(first)}
	replay, err := history.History{DB: f.DB}.Replay(t.Context(), p.ID, first.Round)
	require.NoError(t, err)
	assert.Equal(t, received, replay.Steps)
	assert.Equal(t, protocol.BetMode{Mode: "buy", BaseBet: 100}, replay.BetMode)
	assert.EqualValues(t, 800, replay.Cost)
}
