package restore_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// platform has a database of its own, and two games: saga pays 11 bets in seven steps, and blank nothing.
type platform struct {
	*fixture.Fixture
	t           *testing.T
	saga, blank ids.Game
}

func newPlatform(t *testing.T, kind merchant.Kind) *platform {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.SetWalletKind(kind)
	return &platform{f, t, f.Game(testbed.Saga), f.Game(testbed.Blank)}
}

// crash recovers a backup, and begins the restore.
func (f *platform) crash(recoverTo func()) {
	f.t.Helper()
	recoverTo()
	f.mendWallet()
	require.NoError(f.t, f.Restorer().Begin(f.t.Context(), testbed.Author, f.Redis))
}

func (f *platform) mendWallet() {
	for _, action := range []merchant.Action{merchant.Debit, merchant.Credit, merchant.Query, merchant.Bet, merchant.Win, merchant.Rollback} {
		f.Wallet.Fail(action, fixture.NoFault)
	}
}

func (f *platform) plan(req restore.Request) restore.Result {
	f.t.Helper()
	result, err := f.Restorer().Plan(f.t.Context(), req)
	require.NoError(f.t, err)
	return result
}

// apply holds the plan to changing nothing and to being what is then done, and a second apply to doing nothing more.
func (f *platform) apply(req restore.Request) restore.Result {
	f.t.Helper()
	before := f.checksum()
	planned := f.plan(req)
	require.Equal(f.t, before, f.checksum(), "the plan changed something")
	applied, err := f.Restorer().Apply(f.t.Context(), testbed.Author, req)
	require.NoError(f.t, err)
	require.Equal(f.t, planned.Findings, applied.Findings)

	before = f.checksum()
	again, err := f.Restorer().Apply(f.t.Context(), testbed.Author, req)
	require.NoError(f.t, err)
	require.Equal(f.t, before, f.checksum(), "the second apply changed something")
	require.Zero(f.t, again.New)
	require.Subset(f.t, again.Findings, applied.Findings)
	return applied
}

// nextSecond parts what comes before it from what comes after in an export, whose times are whole seconds.
func (f *platform) nextSecond() {
	testbed.Exec(f.t, f.DB, `DO SLEEP(1.001 - MICROSECOND(NOW(6)) / 1e6)`)
}

// undoRelease leaves the last apply as if it had been cut short before its last commit.
func (f *platform) undoRelease() {
	testbed.Exec(f.t, f.DB, `UPDATE merchant SET restore_awaits = 'books'`)
}

func (f *platform) checksum() []string {
	sums, err := db.All(f.t.Context(), f.DB, func(sum *string) []any { return []any{new(string), sum} },
		`CHECKSUM TABLE player, wallet, wallet_log, session, transfer, payment, round, correction, prepayment, restore_finding, merchant, audit_log, outbox`)
	require.NoError(f.t, err)
	return sums
}

// letIn confirms the merchant's exclusions.
func (f *platform) letIn() {
	f.t.Helper()
	latest, err := f.Restorer().Latest(f.t.Context(), f.Merchant)
	require.NoError(f.t, err)
	_, err = f.Restorer().ConfirmExclusions(f.t.Context(), testbed.Author, f.Merchant, latest.ID)
	require.NoError(f.t, err)
}

// work does once what the loops and workflows would, if everybody left and every round timed out. It reports whether any was left.
func (f *platform) work() (found bool) {
	f.t.Helper()
	ctx := f.t.Context()
	testbed.Exec(f.t, f.DB, `UPDATE session SET status = 'cashing_out', reason = 'left' WHERE status = 'credited'`)
	sessions, err := db.All(ctx, f.DB, func(s *cashier.SessionRef) []any { return []any{&s.ID, &s.UUID, &s.Player} },
		`SELECT id, uuid, uid FROM session WHERE status = 'cashing_out'`)
	require.NoError(f.t, err)
	for _, s := range sessions {
		f.Drain(s)
	}
	for _, id := range testbed.Column[ids.Transfer](f.t, f.DB, `SELECT id FROM transfer WHERE next_try_at IS NOT NULL ORDER BY created_at`) {
		t, err := f.Cashier.Transfer(ctx, id)
		require.NoError(f.t, err)
		f.Attempt(t)
	}
	_, err = f.Cashier.PayWaiting(ctx)
	require.NoError(f.t, err)
	require.NoError(f.t, f.Bets().PayWaiting(ctx))
	testbed.Exec(f.t, f.DB, `UPDATE round SET updated_at = updated_at - INTERVAL 61 MINUTE WHERE status = 'open'`)
	rounds, err := db.All(ctx, f.DB, func(r *play.RoundRef) []any { return []any{&r.ID, &r.Player} }, `SELECT round_id, uid FROM open_round`)
	require.NoError(f.t, err)
	for _, r := range rounds {
		_, err := f.Dealer.SettleRound(ctx, r)
		require.NoError(f.t, err)
	}
	return testbed.Get[bool](f.t, f.DB, `SELECT EXISTS(SELECT 1 FROM session WHERE open_uid IS NOT NULL) OR EXISTS(SELECT 1 FROM open_round)
		OR EXISTS(SELECT 1 FROM transfer WHERE next_try_at IS NOT NULL) OR EXISTS(SELECT 1 FROM payment WHERE paid_at IS NULL)
		OR EXISTS(SELECT 1 FROM bet WHERE owed_since IS NOT NULL)`)
}

