package cashier_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// deposited begins a test with a player who is in with 1000, and has since deposited 500 at the merchant.
func deposited(t *testing.T) (*fixture.Fixture, *fixture.Player) {
	t.Parallel()
	return depositedIn(t, testbed.SharedDB(t))
}

// depositedAlone is for what reaches every player of a database, such as the sweeper or a hold.
func depositedAlone(t *testing.T) (*fixture.Fixture, *fixture.Player) {
	t.Parallel()
	return depositedIn(t, testbed.DB(t))
}

func depositedIn(t *testing.T, database *db.DB) (*fixture.Fixture, *fixture.Player) {
	f := fixture.New(t, database)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	p.TopUp(500)
	return f, p
}

// unknownTopUp returns a top-up that the merchant has booked, and whose answer was lost.
func unknownTopUp(t *testing.T, f *fixture.Fixture, p *fixture.Player) cashier.Transfer {
	f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	topUp := f.Attempt(p.AskForTopUp())
	require.Equal(t, cashier.TransferSent, topUp.Status)
	f.Wallet.Fail(merchant.Debit, fixture.NoFault)
	return topUp
}

func ask(f *fixture.Fixture, p *fixture.Player, client ids.Client) (cashier.TopUpRef, error) {
	return f.Cashier.StartTopUp(context.Background(), p.ID, client, fixture.TransferStarter(func(context.Context, cashier.Transfer) error { return nil }))
}

func topUpsOf(t *testing.T, f *fixture.Fixture, p *fixture.Player) []string {
	return testbed.Column[string](t, f.DB, `SELECT CONCAT(status, ' ', amount) FROM transfer WHERE uid = ? AND top_up > 0 ORDER BY session_id, top_up`, p.ID)
}

func overdueCashouts(t *testing.T, f *fixture.Fixture) []cashier.SessionRef {
	testbed.Exec(t, f.DB, `UPDATE session SET updated_at = updated_at - INTERVAL 1 MINUTE`)
	sessions, err := f.Cashier.OverdueCashouts(t.Context(), 10)
	require.NoError(t, err)
	return sessions
}

func freezePlayer(t *testing.T, f *fixture.Fixture, p *fixture.Player) {
	_, err := f.Catalog.ChangeFreeze(t.Context(), testbed.Author, p.ID, func(freeze *catalog.Freeze) { freeze.ByStaff = true })
	require.NoError(t, err)
}

func TestTopUpComesInOnceInTheMiddleOfARoundAndIsInTheBooks(t *testing.T) {
	f, p := depositedAlone(t)
	step := p.Spin(100)
	topUp := p.AskForTopUp()
	testbed.Race(6, func(int) {
		_, err := f.Cashier.Attempt(t.Context(), topUp)
		assert.NoError(t, err)
	})
	assert.EqualValues(t, 1400, p.Balance())
	assert.EqualValues(t, 2500, p.Finish(step).Balance)
	assert.Zero(t, f.Attempt(p.AskForTopUp()).Amount, "one that finds nothing is done too")
	assert.Equal(t, []string{"done 500", "done 0"}, topUpsOf(t, f, p))
	assert.Equal(t, []string{"credited"}, p.Sessions())
	p.CashOut()
	assert.EqualValues(t, 2500, p.AtMerchant())

	feed, err := f.Follow().Transfers(t.Context(), f.Merchant, 0, 10)
	require.NoError(t, err)
	require.Len(t, feed.Items, 4)
	assert.Equal(t, []any{topUp.ID, cashier.Deposit, 1}, []any{feed.Items[1].ID, feed.Items[1].Kind, feed.Items[1].TopUp})
	statement, err := f.Follow().Statement(t.Context(), f.Merchant, "", feed.Items[0].CreatedAt.AddDate(0, 0, -1).Format(time.DateOnly),
		feed.Items[3].FinishedAt.Format(time.DateOnly), false)
	require.NoError(t, err)
	var in, booked money.Amount
	for _, day := range statement.Days {
		in, booked = in+day.In, booked+day.Booked.Deposits.Amount
	}
	assert.Equal(t, []money.Amount{1500, 1500}, []money.Amount{in, booked})
	f.RequireCleanAudit()
}

func TestRacedRequestsShareOneTopUp(t *testing.T) {
	f, p := deposited(t)
	testbed.Race(8, func(i int) {
		_, err := ask(f, p, []ids.Client{"", p.Client}[i%2])
		assert.NoError(t, err)
	})
	assert.Equal(t, []string{"new 0"}, topUpsOf(t, f, p))
}

