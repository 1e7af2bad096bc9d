package restore_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Each bet is of 100 on the home side, which wins at 3.00. The provider sends its result again before the apply, or after it.
func TestAResultThatIsSentAgainPaysNoBetTwice(t *testing.T) {
	for _, c := range []struct {
		name              string
		kind              merchant.Kind
		feed, resultFirst bool
		// The findings and balances of: one who was away with two bets, one who was in and left, one who is still in, and one whose bet is lost.
		findings [4][]string
		balances [4]money.Amount
	}{
		{
			"by the transfers alone", merchant.TransferWallet, false, true,
			[4][]string{{"lost_credit 600", "already_paid 300", "maybe_paid 300"}, {"ended 300", "maybe_paid 300"}, {"still_open 900"}, {"lost_stay -100"}},
			[4]money.Amount{1400, 1500, 1200, 900},
		},
		{
			"by the feed too", merchant.TransferWallet, true, true,
			[4][]string{{"lost_credit 600", "already_paid 300", "already_paid 300"}, {"ended 300", "already_paid 300"}, {"still_open 900"}, {"lost_stay -100", "lost_bet 100"}},
			[4]money.Amount{1400, 1200, 1200, 1000},
		},
		{
			"by the feed, before the result comes again", merchant.TransferWallet, true, false,
			[4][]string{{"lost_credit 600", "already_paid 300", "already_paid 300"}, {"ended 300", "already_paid 300"}, {"still_open 900"}, {"lost_stay -100", "lost_bet 100"}},
			[4]money.Amount{1400, 1200, 1200, 1000},
		},
		{
			"seamless", merchant.SeamlessWallet, false, true,
			[4][]string{{"in_flight 300", "in_flight 300"}, {"in_flight 300"}, {"in_flight 300"}, {"stranded 100"}},
			[4]money.Amount{1400, 1200, 1200, 1000},
		},
		{
			"seamless, by the feed, before the result comes again", merchant.SeamlessWallet, true, false,
			[4][]string{{"awaits_result 300", "awaits_result 300"}, {"awaits_result 300"}, {"awaits_result 300"}, {"stranded 100"}},
			[4]money.Amount{1400, 1200, 1200, 1000},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newPlatform(t, c.kind)
			match, later := f.OpenMatch(), f.OpenMatch()
			players := [4]*fixture.Player{f.Admit(bet.Game, 1000), f.Admit(bet.Game, 1000), f.Admit(bet.Game, 1000), f.Launch(bet.Game, 1000)}
			away, left, in, lost := players[0], players[1], players[2], players[3]
			for _, p := range []*fixture.Player{away, away, left, in} {
				p.Bet(100, match.On(testbed.Home))
			}
			away.CashOut()
			backup := f.BackUp()

			result := match.Result(testbed.Home)
			match.Settle(result)
			if c.kind == merchant.TransferWallet {
				f.Drain(away.Session())
			}
			left.CashOut()
			lost.Connect()
			lost.Bet(100, later.On(testbed.Home))
			lost.CashOut()
			for _, p := range players {
				p.AttemptAll()
			}
			req := f.Export()
			if c.feed {
				req.Feeds = f.copyFeeds()
			}

			f.crash(backup)
			if c.resultFirst {
				match.Settle(result)
				f.work()
			}
			applied := f.apply(req)
			match.Settle(result)
			f.requireEqualBooks()
			for i, p := range players {
				assert.ElementsMatch(t, c.findings[i], of(applied, p), "player %d", i)
				assert.Equal(t, c.balances[i], p.AtMerchant(), "player %d", i)
			}
		})
	}
}

