package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
)

func TestTransferIsShownAndSignalledWhenTemporalHasNoSlotForAnAttribute(t *testing.T) {
	w := newWorld(t, cluster.Options{Prepare: func(r *cluster.Cluster) error {
		_, err := (&world{Cluster: r}).temporal(t, "operator", "search-attribute", "create",
			"--name", "A", "--type", "Int", "--name", "B", "--type", "Int", "--name", "C", "--type", "Int", "--name", "SlotdDirection", "--type", "Bool")
		return err
	}})
	c := w.casino(t)
	s := c.stuckCashout(cluster.RejectCredits)
	s.awaitMemo("Owed", "1250 minor units")
	eventually(t, "it is listed by the attributes that fit", func() bool {
		list, err := w.temporal(t, "workflow", "list", "--query", `SlotdPlayer = "ann" AND SlotdState = "rejected"`)
		return err == nil && strings.Contains(list, s.id)
	})

	c.SetFault(nil)
	s.signal("retry")
	s.player.awaitCashedOut(1250)
	w.awaitWorkflowEnd(t, s.id)
	history, _ := s.history()
	assert.NotContains(t, history, "BAD_SEARCH_ATTRIBUTES")
	keepHistory(t, s.workflow, "retry_some_attributes")

	log := readText(t, w.Nodes[0].LogFile())
	require.Equal(t, 1, strings.Count(log, "search attributes by hand"))
	assert.Contains(t, log, "SlotdMerchant of type Int")
	assert.Contains(t, log, "SlotdDirection of type Keyword: the namespace has it as Bool")
}
