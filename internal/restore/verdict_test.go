package restore_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// takenBack is a lost time in which a return of 300 left by its own cash-out, and was taken back in a later stay.
type takenBack struct {
	*fixture.Player
	bet   bet.ID
	match *fixture.Match
	// results end with the bet won after all, so its player should have 1200.
	results []string
	// The exports end at the backup, after the return, and after the stay.
	none, paid, whole restore.Request
	feeds             restore.FeedCopy
}

func (f *platform) loseATakenBackReturn() (s takenBack) {
	s.match, s.Player = f.OpenMatch(), f.Admit(bet.Game, 1000)
	s.bet = s.Bet(100, s.match.On(testbed.Home))
	s.CashOut()
	backup := f.BackUp()
	s.results, s.none = corrected(s.match, won, won), f.Export()
	f.sendAndPay(s.match, s.results[0])
	s.paid = f.Export()
	f.nextSecond()
	enter(s.Player)
	send(s.match, s.results[1])
	leave(s.Player)
	s.whole, s.feeds = f.Export(), f.copyFeeds()
	f.nextSecond()
	f.crash(backup)
	return s
}

// verdicts returns all that is listed under a name.
func verdicts(result restore.Result, name string) (found []string) {
	for _, f := range result.Findings {
		if f.Item == name {
			found = append(found, fmt.Sprint(f.Class, " ", f.Amount))
		}
	}
	return found
}

func TestAReturnThatTheFeedShowsTakenBackCannotBeNamedAsPaid(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	s := f.loseATakenBackReturn()
	s.whole.Feeds, s.whole.Paid = s.feeds, map[string]bool{s.bet.Target(): true}
	_, err := f.Restorer().Apply(t.Context(), testbed.Author, s.whole)
	require.ErrorContains(t, err, s.bet.Target()+" was paid and then taken back")

	s.whole.Paid = nil
	f.apply(s.whole)
	send(s.match, s.results...)
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1200), s.AtMerchant())
}

func TestALongerExportListsAReturnThatItsStayMayHaveTakenBack(t *testing.T) {
	cutShort, released, sent := (*platform).undoRelease, func(*platform) {}, (*platform).settle
	for _, c := range []struct {
		name           string
		firstHasReturn bool
		meanwhile      func(*platform)
		listed         []string
	}{
		{"cut short", false, cutShort, []string{"assumed_paid 300"}},
		{"cut short, with the return", true, cutShort, []string{"assumed_paid 300"}},
		{"released", false, released, []string{"maybe_corrected 300"}},
		{"released, with the return", true, released, []string{"already_paid 300", "maybe_corrected 300"}},
		{"sent again", false, sent, []string{"maybe_corrected 300"}},
		{"withheld", true, sent, []string{"already_paid 300", "maybe_corrected 300"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			s := f.loseATakenBackReturn()
			send(s.match, s.results...)
			f.apply(map[bool]restore.Request{false: s.none, true: s.paid}[c.firstHasReturn])
			c.meanwhile(f)
			assert.Equal(t, c.listed, verdicts(f.apply(s.whole), s.bet.Target()))
			f.requireEqualBooks()
			assert.Equal(t, money.Amount(1200-300), s.AtMerchant())
		})
	}
}

func TestAReturnThatItsIdAndTheFeedShowPaidCannotBeNamedAsUnpaidAfterAnApplyWasCutShort(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	name := p.Bet(100, match.On(testbed.Home)).Target()
	p.CashOut()
	backup, result := f.BackUp(), match.Result(testbed.Home)
	f.sendAndPay(match, result)
	early := f.Export()
	then(enter, leave)(p)
	whole := f.Export()
	early.Feeds, whole.Feeds = f.copyFeeds(), f.copyFeeds()
	f.crash(backup)
	match.Settle(result)
	f.apply(early)
	f.undoRelease()

	whole.Paid = map[string]bool{name: false}
	_, err := f.Restorer().Apply(t.Context(), testbed.Author, whole)
	require.ErrorContains(t, err, "nothing that is still to be decided")
	whole.Paid = nil
	assert.Equal(t, []string{"already_paid 300"}, verdicts(f.apply(whole), name))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1200), p.AtMerchant())
}

func TestALongerExportLeavesTheOperatorsWordStanding(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	name := p.Bet(100, match.On(testbed.Home)).Target()
	backup := f.BackUp()
	leave(p)
	early := f.Export()
	then(enter, leave)(p)
	whole := f.Export()
	f.crash(backup)
	early.Paid = map[string]bool{name: true}
	f.apply(early)
	f.apply(whole)
	whole.Paid = early.Paid
	assert.Equal(t, []string{"already_paid 300", "maybe_corrected 300"}, verdicts(f.apply(whole), name))
}

func TestAReturnThatASeamlessWinMayHaveTakenBackIsListed(t *testing.T) {
	for _, c := range []struct {
		name    string
		unpaid  bool
		verdict string
		balance money.Amount
	}{{"by default", false, "assumed_paid 300", 1100}, {"named as unpaid", true, "not_paid 300", 1400}} {
		t.Run(c.name, func(t *testing.T) {
			f := newPlatform(t, merchant.SeamlessWallet)
			f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
			match, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
			name := p.Bet(100, match.On(testbed.Home)).Target()
			f.sendAndPay(match, match.Result(testbed.Away))
			backup, results := f.BackUp(), append([]string{match.Rollback()}, corrected(match, won, won)...)
			f.sendAndPay(match, results[:3]...)
			enter(p)
			p.Bet(100, second.On(testbed.Home))
			f.sendAndPay(second, second.Result(testbed.Home)) // All of its return goes to the debt.
			require.Equal(t, money.Amount(1100), p.AtMerchant())
			req := f.Export()
			if c.unpaid {
				req.Paid = map[string]bool{name: false}
			}
			f.crash(backup)
			send(match, results...)
			assert.Equal(t, []string{c.verdict}, verdicts(f.apply(req), name))
			f.requireEqualBooks()
			assert.Equal(t, c.balance, p.AtMerchant())
		})
	}
}

// The bet is open through two stays of the lost time, and wins after the restore. Each export ends with one of them.
func TestAnApplyThatWasCutShortAndALongerOneLeaveOneVerdictWhichTheMoneyFollows(t *testing.T) {
	const paid, unpaid, unnamed = "paid", "unpaid", "unnamed"
	for _, c := range []struct {
		first, second, verdict string
		balance                money.Amount
	}{
		{paid, unpaid, "not_paid 300", 1200},
		{paid, unnamed, "already_paid 300", 900},
		{unnamed, paid, "already_paid 300", 900},
		{unpaid, paid, "already_paid 300", 900},
	} {
		t.Run(c.first+", then "+c.second, func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
			name := p.Bet(100, match.On(testbed.Home)).Target()
			words := map[string]map[string]bool{paid: {name: true}, unpaid: {name: false}}
			backup := f.BackUp()
			leave(p)
			early := f.Export()
			then(enter, leave)(p)
			whole := f.Export()
			early.Paid, whole.Paid = words[c.first], words[c.second]
			f.crash(backup)
			f.apply(early)
			f.undoRelease()
			assert.Equal(t, []string{c.verdict}, verdicts(f.apply(whole), name))
			match.Settle(match.Result(testbed.Home))
			f.requireEqualBooks()
			assert.Equal(t, c.balance, p.AtMerchant())
		})
	}
}
