package cashier_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// backlog is a database of its own, in which some players have left while their merchant was down.
type backlog struct {
	*fixture.Fixture
	t      *testing.T
	game   ids.Game
	parked []ids.Transfer // In the order that they were parked.
}

func newBacklog(t *testing.T, parked int) *backlog {
	const toTrip = 9 // The tenth opens the breaker, and is the first to be parked.
	t.Parallel()
	b := &backlog{Fixture: fixture.New(t, testbed.DB(t)), t: t}
	b.game = b.Game(testbed.Blank)
	var owed []cashier.Transfer
	for range toTrip + parked {
		owed = append(owed, *b.Drain(b.Admit(b.game, 1000).Close()))
	}
	require.NoError(t, b.Redis.FlushAll(t.Context()).Err()) // The deposits would count for the merchant.
	b.Wallet.Fail(merchant.Credit, fixture.LoseRequest)
	for _, after := range b.attempt(owed)[toTrip:] {
		require.True(t, after.Parked)
		b.parked = append(b.parked, after.ID)
	}
	testbed.Exec(t, b.DB, `UPDATE transfer SET next_try_at = NOW() + INTERVAL 1 HOUR WHERE status = 'sent'`)
	return b
}

func (b *backlog) attempt(transfers []cashier.Transfer) (after []cashier.Transfer) {
	for _, t := range transfers {
		t, err := b.Cashier.Attempt(b.t.Context(), t)
		require.NoError(b.t, err)
		after = append(after, t)
	}
	return after
}

func (b *backlog) release() []cashier.Transfer {
	released, err := b.Cashier.ReleaseParked(b.t.Context())
	require.NoError(b.t, err)
	return released
}

func (b *backlog) letTheBreakerProbe() {
	require.NoError(b.t, b.Redis.Del(b.t.Context(), fmt.Sprintf("slotd:breaker:{%d}:open", b.Merchant)).Err())
}

func TestBacklogRestsBehindAnOpenBreakerAndDrainsAtTheWalletsPace(t *testing.T) {
	b := newBacklog(t, 20)
	calls := len(b.Wallet.Calls())
	assert.Empty(t, b.release())
	overdue, err := b.Cashier.OverdueTransfers(t.Context(), 100)
	require.NoError(t, err)
	assert.Empty(t, overdue)
	assert.Len(t, b.Wallet.Calls(), calls)

	// A probe that fails goes to the end of the line, so one bad transfer cannot keep the breaker open.
	b.letTheBreakerProbe()
	probes := b.attempt(b.release())
	require.Len(t, probes, 1)
	assert.Equal(t, b.parked[0], probes[0].ID)
	assert.True(t, probes[0].Parked)
	assert.Empty(t, b.release())

	b.Wallet.Fail(merchant.Credit, fixture.NoFault)
	b.letTheBreakerProbe()
	probes = b.attempt(b.release())
	require.Len(t, probes, 1)
	assert.Equal(t, b.parked[1], probes[0].ID)

	for range 3 {
		b.Launch(b.game, 0).Arrive()
	}
	wave := b.release()
	assert.Len(t, wave, 16, "new players do not count against it")
	trickle := b.release()
	assert.Len(t, trickle, 1, "while the wallet has not answered those")
	b.attempt(append(wave, trickle...))
	b.attempt(b.release())
	assert.Empty(t, b.release())
	assert.EqualValues(t, 20*1000, b.Wallet.Total())
	b.RequireCleanAudit()
}

func TestBacklogWaitsForAHoldToEndAndSurvivesAnEmptiedRedis(t *testing.T) {
	b := newBacklog(t, 2)
	require.NoError(t, b.Redis.FlushAll(t.Context()).Err())
	for _, held := range []bool{true, false} {
		_, err := walletcall.SetHold(t.Context(), b.DB, held, testbed.Author)
		require.NoError(t, err)
		assert.Equal(t, held, len(b.release()) == 0)
	}
}

func TestEveryWaitingTransferIsReachedPageByPage(t *testing.T) {
	b := newBacklog(t, 5)
	seen := map[ids.Transfer]int{}
	for last := (*cashier.Transfer)(nil); ; {
		page, err := b.Cashier.WaitingTransfers(t.Context(), last, 4)
		require.NoError(t, err)
		if len(page) == 0 {
			break
		}
		for _, transfer := range page {
			seen[transfer.ID]++
			require.Equal(t, 1, seen[transfer.ID])
		}
		last = &page[len(page)-1]
	}
	assert.Len(t, seen, 9+5)
}

func TestSweeperTakesMerchantsInTurn(t *testing.T) {
	b := newBacklog(t, 5)
	other := fixture.New(t, b.DB)
	theirs := other.Drain(other.Admit(other.Game(testbed.Blank), 1000).Close())
	testbed.Exec(t, b.DB, `UPDATE transfer SET next_try_at = NOW() - INTERVAL IF(id = ?, 1, 60) MINUTE WHERE kind = 'cashout'`, theirs.ID)
	overdue, err := b.Cashier.OverdueTransfers(t.Context(), 2)
	require.NoError(t, err)
	assert.ElementsMatch(t, []ids.Merchant{b.Merchant, other.Merchant}, []ids.Merchant{overdue[0].Merchant, overdue[1].Merchant})

	require.NoError(t, b.Redis.FlushAll(t.Context()).Err())
	first := b.Admit(b.game, 1000).Close()
	b.Admit(b.game, 1000).Close()
	last := other.Admit(b.game, 1000).Close()
	testbed.Exec(t, b.DB, `UPDATE session SET updated_at = NOW() - INTERVAL 1 MINUTE`)
	undrained, err := b.Cashier.OverdueCashouts(t.Context(), 2)
	require.NoError(t, err)
	assert.ElementsMatch(t, []cashier.SessionRef{first, last}, undrained)
}

func TestSweeperDropsOnlyAnUnsentDepositThatNobodyWaitsForAndNoneUnderAHold(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Blank)
	waiting, gone := f.Launch(game, 1000), f.Launch(game, 1000)
	sweep := func() {
		testbed.Exec(t, f.DB, `UPDATE transfer SET next_try_at = next_try_at - INTERVAL 1 MINUTE`)
		require.NoError(t, f.Cashier.DropAbandoned(t.Context(), 100))
	}
	deposit := waiting.Arrive()
	gone.Arrive()
	assert.Greater(t, testbed.Get[time.Time](t, f.DB, `SELECT wait_until FROM session WHERE uid = ?`, waiting.ID).Sub(deposit.CreatedAt),
		time.Minute+time.Second, "it outlasts the connect, until the next")
	stopWaiting(t, f, gone)
	sweep()
	assert.Equal(t, []string{"failed abandoned"}, gone.Sessions())
	assert.Equal(t, []string{"pending"}, waiting.Sessions())

	_, err := walletcall.SetHold(t.Context(), f.DB, true, testbed.Author)
	require.NoError(t, err)
	stopWaiting(t, f, waiting)
	sweep()
	deposit, err = f.Cashier.Reread(t.Context(), deposit)
	require.NoError(t, err)
	assert.Equal(t, cashier.TransferSent, deposit.Status, "the merchant may have heard of it after the backup")
	assert.Empty(t, f.Wallet.Calls())
	f.RequireCleanAudit()
}
