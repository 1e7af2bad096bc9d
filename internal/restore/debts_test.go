package restore_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestTheDebtOfAWinThatWasPaidOutAndCorrectedIsListed(t *testing.T) {
	for _, c := range []struct {
		name, second      string
		feed, placedLater bool
		finding           string
	}{
		{"by the transfers alone", lost, false, false, "maybe_owed 300"},
		{"by the feed", lost, true, false, "lost_debt 300"},
		{"corrected to void", void, true, false, "lost_debt 200"},
		{"of a bet that only the feed has", lost, true, true, "lost_debt 300"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
			backup := f.BackUp()
			p.Bet(100, match.On(testbed.Home))
			p.CashOut()
			if !c.placedLater {
				backup = f.BackUp()
			}
			messages := corrected(match, won, c.second)
			f.sendAndPay(match, messages...)
			req := f.Export()
			if c.feed {
				req.Feeds = f.copyFeeds()
			}
			f.crash(backup)
			send(match, messages...)
			assert.Contains(t, of(f.apply(req), p), c.finding)
			f.requireEqualBooks()
			assert.Equal(t, money.Amount(1200), p.AtMerchant())
			assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT SUM(debt) FROM wallet`))
		})
	}
}

func TestADebtThatASeamlessWinRepaidIsNotOwedAgainUnlisted(t *testing.T) {
	for inBackup, findings := range map[bool][]string{true: {"lost_rounds -100", "maybe_taken 300"}, false: {"lost_rounds 100"}} {
		t.Run(fmt.Sprint("the backup has the debt: ", inBackup), func(t *testing.T) {
			f := newPlatform(t, merchant.SeamlessWallet)
			f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
			match, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
			backup := f.BackUp()
			p.Bet(100, match.On(testbed.Home))
			send(match, corrected(match, won, lost)...)
			p.AttemptAll()
			if inBackup {
				backup = f.BackUp()
			}
			p.Bet(100, second.On(testbed.Home))
			send(second, second.Result(testbed.Home))
			p.AttemptAll()
			require.Equal(t, money.Amount(1100), p.AtMerchant())
			req := f.Export()
			req.Feeds = f.copyFeeds()
			f.crash(backup)
			assert.Equal(t, findings, of(f.apply(req), p))
			f.requireEqualBooks()
		})
	}
}

func TestADebtThatTheResultsRaiseAgainIsNotListedAsLost(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	id := p.Bet(100, match.On(testbed.Home))
	p.CashOut()
	messages := corrected(match, won, lost)
	f.sendAndPay(match, messages[0])
	backup := f.BackUp()
	send(match, messages[1:]...)
	then(enter, leave)(p)
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	send(match, messages[1:]...)
	assert.Equal(t, []string{"lost_stay 0", "maybe_taken 300"}, of(f.apply(req), p))
	assert.Equal(t, money.Amount(300), f.Dossier(id).Debt)
}

// One bet's return of 300 has left, and is then a debt. Another bet is corrected to a win, which repays that, and no cash-out follows.
func TestAReturnThatRepaidALostDebtIsNotPaidAgain(t *testing.T) {
	for _, c := range []struct {
		name string
		// The backup is taken after so many steps of the story. Only then does it have the bets, or the debt.
		steps int
		stake money.Amount // Of the second bet.
		// listed is what is said of the two bets.
		listed  []string
		balance money.Amount
	}{
		{"both bets are lost", 0, 100, nil, 1100},
		{"it repaid a part", 0, 50, []string{"lost_debt 150"}, 1150},
		{"the rest had not left", 0, 200, []string{"lost_bet 300"}, 1300},
		{"the backup has the repaying bet", 1, 100, []string{"already_paid 300"}, 1100},
		{"the backup has the debt, so that is repaid again", 2, 100, nil, 1100},
	} {
		for _, kind := range []merchant.Kind{merchant.SeamlessWallet, merchant.TransferWallet} {
			t.Run(fmt.Sprint(kind, ", ", c.name), func(t *testing.T) {
				f := newPlatform(t, kind)
				f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
				first, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
				firsts, seconds := corrected(first, won, lost), corrected(second, lost, won)
				var owing, repaying bet.ID
				story := []func(){
					func() {
						repaying = p.Bet(c.stake, second.On(testbed.Home))
						send(second, seconds[0])
						p.AttemptAll()
					},
					func() {
						owing = p.Bet(100, first.On(testbed.Home))
						f.sendAndPay(first, firsts...)
					},
				}
				backup := f.BackUp()
				for i, step := range story {
					if step(); i < c.steps {
						backup = f.BackUp()
					}
				}
				f.nextSecond()
				send(second, seconds[1:]...)
				req := f.Export()
				req.Feeds = f.copyFeeds()
				f.crash(backup)
				send(second, seconds[1:]...)
				result := f.apply(req)
				assert.Equal(t, c.listed, append(verdicts(result, repaying.Target()), verdicts(result, owing.Target())...))
				f.requireEqualBooks()
				assert.Equal(t, c.balance, p.AtMerchant())
				assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT SUM(debt) FROM wallet`))
			})
		}
	}
}

