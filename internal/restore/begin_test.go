package restore_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/lease"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestEachMerchantIsHeldUntilItsOwnBooksAreAdoptedAndShutUntilItConfirms(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	slow := &platform{fixture.New(t, f.DB), t, f.saga, f.blank}
	p, held, away := f.Admit(f.saga, 1000), slow.Admit(f.saga, 1000), slow.Launch(f.saga, 0)
	f.crash(f.BackUp())
	slow.give(away)
	_, err := p.Send(protocol.Spin{ReqID: "a", Bet: 100})
	require.Error(t, err, "a connection from before the crash played on")

	status, err := f.Restorer().Status(t.Context())
	require.NoError(t, err)
	require.Len(t, status.Waiting, 2)
	assert.WithinRange(t, status.Waiting[0].ExportFrom, status.Waiting[0].BackupAt.Add(-2*time.Hour-time.Minute), status.Waiting[0].BackupAt.Add(-time.Hour))
	_, err = f.Restorer().ConfirmExclusions(t.Context(), testbed.Author, f.Merchant, status.ID)
	require.ErrorContains(t, err, "must be applied first")

	f.apply(f.Export())
	testbed.Exec(t, f.DB, `UPDATE session SET updated_at = updated_at - INTERVAL 1 MINUTE`)
	overdue, err := f.Cashier.OverdueCashouts(t.Context(), 10)
	require.NoError(t, err)
	assert.Equal(t, []cashier.SessionRef{p.Session()}, overdue)
	f.work()
	assert.Equal(t, []money.Amount{1000, 0, 0, 0}, []money.Amount{p.AtMerchant(), held.AtMerchant(), away.AtMerchant(), away.Balance()})

	oldToken := *p
	p.Relaunch()
	assert.Equal(t, cashier.Retry, p.Connect())
	_, err = f.Restorer().ConfirmExclusions(t.Context(), testbed.Author, f.Merchant, status.ID-1)
	require.ErrorContains(t, err, "the latest restore is")
	f.letIn()
	f.letIn()
	assert.Equal(t, cashier.Retry, oldToken.Connect())
	assert.Equal(t, cashier.Admitted, p.Connect())
	gauges, err := f.Cashier.Status(t.Context())
	require.NoError(t, err)
	assert.True(t, gauges.Restoring)

	slow.apply(slow.Export())
	slow.requireEqualBooks()
	assert.Equal(t, []money.Amount{1000, 70}, []money.Amount{held.AtMerchant(), away.AtMerchant()})
}

func TestEveryIdMovesPastAllThatADatabaseOfItsAgeCanHaveIssued(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	testbed.Exec(t, f.DB, `UPDATE goose_db_version SET tstamp = NOW() - INTERVAL 1 HOUR`)
	require.NoError(t, f.Redis.Set(t.Context(), "ranking", 1, 0).Err())
	f.crash(f.BackUp())
	f.crash(func() {}) // It adds nothing to the first, or a later recovery would fall short of it.

	const gap = 3600 * 100_000
	var counters []int64
	for _, table := range testbed.Column[string](t, f.DB, `
		SELECT table_name FROM information_schema.columns WHERE table_schema = DATABASE() AND extra = 'auto_increment' AND table_name <> 'goose_db_version'`) {
		testbed.Exec(t, f.DB, `ANALYZE TABLE `+table)
		counters = append(counters, testbed.Get[int64](t, f.DB, `SELECT auto_increment FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?`, table))
	}
	require.Greater(t, len(counters), 20)
	for _, next := range append(counters, testbed.Get[int64](t, f.DB, `SELECT next_round_id FROM deployment`), testbed.Get[int64](t, f.DB, `SELECT MAX(feed_floor) FROM restore`)) {
		assert.InDelta(t, 1.05*gap, next, 0.05*gap)
	}
	assert.Greater(t, f.Launch(f.saga, 0).ID, ids.Player(gap))
	assert.Zero(t, f.Redis.Exists(t.Context(), "ranking").Val())
}

