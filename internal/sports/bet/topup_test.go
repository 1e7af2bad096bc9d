package bet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestTopUpRepaysADebtOutOfItselfOnly(t *testing.T) {
	b := newBook(t)
	p, id := b.debtor(b.match)
	require.Equal(t, cashier.Admitted, p.Connect())
	balance, debt := p.Balance(), b.Dossier(id).Debt
	require.Greater(t, int(min(balance, debt)), 10)
	b.SportsTerms(func(t *bet.Terms) { t.DebtPolicy = bet.RecoverDebts })

	p.TopUp(10)
	b.Attempt(p.AskForTopUp())
	assert.Equal(t, balance, p.Balance())
	assert.Equal(t, debt-10, b.Dossier(id).Debt)

	p.TopUp(debt)
	b.Attempt(p.AskForTopUp())
	assert.Equal(t, balance+10, p.Balance())
	assert.Nil(t, b.account(p).Debt)
	b.RequireCleanAudit()
}