func TestADebtThatPassedFromBetToBetLeavesNothingToRefund(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
	first, second, third, p := f.OpenMatch(), f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	backup := f.BackUp()
	p.Bet(100, third.On(testbed.Home))
	p.Bet(100, second.On(testbed.Home))
	p.Bet(100, first.On(testbed.Home))
	f.sendAndPay(first, corrected(first, won, lost)...)
	f.nextSecond()
	f.sendAndPay(second, corrected(second, won, lost)...)
	f.sendAndPay(third, third.Result(testbed.Home))
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Equal(t, []string{"ended 0"}, of(f.apply(req), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1000), p.AtMerchant())
}

func TestOnlyTheLostPartOfADebtIsSetOff(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
	first, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, first.On(testbed.Home))
	f.sendAndPay(first, first.Settlement(2, testbed.Home, void))
	backup := f.BackUp()
	enter(p)
	repaying := p.Bet(100, second.On(testbed.Home))
	leave(p)
	results := append([]string{first.Rollback()}, corrected(first, won, lost)...)
	f.sendAndPay(first, results...)
	f.nextSecond()
	f.sendAndPay(second, second.Result(testbed.Home))
	require.Equal(t, money.Amount(1100), p.AtMerchant())
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	send(first, results...)
	assert.Equal(t, []string{"lost_bet 100"}, verdicts(f.apply(req), repaying.Target()))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1100), p.AtMerchant()-testbed.Get[money.Amount](t, f.DB, `SELECT SUM(debt) FROM wallet`))
}

func TestAReturnThatAReversalTookBeforeItWasForwardedIsNotRefunded(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	first, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	backup := f.BackUp()
	p.Bet(100, first.On(testbed.Home))
	p.Bet(100, second.On(testbed.Home))
	firsts := corrected(first, won, lost)
	send(first, firsts[0])
	send(second, corrected(second, lost, won)...)
	send(first, firsts[1:]...)
	p.AttemptAll()
	require.Zero(t, p.Balance())
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Equal(t, []string{"lost_rounds 100"}, of(f.apply(req), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1100), p.AtMerchant())
}

// The second bet's return comes and goes within a stay that has no cash-out, so it cannot be what the first one's reversal took.
func TestAReturnThatWasTakenBackIsNotSetOff(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	first, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	backup := f.BackUp()
	p.Bet(100, first.On(testbed.Home))
	p.Bet(100, second.On(testbed.Home))
	confirmed := corrected(first, won, won)
	f.sendAndPay(first, confirmed[0])
	f.nextSecond()
	enter(p)
	send(second, corrected(second, won, lost)...)
	send(first, confirmed[1:]...)
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Equal(t, []string{"ended 100", "stranded 1100"}, of(f.apply(req), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1100), p.AtMerchant())
}

