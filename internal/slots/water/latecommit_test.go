package water_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestSnapshotCountsARoundWhoseCommitWaitedForAReplica(t *testing.T) {
	b := newScene(t)
	testbed.BehindHeldCommit(t, b.db, func() { b.round(0, 7, 3600) }, func() { assert.NoError(t, b.Maintain(t.Context())) })
	assert.Equal(t, []int{7}, testbed.Column[int](t, b.db, `SELECT level FROM water_snapshot`))
}
