package testbed

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
)

// BehindHeldCommit has the first commit of held wait for a replica, and lets it go once meanwhile has come to a commit of its own.
// That holds up the package's whole MySQL, so the test must not be parallel.
func BehindHeldCommit(t *testing.T, database *db.DB, held, meanwhile func()) {
	t.Helper()
	Exec(t, database, `INSTALL PLUGIN rpl_semi_sync_source SONAME 'semisync_source.so';
		SET GLOBAL rpl_semi_sync_source_timeout = 600000, GLOBAL rpl_semi_sync_source_enabled = ON`)
	var commits sync.WaitGroup
	defer func() {
		Exec(t, database, `SET GLOBAL rpl_semi_sync_source_enabled = OFF`)
		commits.Wait()
		Exec(t, database, `UNINSTALL PLUGIN rpl_semi_sync_source`)
	}()
	for before, do := range []func(){held, meanwhile} {
		commits.Go(do)
		require.Eventually(t, func() bool {
			return Get[int](t, database, `
				SELECT COUNT(*) FROM information_schema.processlist WHERE info = 'COMMIT' OR state LIKE 'Waiting for semi-sync ACK%'`) > before
		}, time.Minute, 20*time.Millisecond)
	}
}