// settle sends all money back to the merchant.
func (f *platform) settle() {
	f.t.Helper()
	f.mendWallet()
	for turn := 0; f.work(); turn++ {
		require.Less(f.t, turn, 30, "some money never settles")
	}
}

// requireEqualBooks settles, and holds our transfers and our statement against the merchant's books.
func (f *platform) requireEqualBooks() {
	f.t.Helper()
	f.settle()
	f.RequireCleanAudit()
	compared, err := reconcile.Run(f.t.Context(), f.DB, f.Export().Files[0].Sheet, reconcile.Options{Merchant: f.Merchant, Currencies: []string{testbed.Currency}})
	require.NoError(f.t, err)
	require.Zero(f.t, compared.Discrepancies(), compared.Text())

	var theirs money.Amount
	for _, b := range f.Wallet.Journal() {
		if b.Status == merchant.Done && (b.Action == merchant.Debit || b.Action == merchant.Bet) {
			theirs -= b.Amount
		} else if b.Status == merchant.Done {
			theirs += b.Amount
		}
	}
	totals := f.statement()
	b := totals.Booked
	assert.Equal(f.t, theirs, b.Cashouts.Amount+b.Rebates.Amount+b.Wins.Amount+b.Refunds.Amount-b.Deposits.Amount-b.Bets.Amount, "booked")
	assert.Equal(f.t, theirs, totals.Out-totals.In+b.Rebates.Amount, "in and out")
	assert.Zero(f.t, totals.Closing)
}

func (f *platform) statement() *report.Day {
	f.t.Helper()
	from, to := f.days()
	statement, err := f.Follow().Statement(f.t.Context(), f.Merchant, "", from, to, report.ForMerchant)
	require.NoError(f.t, err)
	return statement.Totals
}

func (f *platform) days() (yesterday, today string) {
	return testbed.Get[string](f.t, f.DB, `SELECT CONCAT(CURDATE() - INTERVAL 1 DAY)`), testbed.Get[string](f.t, f.DB, `SELECT CONCAT(CURDATE())`)
}

// give makes a gift of 70.
func (f *platform) give(p *fixture.Player) {
	f.t.Helper()
	_, err := f.Office().Adjust(f.t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: p.ID, Subject: "gift", Amount: 70})
	require.NoError(f.t, err)
}

// copyFeeds returns what a merchant has that has followed the feeds of rounds and of bets up to now.
func (f *platform) copyFeeds() (copied restore.FeedCopy) {
	f.t.Helper()
	rounds, err := f.Follow().Rounds(f.t.Context(), f.Merchant, 0, report.MaxFeedItems)
	require.NoError(f.t, err)
	bets, err := f.Bets().Feed(f.t.Context(), f.Merchant, 0, report.MaxFeedItems)
	require.NoError(f.t, err)
	var text strings.Builder
	require.NoError(f.t, json.MarshalWrite(&text, rounds))
	require.NoError(f.t, json.MarshalWrite(&text, bets.Items))
	require.NoError(f.t, copied.Read(strings.NewReader(text.String())))
	return copied
}

// copyTransfers adds the feed of transfers to a copy.
func (f *platform) copyTransfers(to *restore.FeedCopy) {
	f.t.Helper()
	transfers, err := f.Follow().Transfers(f.t.Context(), f.Merchant, 0, report.MaxFeedItems)
	require.NoError(f.t, err)
	page, err := json.Marshal(transfers)
	require.NoError(f.t, err)
	require.NoError(f.t, to.Read(bytes.NewReader(page)))
}

// of returns a player's findings, each as "class amount".
func of(result restore.Result, p *fixture.Player) (found []string) {
	for _, f := range result.Findings {
		if f.Player == p.Name() {
			found = append(found, fmt.Sprint(f.Class, " ", f.Amount))
		}
	}
	return found
}

// lose plays a round of blank, and comes back to the player's own game.
func (f *platform) lose(p *fixture.Player, bet money.Amount) {
	f.t.Helper()
	game := p.Game
	p.Game = f.blank
	p.Connect()
	p.Finish(p.Spin(bet))
	p.Game = game
	p.Connect()
}
