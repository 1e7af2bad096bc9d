package catalog_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/vault"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestEarlierSecretsLastForTheOverlapAndNoLonger(t *testing.T) {
	t.Parallel()
	start := time.Now()
	at := func(after time.Duration) *catalog.Catalog {
		return testbed.Catalog(testbed.Open(t, testbed.WithClock(t, testbed.SharedDSN(t), start.Add(after))))
	}
	first, err := at(0).AddMerchant(t.Context(), testbed.Author, catalog.NewMerchant{Name: testbed.Name(), WalletURL: "http://127.0.0.1:0"})
	require.NoError(t, err)
	rotate := func(after, overlap time.Duration) catalog.Merchant {
		m, err := at(after).RotateSecrets(t.Context(), testbed.Author, first.ID, overlap)
		require.NoError(t, err)
		return m
	}
	valid := func(after time.Duration) merchant.Secrets {
		m, err := at(after).Merchant(t.Context(), first.ID)
		require.NoError(t, err)
		require.Len(t, m.Wallet.Retiring, len(m.RequestSecrets())-1)
		return m.RequestSecrets()
	}
	second, third := rotate(0, time.Hour), rotate(0, 2*time.Hour)
	assert.Equal(t, merchant.Secrets{third.RequestSecret, second.RequestSecret, first.RequestSecret}, valid(time.Hour-time.Second))
	assert.Equal(t, merchant.Secrets{third.RequestSecret, second.RequestSecret}, valid(time.Hour), "a second rotation does not lengthen the first's")
	assert.Equal(t, merchant.Secrets{third.RequestSecret}, valid(2*time.Hour))

	rotate(0, time.Hour)
	_, err = at(0).RotateSecrets(t.Context(), testbed.Author, first.ID, time.Hour)
	require.ErrorContains(t, err, "4 pairs of secrets are valid already")
	assert.Equal(t, merchant.Secrets{rotate(0, 0).RequestSecret}, valid(0))
}

func TestSecretsAreSealedAndTheirKeyCanBeReplaced(t *testing.T) {
	t.Parallel()
	database := testbed.DB(t)
	added, err := catalog.New(database, "old").AddMerchant(t.Context(), testbed.Author, catalog.NewMerchant{Name: "casino", WalletURL: "http://127.0.0.1:0"})
	require.NoError(t, err)
	assert.NotContains(t, testbed.Get[string](t, database, `SELECT secrets FROM merchant`), "whsec_")
	assert.NotContains(t, testbed.Get[string](t, database, `SELECT new_value FROM audit_log`), "whsec_")
	_, err = catalog.New(database, "new").Reseal(t.Context())
	require.ErrorIs(t, err, vault.ErrWrongKey)

	_, err = catalog.New(database, "new", "old").Reseal(t.Context())
	require.NoError(t, err)
	read, err := catalog.New(database, "new").Merchant(t.Context(), added.ID)
	require.NoError(t, err)
	assert.Equal(t, added, read)
}
