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

func TestStoredPromotionsAndTheirRequestsGetTheDeploymentsCurrency(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	earlier, err := goose.NewProvider(goose.DialectMySQL, database.DB, os.DirFS("."))
	require.NoError(t, err)
	_, err = earlier.UpTo(t.Context(), 16)
	require.NoError(t, err)
	testbed.Exec(t, database, `
		INSERT INTO deployment (id, currency) VALUES (1, 'JPY');
		INSERT INTO merchant (name, wallet_url, secrets, market, rebate) VALUES ('m', '', '', '{}', '{}');
		INSERT INTO tournament (uuid, merchant_id, plan, status, starts_at, ends_at, feed_cursor, shown_until, created_at)
			VALUES ('u', 1, '{}', 'running', NOW(), NOW(), 0, NOW(), NOW());
		INSERT INTO campaign (merchant_id, version, starts_at, ends_at, feed_cursor) VALUES (1, 1, NOW(), NOW(), 0);
		INSERT INTO board_rules VALUES (1, '{}');
		INSERT INTO board_day (merchant_id, day, rules, feed_cursor, due_at) VALUES (1, CURDATE(), '{}', 0, NOW())`)
	for _, kind := range []string{"tournament", "early_end", "boards", "campaign", "bet_decision", "debt", "market_result"} {
		testbed.Exec(t, database, `INSERT INTO staff_request (request_key, kind, details, status, asked_by, reason) VALUES (?, ?, '{}', 'waiting', 'ann', '')`, kind, kind)
	}

	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	for _, table := range []string{"tournament", "campaign", "board_rules", "board_day"} {
		assert.Equal(t, []string{"JPY"}, testbed.Column[string](t, database, `SELECT currency FROM `+table), table)
	}
	assert.Equal(t, []string{"market_result"},
		testbed.Column[string](t, database, `SELECT kind FROM staff_request WHERE NOT details->'$.currency' <=> 'JPY'`))
}
