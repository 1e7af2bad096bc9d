package restore_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Each bet here is of 100 on the home side at 3.00, and its result is corrected.

const void, won, lost = `result="0" void_factor="1"`, `result="1"`, `result="0"`

// corrected returns the messages that settle the home side one way and then another.
func corrected(match *fixture.Match, first, second string) []string {
	return []string{match.Settlement(2, testbed.Home, first), match.Rollback(), match.Settlement(2, testbed.Home, second)}
}

func send(match *fixture.Match, messages ...string) {
	for _, message := range messages {
		match.Settle(message)
	}
}

// sendAndPay lets each message's money reach the merchant before the next comes.
func (f *platform) sendAndPay(match *fixture.Match, messages ...string) {
	for _, message := range messages {
		match.Settle(message)
		f.settle()
	}
}

func TestAReversalOfTheLostTimeIsListed(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	match.Settle(match.Result(testbed.Home))
	backup := f.BackUp()
	match.Settle(match.Rollback())
	p.CashOut()
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Equal(t, []string{"ended -300", "maybe_taken 300"}, of(f.apply(req), p))
}

func TestAReversalDuringTheHoldIsOwedAndNotTakenFromTheOldBalance(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	id := p.Bet(100, match.On(testbed.Home))
	match.Settle(match.Result(testbed.Home))
	backup := f.BackUp()
	p.CashOut()
	f.crash(backup)
	match.Settle(match.Rollback())
	assert.Equal(t, []string{"ended 0", "maybe_paid 300", "maybe_taken 300"}, of(f.apply(f.Export()), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(300), f.Dossier(id).Debt)
}

func TestABetThatWasCorrectedToAWinAndPaidIsNotPaidAgain(t *testing.T) {
	// Of three messages, the backup has some, and the provider sends again from one on, some before the apply.
	for _, c := range []struct{ inBackup, from, beforeApply int }{{1, 1, 1}, {0, 0, 0}, {0, 0, 1}, {0, 0, 3}, {0, 2, 2}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
			p.Bet(100, match.On(testbed.Home))
			messages := []string{match.Result(testbed.Away), match.Rollback(), match.Result(testbed.Home)}
			send(match, messages[:c.inBackup]...)
			backup := f.BackUp()
			send(match, messages[c.inBackup:]...)
			p.CashOut()
			req := f.Export()
			req.Feeds = f.copyFeeds()
			f.crash(backup)
			send(match, messages[c.from:c.beforeApply]...)
			findings := []string{"ended 300", "already_paid 300"}
			if c.inBackup == 0 && c.beforeApply == 1 { // The provider's last word so far is that it lost.
				findings = append(findings, "lost_debt 300")
			}
			assert.Equal(t, findings, of(f.apply(req), p))
			send(match, messages[c.beforeApply:]...)
			f.requireEqualBooks()
			assert.Equal(t, money.Amount(1200), p.AtMerchant())
		})
	}
}

func TestABetThatWasPaidAndCorrectedHasHadItsBalance(t *testing.T) {
	for _, c := range []struct {
		name string
		// The provider sends both again, or only the second. Later is a correction that comes after the restore.
		first, second, later string
		findings             []string
	}{
		{"void, then won", void, won, "", []string{"ended 300", "already_paid 300"}},
		{"won, then lost, and won at last", won, lost, won, []string{"ended 0", "maybe_paid 300"}},
	} {
		for _, from := range []int{0, 2} {
			t.Run(fmt.Sprint(c.name, " from ", from), func(t *testing.T) {
				f := newPlatform(t, merchant.TransferWallet)
				match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
				id := p.Bet(100, match.On(testbed.Home))
				backup := f.BackUp()
				messages := corrected(match, c.first, c.second)
				send(match, messages...)
				p.CashOut()
				req := f.Export()
				req.Feeds = f.copyFeeds()
				f.crash(backup)
				assert.Equal(t, c.findings, of(f.apply(req), p))
				messages = messages[from:]
				if c.later != "" {
					messages = append(messages, match.Rollback(), match.Settlement(2, testbed.Home, c.later))
				}
				f.sendAndPay(match, messages...)
				f.requireEqualBooks()
				assert.Equal(t, money.Amount(1200), p.AtMerchant())
				assert.Zero(t, f.Dossier(id).Debt)
			})
		}
	}
}

func TestASeamlessBetsCorrectionThatWasForwardedIsNotPaidAgain(t *testing.T) {
	for beforeApply := range 4 {
		t.Run(fmt.Sprint(beforeApply, " before the apply"), func(t *testing.T) {
			f := newPlatform(t, merchant.SeamlessWallet)
			match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
			p.Bet(100, match.On(testbed.Home))
			backup := f.BackUp()
			messages := []string{match.Result(testbed.Away), match.Rollback(), match.Result(testbed.Home)}
			send(match, messages...)
			_, err := f.Cashier.Forward(t.Context(), 1)
			require.NoError(t, err)
			p.AttemptAll()
			require.Equal(t, money.Amount(1200), p.AtMerchant())
			req := f.Export()
			req.Feeds = f.copyFeeds()
			f.crash(backup)
			send(match, messages[:beforeApply]...)
			assert.Contains(t, of(f.apply(req), p), "already_paid 300")
			send(match, messages[beforeApply:]...)
			f.requireEqualBooks()
			assert.Equal(t, money.Amount(1200), p.AtMerchant())
		})
	}
}

