package e2e

import (
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

// nextMigration changes the tables that every spin writes, in each way that a migration may.
const nextMigration = `-- +goose NO TRANSACTION
-- +goose Up
INSERT INTO schema_support (version, oldest_binary) VALUES (%d, %d) ON DUPLICATE KEY UPDATE version = version;
CREATE TABLE IF NOT EXISTS next_release (id BIGINT NOT NULL PRIMARY KEY);
-- The long reader holds this table, so only what is above runs twice.
ALTER TABLE round ADD COLUMN next_note VARCHAR(20) NULL, ALGORITHM = INSTANT;
ALTER TABLE wallet_log ADD COLUMN next_flag BOOLEAN NOT NULL DEFAULT FALSE, ALGORITHM = INSTANT;
ALTER TABLE transfer ADD KEY transfer_next (created_at), ALGORITHM = INPLACE, LOCK = NONE;
`

const nextAsset, nextScript = "next-release.js", "// Only the next release has this.\n"

// buildNextRelease builds this source with one more migration and one more asset.
func buildNextRelease(t *testing.T) string {
	dir, replace := t.TempDir(), map[string]string{}
	for name, content := range map[string]string{
		fmt.Sprintf("../schema/%05d_next_release.sql", schema.Version()+1): fmt.Sprintf(nextMigration, schema.Version()+1, schema.Version()),
		"../web/static/dist/assets/" + nextAsset:                           nextScript,
	} {
		inTree, err := filepath.Abs(name)
		require.NoError(t, err)
		replace[inTree] = filepath.Join(dir, filepath.Base(name))
		require.NoError(t, os.WriteFile(replace[inTree], []byte(content), 0o600))
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	require.NoError(t, err)
	overlayFile, next := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "slotd")
	require.NoError(t, os.WriteFile(overlayFile, overlay, 0o600))
	require.NoError(t, build("-overlay", overlayFile, "-o", next))
	return next
}

func TestRollingUpgradeUnderPlayLosesNothing(t *testing.T) {
	// In the order in which upgrade.md replaces them.
	w := newWorld(t, cluster.Options{Settings: punterSettings(), Nodes: [][]string{{"worker"}, {"worker"}, {"game"}, {"game"}, {"lobby", "admin"}, {"lobby", "admin"}}})
	next := buildNextRelease(t)
	bots := startPunters(t, w)
	migrating := cluster.Environment(w.Settings, map[string]string{"SLOTD_MYSQL_DSN": w.MySQL.DSN(w.Database)})
	migrate := []string{"migrate", "--grant-to", w.Database + "_serve"}

	// The migration meets a reader as long as an audit, and play goes on while it waits.
	reader, err := w.DB.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	require.NoError(t, err)
	_, err = reader.ExecContext(t.Context(), `SET SESSION wait_timeout = 600; DO (SELECT COUNT(*) FROM round)`)
	require.NoError(t, err)
	migration, err := devstack.StartProcess(devstack.Command{Name: "migrate", Path: next, Args: migrate, Env: migrating, LogFile: filepath.Join(t.TempDir(), "out")})
	require.NoError(t, err)
	t.Cleanup(migration.Kill)
	eventually(t, "the migration steps back", func() bool { return strings.Contains(migration.LogTail(), "needs a table that is in use") })
	bots.awaitRounds(3)

	// An old migrate leaves the new table's rights to the new one, even now that it is half done.
	assert.ErrorIs(t, schema.Grant(t.Context(), w.DB.DB, w.Database+"_serve"), schema.ErrAhead)
	require.NoError(t, reader.Rollback())
	require.NoError(t, migration.Wait(t.Context()))
	require.Equal(t, schema.Version()+1, testbed.Get[int64](t, w.DB, `SELECT MAX(version_id) FROM goose_db_version`))
	exit, _, said := slotd(t, migrating, migrate...)
	assert.Zero(t, exit, said)
	assert.Regexp(t, `(?s)Nothing was changed.*Nothing was granted`, said)

	// An old process of each role crashes, and starts again on the new schema.
	for _, node := range []*cluster.Node{w.Nodes[0], w.Nodes[2], w.Nodes[4]} {
		require.NoError(t, node.Kill())
		require.NoError(t, node.Start(t.Context()))
	}
	bots.awaitRounds(2)
	for _, listener := range []string{"public", "admin"} {
		status, script := fetch(t, http.MethodGet, "http://"+w.Nodes[4].Address(listener)+"/assets/"+nextAsset, http.Header{}, "")
		assert.Equal(t, http.StatusOK, status)
		assert.Equal(t, nextScript, script, "an old process serves what a new one's page names")
	}

	for _, node := range w.Nodes {
		require.NoError(t, node.Stop())
		node.Binary = next
		require.NoError(t, node.Start(t.Context()))
		_, metrics := fetch(t, http.MethodGet, "http://"+node.Address("admin")+"/metrics", http.Header{}, "")
		require.Regexp(t, fmt.Sprintf(`slotd_build_info{.*schema="%d"`, schema.Version()+1), metrics)
		bots.awaitRounds(1)
	}
	bots.leaveWithExactBalances() // The world then audits with the old binary.
}
