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

func TestStoredRoundsGetNoBetModeAndNoExtrasAfterACrashBetweenTheTwo(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	earlier, err := goose.NewProvider(goose.DialectMySQL, database.DB, os.DirFS("."))
	require.NoError(t, err)
	_, err = earlier.UpTo(t.Context(), 23)
	require.NoError(t, err)
	testbed.Exec(t, database, `
		INSERT INTO round (id, uid, game_id, req_id, merchant_id, currency, session_id, status, bet, total_win, steps, math_id, table_id, seed,
				jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_change, created_at, updated_at)
			VALUES (1, 1, 'g', 'r', 1, 'USD', 1, 'open', 10, 0, 1, 1, 't', '', 0, 0, 0, 9700, 0, NOW(), NOW());
		INSERT INTO round_step (round_id, step, phase, free_no, free_total, grid, wins, multiplier, win, jackpot_win) VALUES (1, 0, 1, 0, 0, '[]', '[]', 100, 0, 0)`)
	_, err = earlier.UpTo(t.Context(), 24)
	require.NoError(t, err)
	testbed.Exec(t, database, `ALTER TABLE round_step DROP COLUMN extras; DELETE FROM goose_db_version WHERE version_id = 24`)

	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	assert.Equal(t, "10", testbed.Get[string](t, database, `SELECT CONCAT_WS(' ', bet, bet_mode, base_bet, extras) FROM round JOIN round_step ON round_id = id`))
}
