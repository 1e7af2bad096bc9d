package schema_test

import (
	"testing"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

// A database knows only its highest number, so it would never get a migration that filled a gap.
func TestMigrationsAreNumberedWithoutAGap(t *testing.T) {
	require.Len(t, schema.Versions(), int(schema.Version()))
}

func TestMigrationFinishesAfterACrashBeforeTheFirstVersionRow(t *testing.T) {
	t.Parallel()
	crashed := testbed.Open(t, testbed.EmptyDSN(t))
	store, err := database.NewStore(goose.DialectMySQL, goose.DefaultTablename)
	require.NoError(t, err)
	require.NoError(t, store.CreateVersionTable(t.Context(), crashed))
	requireMigrates(t, crashed)
}