func TestBetsThatWereVoidAndThenWonWhileTheirPlayerWasAwayPayNothingAgain(t *testing.T) {
	for _, feed := range []bool{false, true} {
		// The provider sends again from one message on, and some before the apply.
		for _, c := range []struct{ from, beforeApply int }{{0, 0}, {0, 1}, {0, 3}, {2, 2}} {
			t.Run(fmt.Sprintf("feed %t, %+v", feed, c), func(t *testing.T) {
				f := newPlatform(t, merchant.TransferWallet)
				match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
				p.Bet(100, match.On(testbed.Home))
				p.Bet(100, match.On(testbed.Home))
				p.CashOut()
				backup, messages := f.BackUp(), corrected(match, void, won)
				f.sendAndPay(match, messages...)
				req := f.Export()
				if feed {
					req.Feeds = f.copyFeeds()
				}
				f.crash(backup)
				send(match, messages[c.from:c.beforeApply]...)
				f.apply(req)
				f.sendAndPay(match, messages[c.beforeApply:]...)
				f.requireEqualBooks()
				require.Equal(t, money.Amount(1400), p.AtMerchant())

				// Nothing is left over to be taken from a later payment.
				f.letIn()
				p.Relaunch()
				enter(p)
				send(match, match.Rollback(), match.Settlement(2, testbed.Home, won))
				f.requireEqualBooks()
				assert.Equal(t, money.Amount(1400), p.AtMerchant())
			})
		}
	}
}

// Its first result left by a cash-out of its own, while the player was away. They were in for the rest of the lost time.
func TestAReturnThatWasPaidOutAndCorrectedWithinAStayIsPutRightOrListed(t *testing.T) {
	paid, unpaid := new(true), new(false)
	for _, c := range []struct {
		name, first string
		// Of its three messages, the lost time had some, and the provider sends some again before the apply.
		inLostTime, beforeApply int
		feed                    bool
		word                    *bool
		finding                 []string
		worth                   money.Amount
	}{
		{"taken back, by the feed", won, 2, 3, true, nil, nil, 1200},
		{"taken back, by the feed, with its results still to come", won, 2, 0, true, nil, []string{"maybe_paid 300"}, 1200},
		{"taken back, by the feed, and named as unpaid", won, 2, 0, true, unpaid, []string{"not_paid 300"}, 1200},
		{"taken back, unseen", won, 2, 3, false, nil, []string{"assumed_paid 300"}, 900},
		{"taken back, and named as unpaid", won, 2, 3, false, unpaid, []string{"not_paid 300"}, 1200},
		{"raised, by the feed", void, 3, 3, true, nil, []string{"already_paid 300"}, 1200},
		{"raised, unseen", void, 3, 3, false, nil, []string{"assumed_paid 300"}, 1400},
		{"raised, and named as paid", void, 3, 3, false, paid, []string{"already_paid 300"}, 1200},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
			id := p.Bet(100, match.On(testbed.Home))
			p.CashOut()
			backup, messages := f.BackUp(), corrected(match, c.first, won)
			f.sendAndPay(match, messages[0])
			enter(p)
			send(match, messages[1:c.inLostTime]...)
			leave(p)
			req := f.Export()
			if c.feed {
				req.Feeds = f.copyFeeds()
			}
			if c.word != nil {
				req.Paid = map[string]bool{id.Target(): *c.word}
			}
			f.crash(backup)
			send(match, messages[:c.beforeApply]...)
			const stayAndCredit = 2
			assert.ElementsMatch(t, c.finding, of(f.apply(req), p)[stayAndCredit:])
			send(match, messages[c.beforeApply:]...)
			f.requireEqualBooks()
			assert.Equal(t, c.worth, p.AtMerchant()-f.Dossier(id).Debt)
		})
	}
}

func TestASeamlessCorrectionWhoseIdShowsNothingIsListedWithoutTheFeed(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	f.sendAndPay(match, match.Result(testbed.Away))
	backup, messages := f.BackUp(), append([]string{match.Rollback()}, corrected(match, void, won)...)
	f.sendAndPay(match, messages[:2]...)
	enter(p)
	f.sendAndPay(match, messages[2:]...)
	req := f.Export()
	f.crash(backup)
	send(match, messages...)
	assert.ElementsMatch(t, []string{"lost_credit 100", "lost_credit 200", "assumed_paid 300"}, of(f.apply(req), p))
	f.requireEqualBooks()
}

func TestTheCorrectionOfASeamlessBetThatOnlyTheFeedHasIsRefundedOrListed(t *testing.T) {
	for _, c := range []struct {
		first, second string
		findings      []string
	}{
		{lost, won, []string{"lost_rounds -100", "lost_bet 300"}},
		{won, lost, []string{"lost_rounds 200", "lost_debt 300"}},
	} {
		t.Run(c.findings[1], func(t *testing.T) {
			f := newPlatform(t, merchant.SeamlessWallet)
			match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
			backup := f.BackUp()
			p.Bet(100, match.On(testbed.Home))
			send(match, corrected(match, c.first, c.second)...)
			p.AttemptAll() // Nothing is forwarded before the failure.
			req := f.Export()
			req.Feeds = f.copyFeeds()
			f.crash(backup)
			assert.Equal(t, c.findings, of(f.apply(req), p))
			f.requireEqualBooks()
			assert.Equal(t, money.Amount(1200), p.AtMerchant())
		})
	}
}

func TestASeamlessBetIsNoSignThatAnEarlierCorrectionArrived(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	match, other, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	messages := corrected(match, lost, won)
	send(match, messages[0])
	p.AttemptAll()
	backup := f.BackUp()
	send(match, messages[1:]...)
	f.Wallet.Fail(merchant.Credit, fixture.LoseRequest)
	_, err := f.Cashier.Forward(t.Context(), 1)
	require.NoError(t, err)
	p.AttemptAll()
	f.nextSecond()
	p.Bet(50, other.On(testbed.Home))
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	send(match, messages[1:]...)
	assert.Equal(t, []string{"stranded 50"}, of(f.apply(req), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1200), p.AtMerchant())
}