func TestBeginIsRefusedWhileAWorkerRunsAndOtherwiseMayBeRepeated(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Admit(f.saga, 1000)
	backup := f.BackUp()
	then(win, leave)(p)
	backup()
	worker := lease.New(f.Redis, "sweeper", time.Hour)
	_, err := worker.Hold(t.Context())
	require.NoError(t, err)
	require.ErrorContains(t, f.Restorer().Begin(t.Context(), testbed.Author, f.Redis), "stop every process first")
	_, err = f.Restorer().Plan(t.Context(), f.Export())
	require.ErrorContains(t, err, "no restore has begun")

	require.NoError(t, worker.Release(t.Context()))
	var begun []restore.Restore
	for range 2 {
		f.crash(func() {})
		latest, err := f.Restorer().Latest(t.Context(), f.Merchant)
		require.NoError(t, err)
		begun = append(begun, latest)
	}
	assert.Equal(t, begun[0].BackupAt, begun[1].BackupAt)
	addedAgain := fixture.New(t, f.DB)
	f.crash(func() {})
	its, err := f.Restorer().Latest(t.Context(), addedAgain.Merchant)
	require.NoError(t, err)
	assert.Equal(t, begun[0].BackupAt, its.BackupAt)
	assert.Equal(t, []string{"ended 1000"}, of(f.apply(f.Export()), p))
	f.requireEqualBooks()
}

func TestACursorOfTheLostTimeIsRefusedForEverAndAnEarlierOneMissesNothing(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Admit(f.saga, 1000)
	win(p)
	win(p)
	f.Follow()
	win(p) // This one waits in the outbox.
	backup := f.BackUp()
	for range 4 {
		win(p)
	}
	leave(p)
	read := func(cursor int64, limit int) (report.Feed[report.Round], error) {
		return f.Follow().Rounds(t.Context(), f.Merchant, cursor, limit)
	}
	before, err := read(0, 100)
	require.NoError(t, err)
	require.Equal(t, int64(7), before.Cursor)

	f.crash(backup)
	f.apply(f.Export())
	f.letIn()
	p.Relaunch()
	enter(p)
	for range 9 {
		win(p)
	}
	for _, cursor := range []int64{3, 7} {
		_, err = read(cursor, 100)
		assert.Equal(t, report.LostCursor{ResumeAt: 2}, err)
	}
	var rounds []ids.Round
	page := report.Feed[report.Round]{Cursor: 1, More: true}
	for page.More {
		page, err = read(page.Cursor, 4)
		require.NoError(t, err)
		for _, r := range page.Items {
			rounds = append(rounds, r.ID)
		}
	}
	assert.Equal(t, testbed.Column[ids.Round](t, f.DB, `SELECT id FROM round ORDER BY created_at`)[1:], rounds)
	_, err = read(page.Cursor+1, 100)
	require.ErrorContains(t, err, "cursor must be")
	f.requireEqualBooks()
}

func TestAMerchantThatBookedNothingNeedsOnlyItsWord(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Admit(f.saga, 1000)
	f.crash(f.BackUp())
	result := f.apply(restore.Request{Merchant: catalog.Merchant{ID: f.Merchant}, Whole: true})
	assert.Equal(t, []string{"still_open 1000"}, of(result, p))
	f.requireEqualBooks()
}

func TestAMerchantThatIsStillHeldKeepsItsTimesInALaterRestoreAndOthersGetNewOnes(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	slow := fixture.New(t, f.DB)
	f.crash(f.BackUp())
	f.apply(restore.Request{Merchant: catalog.Merchant{ID: f.Merchant}, Whole: true})
	f.crash(f.BackUp())
	status, err := f.Restorer().Status(t.Context())
	require.NoError(t, err)
	require.Equal(t, slow.Merchant, status.Waiting[1].Merchant)
	assert.True(t, status.Waiting[1].BackupAt.Before(status.Waiting[0].BackupAt))
}

func TestWhatAnUnfinishedApplyDidIsStillListedAfterAnotherBegin(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	backup := f.BackUp()
	p := f.Admit(f.saga, 1000)
	f.crash(backup)
	f.apply(f.Export())
	f.undoRelease()
	f.crash(func() {})
	assert.Equal(t, []string{"stranded 1000"}, of(f.apply(f.Export()), p))
	f.requireEqualBooks()
}

func TestNoTransferIsResolvedByHandBeforeItsMerchantsBooksAreAdopted(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	deposit := f.Launch(f.saga, 1000).Arrive()
	f.crash(f.BackUp())
	f.work()
	receipt, err := f.Cashier.Resolve(t.Context(), cashier.Order{Transfer: deposit, JSON: `{"by": "olga", "reason": "they said so", "outcome": "done", "amount": 1000}`})
	require.NoError(t, err)
	assert.Contains(t, receipt.Note, "refused: a restore is waiting")
}