func TestDepositMadeWhileADebitIsUnderWayGetsAnotherAfterIt(t *testing.T) {
	f, p := deposited(t)
	first := unknownTopUp(t, f, p)
	p.TopUp(70)
	_, err := ask(f, p, "")
	require.NoError(t, err)
	ref, err := ask(f, p, p.Client)
	require.NoError(t, err)
	assert.Equal(t, []string{"sent 0"}, topUpsOf(t, f, p), "the merchant never has two at once")

	first = f.Attempt(first)
	require.NotNil(t, first.Next)
	result, err := f.Cashier.AwaitTopUp(t.Context(), ref, 0)
	require.NoError(t, err)
	assert.Equal(t, cashier.TopUpResult{Status: cashier.TopUpPending, Amount: 500}, result)
	assert.Nil(t, f.Attempt(*first.Next).Next)
	result, err = f.Cashier.AwaitTopUp(t.Context(), ref, time.Minute)
	require.NoError(t, err)
	assert.Equal(t, cashier.TopUpResult{Status: cashier.TopUpDone, Amount: 570}, result)
	assert.EqualValues(t, 1570, p.Balance())
	f.RequireCleanAudit()
}

func TestDepositMadeWhileThePlayerComesInFollowsThemUnlessTheyAreKicked(t *testing.T) {
	f, in := deposited(t)
	for _, kicked := range []bool{false, true} {
		p := f.Launch(in.Game, 1000)
		f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
		deposit := f.Attempt(p.Arrive())
		p.TopUp(70)
		_, err := ask(f, p, "")
		require.NoError(t, err)
		if kicked {
			_, err = f.Cashier.Kick(t.Context(), testbed.Author, p.ID, f)
			require.NoError(t, err)
		}
		assert.Equal(t, kicked, f.Attempt(deposit).Next == nil)
	}
	f.RequireCleanAudit()
}

func TestFirstDepositThatIsMadeWhileAnEmptyAccountIsDebitedComesIn(t *testing.T) {
	f, in := deposited(t)
	p := f.Launch(in.Game, 0)
	f.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	deposit := f.Attempt(p.Arrive())
	f.Wallet.Fail(merchant.Debit, fixture.NoFault)
	p.TopUp(70)
	_, err := ask(f, p, "")
	require.NoError(t, err)
	next := f.Attempt(deposit).Next
	require.NotNil(t, next)
	f.Attempt(*next)
	assert.EqualValues(t, 70, p.Balance())
	f.RequireCleanAudit()
}

func TestCashOutWaitsForATopUpWhoseOutcomeIsUnknown(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*fixture.Fixture, *fixture.Player) (bool, error){
		"left": func(f *fixture.Fixture, p *fixture.Player) (bool, error) {
			return f.Cashier.Leave(context.Background(), p.ID, p.Client, f)
		},
		"kicked": func(f *fixture.Fixture, p *fixture.Player) (bool, error) {
			return f.Cashier.Kick(context.Background(), testbed.Author, p.ID, f)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f, p := depositedAlone(t)
			topUp := unknownTopUp(t, f, p)
			_, err := ask(f, p, "")
			require.NoError(t, err)
			ended, err := end(f, p)
			require.NoError(t, err)
			require.True(t, ended)
			assert.Nil(t, f.Drain(p.Session()))
			assert.Empty(t, overdueCashouts(t, f), "there is nothing to start again yet")
			status, err := f.Cashier.Status(t.Context())
			require.NoError(t, err)
			assert.Zero(t, status.LongestMissingSeconds, "it is the merchant that is slow, and not the workers")
			testbed.Exec(t, f.DB, `UPDATE transfer SET next_try_at = NOW(6) + INTERVAL 1 HOUR WHERE id = ?`, topUp.ID)
			assert.Equal(t, topUp.ID, p.Arrive().ID, "a player who comes back hurries what keeps them out")
			f.RequireCleanAudit()

			assert.Nil(t, f.Attempt(topUp).Next, "nothing more is taken for a player who has gone")
			require.Equal(t, []cashier.SessionRef{p.Session()}, overdueCashouts(t, f))
			f.Attempt(*f.Drain(p.Session()))
			assert.EqualValues(t, 1500, p.AtMerchant())
			assert.Equal(t, []string{"cashed_out " + name}, p.Sessions())
			f.RequireCleanAudit()
		})
	}
}