func TestALostBetThatHasWonIsOwedItsReturnUnlessThatWasPaidOut(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match := f.OpenMatch()
	backup := f.BackUp()
	paid, unpaid, lost, void := f.Admit(bet.Game, 1000), f.Admit(bet.Game, 1000), f.Admit(bet.Game, 1000), f.Admit(bet.Game, 1000)
	for _, p := range []*fixture.Player{paid, unpaid, void} {
		p.Bet(100, match.On(testbed.Home))
	}
	lost.Bet(100, match.On(testbed.Away))
	unpaid.CashOut()
	lost.CashOut()
	f.nextSecond()
	match.Settle(match.Result(testbed.Home))
	paid.CashOut()
	req := f.Export()
	req.Feeds = f.copyFeeds()

	f.crash(backup)
	assert.Equal(t, []string{"lost_stay -100", "lost_bet 300"}, of(f.apply(req), unpaid))
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{1200, 1200, 900, 1000}, []money.Amount{paid.AtMerchant(), unpaid.AtMerchant(), lost.AtMerchant(), void.AtMerchant()})
}

func TestASeamlessBetThatIsNowRejectedIsNotRolledBackAfterItsWin(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	f.Receive(match.LiveOdds("3.00", "3.50", "1.90"))
	id := p.Bet(100, match.On(testbed.Home))
	backup := f.BackUp()
	f.PassDeadline(id)
	f.Decide(id)
	match.Settle(match.Result(testbed.Home))
	p.AttemptAll()
	require.Equal(t, money.Amount(1200), p.AtMerchant())

	f.crash(backup)
	f.Receive(match.Stop())
	f.PassDeadline(id)
	f.Decide(id)
	f.work()
	require.Equal(t, []string{"bet done 100", "refund sent 100"}, p.Transfers())
	result := f.apply(f.Export())
	assert.Equal(t, []string{"lost_rounds 300", string(restore.Disputed) + " 100"}, of(result, p))
	f.settle()
	f.RequireCleanAudit()
	assert.Equal(t, money.Amount(1200), p.AtMerchant())
}

func TestASlowWalletsClockIsCorrectedToo(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	testbed.Exec(t, f.DB, `UPDATE transfer SET finished_at = finished_at - INTERVAL 1 HOUR, created_at = finished_at - INTERVAL 3 SECOND`)
	backup := f.BackUp()
	match.Settle(match.Result(testbed.Home))
	p.CashOut()
	books := f.Wallet.Journal()
	books[0].At = books[0].At.Add(-time.Hour - 3*time.Second)
	for i := range books {
		books[i].At = books[i].At.Add(-time.Minute)
	}
	req := f.Export(fixture.CSV(books))
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Equal(t, []string{"ended 300", "already_paid 300"}, of(f.apply(req), p))
}

func TestACommandOnTheRecoveredDatabaseHidesNoLostBet(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	backup := f.BackUp()
	p.Bet(100, match.On(testbed.Home))
	p.CashOut()
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(func() {
		backup()
		for _, held := range []bool{true, false} {
			_, err := walletcall.SetHold(t.Context(), f.DB, held, testbed.Author)
			require.NoError(t, err)
		}
		testbed.Exec(t, f.DB, `UPDATE audit_log SET created_at = created_at + INTERVAL 1 HOUR ORDER BY id DESC LIMIT 2`)
	})
	assert.Equal(t, []string{"ended -100", "lost_bet 100"}, of(f.apply(req), p))
}

func TestTransfersThatWereConfirmedLateAreNotTakenForASlowClock(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	testbed.Exec(t, f.DB, `UPDATE transfer SET created_at = created_at - INTERVAL 10 MINUTE`)
	backup := f.BackUp()
	p.CashOut()
	f.nextSecond()
	enter(p)
	p.Bet(100, match.On(testbed.Home))
	books := f.Wallet.Journal()
	books[0].At = books[0].At.Add(-10 * time.Minute)
	req := f.Export(fixture.CSV(books))
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Equal(t, []string{"ended 0", "stranded 1000"}, of(f.apply(req), p), "the bet is void with its stay")
}