func (f *platform) clear(id bet.ID, kind bet.Kind) {
	ref, err := f.Bets().Ref(f.t.Context(), id)
	require.NoError(f.t, err)
	clearing := bet.Clearing{Ref: ref, Kind: kind, Amount: f.Dossier(id).Debt}
	require.NoError(f.t, f.DB.Tx(f.t.Context(), func(ctx context.Context, tx *db.Tx) error { return clearing.Execute(ctx, tx, testbed.Author) }))
}

// A return of 300 leaves, and is a debt that staff clear. Then the bet wins again, in a stay that has no cash-out.
func TestABetWhoseDebtWasCollectedPaysAgain(t *testing.T) {
	for backupHas, steps := range map[string]int{"nothing": 0, "the bet": 1, "its return": 2, "its debt": 3, "all but the new win": 4} {
		for kind, want := range map[bet.Kind]money.Amount{bet.Collect: 1500, bet.WriteOff: 1200} {
			t.Run(fmt.Sprint(kind, ", and the backup has ", backupHas), func(t *testing.T) {
				f := newPlatform(t, merchant.TransferWallet)
				match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
				var id bet.ID
				results := corrected(match, won, lost)
				backup := f.BackUp()
				for i, step := range []func(){
					func() { id = p.Bet(100, match.On(testbed.Home)) },
					func() { f.sendAndPay(match, results[0]) },
					func() { send(match, results[1:]...) },
					func() { f.clear(id, kind) },
				} {
					if step(); i < steps {
						backup = f.BackUp()
					}
				}
				f.nextSecond()
				enter(p)
				results = append(results, match.Rollback(), match.Settlement(2, testbed.Home, won))
				send(match, results[3:]...)
				req := f.Export()
				req.Feeds = f.copyFeeds()
				f.crash(backup)
				send(match, results...)
				if steps > 0 && f.Dossier(id).Debt > 0 { // As the runbook asks.
					f.clear(id, kind)
				}
				f.apply(req)
				f.requireEqualBooks()
				assert.Equal(t, want, p.AtMerchant(), "the merchant's own collection is not in that")
				assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT SUM(debt) FROM wallet`))
			})
		}
	}
}

func TestACollectionThatStaffRecordAgainCountsOnce(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, p := f.OpenMatch(), f.Admit(bet.Game, 1000)
	id := p.Bet(100, match.On(testbed.Home))
	first := corrected(match, won, lost)
	f.sendAndPay(match, first[0])
	backup := f.BackUp()
	send(match, first[1:]...)
	f.clear(id, bet.Collect)
	second := append([]string{match.Rollback()}, corrected(match, won, lost)...)
	f.sendAndPay(match, second...)
	require.Equal(t, money.Amount(300), f.Dossier(id).Debt)
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	send(match, append(first[1:], second...)...)
	f.clear(id, bet.Collect)
	assert.Contains(t, verdicts(f.apply(req), id.Target()), "lost_debt 300")
	f.requireEqualBooks()
}

// The backup's debt is repaid by a return, which is a debt in its turn, and that by a seamless win. We have the first debt again.
func TestWhatAWinRepaidOfAVoidReturnIsRefunded(t *testing.T) {
	f := newPlatform(t, merchant.SeamlessWallet)
	f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
	first, second, third, p := f.OpenMatch(), f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	p.Bet(100, first.On(testbed.Home))
	f.sendAndPay(first, corrected(first, won, lost)...)
	backup := f.BackUp()
	p.Connect()
	p.Bet(100, second.On(testbed.Home))
	p.Bet(100, third.On(testbed.Home))
	f.sendAndPay(second, append(corrected(second, lost, won), second.Rollback(), second.Settlement(2, testbed.Home, lost))...)
	f.sendAndPay(third, third.Result(testbed.Home))
	require.Equal(t, money.Amount(1000), p.AtMerchant())
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	assert.Contains(t, of(f.apply(req), p), "lost_bet 300")
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1000), p.AtMerchant()-testbed.Get[money.Amount](t, f.DB, `SELECT SUM(debt) FROM wallet`))
}
