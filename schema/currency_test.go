package schema_test

import (
	"os"
	"testing"

	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

// The first release's dump is in dollars, which are also the default, so it cannot show this.
func TestStoredRowsGetTheDeploymentsOwnCurrency(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	earlier, err := goose.NewProvider(goose.DialectMySQL, database.DB, os.DirFS("."))
	require.NoError(t, err)
	_, err = earlier.UpTo(t.Context(), 16)
	require.NoError(t, err)
	testbed.Exec(t, database, `
		INSERT INTO deployment (id, currency) VALUES (1, 'JPY');
		INSERT INTO merchant (name, wallet_url, secrets, market, rebate) VALUES ('m', '', '', '{}', '{}');
		INSERT INTO player (merchant_id, merchant_uid) VALUES (1, 'ann');
		INSERT INTO round (id, uid, game_id, req_id, merchant_id, session_id, status, bet, total_win, steps, math_id, table_id, seed,
				jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_change, created_at, updated_at)
			VALUES (1, 1, 'g', 'r', 1, 1, 'settled', 10, 0, 1, 1, 't', '', 0, 0, 0, 9700, 0, NOW(), NOW());
		INSERT INTO jackpot_pool VALUES ('g', 0, 5, 0);
		INSERT INTO water_snapshot VALUES (NOW(), 0, 'g', 5);
		INSERT INTO ledger_day VALUES (1, CURDATE(), 101, 5);
		INSERT INTO transfer_day VALUES (1, CURDATE(), 'deposit', 1, 5);
		INSERT INTO figure_day VALUES (1, CURDATE(), 'f', 5);
		INSERT INTO play_hour VALUES ('g', NOW(), 1, 1, 't', 1, 10, 0, 0, 0, 0, 0)`)

	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	for _, table := range []string{
		"merchant", "merchant_currency", "player", "round", "jackpot_pool", "water_snapshot", "ledger_day", "transfer_day", "figure_day", "play_hour",
	} {
		assert.Equal(t, []string{"JPY"}, testbed.Column[string](t, database, `SELECT currency FROM `+table), table)
	}
	assert.Equal(t, []string{"JPY"}, testbed.Column[string](t, database, `SELECT code FROM currency`))
	_, err = database.ExecContext(t.Context(), `INSERT INTO player (merchant_id, merchant_uid) VALUES (1, 'bob')`)
	assert.ErrorContains(t, err, "currency", "a new row must say its own")
}
