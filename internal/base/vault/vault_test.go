package vault_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/vault"
)

func TestOnlyTheSameKeyAndLabelOpenAnUnchangedSecret(t *testing.T) {
	sealed, err := vault.Vault{"old"}.Seal("row 1", []byte("secret"))
	require.NoError(t, err)
	assert.NotContains(t, string(sealed), "secret")
	opened, err := vault.Vault{"new", "old"}.Open("row 1", sealed)
	require.NoError(t, err)
	assert.Equal(t, "secret", string(opened))

	_, err = vault.Vault{"new"}.Open("row 1", sealed)
	require.ErrorIs(t, err, vault.ErrWrongKey)
	_, err = vault.Vault{"old"}.Open("row 2", sealed)
	require.ErrorIs(t, err, vault.ErrWrongKey)
	_, err = vault.Vault{}.Open("row 1", sealed)
	require.ErrorIs(t, err, vault.ErrNoKey)
	for i := range sealed {
		damaged := bytes.Clone(sealed)
		damaged[i] ^= 1
		for _, text := range [][]byte{damaged, sealed[:i]} {
			_, err = vault.Vault{"old"}.Open("row 1", text)
			require.Error(t, err)
		}
	}
}
