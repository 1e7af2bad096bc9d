package bet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// debtor had 100, won 60 with 20 of it, took the 140 home, and then had the win rolled back.
func (b *book) debtor(m *fixture.Match) (*fixture.Player, bet.ID) {
	p := b.admit(100)
	id := p.Bet(20, m.On(home))
	m.Settle(m.Result(home))
	p.CashOut()
	m.Settle(m.Rollback())
	return p, id
}

func TestAReversalTakesWhatTheWalletHasAndTheRestIsADebt(t *testing.T) {
	b := newBook(t)
	p, other := b.admit(20), b.OpenMatch()
	id := p.Bet(20, b.match.On(home))
	b.match.Settle(b.match.Result(home))
	p.Bet(45, other.On(home))
	b.match.Settle(b.match.Result(away))
	reversal := b.Dossier(id).Operations[3]
	assert.Equal(t, []money.Amount{60, -15, 45}, []money.Amount{reversal.Amount, reversal.Wallet, reversal.Debt})
	assert.Equal(t, &bet.Debt{Amount: 45, Policy: bet.ReviewDebts}, b.account(p).Debt)

	other.Settle(other.Result(home))
	p.CashOut()
	require.Equal(t, cashier.Admitted, p.Connect())
	assert.EqualValues(t, 135, p.Balance(), "under review, neither a return nor a deposit is touched")
	b.RequireCleanAudit()
}

func TestAReversalStopsAPaymentThatHasNotLeftYet(t *testing.T) {
	b := newBook(t)
	p := b.admit(20)
	p.Bet(20, b.match.On(home))
	p.CashOut()
	b.match.Settle(b.match.Result(home))
	b.match.Settle(b.match.Result(away))
	b.sendHome(p)
	assert.Zero(t, p.AtMerchant())
	assert.Nil(t, b.account(p).Debt)
	b.RequireCleanAudit()
}

func TestRecoveryTakesFromLaterReturnsAndDepositsOldestFirst(t *testing.T) {
	b := newBook(t)
	b.SportsTerms(func(t *bet.Terms) { t.DebtPolicy = bet.RecoverDebts })
	p, other := b.admit(50), b.OpenMatch()
	older, newer := p.Bet(20, b.match.On(home)), p.Bet(20, b.match.On(home))
	p.Bet(10, other.On(home))
	b.match.Settle(b.match.Result(home))
	p.CashOut()
	b.match.Settle(b.match.Result(away))

	other.Settle(other.Result(home))
	b.sendHome(p)
	assert.EqualValues(t, 120, p.AtMerchant())
	assert.Equal(t, []money.Amount{30, 60}, []money.Amount{b.Dossier(older).Debt, b.Dossier(newer).Debt})

	p.Game = b.Game(testbed.Blank)
	require.Equal(t, cashier.Admitted, p.Connect())
	assert.EqualValues(t, 30, p.Balance(), "a deposit into any game pays the rest")
	assert.Nil(t, b.account(p).Debt)
	b.RequireCleanAudit()
}

func TestABetThatWinsAgainNeverPaysTwiceWhateverBecameOfItsDebt(t *testing.T) {
	b := newBook(t)
	for name, c := range map[string]struct {
		cleared    bet.Kind
		atMerchant money.Amount
		operations string
	}{
		"still owed":  {"", 140, "settle:60 recover:60"},
		"collected":   {bet.Collect, 140 + 45, "collect:45 settle:60 recover:15"},
		"written off": {bet.WriteOff, 140, "write_off:45 settle:60 reinstate:45 recover:60"},
	} {
		m := b.OpenMatch()
		p, id := b.debtor(m)
		if c.cleared != "" {
			b.clear(id, c.cleared, 45)
		}
		m.Settle(m.Result(home))
		b.sendHome(p)
		assert.Equal(t, "reserve:20 capture:20 settle:60 reverse:60 "+c.operations, b.operations(id), name)
		assert.Equal(t, c.atMerchant, p.AtMerchant(), name)
		assert.Nil(t, b.account(p).Debt, name)
	}
	b.RequireCleanAudit()
}

func TestAWriteOffStandsWhenTheWinThatUndidItIsTakenBackToo(t *testing.T) {
	b := newBook(t)
	b.SportsTerms(func(t *bet.Terms) { t.DebtPolicy = bet.RecoverDebts })
	p, id := b.debtor(b.match)
	b.clear(id, bet.WriteOff, 45)
	b.match.Settle(b.match.Result(home))
	b.match.Settle(b.match.Result(away))

	assert.Equal(t, "reserve:20 capture:20 settle:60 reverse:60 write_off:45 settle:60 reinstate:45 recover:60 reverse:60 write_off:45 settle:0", b.operations(id))
	assert.Equal(t, []money.Amount{15, 45}, []money.Amount{b.Dossier(id).Debt, b.Dossier(id).WrittenOff}, "as before the second win")
	b.sendHome(p)
	assert.EqualValues(t, 140, p.AtMerchant())
	b.RequireCleanAudit()
}

func TestAWriteOffAlwaysNeedsASecondPersonAndNeverClearsMoreThanIsOwed(t *testing.T) {
	b := newBook(t)
	p, id := b.debtor(b.match)
	ref, err := b.Bets().Ref(t.Context(), id)
	require.NoError(t, err)
	ask := func(kind bet.Kind, amount money.Amount) (office.Request, error) {
		return b.Office().Ask(t.Context(), testbed.Author, testbed.Name(), &bet.Clearing{Ref: ref, Kind: kind, Amount: amount})
	}
	checker := auditlog.Author{By: "checker", Reason: "agreed"}
	_, err = ask(bet.Collect, 61)
	require.ErrorContains(t, err, "is now 60")
	_, err = ask(bet.Recover, 1)
	require.ErrorContains(t, err, "kind must be")

	all, err := ask(bet.WriteOff, 60)
	require.NoError(t, err)
	assert.Equal(t, []any{office.Waiting, p.ID}, []any{all.Status, all.Concerns.Player})
	collected, err := ask(bet.Collect, 59)
	require.NoError(t, err)
	assert.Equal(t, office.Done, collected.Status)
	_, err = b.Office().Approve(t.Context(), checker, all.ID)
	require.ErrorContains(t, err, "is now 1")

	rest, err := ask(bet.WriteOff, 1)
	require.NoError(t, err)
	_, err = b.Office().Approve(t.Context(), checker, rest.ID)
	require.NoError(t, err)
	assert.Nil(t, b.account(p).Debt)
	b.RequireCleanAudit()
}
