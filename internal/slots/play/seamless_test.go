package play_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

func openSeamless(t *testing.T) *fixture.Fixture {
	t.Parallel()
	return fixture.NewSeamless(t, testbed.SharedDB(t))
}

func refusalOf(p *fixture.Player, bet money.Amount) protocol.Refusal {
	return fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: testbed.Name(), Bet: bet})
}

func roundsOf(t *testing.T, f *fixture.Fixture, p *fixture.Player) int {
	return testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM round WHERE uid = ?`, p.ID)
}

// hangUpDuringBet leaves a bet that the merchant has booked undecided, as a crash would.
// It moves the deadline as a takeover does, or the spin would end its own bet.
func hangUpDuringBet(t *testing.T, f *fixture.Fixture, p *fixture.Player, spin protocol.Spin) {
	ctx, hangUp := context.WithCancel(t.Context())
	f.Wallet.OnCall(func() {
		testbed.Exec(t, f.DB, `UPDATE session s JOIN transfer t ON t.id = s.last_bet SET next_try_at = next_try_at + INTERVAL 1 SECOND WHERE s.open_uid = ?`, p.ID)
		hangUp()
	})
	_, err := f.Dealer.Serve(ctx, p.Request(spin))
	f.Wallet.OnCall(nil)
	require.ErrorIs(t, err, protocol.ErrBusy)
}

func TestSeamlessRoundIsOneBetAndOneWholeWin(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	step := p.Next(p.Next(p.Spin(100)))
	assert.Equal(t, []money.Amount{1600, 900, 0}, []money.Amount{step.Balance, p.AtMerchant(), p.Balance()})

	p.TopUp(5)
	assert.EqualValues(t, 1605, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Balance, "the merchant's, and the wins so far")
	p.TopUp(5)
	assert.Equal(t, protocol.Settled{Round: step.Round, Balance: 2010, Settled: true}, p.Finish(step))
	assert.EqualValues(t, 2010, refusalOf(p, 101).Balance, "no reply goes back to an older answer")
	p.AwaitTransfers("bet done 100", "win done 1100")

	assert.Equal(t, []merchant.Action{merchant.Balance, merchant.Bet, merchant.Balance, merchant.Win}, f.Wallet.Calls())
	calls := f.Wallet.Requests()
	assert.Equal(t, merchant.RoundPart{Round: step.Round}, calls[1].RoundPart)
	assert.Equal(t, merchant.RoundPart{Round: step.Round, Bet: calls[1].ReqID}, calls[3].RoundPart)
	p.CashOut()
	assert.Equal(t, []string{"cashed_out left"}, p.Sessions())
	f.RequireCleanAudit()
}

func TestLosingRoundEndsWithoutWaitingForItsWinOfNothing(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	p.AutoSettle = true
	calls, answer := 0, make(chan struct{})
	f.Wallet.OnCall(func() {
		if calls++; calls == 2 {
			<-answer
		}
	})
	assert.True(t, p.Spin(100).Final)
	assert.Equal(t, []string{"bet done 100", "win sent 0"}, p.Transfers())
	close(answer)
	p.AwaitTransfers("bet done 100", "win done 0")
}

func TestJackpotAndFreeRoundAreNamedInTheirCalls(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Lucky), 200)
	hit := p.Spin(200)
	p.Finish(hit)
	grant := p.GrantFreeRounds(1, 100)
	p.Finish(p.SpinFree(grant))

	calls := f.Wallet.Requests()[1:]
	require.Len(t, calls, 4)
	require.Positive(t, hit.JackpotWin)
	assert.Equal(t, []money.Amount{200 + hit.JackpotWin, hit.JackpotWin}, []money.Amount{calls[1].Amount, calls[1].Jackpot})
	assert.Equal(t, []any{money.Amount(0), grant.ID, money.Amount(100), grant.ID}, []any{calls[2].Amount, calls[2].Grant, calls[3].Amount, calls[3].Grant})
	assert.Equal(t, 300+hit.JackpotWin, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestMerchantsRefusalsReachThePlayer(t *testing.T) {
	f := openSeamless(t)
	game := f.Game(testbed.Blank)
	for reason, want := range map[string]protocol.Refusal{
		merchant.InsufficientFunds: {Reason: protocol.ReasonInsufficientBalance},
		merchant.LimitReached:      {Reason: protocol.ReasonLimitReached, Limit: protocol.LimitMerchant},
		merchant.PlayerBlocked:     {Reason: protocol.ReasonBlocked},
	} {
		p := f.Admit(game, 1000)
		p.TopUp(-950)
		f.Wallet.RejectBets(reason)
		got := refusalOf(p, 100)
		want.ReqID, want.Balance = got.ReqID, 50
		assert.Equal(t, want, got)
		assert.Equal(t, []string{"bet failed 100"}, p.Transfers())
	}
}

func TestOwnRefusalsCostTheMerchantNoCall(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.DB(t))
	f.EditTerms(func(terms *catalog.Terms) { terms.Market.DailyLossLimit = 50 })
	p := f.Admit(f.Game(testbed.Blank), 1000)
	assert.Equal(t, protocol.LimitDailyLoss, refusalOf(p, 100).Limit)
	assert.Equal(t, protocol.ReasonInvalidBet, refusalOf(p, 21).Reason)
	_, err := walletcall.SetHold(t.Context(), f.DB, true, testbed.Author)
	require.NoError(t, err)
	assert.Equal(t, protocol.ReasonWalletUnavailable, refusalOf(p, 20).Reason)
	assert.Empty(t, p.Transfers())
	assert.Equal(t, []merchant.Action{merchant.Balance}, f.Wallet.Calls())
}

func TestUnknownBetIsAskedOnceMoreAndThenRolledBack(t *testing.T) {
	for name, spoil := range map[string]func(*fixture.Wallet){
		"booked":         func(w *fixture.Wallet) { w.Fail(merchant.Bet, fixture.LoseReply) },
		"never arrived":  func(w *fixture.Wallet) { w.Fail(merchant.Bet, fixture.LoseRequest) },
		"strange reason": func(w *fixture.Wallet) { w.RejectBets("try_later") },
	} {
		t.Run(name, func(t *testing.T) {
			f := openSeamless(t)
			p := f.Admit(f.Game(testbed.Lucky), 1000)
			spoil(f.Wallet)
			refused := refusalOf(p, 100)
			assert.Equal(t, protocol.Refusal{ReqID: refused.ReqID, Reason: protocol.ReasonWalletUnavailable, Balance: 1000}, refused)
			p.CashOut() // It is owed whatever has become of the session.
			p.AttemptAll()

			calls := f.Wallet.Requests()
			require.Equal(t, []merchant.Action{merchant.Balance, merchant.Bet, merchant.Bet, merchant.Rollback}, f.Wallet.Calls())
			assert.Equal(t, calls[1], calls[2])
			assert.Equal(t, merchant.RoundPart{Round: calls[1].Round, Bet: calls[1].ReqID}, calls[3].RoundPart)
			assert.Equal(t, []string{"bet rolled_back 100", "rollback done 100"}, p.Transfers())
			assert.EqualValues(t, 1000, p.AtMerchant())
			assert.Zero(t, roundsOf(t, f, p))
		})
	}
}

func TestBetThatCanNoLongerBePlacedIsRolledBack(t *testing.T) {
	for name, change := range map[string]string{
		"frozen":     `UPDATE player SET frozen = TRUE WHERE uid = ?`,
		"taken over": `UPDATE session SET client = 'other' WHERE uid = ?`,
		"kicked":     `UPDATE session SET status = 'cashing_out', reason = 'kicked' WHERE uid = ?`,
	} {
		t.Run(name, func(t *testing.T) {
			f := openSeamless(t)
			p := f.Admit(f.Game(testbed.Lucky), 1000)
			f.Wallet.OnCall(sync.OnceFunc(func() { testbed.Exec(t, f.DB, change, p.ID) }))
			_, _ = p.Send(protocol.Spin{ReqID: "a", Bet: 100})
			require.EqualValues(t, 900, p.AtMerchant())
			p.AttemptAll()
			assert.Equal(t, []string{"bet rolled_back 100", "rollback done 100"}, p.Transfers())
			assert.EqualValues(t, 1000, p.AtMerchant())
			assert.Zero(t, roundsOf(t, f, p))
		})
	}
}

func TestPlayerWhoHangsUpDuringTheirBetHasItsRollbackAtOnce(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	ctx, hangUp := context.WithCancel(t.Context())
	f.Wallet.OnCall(hangUp)
	_, err := f.Dealer.Serve(ctx, p.Request(protocol.Spin{ReqID: "a", Bet: 100}))
	require.ErrorIs(t, err, protocol.ErrBusy)
	assert.Equal(t, []string{"bet rolled_back 100", "rollback sent 100"}, p.Transfers())
}

func TestOnePlayersFailingRollbacksShutNobodyElseOut(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	f.Wallet.Fail(merchant.Bet, fixture.LoseRequest)
	f.Wallet.Fail(merchant.Rollback, fixture.LoseRequest)
	for range 25 {
		refusalOf(p, 20)
	}
	p.AttemptAll()
	assert.Len(t, p.Unfinished(), 25)
	assert.False(t, f.Cashier.Breaker.State(t.Context(), f.Merchant).Blocks())
}

func TestSpinSentAgainTakesOverItsBet(t *testing.T) {
	f := openSeamless(t)
	p, spin := f.Admit(f.Game(testbed.Blank), 100), protocol.Spin{ReqID: "a", Bet: 100}
	hangUpDuringBet(t, f, p, spin)
	testbed.Exec(t, f.DB, `UPDATE transfer SET created_at = created_at - INTERVAL 9 SECOND, next_try_at = next_try_at - INTERVAL 9 SECOND WHERE uid = ?`, p.ID)
	_, err := f.Cashier.Attempt(t.Context(), p.Unfinished()[0])
	require.NoError(t, err, "a long round could still be on its way to MySQL")
	p.Connect()
	assert.Zero(t, fixture.Reply[protocol.Step](p, spin).Balance)
	assert.Equal(t, []string{"bet done 100"}, p.Transfers())
}

func TestAnyOtherSpinEndsABetThatWasLeftUndecided(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	hangUpDuringBet(t, f, p, protocol.Spin{ReqID: "a", Bet: 100})
	assert.Equal(t, protocol.ReasonInvalidBet, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "a", Bet: 1}).Reason)
	assert.Equal(t, []string{"bet rolled_back 100", "rollback sent 100"}, p.Transfers(), "that is how a page learns that it was not placed")

	hangUpDuringBet(t, f, p, protocol.Spin{ReqID: "b", Bet: 100})
	p.Spin(20)
	p.AttemptAll()
	assert.EqualValues(t, 980, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestRacesForOneBetEndInARoundOrARollback(t *testing.T) {
	f := openSeamless(t)
	game := f.Game(testbed.Saga)
	for i := range 20 {
		p, spin := f.Admit(game, 1000), protocol.Spin{ReqID: "a", Bet: 100}
		replies := make([]protocol.Payload, 3)
		testbed.Race(len(replies)+i%2, func(n int) {
			if n < len(replies) {
				replies[n], _ = p.Send(spin)
				return
			}
			for range 5 {
				p.AttemptAll() // The sweeper, far too early.
			}
		})
		p.AttemptAll()
		rounds := roundsOf(t, f, p)
		seen := slices.ContainsFunc(replies, func(r protocol.Payload) bool { _, ok := r.(protocol.Step); return ok })
		assert.Equal(t, seen, rounds == 1)
		assert.EqualValues(t, 1000-100*rounds, p.AtMerchant(), p.Transfers())
		if i%2 == 0 {
			assert.Equal(t, []string{"bet done 100"}, p.Transfers(), "a double tap is one bet")
		}
	}
	f.RequireCleanAudit()
}

func TestWinIsOwedUntilItIsDoneAndKeepsNobodyOut(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	f.Wallet.Fail(merchant.Win, fixture.Reject)
	settled := p.Finish(p.Spin(100))
	assert.Equal(t, protocol.Settled{Round: settled.Round, Balance: 2000, Settled: true, WinOnItsWay: true}, settled)
	p.AwaitTransfers("bet done 100", "win rejected 1100")

	p.CashOut()
	require.Equal(t, cashier.AdmittedSeamless, p.Connect())
	f.Wallet.Fail(merchant.Win, fixture.LoseReply)
	p.AttemptAll()
	f.Wallet.Fail(merchant.Win, fixture.NoFault)
	p.AttemptAll()
	assert.Equal(t, []string{"bet done 100", "win done 1100"}, p.Transfers())
	assert.EqualValues(t, 2000, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestWinThatAWorkflowAlsoSendsIsStoredOnce(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.DB(t))
	game := f.Game(testbed.Braid)
	var last *fixture.Player
	for range 10 {
		last = f.Admit(game, 1000)
		last.Finish(last.Spin(100))
		last.AttemptAll()
	}
	last.Finish(last.Spin(100))
	won := last.Transfers()[1]
	last.AwaitTransfers("bet done 100", won, "bet done 100", won)
	f.RequireCleanAudit() // A second finish would be in the feed twice.
}

func TestRoundEndsUnderTheKindThatBeganIt(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Saga), 1000)
	f.SetWalletKind(merchant.TransferWallet)
	require.Equal(t, cashier.AdmittedSeamless, p.Connect(), "an open session keeps its kind")
	step := p.Next(p.Spin(100))
	p.CashOut()

	require.Equal(t, cashier.Admitted, p.Connect())
	assert.Equal(t, protocol.Settled{Round: step.Round, Balance: 900, Settled: true, WinOnItsWay: true}, p.Finish(step))
	p.AttemptAll()
	assert.EqualValues(t, 1100, p.AtMerchant())

	f.SetWalletKind(merchant.SeamlessWallet)
	require.Equal(t, cashier.Admitted, p.Connect())
	step = p.Next(p.Spin(100))
	p.CashOut()
	require.Equal(t, cashier.AdmittedSeamless, p.Connect())
	assert.Equal(t, protocol.Settled{Round: step.Round, Balance: 3000, Settled: true}, p.Finish(step))
	_, err := f.Cashier.Forward(t.Context(), 10)
	require.NoError(t, err)
	p.AttemptAll()
	assert.Equal(t, []string{"bet done 100", "deposit done 900", "win done 1100", "cashout done 900", "cashout done 1000"}, p.Transfers())
	assert.EqualValues(t, 3000, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestTimeoutSendsASeamlessRoundsWholeWinOnce(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Saga), 100)
	round := p.AgePastTimeout(p.Next(p.Spin(100)).Round)
	p.CashOut()
	testbed.Race(3, func(int) {
		opened, err := f.Dealer.SettleRound(t.Context(), round)
		assert.NoError(t, err)
		assert.Nil(t, opened)
	})
	p.AttemptAll()
	assert.Equal(t, []string{"bet done 100", "win done 1100"}, p.Transfers())
	assert.EqualValues(t, 1100, p.AtMerchant())
	f.RequireCleanAudit()
}

func TestRollbackFollowsItsBetToAnEarlierAddress(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	hangUpDuringBet(t, f, p, protocol.Spin{ReqID: "a", Bet: 100})
	earlier := f.ChangeWalletURL()
	p.AttemptAll()
	p.AttemptAll()
	assert.EqualValues(t, 1000, earlier.Total())
	assert.Empty(t, f.Wallet.Calls())
}

func TestWaitingForAMerchantHoldsNoWalletAndNoGroup(t *testing.T) {
	slow := openSeamless(t)
	other := fixture.NewSeamless(t, slow.DB)
	game := slow.Game(testbed.Blank)
	other.Dealer = slow.Dealer
	waiting, _ := admitAll(slow, game, 30)
	free := other.Admit(game, 1000)

	answer := make(chan struct{})
	slow.Wallet.OnCall(func() { <-answer })
	var spinning sync.WaitGroup
	for _, p := range waiting {
		spinning.Go(func() { _, _ = p.Send(protocol.Spin{ReqID: "a", Bet: 100}) })
	}
	for _, p := range waiting {
		p.AwaitTransfers("bet sent 100")
	}
	testbed.Exec(t, slow.DB, `SELECT uid FROM wallet WHERE uid = ? FOR UPDATE NOWAIT`, waiting[0].ID)
	assert.True(t, free.Finish(free.Spin(100)).Settled)
	close(answer)
	spinning.Wait()
}

func TestRecoverIsPutOffWhileTheBalanceIsUnknown(t *testing.T) {
	f := openSeamless(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	step := p.Spin(100)
	f.Wallet.Fail(merchant.Balance, fixture.LoseRequest)
	_, err := p.Send(protocol.Recover{})
	require.ErrorIs(t, err, protocol.ErrRetry)

	f.Wallet.Fail(merchant.Balance, fixture.Reject)
	assert.Equal(t, &step, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round, "a blocked player may finish their round")
	assert.EqualValues(t, 2000, p.Finish(step).Balance)
}
