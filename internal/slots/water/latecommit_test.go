package water_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestSnapshotCountsARoundWhoseCommitWaitedForAReplica(t *testing.T) {
	b := newScene(t)
	testbed.Exec(t, b.db, `INSTALL PLUGIN rpl_semi_sync_source SONAME 'semisync_source.so';
		SET GLOBAL rpl_semi_sync_source_timeout = 600000, GLOBAL rpl_semi_sync_source_enabled = ON`)
	var commits sync.WaitGroup
	release := func() {
		testbed.Exec(t, b.db, `SET GLOBAL rpl_semi_sync_source_enabled = OFF`)
		commits.Wait()
	}
	defer release()
	await := func(condition string) {
		require.Eventually(t, func() bool {
			return testbed.Get[bool](t, b.db, `SELECT COUNT(*) > 0 FROM information_schema.processlist WHERE `+condition)
		}, time.Minute, 20*time.Millisecond)
	}

	commits.Go(func() { b.round(0, 7, 3600) })
	await(`state LIKE 'Waiting for semi-sync ACK%'`)
	commits.Go(func() { assert.NoError(t, b.Maintain(t.Context())) })
	await(`info = 'COMMIT'`)
	release()
	assert.Equal(t, []int{7}, testbed.Column[int](t, b.db, `SELECT level FROM water_snapshot`))
}
