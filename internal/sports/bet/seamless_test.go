package bet_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func seamlessBook(t *testing.T) *book {
	b := newBook(t)
	b.SetWalletKind(merchant.SeamlessWallet)
	return b
}

func TestASeamlessBetIsARoundWhereverItsPlayerIsAtTheResult(t *testing.T) {
	b := seamlessBook(t)
	p := b.admit(100)
	slip := p.Slip(20, b.match.On(home))
	testbed.Race(4, func(int) { assert.NotNil(t, p.Place(slip).Bet) })
	p.Bet(30, b.match.On(away))
	assert.True(t, b.account(p).Seamless)
	p.CashOut()
	b.SetWalletKind(merchant.TransferWallet)
	p.Arrive() // Money in transit holds up no win.

	b.match.Settle(b.match.Result(home))
	assert.ElementsMatch(t, []string{"bet done 20", "bet done 30", "deposit new 0", "win new 60", "win new 0"}, p.Transfers())
	p.AttemptAll()
	assert.EqualValues(t, 110, p.AtMerchant()+p.Balance())
	b.RequireCleanAudit()
}

func TestASeamlessWalletsRefusalIsTheSlipsAnswerForGood(t *testing.T) {
	b := seamlessBook(t)
	p := b.admit(100)
	for reason, want := range map[string]bet.Reason{
		merchant.InsufficientFunds: bet.InsufficientBalance, merchant.LimitReached: bet.MerchantLimit, merchant.PlayerBlocked: bet.Blocked, "odd": bet.WalletUnavailable,
	} {
		slip := p.Slip(20, b.match.On(home))
		b.Wallet.RejectBets(reason)
		b.assertRefused(p, slip, want)
		b.Wallet.Fail(merchant.Bet, fixture.NoFault)
		b.assertRefused(p, slip, want)
	}
	assert.EqualValues(t, 100, p.AtMerchant())
}

func TestAStakeGoesBackIfTheOddsMoveOrTheTicketIsRejected(t *testing.T) {
	b := seamlessBook(t)
	provider, p := b.UseProvider(), b.admit(100)
	slip := p.Slip(20, b.match.On(home))
	b.Wallet.OnCall(sync.OnceFunc(func() { b.Receive(b.match.Odds("2", "9", "9")) }))
	b.assertRefused(p, slip, bet.OddsChanged)

	provider.Treat(p.ID, testbed.Mute)
	id := p.Bet(30, b.match.On(home))
	p.CashOut()
	provider.Treat(p.ID, testbed.Sound)
	b.PassDeadline(id)
	b.Decide(id)
	require.Equal(t, "rejected released awaiting", b.state(id))
	p.AttemptAll()
	assert.Equal(t, []string{"bet rolled_back 20", "rollback done 20", "bet done 30", "refund done 30"}, p.Transfers())
	assert.EqualValues(t, 100, p.AtMerchant())
	b.RequireCleanAudit()
}

func TestACorrectionIsADebtOrACreditAndNeverASecondWin(t *testing.T) {
	b := seamlessBook(t)
	b.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
	p, later := b.admit(100), b.OpenMatch()
	p.Bet(20, b.match.On(home))
	p.Bet(30, later.On(home))
	p.CashOut()
	b.match.Settle(b.match.Result(home))
	b.match.Settle(b.match.Rollback())
	require.EqualValues(t, 60, b.account(p).Debt.Amount)

	later.Settle(later.Result(home))
	assert.Nil(t, b.account(p).Debt)
	b.match.Settle(b.match.Result(home))
	b.sendHome(p)
	p.AttemptAll()
	assert.Equal(t, []string{"win done 60", "win done 30", "cashout done 60"}, p.Transfers()[2:])
	assert.EqualValues(t, 200, p.AtMerchant())
	b.RequireCleanAudit()
}