func TestABetThatWasAcceptedInTheLostTimeIsVoidUnlessItWasPaid(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, waits, paid := f.OpenMatch(), f.Admit(bet.Game, 1000), f.Admit(bet.Game, 1000)
	f.Receive(match.LiveOdds("3.00", "3.50", "1.90"))
	bets := []bet.ID{waits.Bet(100, match.On(testbed.Home)), paid.Bet(100, match.On(testbed.Home))}
	backup := f.BackUp()
	for _, id := range bets {
		f.PassDeadline(id)
		require.Equal(t, bet.Accepted, f.Decide(id).Placement)
	}
	waits.CashOut()
	f.nextSecond()
	match.Settle(match.Result(testbed.Home))
	paid.CashOut()
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	testbed.Exec(t, f.DB, `UPDATE bet SET deadline = NOW(6) - INTERVAL 10 MINUTE`)
	for _, id := range bets {
		require.Equal(t, bet.Rejected, f.Decide(id).Placement)
	}
	result := f.apply(req)
	assert.Equal(t, []string{"ended 0", "void_bet 100"}, of(result, waits))
	assert.Equal(t, []string{"ended 300", "already_paid 300"}, of(result, paid))
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{1000, 1200}, []money.Amount{waits.AtMerchant(), paid.AtMerchant()})
}

func TestAVoidBetIsListedThoughAPartOfItsReturnRepaidADebt(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
	first, live, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	f.Receive(live.LiveOdds("3.00", "3.50", "1.90"))
	p.Bet(50, first.On(testbed.Home))
	id := p.Bet(100, live.On(testbed.Home))
	backup, results := f.BackUp(), corrected(first, won, lost)
	f.PassDeadline(id)
	require.Equal(t, bet.Accepted, f.Decide(id).Placement)
	f.sendAndPay(first, results...)
	f.nextSecond()
	send(live, live.Result(testbed.Home))
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	testbed.Exec(t, f.DB, `UPDATE bet SET deadline = NOW(6) - INTERVAL 10 MINUTE WHERE id = ?`, id)
	require.Equal(t, bet.Rejected, f.Decide(id).Placement)
	send(first, results...)
	assert.ElementsMatch(t, []string{"already_paid 150", "void_bet 100"}, verdicts(f.apply(req), id.Target()))
	f.requireEqualBooks()
}

func TestAVoidBetIsListedThoughItsReturnWasCollected(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	f.Receive(match.LiveOdds("3.00", "3.50", "1.90"))
	id := p.Bet(100, match.On(testbed.Home))
	backup := f.BackUp()
	f.PassDeadline(id)
	require.Equal(t, bet.Accepted, f.Decide(id).Placement)
	f.sendAndPay(match, corrected(match, won, lost)...)
	f.clear(id, bet.Collect)
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	testbed.Exec(t, f.DB, `UPDATE bet SET deadline = NOW(6) - INTERVAL 10 MINUTE`)
	require.Equal(t, bet.Rejected, f.Decide(id).Placement)
	assert.Equal(t, []string{"void_bet 100"}, verdicts(f.apply(req), id.Target()))
	f.requireEqualBooks()
}

func TestTheFeedOfTransfersShowsThatAReturnMissedACashOutOfTheSameSecond(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	backup, result := f.BackUp(), match.Result(testbed.Home)
	cashout := f.Drain(p.Close())
	match.Settle(result)
	f.nextSecond()
	f.Attempt(*cashout)
	require.NoError(t, f.Bets().PayWaiting(t.Context()))
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.copyTransfers(&req.Feeds)
	f.crash(backup)
	match.Settle(result)
	assert.Equal(t, []string{"ended 0"}, of(f.apply(req), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1200), p.AtMerchant())
}

func TestASecondRecoveryFindsWhatTheFirstPaidBesideAPrepaidBet(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, later, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	p.Bet(100, later.On(testbed.Home))
	p.CashOut()
	backup, first, second := f.BackUp(), match.Result(testbed.Home), later.Result(testbed.Home)
	match.Settle(first)
	f.settle()
	for range 2 {
		req := f.Export()
		f.crash(backup)
		match.Settle(first)
		later.Settle(second)
		f.apply(req)
		f.requireEqualBooks()
		assert.Equal(t, money.Amount(1400), p.AtMerchant())
	}
}
