package growth_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const (
	// crowd is how many players act at once: a full group.
	crowd = 128
	// fewRows leaves a statement several rows for each of a crowd, and is half of the smallest part of the past.
	fewRows = 900
)

var derivedTable = regexp.MustCompile(`^WITH |(FROM|JOIN|LATERAL) \( SELECT `)

func TestNoCostGrowsWithHistory(t *testing.T) {
	startWatching(t)
	f := fixture.New(t, testbed.DB(t))
	w := newWorld(t, f, storePast(t, f))
	storePastBets(t, f)

	withEachStatistics(t, f.DB, func(t *testing.T) {
		for _, path := range paths {
			f.Follow() // A batch of the outbox is bounded, but by more than fewRows.
			for _, c := range watch(t, f.DB, func() { path.run(t, w) }) {
				if c.examined > fewRows {
					t.Errorf("%s: %d rows examined by %s", path.name, c.examined, c.statement)
				}
				if derivedTable.MatchString(c.statement) {
					t.Errorf("%s: MySQL does not count the rows that fill a derived table, so write this without one: %s", path.name, c.statement)
				}
			}
		}
		assert.Empty(t, unreadIndexes(t, f.DB), "every write pays for these indexes, and nothing reads them")
		auditStreams(t, f)
	})
}
