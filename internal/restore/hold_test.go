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
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Staff and merchants go on changing players and settings while a restore holds the money.

func (f *platform) freeze(p *fixture.Player) {
	f.t.Helper()
	_, err := f.Catalog.ChangeFreeze(f.t.Context(), testbed.Author, p.ID, func(freeze *catalog.Freeze) { freeze.ByMerchant = true })
	require.NoError(f.t, err)
}

func TestNoChangeDuringTheHoldAltersWhatAPlayerIsOwed(t *testing.T) {
	other := map[merchant.Kind]merchant.Kind{merchant.TransferWallet: merchant.SeamlessWallet, merchant.SeamlessWallet: merchant.TransferWallet}
	admitted := map[merchant.Kind]cashier.Verdict{merchant.TransferWallet: cashier.Admitted, merchant.SeamlessWallet: cashier.AdmittedSeamless}
	for kind := range other {
		for _, frozen := range []bool{false, true} {
			t.Run(fmt.Sprint("from ", kind, ", frozen: ", frozen), func(t *testing.T) {
				f := newPlatform(t, kind)
				match := f.OpenMatch()
				inRound, finished, stranded, punter := f.Admit(f.saga, 1000), f.Admit(f.saga, 1000), f.Launch(f.saga, 1000), f.Launch(bet.Game, 1000)
				inRound.Spin(100)
				step := finished.Spin(100)
				backup := f.BackUp()
				finished.Finish(step)
				then(attempts, leave)(finished)
				enter(stranded)
				stranded.Spin(100)
				enter(punter)
				punter.Bet(100, match.On(testbed.Home))
				leave(punter)
				req := f.Export()
				req.Feeds = f.copyFeeds()
				f.crash(backup)

				players := []*fixture.Player{inRound, finished, stranded, punter}
				f.SetWalletKind(other[kind])
				for i := 0; i < len(players) && frozen; i++ {
					f.freeze(players[i])
				}
				f.apply(req)
				f.requireEqualBooks()
				f.letIn()
				for i, want := range []money.Amount{2000, 2000, 1000, 1000} {
					assert.Equal(t, want, players[i].AtMerchant(), "player %d", i)
					require.Equal(t, frozen, players[i].Stored().Freeze.Frozen())
					if !frozen {
						players[i].Relaunch()
						assert.Equal(t, admitted[other[kind]], players[i].Connect(), "player %d", i)
					}
				}
				f.requireEqualBooks()
			})
		}
	}
}

func TestADebtPolicyThatIsSetDuringTheHoldTakesNothingFromWhatHasLeft(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	first, second, p := f.OpenMatch(), f.OpenMatch(), f.Admit(bet.Game, 1000)
	owing := p.Bet(100, first.On(testbed.Home))
	p.Bet(100, second.On(testbed.Home))
	f.sendAndPay(first, corrected(first, won, lost)...)
	backup, result := f.BackUp(), second.Result(testbed.Home)
	f.sendAndPay(second, result)
	then(enter, leave, enter)(p)
	req := f.Export()
	req.Feeds = f.copyFeeds()
	f.crash(backup)
	f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
	send(second, result)

	assert.Equal(t, []string{"lost_stay 0", "lost_credit 300", "already_paid 300", "stranded 1400", "maybe_taken 300"}, of(f.apply(req), p))
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{1400, 300}, []money.Amount{p.AtMerchant(), f.Dossier(owing).Debt})

	f.letIn()
	p.Relaunch()
	enter(p)
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{1100, 0}, []money.Amount{p.AtMerchant(), f.Dossier(owing).Debt})
}