func TestTopUpRacingWithACashOutLosesNothing(t *testing.T) {
	f, first := deposited(t)
	for range 10 {
		p := f.Admit(first.Game, 1000)
		p.TopUp(500)
		topUp := p.AskForTopUp()
		var racing sync.WaitGroup
		racing.Go(func() {
			_, err := f.Cashier.Attempt(t.Context(), topUp)
			assert.NoError(t, err)
		})
		_, err := f.Cashier.Leave(t.Context(), p.ID, p.Client, f)
		require.NoError(t, err)
		f.Drain(p.Session())
		racing.Wait()
		f.Attempt(*f.Drain(p.Session()))
		assert.EqualValues(t, 1500, p.AtMerchant())
	}
	f.RequireCleanAudit()
}

func TestTopUpThatWasNeverSentIsDroppedForAPlayerWhoCannotPlay(t *testing.T) {
	f, leaving := deposited(t)
	closed, frozen := f.Admit(leaving.Game, 1000), f.Admit(leaving.Game, 1000)
	made := f.Wallet.Calls()

	leaving.AskForTopUp()
	assert.EqualValues(t, 1000, f.Drain(leaving.Close()).Amount, "the cash-out does not wait")
	late := closed.AskForTopUp()
	closed.Close()
	assert.Equal(t, "not sent: the player had left", f.Attempt(late).LastError)
	barred := frozen.AskForTopUp()
	freezePlayer(t, f, frozen)
	assert.Equal(t, "not sent: the player was frozen", f.Attempt(barred).LastError)

	for _, p := range []*fixture.Player{leaving, closed, frozen} {
		assert.Equal(t, []string{"failed 0"}, topUpsOf(t, f, p))
	}
	assert.Equal(t, made, f.Wallet.Calls())
	f.RequireCleanAudit()
}

