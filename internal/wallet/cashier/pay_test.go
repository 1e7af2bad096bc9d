package cashier_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestPayNeverLeavesMoneyWithoutASessionToReturnIt(t *testing.T) {
	f, p := open(t)
	// A subject of its own, since a gift would need a request behind it, and a prize its promotion.
	const prize ledger.Subject = 199
	testbed.Exec(t, f.DB, `INSERT INTO subject VALUES (?, 'prize', 'payment', FALSE, TRUE, 'prize')`, prize)
	cause := int64(p.ID) << 32
	pay := func(amount money.Amount) (opened *cashier.SessionRef, err error) {
		cause++
		err = f.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
			wallet, err := ledger.Lock(ctx, tx, p.ID)
			require.NoError(t, err)
			opened, err = cashier.Pay(ctx, tx, wallet, cashier.Payment{
				Key: []byte(testbed.Name()), Game: p.Game, Entries: []ledger.Entry{{Subject: prize, Cause: cause, Amount: amount}},
			})
			ledger.Write(tx, wallet)
			if amount > 0 {
				tx.Write(`INSERT INTO payment (id, payment_key, uid, subject_code, amount, created_at, paid_at) VALUES (?, ?, ?, ?, ?, NOW(), NOW())`,
					cause, testbed.Name(), p.ID, prize, amount)
			}
			return err
		})
		return opened, err
	}
	mustWait := func() {
		t.Helper()
		_, err := pay(1)
		require.ErrorIs(t, err, cashier.ErrInTransit)
	}

	deposit := p.Arrive()
	mustWait()
	f.Attempt(deposit)
	opened, err := pay(20)
	require.NoError(t, err)
	assert.Nil(t, opened, "a credited session takes it")
	p.Close()
	mustWait()
	p.CashOut()

	opened, err = pay(0)
	require.NoError(t, err)
	assert.Nil(t, opened, "nothing needs no session")
	opened, err = pay(300)
	require.NoError(t, err)
	require.Equal(t, []string{"cashed_out left", "cashing_out payment"}, p.Sessions())
	mustWait()
	absence, err := f.Cashier.CloseIfGone(t.Context(), *opened)
	require.NoError(t, err)
	assert.True(t, absence.Closed)
	f.Attempt(*f.Drain(*opened))

	assert.EqualValues(t, 1320, p.AtMerchant())
	assert.Equal(t, 2, testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM wallet_log WHERE uid = ? AND subject_code = ?`, p.ID, prize))
	f.RequireCleanAudit()
}
