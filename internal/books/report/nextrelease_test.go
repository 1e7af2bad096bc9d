package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestFollowerTakesEveryTopicOfItsSchemaAndLeavesThoseOfALaterRelease(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	enum := testbed.Get[string](t, f.DB, `SELECT column_type FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'outbox' AND column_name = 'topic'`)
	topics := "'later'," + strings.TrimSuffix(strings.TrimPrefix(enum, "enum("), ")")
	testbed.Exec(t, f.DB, `ALTER TABLE outbox MODIFY topic ENUM(`+topics+`) NOT NULL`)
	for topic := range strings.SplitSeq(topics, ",") {
		testbed.Exec(t, f.DB, `INSERT INTO outbox (topic, events) VALUES (`+topic+`, '[]')`)
	}
	f.Follow()
	assert.Equal(t, []string{"later"}, testbed.Column[string](t, f.DB, `SELECT topic FROM outbox`))
}
