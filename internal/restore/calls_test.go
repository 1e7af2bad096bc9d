package restore_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestEverySeamlessBetEndsAsItsMerchantBookedItOrIsRefunded(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	steps := map[*fixture.Player]protocol.Step{}
	begins := func(p *fixture.Player) { steps[p] = p.Spin(100) }
	finishes := func(p *fixture.Player) { p.Finish(steps[p]) }
	refused := func(p *fixture.Player) {
		fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: testbed.Name(), Bet: 100})
	}
	wins := then(win, attempts)
	f.tell([]story{
		{"played before", then(enter, wins), wait, nil, 2000},
		{"played on", enter, then(wins, wins, f.loses(200), attempts), []string{"lost_rounds 1800"}, 2800},
		{"new", nil, then(enter, wins), []string{"lost_rounds 1000"}, 2000},
		{"in a lost round", enter, then(wins, begins), []string{"lost_rounds 1000", "stranded 100"}, 2000},
		{"finished a round", then(enter, begins), then(finishes, attempts), []string{"already_paid 1100"}, 2000},
		{"still in a round", then(enter, begins), wait, nil, 2000},
		{"win unanswered", then(enter, f.fails(merchant.Win, fixture.LoseReply), win), wait, []string{"in_flight 1100"}, 2000},
		{"win never came", then(enter, begins), then(f.fails(merchant.Win, fixture.LoseRequest), finishes), nil, 2000},
		{"bet rolled back", enter, then(f.fails(merchant.Bet, fixture.LoseReply), refused, attempts), []string{"lost_rounds 0"}, 1000},
		{"bet never came", enter, then(f.fails(merchant.Bet, fixture.LoseRequest), refused, attempts), []string{"lost_rounds 0"}, 1000},
		{"rollback never came", enter, then(f.fails(merchant.Bet, fixture.LoseReply), refused), []string{"stranded 100"}, 1000},
		{"gift not forwarded yet", then(enter, f.give), leave, nil, 1070},
	}, nil)
}

func TestABetThatTheBackupHasUndecidedIsNotRolledBackIfItBecameARound(t *testing.T) {
	for _, c := range []struct {
		name    string
		after   func(*platform, *fixture.Player)
		finding []string
		balance money.Amount
	}{
		{"won", func(_ *platform, p *fixture.Player) { win(p) }, []string{"lost_rounds 1000"}, 2000},
		{"still open", func(_ *platform, p *fixture.Player) { p.Spin(100) }, nil, 1000},
		{"rolled back", func(f *platform, p *fixture.Player) {
			f.Wallet.Fail(merchant.Bet, fixture.LoseReply)
			fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "a", Bet: 100})
		}, []string{"in_flight 100"}, 1000},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newPlatform(t, merchant.SeamlessWallet)
			p := f.Admit(f.saga, 1000)
			var backup func()
			f.Wallet.OnCall(sync.OnceFunc(func() { backup = f.BackUp() }))
			c.after(f, p)
			p.AttemptAll()
			f.crash(backup)
			require.Equal(t, []string{"bet sent 100"}, p.Transfers())
			f.work()
			assert.Equal(t, c.finding, of(f.apply(f.Export()), p))
			f.requireEqualBooks()
			assert.Equal(t, c.balance, p.AtMerchant())
		})
	}
}

func TestAPlayerWithVeryManyLostRoundsIsPutRightInSeveralTransactions(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	p := f.Launch(f.saga, 0)
	f.crash(f.BackUp())
	var books []fixture.Booking
	at, err := f.Restorer().Latest(t.Context(), f.Merchant)
	require.NoError(t, err)
	for i := range 1201 {
		bet := fixture.Booking{ID: ids.Transfer(uuid.Must(uuid.NewV7()).String()), Player: p.Name(), Action: merchant.Bet, Status: merchant.Done, Amount: 10, Currency: testbed.Currency, At: at.BeganAt}
		won := bet
		won.ID, won.Action, won.Amount = cashier.EndingID(bet.ID, cashier.Win), merchant.Win, money.Amount(i%2*15)
		books = append(books, bet, won)
	}
	assert.ElementsMatch(t, []string{"lost_rounds -1250", "lost_rounds -1250", "lost_rounds -510"}, of(f.apply(f.Export(fixture.CSV(books))), p))
	f.RequireCleanAudit()
	assert.Equal(t, money.Amount(-3010), f.statement().LostPlay)
}

func TestAChangeOfWalletKindInTheLostTimeEndsTheStayBeforeIt(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	seamless := func(*fixture.Player) { f.SetWalletKind(merchant.SeamlessWallet) }
	f.tell([]story{
		{"lost a lost stay", nil, then(enter, f.loses(1000), leave, deposits(100), seamless, enter, win, attempts), []string{"lost_stay -1000", "lost_rounds 1000"}, 1100},
		{"lost the backup's stay", enter, then(f.loses(1000), leave, deposits(100), enter, win, attempts), []string{"ended -1000", "lost_rounds 1000"}, 1100},
	}, nil)
}

func TestACreditThatWasBookedWithAnotherAmountIsListedAndDisputed(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Admit(f.saga, 1000)
	then(f.fails(merchant.Credit, fixture.LoseReply), f.triesToLeave)(p)
	f.crash(f.BackUp())
	books := f.Wallet.Journal()
	books[1].Amount = 999
	result := f.apply(f.Export(fixture.CSV(books)))
	assert.Equal(t, []restore.Finding{{Class: restore.Disputed, Player: p.Name(), Currency: testbed.Currency, Item: fmt.Sprint(books[1].ID), Amount: 999}}, result.Findings)
	disputes, err := f.Cashier.OpenDisputes(t.Context())
	require.NoError(t, err)
	assert.Len(t, disputes, 1)
	assert.Empty(t, p.Unfinished())
	f.RequireCleanAudit()
}
