package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// open begins a parallel test on the shared database.
func open(t *testing.T) (*db.DB, *catalog.Catalog) {
	t.Parallel()
	database := testbed.SharedDB(t)
	return database, testbed.Catalog(database)
}

func addMerchant(t *testing.T, c *catalog.Catalog) catalog.Merchant {
	m, err := c.AddMerchant(t.Context(), testbed.Author, catalog.NewMerchant{Name: testbed.Name(), WalletURL: "http://127.0.0.1:0"})
	require.NoError(t, err)
	return m
}

func TestPlayersAreToldApartByExactTextAndMerchant(t *testing.T) {
	_, c := open(t)
	seen := map[ids.Player]bool{}
	for _, owner := range []ids.Merchant{addMerchant(t, c).ID, addMerchant(t, c).ID} {
		for _, name := range []string{"Alice", "alice", "Alice ", "Alicé", "Alice\u0301", "Alice\x00", "7", "07", "🎰", strings.Repeat("🎲", 64)} {
			made, err := c.SavePlayer(t.Context(), owner, name, catalog.Profile{})
			require.NoError(t, err)
			assert.Equal(t, name, made.MerchantUID)
			assert.False(t, seen[made.ID], "%q is an earlier player", name)
			seen[made.ID] = true

			again, err := c.SavePlayer(t.Context(), owner, name, catalog.Profile{})
			require.NoError(t, err)
			assert.Equal(t, made, again)
		}
	}
}

func TestParallelFirstLaunchesMakeOnePlayerWithAWallet(t *testing.T) {
	database, c := open(t)
	owner := addMerchant(t, c).ID
	for round := range 5 {
		got := make([]ids.Player, 8)
		testbed.Race(len(got), func(i int) {
			player, err := c.SavePlayer(t.Context(), owner, fmt.Sprint(round), catalog.Profile{Nickname: new("n")})
			assert.NoError(t, err)
			got[i] = player.ID
		})
		assert.Subset(t, got[:1], got)
	}
	assert.Equal(t, 5, testbed.Get[int](t, database, `SELECT COUNT(*) FROM player JOIN wallet USING (uid) WHERE merchant_id = ?`, owner))
}

func TestProfileChangesOnlyWhatIsGivenAndNotWhileFrozen(t *testing.T) {
	database, c := open(t)
	owner := addMerchant(t, c).ID
	save := func(profile catalog.Profile) string {
		player, err := c.SavePlayer(t.Context(), owner, "p", profile)
		require.NoError(t, err)
		return testbed.Get[string](t, database, `SELECT CONCAT_WS('|', nickname, avatar, lang, vip_level) FROM player WHERE uid = ?`, player.ID)
	}
	assert.Equal(t, "牛🐂|a|zh|3", save(catalog.Profile{Nickname: new("牛🐂"), Avatar: new("a"), Lang: new("zh"), VIPLevel: new(3)}))
	assert.Equal(t, "牛🐂||zh|0", save(catalog.Profile{Avatar: new(""), VIPLevel: new(0)}))
	testbed.Exec(t, database, `UPDATE player SET frozen = TRUE WHERE merchant_id = ?`, owner)
	assert.Equal(t, "牛🐂||zh|0", save(catalog.Profile{Nickname: new("other")}))
}

func TestMerchantHasAUniqueNameAndTwoSecrets(t *testing.T) {
	_, c := open(t)
	m := addMerchant(t, c)
	assert.Regexp(t, `^whsec_.{44}$`, string(m.RequestSecret))
	assert.NotEqual(t, m.RequestSecret, m.Wallet.Secret)
	assert.NotContains(t, fmt.Sprintf("%+v", m), "whsec_")

	_, err := c.AddMerchant(t.Context(), testbed.Author, catalog.NewMerchant{Name: m.Name, WalletURL: m.Wallet.URL})
	assert.ErrorContains(t, err, "exists already")
	_, err = c.MerchantNamed(t.Context(), strings.ToUpper(m.Name))
	assert.ErrorIs(t, err, catalog.ErrNotFound)
}

func TestCurrencyNeverChanges(t *testing.T) {
	_, c := open(t)
	assert.Error(t, c.SetFirstCurrency(t.Context(), "usd"))
	require.NoError(t, c.SetFirstCurrency(t.Context(), "EUR"))
	currency, err := c.FirstCurrency(t.Context())
	require.NoError(t, err)
	assert.Equal(t, testbed.Currency, currency)
}