func TestTopUpThatWasSentLandsAfterAFreezeAndOnAnotherDevice(t *testing.T) {
	f, p := deposited(t)
	topUp := unknownTopUp(t, f, p)
	phone := *p
	require.Equal(t, cashier.Admitted, phone.Connect())
	_, err := ask(f, p, p.Client)
	require.ErrorIs(t, err, cashier.ErrNotPlaying)
	freezePlayer(t, f, p)
	_, err = ask(f, p, "")
	require.ErrorIs(t, err, cashier.ErrFrozen)

	f.Attempt(topUp)
	assert.EqualValues(t, 1500, p.Balance())
	phone.CashOut()
	assert.EqualValues(t, 1500, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestPlayerWhoIsNotInGetsNoTopUp(t *testing.T) {
	f, p := deposited(t)
	cashout := f.Drain(p.Close())
	_, err := ask(f, p, "")
	require.ErrorIs(t, err, cashier.ErrNotPlaying)
	f.Attempt(*cashout)
	_, err = ask(f, p, "")
	require.ErrorIs(t, err, cashier.ErrNotPlaying)
	assert.Empty(t, topUpsOf(t, f, p))
}

func TestRejectedTopUpLeavesThePlayerPlaying(t *testing.T) {
	f, p := deposited(t)
	f.Wallet.Fail(merchant.Debit, fixture.Reject)
	topUp := p.AskForTopUp()
	ref, err := ask(f, p, p.Client)
	require.NoError(t, err)
	f.Attempt(topUp)
	result, err := f.Cashier.AwaitTopUp(t.Context(), ref, time.Minute)
	require.NoError(t, err)
	assert.Equal(t, cashier.TopUpResult{Status: cashier.TopUpFailed}, result)
	p.Spin(100)
	f.Wallet.Fail(merchant.Debit, fixture.NoFault)
	assert.EqualValues(t, 500, f.Attempt(p.AskForTopUp()).Amount)
	f.RequireCleanAudit()
}

func TestPageCannotUseUpTheMerchantsTopUps(t *testing.T) {
	f, p := deposited(t)
	// Dated ahead, they stay within the minute however slow the machine is.
	redate := func(minutes int) {
		testbed.Exec(t, f.DB, `UPDATE transfer SET created_at = NOW(6) + INTERVAL ? MINUTE WHERE uid = ?`, minutes, p.ID)
	}
	refused := func(client ids.Client) refusal.Kind {
		_, err := ask(f, p, client)
		r, ok := errors.AsType[refusal.Error](err)
		require.True(t, ok, "got %v", err)
		return r.Kind
	}
	for n := range cashier.TopUpsPerMinute {
		if redate(60); n >= cashier.PageTopUpsPerMinute {
			assert.Equal(t, refusal.TooMany, refused(p.Client))
		}
		f.Attempt(p.AskForTopUp())
	}
	assert.Equal(t, refusal.TooMany, refused(""))
	redate(-1)
	_, err := ask(f, p, p.Client)
	require.NoError(t, err)
	assert.Len(t, topUpsOf(t, f, p), cashier.TopUpsPerMinute+1)
}

func TestSweeperSendsATopUpWhoseWorkflowWasLost(t *testing.T) {
	f, p := depositedAlone(t)
	topUp := p.AskForTopUp()
	stopWaiting(t, f, p)
	testbed.Exec(t, f.DB, `UPDATE transfer SET next_try_at = NOW(6) - INTERVAL 1 MINUTE WHERE id = ?`, topUp.ID)
	require.NoError(t, f.Cashier.DropAbandoned(t.Context(), 10))
	overdue, err := f.Cashier.OverdueTransfers(t.Context(), 10)
	require.NoError(t, err)
	require.Len(t, overdue, 1)
	assert.EqualValues(t, 500, f.Attempt(overdue[0]).Amount)
}

func TestTopUpAfterARestoreFindsTheMoneyThatWasTaken(t *testing.T) {
	f, p := depositedAlone(t)
	lost := unknownTopUp(t, f, p)
	testbed.Exec(t, f.DB, `DELETE FROM transfer WHERE top_up > 0; UPDATE session SET top_ups = 0, topping_up = FALSE`)
	p.Game = f.Game(testbed.Blank)
	require.Equal(t, cashier.Admitted, p.Connect())

	again := f.Attempt(p.AskForTopUp())
	assert.Equal(t, []any{lost.ID, lost.Game}, []any{again.ID, again.Game})
	assert.EqualValues(t, 1500, p.Balance())
	f.RequireCleanAudit()
}

func TestHoldStartsNoTopUpAndDropsNone(t *testing.T) {
	f, p := depositedAlone(t)
	topUp := p.AskForTopUp()
	hold := func(held bool) {
		_, err := walletcall.SetHold(t.Context(), f.DB, held, testbed.Author)
		require.NoError(t, err)
	}
	hold(true)
	made := f.Wallet.Calls()
	_, err := ask(f, p, "")
	require.ErrorIs(t, err, walletcall.ErrHeld)
	assert.Nil(t, f.Drain(p.Close()), "the merchant may have heard of it after the backup")
	assert.Equal(t, cashier.TransferSent, f.Attempt(topUp).Status)
	assert.Equal(t, made, f.Wallet.Calls())

	hold(false)
	f.Attempt(topUp)
	assert.EqualValues(t, 1500, f.Drain(p.Session()).Amount)
	f.RequireCleanAudit()
}

func TestOperatorsSeeAndResolveAStuckTopUp(t *testing.T) {
	f, p := depositedAlone(t)
	topUp := unknownTopUp(t, f, p)
	stuck, err := f.Cashier.StuckTransfers(t.Context())
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(stuck, func(s cashier.Transfer) bool { return s.ID == topUp.ID && s.TopUp == 1 }))

	receipt, err := f.Cashier.Resolve(t.Context(), cashier.Order{Transfer: topUp, JSON: `{"by": "ann", "reason": "they say so", "outcome": "done", "amount": 500}`})
	require.NoError(t, err)
	require.False(t, receipt.Refused(), receipt.Note)
	assert.EqualValues(t, 1500, p.Balance())

	request, err := f.Office().Resolve(t.Context(), auditlog.Author{By: "ann", Reason: "they say so"}, "key",
		office.Resolution{Transfer: unknownTopUp(t, f, p).ID, Booking: cashier.Booking{Outcome: merchant.Rejected}})
	require.NoError(t, err)
	assert.Equal(t, office.Waiting, request.Status, "it may be of any size, so it needs a second person")
	f.RequireCleanAudit()
}

func TestTopUpThatDoesNotFitInTheWalletIsPaidOnceThereIsRoom(t *testing.T) {
	f, p := depositedAlone(t)
	p.TopUp(money.Max - 1000)
	assert.Equal(t, cashier.TransferDone, f.Attempt(p.AskForTopUp()).Status)
	_, err := f.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 1000, p.Balance())
	f.RequireCleanAudit()

	p.CashOut()
	paying, err := f.Cashier.PayWaiting(t.Context())
	require.NoError(t, err)
	require.Len(t, paying, 1)
	f.Attempt(*f.Drain(paying[0]))
	assert.Equal(t, money.Max+500, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestOnlyAPlayerWhoCanTopUpComesInWithNothing(t *testing.T) {
	f, other := open(t)
	p := f.Launch(other.Game, 0)
	require.Equal(t, cashier.NoBalance, p.Connect())
	p.HasCashier = true
	require.Equal(t, cashier.Admitted, p.Connect())
	p.TopUp(500)
	f.Attempt(p.AskForTopUp())
	assert.EqualValues(t, 400, p.Spin(100).Balance)
}
