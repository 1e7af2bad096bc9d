package migration

import (
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bench/backfill"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestEveryMigrationSinceVersionOneIsTimedAndTheCopyOfTransfersIsFound(t *testing.T) {
	t.Parallel()
	report, err := Run(t.Context(), t.TempDir(), 390, io.Discard)
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"wallet": 1000, "session": 20, "transfer": 40, "round": 400, "round_step": 500, "wallet_log": 540, "feed": 440}, report.Rows)
	var timed, copying []int64
	for _, m := range report.Migrations {
		timed = append(timed, m.Version)
		for _, table := range m.Rebuilt {
			if writes[table] != "" {
				copying = append(copying, m.Version)
			}
		}
	}
	assert.Equal(t, schema.Versions()[versionOne:], timed)
	assert.Equal(t, []int64{23}, copying)
	assert.Regexp(t, `\n23 .* transfer\n`, report.Text())
}

func TestFilledBooksAgreeAndAWriteThatIsHeldUpIsSeen(t *testing.T) {
	t.Parallel()
	dsn := testbed.EmptyDSN(t)
	database := testbed.Open(t, dsn)
	require.NoError(t, schema.MigrateWith(t.Context(), database.DB, schema.Options{To: versionOne}))
	require.NoError(t, backfill.FillVersionOne(t.Context(), dsn, 100))
	for _, difference := range []string{
		`SELECT COUNT(*) FROM (SELECT balance_after, SUM(amount) OVER (PARTITION BY uid ORDER BY id) AS total FROM wallet_log) l WHERE balance_after <> total`,
		`SELECT (SELECT SUM(IF(kind = 'deposit', amount, -amount)) FROM transfer) + (SELECT SUM(total_win - bet) FROM round)`,
		`SELECT (SELECT SUM(win) FROM round_step) - SUM(l.amount) FROM wallet_log l JOIN round r ON r.id = l.cause_id AND r.total_win = l.amount WHERE subject_code = 201`,
	} {
		assert.Zero(t, testbed.Get[int](t, database, difference), difference)
	}

	longest, err := whileWriting(t.Context(), database, func() error {
		_, err := database.ExecContext(t.Context(), `LOCK TABLES round_step READ; DO SLEEP(2); UNLOCK TABLES`)
		return err
	})
	require.NoError(t, err)
	assert.Equal(t, "round_step", longest.table)
	assert.Greater(t, longest.took, time.Second)
}
